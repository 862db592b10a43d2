// The pages about a set of rules: how to play, the odds, and a sheet to print.
import "./rules.css";
import "./print.css";
import { useLayoutEffect } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Die } from "../../components/Dice";
import { useLoad } from "../../components/loading";
import { LoadedPage } from "../../components/Page";
import { Chips, Instructions, RulesCard, type WhichRules } from "../../components/RulesCard";
import { formatNumber, points } from "../../language/formats";
import { say, sayWith } from "../../language/say";
import { address, go, withQuery } from "../../platform/navigation";
import { ask } from "../../transport/transport";
import type { RulesCard as Card, DiceOdds, HowToPlay, NamedRules } from "../../transport/types";

export function Rules() {
  const which = whichRules();
  const from = useLoad(() => ask("how_to_play", which), [which]);
  const back = which.table && (
    <Pill to={`/t/${encodeURIComponent(which.table)}`}>{say("Back to the table")}</Pill>
  );
  return (
    <LoadedPage from={from} title={say("Farkle rules")} heading={say("Rules")} nav={back}>
      {(rules) => (
        <>
          {!which.table && <RulesChoice {...rules} />}
          <Instructions card={rules.card} which={which} />
        </>
      )}
    </LoadedPage>
  );
}

/** The rules that the address names. */
function whichRules(): WhichRules {
  const { query } = address.value;
  return { table: query.get("table") ?? undefined, name: query.get("name") ?? undefined };
}

/** Shows the same page under any preset or saved set. */
function RulesChoice({ choices, chosen }: HowToPlay) {
  const choose = (name: string) => go(withQuery(address.value.path, { name }), { replace: true });
  const group = (label: string, offered: NamedRules[]) =>
    offered.length > 0 && (
      <optgroup label={label}>
        {offered.map(({ name, label }) => (
          <option value={name}>{label}</option>
        ))}
      </optgroup>
    );
  return (
    <select
      class="rules-choice"
      aria-label={say("Rule sets")}
      value={chosen ?? ""}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {chosen === null && <option value="">{say("Custom")}</option>}
      {group(
        say("Your own"),
        choices.filter((choice) => choice.saved),
      )}
      {group(
        say("Well known"),
        choices.filter((choice) => !choice.saved),
      )}
    </select>
  );
}

export function Odds() {
  const which = whichRules();
  const from = useLoad(() => ask("odds", which, { patience: 120_000 }), [which]);
  const back = <Pill to={withQuery("/rules", which)}>{say("Rules")}</Pill>;
  return (
    <LoadedPage from={from} title={say("Farkle odds")} heading={say("Odds")} nav={back}>
      {({ card, odds }) => (
        <>
          <Chips title={card.title} marks={card.highlights} />
          <div class="card">
            <table class="rules-odds">
              <thead>
                <tr>
                  <th scope="col">{say("Dice to roll")}</th>
                  <th scope="col">{say("Chance of a farkle")}</th>
                  <th scope="col">{say("Bank at")}</th>
                </tr>
              </thead>
              <tbody>
                {odds.by_dice.map((row) => (
                  <Row {...row} />
                ))}
              </tbody>
            </table>
          </div>
          <p>
            {sayWith("At best, a turn averages {points}.", {
              points: <b>{points(odds.turn_mean)}</b>,
            })}{" "}
            {odds.exact ? say("These figures are exact.") : say("These figures are estimates.")}
          </p>
          {odds.notes.map((note) => (
            <p class="soft">{note}</p>
          ))}
        </>
      )}
    </LoadedPage>
  );
}

const Row = ({ dice, farkle, bank_from }: DiceOdds) => (
  <tr>
    <th scope="row">
      {dice}{" "}
      <span class="dice" aria-hidden="true">
        {Array.from({ length: dice }, () => (
          <Die />
        ))}
      </span>
    </th>
    <td>
      {formatNumber(farkle, ".1%")}
      <span class="risk" style={{ width: `${100 * farkle}%` }} />
    </td>
    <td>{bank_from === null ? say("never") : points(bank_from)}</td>
  </tr>
);

const USUAL_ROUNDS = 18;
const COLUMNS = 8;
/** Rules with more letters than this are set smaller, so that the sheet fits under them. */
const MOST_LETTERS = 1100;

const isWordy = (card: Card) =>
  card.sections.flatMap(({ lines }) => lines).join().length > MOST_LETTERS;

export function Print() {
  const which = whichRules();
  const from = useLoad(() => ask("how_to_play", which), [which]);

  // Styles stay loaded, and these must not reach the other screens.
  useLayoutEffect(() => {
    document.documentElement.classList.add("print-page");
    return () => document.documentElement.classList.remove("print-page");
  }, []);

  const nav = (
    <>
      <Pill to={withQuery("/rules", which)}>{say("Back")}</Pill>
      <Pill on disabled={from.loading} onClick={() => print()}>
        {say("Print")}
      </Pill>
    </>
  );
  return (
    <LoadedPage from={from} title={say("Farkle rules and score sheet")} nav={nav}>
      {(rules) => (
        <>
          {!which.table && <RulesChoice {...rules} />}
          <article class={classes("print stack", isWordy(rules.card) && "wordy")}>
            <header class="row spread">
              <h1 class="brand">{say("Farkle")}</h1>
              <p>
                <b>{rules.card.title}</b> · {rules.card.highlights.join(" · ")}
              </p>
            </header>
            <RulesCard card={rules.card} />
            <BlankSheet rounds={rules.card.rounds} />
          </article>
        </>
      )}
    </LoadedPage>
  );
}

function BlankSheet({ rounds }: { rounds: number | null }) {
  const numbers = Array.from({ length: rounds ?? USUAL_ROUNDS }, (_, place) => place + 1);
  return (
    <table class="blank-sheet" aria-hidden="true">
      <tbody>
        {[say("Name"), ...numbers, ...(rounds ? [say("Total")] : [])].map((label) => (
          <tr>
            <th>{label}</th>
            {Array.from({ length: COLUMNS }, () => (
              <td />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
