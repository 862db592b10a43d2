// Our own keypad, so that no phone keyboard covers the sheet.
import { h } from "../lib/dom.js";
import { points } from "../lib/words.js";
import { complain } from "./requests.js";
import { now, redraw } from "./session.js";

const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "00", "0", "50"];
const LONGEST = 7;

/** @typedef {{digits: string, replace?: boolean}} Typing `replace`: the next key starts afresh. */

/** @param {Typing} typing @param {string} digits */
function type(typing, digits) {
  Object.assign(typing, { digits: digits.replace(/^0+/, "").slice(0, LONGEST), replace: false });
  complain("");
}

/** @param {Typing} typing */
export function keypad(typing) {
  const key = (/** @type {string} */ digits) =>
    h(
      "button.key",
      {
        "data-key": digits,
        onclick: () => type(typing, (typing.replace ? "" : typing.digits) + digits),
      },
      digits,
    );
  return h("div.keypad", { role: "group", "aria-label": "Keypad" }, KEYS.map(key));
}

/** @param {() => void} erase */
export function eraseButton(erase) {
  const onclick = () => {
    erase();
    redraw();
  };
  return h("button.button.erase", { "aria-label": "Erase", "data-key": "backspace", onclick }, "⌫");
}

/** @param {Typing} typing */
export const eraseDigit = (typing) => eraseButton(() => type(typing, typing.digits.slice(0, -1)));

/** The total so far, with why it was refused or why it deserves a second look.
 * @param {Typing} typing @param {string} prompt @param {string} [problem] */
export function readout({ digits }, prompt, problem) {
  const big = Number(digits) >= now.view.big_turn;
  const asks = prompt.endsWith("?");
  const note = problem || (big ? `That's a huge turn. ${asks ? prompt : "Is it right?"}` : prompt);
  return h(
    "div.readout",
    { class: [!digits && "nothing", big && "big"], role: "status" },
    h("b", null, points(Number(digits))),
    h("small", { class: problem || big ? "problem" : "soft" }, note),
  );
}

/** How many dice were left over, for piggyback. @param {(left: number) => void} choose @param {number | null} [chosen] */
export function diceLeft(choose, chosen) {
  const key = (/** @type {number} */ left) =>
    h(
      "button.key",
      {
        "data-key": chosen === undefined ? left : null,
        "aria-label": `${left} left`,
        "aria-pressed": chosen === undefined ? null : left === chosen,
        onclick: () => choose(left),
      },
      left,
    );
  return h(
    "div.keypad.left-over",
    { role: "group", "aria-label": "Dice left over" },
    [1, 2, 3, 4, 5, 0].map(key),
  );
}
