// A game on paper, from what was typed about it.
import { typedNumber } from "../../language/formats";
import type { Paper, PlayerView, View } from "../../transport/types";

export type Progress = "under way" | "final round" | "finished";

/** A player or a team. Figures go by the id of its first member. */
export interface Side {
  id: number;
  members: PlayerView[];
}

export interface Typed {
  progress: Progress;
  scores: Record<number, string>;
  streaks: Record<number, string>;
  turn?: number;
  round: string;
  /** Who has no turn left in the final round. */
  done: readonly number[];
  day: string;
}

/** In seat order. A team sits where the first of its members does. */
export function sidesOf({ players, teams }: Pick<View, "players" | "teams">): Side[] {
  return players.flatMap(({ id }) => {
    const team = teams.find((seats) => seats.includes(id)) ?? [id];
    const members = players.filter((player) => team.includes(player.id));
    return members[0]?.id === id ? [{ id, members }] : [];
  });
}

export const figure = (text = "") => typedNumber(text.trim() || "0");

/** Those still to play follow whoever is next, round the table. */
export function paperOf(typed: Typed, sides: readonly Side[]): Paper {
  const ids = sides.map((side) => side.id);
  const figures = (texts: Record<number, string>) =>
    Object.fromEntries(ids.map((id) => [id, figure(texts[id])]));
  const turn = Math.max(0, ids.indexOf(typed.turn ?? -1));
  const order = [...ids.slice(turn), ...ids.slice(0, turn)];
  const paper = { scores: figures(typed.scores), round: figure(typed.round) || null };
  if (typed.progress === "finished") return { ...paper, to_play: [], day: typed.day || null };
  const toPlay = order.filter((id, place) => place === 0 || !typed.done.includes(id));
  return {
    ...paper,
    streaks: figures(typed.streaks),
    turn: order[0],
    to_play: typed.progress === "final round" ? toPlay : null,
  };
}
