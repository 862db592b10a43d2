// A key presses whichever button carries it as `data-key`, or carries its move as `data-move`.

const MOVES: Record<string, string> = { r: "roll", b: "bank", a: "adopt", f: "farkle" };

/** The focus was left by the mouse or by typing, rather than moved to a button on purpose. */
let incidental = false;

function press(event: KeyboardEvent) {
  const { target, ctrlKey, metaKey, altKey, repeat } = event;
  const scope = document.querySelector("dialog") ?? document.body;
  if (!(target instanceof Element) || ctrlKey || metaKey || altKey) return;
  if (target.closest("input, select, textarea")) return;
  const key = event.key.toLowerCase();
  const banks =
    key === "enter" &&
    scope.querySelector(".keypad") &&
    (incidental || !target.closest("button, a"));
  const move = banks ? "bank" : MOVES[key];
  const button = scope.querySelector(`[data-key="${CSS.escape(key)}"], [data-move="${move}"]`);
  if (key !== "shift") incidental = /^([\d+tps]|backspace)$/.test(key);

  const heldDown = repeat && !/^(backspace|tab|arrow)/.test(key);
  if (button || (heldDown && target.closest("[data-move]"))) event.preventDefault();
  if (button instanceof HTMLElement && !heldDown) button.click();
}

addEventListener("keydown", press);
addEventListener("pointerdown", () => {
  incidental = true;
});
