// Reading a view's `recent` events.
import type { News, View } from "../transport/types";

export const last = <T>(items: readonly T[]): T | undefined => items[items.length - 1];

/** The latest event of any of these kinds. */
export const latest = (news: readonly News[], ...kinds: string[]) =>
  last(news.filter(({ kind }) => kinds.includes(kind)));

const SHOWN_BY_THE_DICE = ["roll", "keep", "hot_dice"];
const FOLLOWS_ANOTHER = ["lead", "penalty", "play_on", "gift"];
const EXPLAINS_A_FARKLE = ["toxic_twos", "over"];

/** The last thing that happened that the dice do not show. */
export function whatJustHappened({ recent }: View) {
  const told = recent.filter(({ kind }) => !SHOWN_BY_THE_DICE.includes(kind));
  const kindAt = (place: number) => told[place]?.kind ?? "";
  let first = told.length - 1;
  while (first > 0 && FOLLOWS_ANOTHER.includes(kindAt(first))) first -= 1;
  if (kindAt(first) === "farkle" && EXPLAINS_A_FARKLE.includes(kindAt(first - 1))) first -= 1;
  return told
    .slice(first)
    .map((news) => news.text)
    .join(" ");
}

/** Whether `whatJustHappened` was the end of a turn. */
export function endedATurn({ recent }: View) {
  const told = last(recent.filter(({ kind }) => !SHOWN_BY_THE_DICE.includes(kind)));
  return ["bank", "farkle", ...FOLLOWS_ANOTHER].includes(told?.kind ?? "");
}
