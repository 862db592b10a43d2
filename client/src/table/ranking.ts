import type { PlayerView, View } from "../transport/types";

/** The players from first to last, each with a rank unless they have left. */
export function ranked({ players, winners }: View) {
  const won = (player: PlayerView) => winners.includes(player.name);
  // An instant win needs no score.
  const ahead = (other: PlayerView, player: PlayerView) =>
    other.playing && !won(player) && (won(other) || other.score > player.score);
  const rows = players.map((player) => ({
    ...player,
    rank: player.playing ? 1 + players.filter((other) => ahead(other, player)).length : undefined,
  }));
  return rows.sort((a, b) => (a.rank ?? rows.length + 1) - (b.rank ?? rows.length + 1));
}
