// With everyone at once, a round's last dice are seen before its scores, and before any winner.
import type { View } from "../transport/types";

export const HAND_FLIGHT_MS = 800;
const GLANCE_MS = 500;
/** For hands that were hidden, or the last of the game. */
const READING_MS = 3500;

/** If a round has just ended: the old view with all its hands played, and how long to show it. */
export function closingOf(before: View, newer: View) {
  const ended = newer.game === before.game && newer.round_key !== before.round_key;
  if (!ended || !before.hands?.length || !newer.results?.length) return undefined;
  const hands = newer.results.map((hand) => ({ ...hand, seq: 0, done: true }));
  const view: View = { ...before, hands, hands_hidden: false, rolling: 0, clock_left: null };
  const reading = before.hands_hidden || newer.phase === "over";
  return { view, ms: HAND_FLIGHT_MS + (reading ? READING_MS : GLANCE_MS) };
}
