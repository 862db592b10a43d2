// What a mending would do beyond the sums, for the host to agree to.
import { Button } from "../../components/buttons";
import { say } from "../../language/say";
import { useTable } from "../../table/session";
import type { SheetEntry } from "../../transport/types";
import type { Preview } from "./mending";
import { DistinctName } from "./Totals";
import { worded } from "./wording";

export const titleOf = ({ mending }: Preview) =>
  ({
    correct: say("That changes more than the totals"),
    insert_entry: say("Insert this turn?"),
    remove_entry: say("Remove this entry?"),
  })[mending.name];

interface Props {
  preview: Preview;
  onAgree: () => unknown;
  onBack: () => void;
}

export function Consequences({ preview, onAgree, onBack }: Props) {
  const { mending, consequences, entry, later = [] } = preview;
  const yes = {
    correct: say("Correct it"),
    insert_entry: say("Insert it"),
    remove_entry: say("Remove it"),
  }[mending.name];
  const inserting = mending.name === "insert_entry";
  return (
    <div class="mending">
      {consequences.length > 0 && (
        <ul class="stack">
          {consequences.map((line) => (
            <li class="card">{line}</li>
          ))}
        </ul>
      )}
      {entry && (
        <table class="shifts">
          <thead>
            <tr>
              <th scope="col">{say("Entry")}</th>
              <th scope="col">{say("Was")}</th>
              <th scope="col">{say("Becomes")}</th>
            </tr>
          </thead>
          <tbody>
            <Shift was={inserting ? null : entry} now={inserting ? entry : null} />
            {later.map(({ was, now }) => (
              <Shift was={was} now={now} />
            ))}
          </tbody>
        </table>
      )}
      <div class="actions">
        <Button onClick={onBack}>{say("Back")}</Button>
        <Button look="gold" onClick={onAgree}>
          {yes}
        </Button>
      </div>
    </div>
  );
}

function Shift({ was, now }: { was: SheetEntry | null; now: SheetEntry | null }) {
  const words = new Set([was, now].flatMap((entry) => (entry ? [worded(entry)] : [])));
  return (
    <tr>
      <th scope="row">{[...words].join(" → ")}</th>
      <td>{was ? <Whose entry={was} /> : <i class="soft">{say("forgotten")}</i>}</td>
      <td>{now ? <Whose entry={now} /> : <i class="problem">{say("removed")}</i>}</td>
    </tr>
  );
}

function Whose({ entry }: { entry: SheetEntry }) {
  return (
    <>
      <DistinctName name={useTable().player(entry.seat)?.name ?? ""} />{" "}
      <small class="soft">{say("round {round}", { round: entry.round })}</small>
    </>
  );
}
