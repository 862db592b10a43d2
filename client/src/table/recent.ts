// Reading a view's `recent` events.
import type { News, View } from "../transport/types";

export const last = <T>(items: readonly T[]): T | undefined => items[items.length - 1];

/** The latest event of any of these kinds. */
export const latest = (news: readonly News[], ...kinds: string[]) =>
  last(news.filter(({ kind }) => kinds.includes(kind)));

const SHOWN_BY_THE_DICE = ["roll", "keep", "hot_dice"];
const FOLLOWS_ANOTHER = ["lead", "penalty", "play_on", "gift"];

/** The last thing that happened that the dice do not show. */
export function whatJustHappened({ recent }: View) {
  const told = recent.filter(({ kind }) => !SHOWN_BY_THE_DICE.includes(kind));
  const count = FOLLOWS_ANOTHER.includes(last(told)?.kind ?? "") ? 2 : 1;
  return told
    .slice(-count)
    .map((news) => news.text)
    .join(" ");
}
