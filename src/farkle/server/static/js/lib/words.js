/** @param {number} number */
export const points = (number) => number.toLocaleString("en-US").replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? "+" : "") + points(number);

/** Never a flat 0% or 100% for something that can still go either way. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @param {number} number @param {string} one @param {string} [many] */
export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} number */
export const diceCount = (number) => counted(number, "die", "dice");

/** @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place + ((!teen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** A number as people type it, or NaN. @param {string} text */
export function typedNumber(text) {
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(/[,.\s](?=\d{3}\b)/g, "");
  return /^[+-]?\d{1,9}$/.test(plain) ? Number(plain) : Number.NaN;
}
