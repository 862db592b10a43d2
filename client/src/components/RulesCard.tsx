import "./rules-card.css";
import { say } from "../language/say";
import { withQuery } from "../platform/navigation";
import { ask } from "../transport/transport";
import type { RulesCard as Card } from "../transport/types";
import { Pill } from "./buttons";
import { Dice } from "./Dice";
import { Loaded, useLoad } from "./loading";

/** What stands out in a set of rules, after their `title`. */
export const Chips = ({ title, marks }: { title: string; marks: readonly string[] }) => (
  <p class="chips pills">
    <b class="chip">{title}</b>
    {marks.map((mark) => (
      <span class="chip">{mark}</span>
    ))}
  </p>
);

/** A table's code, or the name of a preset or a saved set. With neither, those last played. */
export type WhichRules = { table?: string; name?: string };

/** The rules in sentences, beside what scores. */
export function RulesCard({ card }: { card: Card }) {
  return (
    <div class="rules-card">
      <div class="sentences">
        {card.sections.map(({ heading, lines }) => (
          <section>
            <h2>{heading}</h2>
            {lines.map((line) => (
              <p>{line}</p>
            ))}
          </section>
        ))}
      </div>
      <section>
        <h2>{say("Scoring")}</h2>
        <table class="scoring">
          <tbody>
            {card.scoring.map(({ label, example, worth }) => (
              <tr>
                <th scope="row">{label}</th>
                <td>
                  <Dice faces={example} />
                </td>
                <td>{worth}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}

/** The card with its title, and the ways to the odds and to printing. */
export function Instructions({ card, which }: { card: Card; which: WhichRules }) {
  return (
    <div class="stack">
      <Chips title={card.title} marks={card.highlights} />
      <RulesCard card={card} />
      <p class="pills">
        <Pill to={withQuery("/rules/odds", which)}>{say("Odds, and when to bank")}</Pill>
        <Pill to={withQuery("/rules/print", which)}>{say("Print with a score sheet")}</Pill>
      </p>
    </div>
  );
}

/** A table's instructions, loaded again whenever its `rules` change. */
export function HowToPlay({ table, rules }: { table: string; rules: unknown }) {
  const loading = useLoad(() => ask("how_to_play", { table }), [table, rules]);
  return (
    <Loaded from={loading}>{({ card }) => <Instructions card={card} which={{ table }} />}</Loaded>
  );
}
