// On a home network the answer to a tap beats the finger's second tap, which would then land on
// whatever came next: the next player's Roll, say. So the spot is covered for a moment.
import { h } from "../lib/dom.js";
import { redraw } from "./session.js";

const DOUBLE_TAP_MS = 350;

/** @type {{x: string, y: string} | undefined} */
let tapping;
/** @type {typeof tapping} */
let covered;
let timer = 0;

addEventListener(
  "click",
  ({ detail, clientX, clientY }) => {
    if (!detail) return; // a key, not a finger
    tapping = { x: `${clientX}px`, y: `${clientY}px` };
    setTimeout(() => {
      tapping = undefined;
    });
  },
  true,
);

/** Call this when a tap changes the table, or puts a dialog under the finger. */
export function guardAgainstDoubleTap() {
  if (!tapping) return;
  covered = tapping;
  clearTimeout(timer);
  timer = setTimeout(() => {
    covered = undefined;
    redraw();
  }, DOUBLE_TAP_MS);
  redraw();
}

const keepFocus = (/** @type {Event} */ event) => event.preventDefault();

export const cover = () => covered && h("div.cover", { vars: covered, onmousedown: keepFocus });
