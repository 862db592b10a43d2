// Everyone's total at a glance, where the sheet's columns would not fit.
import "./totals.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Avatar } from "../../components/Avatar";
import { classes } from "../../components/classes";
import { Streak } from "../../components/Standings";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { useTable } from "../../table/session";
import { splitWhereItDiffers } from "./names";

/** So many players have a row each, so many have larger type, and beyond `MANY` the list scrolls. */
const IN_ONE_COLUMN = 3;
export const FEW = 6;
const MANY = 12;

export function Totals() {
  const { players, turn, rules } = useTable().view;
  const list = useRef<HTMLOListElement>(null);

  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>(".up");
    if (list.current && row) list.current.scrollTop = row.offsetTop - list.current.clientHeight / 2;
  }, [turn?.seat]);

  return (
    <ol
      ref={list}
      class={classes(
        "totals",
        players.length <= FEW && "few",
        players.length <= IN_ONE_COLUMN && "single",
      )}
      tabIndex={players.length > MANY ? 0 : undefined}
      aria-label={say("Scores")}
    >
      {players.map((player) => (
        <li
          key={player.id}
          class={classes(turn?.seat === player.id && "up", !player.playing && "left")}
          aria-current={turn?.seat === player.id || undefined}
        >
          <Avatar player={player} />
          <DistinctName name={player.name} />
          <Streak count={rules.farkle_penalty ? player.streak : 0} />
          <b class="total">{points(player.score)}</b>
        </li>
      ))}
    </ol>
  );
}

/** A name that can be told from the others at the table, however little of it fits. */
export function DistinctName({ name }: { name: string }) {
  const { everyone, people } = useTable();
  const all = [...everyone, ...people].map((seat) => seat.name);
  const [start, end] = splitWhereItDiffers(name, all);
  const asOneWord = { role: "img", "aria-label": name } as const;
  return (
    <bdi class="distinct" {...(end && asOneWord)}>
      <span>{start}</span>
      {end && <span>{end}</span>}
    </bdi>
  );
}
