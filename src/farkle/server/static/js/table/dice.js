// Drawing dice.
import { h } from "../lib/dom.js";

/** A face of 0 is a die yet to be rolled. @param {number} face */
export const die = (face) => h("span.die", { "data-face": face });

/** @param {number[]} faces */
export const smallDice = (faces) =>
  h("span.dice", { role: "img", "aria-label": faces.join(" ") }, faces.map(die));

/** The same roll lies the same way on every screen. @param {number[]} faces @param {number} place */
export function lie(faces, place) {
  const seed = faces.reduce((sum, face) => (sum * 7 + face) % 101, place * 37 + 11);
  return { tilt: `${(seed % 11) - 5}deg`, place };
}
