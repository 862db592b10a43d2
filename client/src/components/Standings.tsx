import "./standings.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { points } from "../language/formats";
import { say, sayCounted } from "../language/say";
import { Avatar, Name } from "./Avatar";
import { classes } from "./classes";

export interface Standing {
  id: number;
  name: string;
  colour: number;
  score: number;
  playing: boolean;
  /** Drawn on the bar, beyond the score. */
  stake?: number;
  /** It is their turn. */
  current?: boolean;
  winner?: boolean;
  /** Shown after the name. */
  marks?: ComponentChildren;
}

/** Everyone's score, in the order given, with a bar toward the target. */
export function Standings({ rows, target }: { rows: readonly Standing[]; target: number }) {
  const list = useRef<HTMLOListElement>(null);
  const goal = Math.max(1, target, ...rows.map((row) => row.score));
  const share = (score: number) => Math.min(1, Math.max(0, score / goal));
  const current = rows.findIndex((row) => row.current);
  const many = rows.length > 8;

  useLayoutEffect(() => {
    const row = list.current?.children[current];
    if (list.current && row instanceof HTMLElement)
      list.current.scrollTop = row.offsetTop - (list.current.clientHeight - row.clientHeight) / 2;
  }, [current]);

  return (
    <ol
      ref={list}
      class={classes("standings", many && "many", rows.length > 14 && "crowd")}
      tabIndex={many ? 0 : undefined}
      aria-label={say("Scores")}
    >
      {rows.map((row) => (
        <li
          key={row.id}
          class={classes((row.current || row.winner) && "up", !row.playing && "left")}
          data-colour={row.colour}
          aria-current={row.current || undefined}
        >
          <Avatar player={row} />
          <span class="who">
            <Name>{row.name}</Name>
            {row.marks}
          </span>
          <b class="score">{points(row.score)}</b>
          <span
            class="bar"
            style={{ "--banked": share(row.score), "--reach": share(row.score + (row.stake ?? 0)) }}
          />
        </li>
      ))}
    </ol>
  );
}

/** Farkles in a row, as crosses. */
export function Streak({ count }: { count: number }) {
  if (!count) return null;
  const label = sayCounted("{count} farkle in a row", "{count} farkles in a row", count);
  return (
    <span class="streak" role="img" aria-label={label}>
      {count > 3 ? `×${count}` : "×".repeat(count)}
    </span>
  );
}
