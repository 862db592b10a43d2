// Whose turn it is, and what this device's owner needs to know about it.
import "./heading.css";
import { Name } from "../../components/Avatar";
import { Chips } from "../../components/Chips";
import { Streak } from "../../components/Standings";
import { points } from "../../language/formats";
import { ordinal, say, sayCounted, sayWith } from "../../language/say";
import { whatJustHappened } from "../../table/recent";
import { useSession, useTable } from "../../table/session";
import type { TurnView } from "../../transport/types";
import { TurnClock } from "../audience/TurnClock";
import { upIn } from "../audience/Waiting";

export function Masthead() {
  return (
    <div class="top">
      <span class="brand">{say("Farkle")}</span>
      <Chips marks={useTable().view.highlights} />
    </div>
  );
}

export function Heading({ turn }: { turn: TurnView }) {
  const table = useTable();
  const { view, current, you, holdsDice } = table;
  if (!current) return null;
  return (
    <>
      <div class="heading">
        <h1>
          {current === you
            ? say("Your turn")
            : sayWith("{name}'s turn", { name: <Name>{current.name}</Name> })}
        </h1>
        {holdsDice && <Streak count={view.rules.farkle_penalty ? current.streak : 0} />}
        <p class="soft clip">
          {holdsDice
            ? `${points(current.score)} · ${ordinal(table.rank(current))}`
            : (upIn(table) ?? <WhoIsNext />)}
        </p>
        <TurnClock />
      </div>
      {turn.ending ? <Ending turn={turn} /> : turn.warning && <p class="warning">{turn.warning}</p>}
    </>
  );
}

function WhoIsNext() {
  const table = useTable();
  const { next } = table;
  if (!next || next === table.current) return null;
  if (next === table.you) return <>{say("You're next")}</>;
  return <>{sayWith("Next: {name}", { name: <bdi>{next.name}</bdi> })}</>;
}

function Ending({ turn: { ending, to_beat } }: { turn: TurnView }) {
  const { table, selection } = useSession();
  const names = { final: say("Final round"), last: say("Last round"), playoff: say("Playoff") };
  const score = (table.current?.score ?? 0) + selection.stake;
  return (
    <p class="ending">
      <b>{ending && names[ending]}</b> {to_beat !== null && chase(to_beat, score)}
    </p>
  );
}

function chase(best: number, score: number) {
  const gap = Math.abs(best - score);
  if (!score) return say("{best:,} to beat", { best });
  if (score < best) return say("{best:,} to beat · {gap:,} short", { best, gap });
  if (score > best) return say("{best:,} to beat · {gap:,} ahead", { best, gap });
  return say("{best:,} to beat · level", { best });
}

/** What just happened or, for whoever is next, what they may be offered. */
export function Latest({ turn }: { turn: TurnView }) {
  const { table, selection } = useSession();
  const { view, you, current, holdsDice } = table;
  const { choices } = selection;
  const offer =
    you?.id === turn.next_roller &&
    !holdsDice &&
    choices?.adoptable &&
    sayCounted(
      "If {name} banks, you can adopt {points:,} with {count} die.",
      "If {name} banks, you can adopt {points:,} with {count} dice.",
      choices.roll,
      { name: current?.name ?? "", points: choices.stake },
    );
  return <p class="latest soft">{offer || whatJustHappened(view)}</p>;
}
