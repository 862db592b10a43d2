import { lastRules, regulars } from "../../last-game";
import type { Session } from "../../table/session";

/** `scores` are carried over from paper, by seat. */
export function startGame({ table, requests }: Session, scores?: Record<number, number>) {
  const people = table.view.players.filter((seat) => !seat.bot && !seat.phone);
  if (people.length) regulars.value = people.map((seat) => seat.name);
  lastRules.value = table.view.rules;
  return requests.change("start", { scores });
}
