import { lastRules, regulars } from "../../last-game";
import type { Session } from "../../table/session";
import type { View } from "../../transport/types";

/** The people and the rules are offered again, the next time that this device opens a table. */
export function rememberGame(view: View) {
  const people = view.players.filter((seat) => !seat.bot && !seat.phone);
  if (people.length) regulars.value = people.map((seat) => seat.name);
  lastRules.value = view.rules;
}

export function startGame({ table, requests }: Session) {
  rememberGame(table.view);
  return requests.change("start", {});
}
