// What a screen reader is told: each thing once, and what the eye would get from the buttons.
import { signal } from "@preact/signals";
import { say, sayCounted } from "../language/say";
import type { News, TurnView } from "../transport/types";
import { last } from "./recent";
import type { Table } from "./table";

const LINES_KEPT = 20;

export class Speech {
  readonly lines = signal<{ id: number; text: string }[]>([]);
  private count = 0;

  speak(text: string) {
    if (text)
      this.lines.value = [...this.lines.value, { id: ++this.count, text }].slice(-LINES_KEPT);
  }
}

export function narration(table: Table, fresh: readonly News[], newTurn: boolean) {
  const { turn, keeps } = table.view;
  const best = table.holdsDice && last(fresh)?.kind === "roll" && keeps[0];
  const picked =
    best &&
    sayCounted(
      "Picked {dice}: {stake:,} at stake, {count} die to roll.",
      "Picked {dice}: {stake:,} at stake, {count} dice to roll.",
      best.roll,
      { dice: best.reason, stake: best.stake },
    );
  const opening = turn && newTurn ? openingOf(table, turn) : [];
  return [...fresh.map((news) => news.text), ...opening, picked].filter(Boolean).join(" ");
}

function openingOf({ current, you, holdsDice }: Table, { to_beat, warning, offer }: TurnView) {
  const whose =
    current === you ? say("Your turn.") : say("{name}'s turn.", { name: current?.name ?? "" });
  if (!holdsDice) return [whose];
  return [
    whose,
    to_beat !== null && say("{points:,} to beat.", { points: to_beat }),
    warning,
    offer &&
      sayCounted(
        "You can adopt {points:,} with {count} die.",
        "You can adopt {points:,} with {count} dice.",
        offer.roll,
        { points: offer.stake },
      ),
  ];
}
