import { classes } from "../../components/classes";
import { openSheet } from "../../components/Sheet";
import { points, signed } from "../../language/formats";
import { say } from "../../language/say";
import { useTable } from "../../table/session";
import type { Table } from "../../table/table";
import type { SheetEntry } from "../../transport/types";
import { CorrectionSheet } from "./CorrectionSheet";
import { remarks, worded } from "./wording";

export const mayCorrect = ({ host, view }: Table) => host && view.dice === "real";

interface Props {
  entry: SheetEntry;
  name: string;
  /** The whole sheet. */
  entries: readonly SheetEntry[];
  /** It stands in the starting row. */
  starting: boolean;
}

export function Entry({ entry, name, entries, starting }: Props) {
  const table = useTable();
  const { kind, penalty, total, round, roller } = entry;
  const notes = [...remarks(entry), ...(roller ? [roller] : [])];
  const big = kind === "bank" && entry.points >= table.view.big_turn;
  const look = classes("entry", kind, big && "big");
  const alone = starting && entry.points === total;
  const content = (
    <>
      <span>{alone ? points(total) : worded(entry)}</span>
      {penalty !== null && <b class="penalty">{signed(penalty)}</b>}
      {notes.map((note) => (
        <small class="note">{note}</small>
      ))}
      {!alone && <small class="soft">{points(total)}</small>}
    </>
  );
  // A gift is mended by correcting the farkle that it came from.
  if (!mayCorrect(table) || kind === "gift") return <span class={look}>{content}</span>;

  const what = [worded(entry), ...notes].join(", ");
  const parts = { name, round, what, total, penalty: penalty ?? 0 };
  const label =
    penalty === null
      ? say("{name}, round {round}: {what}, total {total:,}. Correct", parts)
      : say("{name}, round {round}: {what}, penalty {penalty:+,}, total {total:,}. Correct", parts);
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      onClick={() => openSheet(<CorrectionSheet entry={entry} name={name} entries={entries} />)}
    >
      {content}
    </button>
  );
}
