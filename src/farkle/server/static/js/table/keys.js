// The keyboard presses whichever button on the screen carries the key.
import { root } from "./session.js";

/** @type {Record<string, string>} */
const MOVES = { r: "roll", b: "bank", a: "adopt", f: "farkle" };

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    if (
      !(target instanceof Element) ||
      target.closest("input, select") ||
      ctrlKey ||
      metaKey ||
      altKey
    )
      return;
    const key = event.key.toLowerCase();
    const scope = root.querySelector("dialog") ?? root;
    // After typing a total, Enter banks it, even if the mouse last left the focus on a key.
    const entering =
      key === "enter" && scope.querySelector(".keypad") && (typed || !target.closest("button, a"));
    const move = entering ? "bank" : MOVES[key];
    const button = scope.querySelector(`[data-key="${CSS.escape(key)}"], [data-move="${move}"]`);
    if (key !== "shift") typed = /^\d$|backspace/.test(key);
    if (repeat && key !== "backspace" && (button || target.closest("[data-move]")) && key !== "tab")
      event.preventDefault();
    else if (button instanceof HTMLElement) {
      event.preventDefault();
      button.click();
    }
  });
}

let typed = false;
