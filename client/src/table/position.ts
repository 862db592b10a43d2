// Where a game stands, read from its news. Unlike `turn_seq`, that outlasts a restart and a rename.
import type { News, View } from "../transport/types";
import { latest } from "./recent";

const OF_A_TURN = ["roll", "keep", "bank", "over", "farkle", "skip", "adopt"];
const MOVES_THE_GAME = [...OF_A_TURN, "start", "undo", "redo", "correction", "rules"];

/** Changes with every move of a turn and every rewriting, but not when somebody joins. */
export const positionOf = ({ game, turn, recent }: View) =>
  `${game} ${turn?.seat} ${latest(recent, ...MOVES_THE_GAME)?.n}`;

/** Whether the news that has come since a move was sent shows that it was played. */
export function tellsOfMove(since: readonly News[], move: string) {
  const [verb = "", ...rest] = (move.split(";")[0] ?? "").split(" ");
  if (!OF_A_TURN.includes(verb)) {
    const kinds = verb === "join" ? ["join", "return"] : [verb.replace("-", "_")];
    return Boolean(latest(since, ...kinds));
  }
  const first = since.find(({ kind }) => MOVES_THE_GAME.includes(kind));
  if (!first || (first.kind === "over" ? "bank" : first.kind) !== verb) return false;
  if (!rest.length) return true;
  if (verb === "bank") return first.points === Number(rest[0]);
  return [...(first.dice ?? [])].sort().join() === rest.sort().join();
}
