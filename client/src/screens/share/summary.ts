// A finished game, as it is told to people who were not there.
import { formatDate, listed, points } from "../../language/formats";
import { say } from "../../language/say";
import type { PlayerView, View } from "../../transport/types";

export interface Summary {
  headline: string;
  /** When it was played, and under which rules. */
  occasion: string;
  /** The winners first. Someone who left has no place. */
  rows: { place: number | null; name: string; colour: number; score: number; won: boolean }[];
}

export function summaryOf({ players, winners, highlights }: View, day: string | Date): Summary {
  const won = (player: PlayerView) => winners.includes(player.name);
  // An instant win is first on any score.
  const ahead = (one: PlayerView, other: PlayerView) =>
    Number(one.playing) - Number(other.playing) ||
    Number(won(one)) - Number(won(other)) ||
    one.score - other.score;
  const rows = [...players]
    .sort((one, other) => ahead(other, one))
    .map((player) => ({
      place: player.playing ? 1 + players.filter((other) => ahead(other, player) > 0).length : null,
      name: player.name,
      colour: player.colour,
      score: player.score,
      won: won(player),
    }));
  const names = listed(winners);
  return {
    headline:
      winners.length > 1
        ? say("{names} share the win", { names })
        : say("{name} wins", { name: names }),
    occasion: [formatDate(day), ...highlights.slice(0, 1)].join(" · "),
    rows,
  };
}

export function asText({ headline, occasion, rows }: Summary) {
  const lines = rows.map(({ place, name, score }) =>
    place ? `${place}. ${name} ${points(score)}` : say("{name} left on {score:,}", { name, score }),
  );
  return [say("🎲 Farkle: {headline}", { headline }), ...lines, occasion].join("\n");
}
