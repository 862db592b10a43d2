// What a screen reader is told: each thing once, and what the eye would get from the buttons.
/** @import { News, View } from "./types.js" */
import { diceCount, points } from "../lib/words.js";
import { current, holdsDice, you } from "./session.js";

const spoken = /** @type {HTMLElement} */ (document.getElementById("spoken"));

/** @param {string} text */
export function speak(text) {
  if (!text) return;
  spoken.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (spoken.children.length > 20) spoken.firstElementChild?.remove();
}

/** @param {View} view @param {News[]} fresh @param {boolean} newTurn */
export function narrate({ turn, keeps: [best] }, fresh, newTurn) {
  const mine = turn && holdsDice();
  const rolled = mine && best && fresh.at(-1)?.kind === "roll";
  const lines = [
    ...fresh.map((news) => news.text),
    turn && newTurn && (current() === you() ? "Your turn." : `${current()?.name}'s turn.`),
    mine && newTurn && turn.to_beat !== null && `${points(turn.to_beat)} to beat.`,
    mine && newTurn && turn.warning,
    mine &&
      newTurn &&
      turn.offer &&
      `You can adopt ${points(turn.offer.stake)} with ${diceCount(turn.offer.roll)}.`,
    rolled &&
      `Picked ${best.reason}: ${points(best.stake)} at stake, ${diceCount(best.roll)} to roll.`,
  ];
  speak(lines.filter(Boolean).join(" "));
}
