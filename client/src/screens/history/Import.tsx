// Importing files. Each is sent, and its report then stays until it is closed.
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Link, Pill } from "../../components/buttons";
import { MenuItem } from "../../components/Dialog";
import { useLoad } from "../../components/loading";
import { formatDate } from "../../language/formats";
import { say } from "../../language/say";
import { Bar } from "../../parts/season/Rows";
import { gameAddress } from "../../parts/season/seasons";
import { last } from "../../platform/helpers";
import { closeDialog } from "../../platform/navigation";
import { attempt } from "../../session/actions";
import { asRefusal } from "../../transport/refusal";
import { type Arguments, ask, importFile } from "../../transport/transport";
import type { Differing, ImportReport } from "../../transport/types";

const ASK_MS = 400;
const MOST_LINES = 20;

/** It has no id until it has been sent. */
type FileImport = Pick<ImportReport, "name"> & Partial<ImportReport>;
type DateOrder = Arguments<"begin_import">["dates"];

/** `onChange` is called when the history may have changed. */
export function useImports(groupId: string, onChange: () => void, allowed = false) {
  // On the owner's own page, every group in a file is restored.
  const group = groupId === "home" ? undefined : groupId;
  const load = async () => (allowed ? ask("import_reports", { group }) : []);
  const whileRunning = (all: ImportReport[] = []) => all.some((one) => !one.finished) && ASK_MS;
  const { value: reports = [], reload } = useLoad(load, [group, allowed], whileRunning);
  const [unsent, setUnsent] = useState<FileImport[]>([]);
  /** By import. A file is sent again once the order of its dates is chosen. */
  const sent = useRef(new Map<number, File>()).current;
  const finished = reports.filter((report) => report.finished);

  const latest = last(finished)?.id;
  useEffect(() => {
    if (latest) onChange();
  }, [latest]);

  async function dismiss(which = finished) {
    setUnsent((all) => all.filter((file) => !file.finished));
    for (const { id } of which) {
      sent.delete(id);
      await attempt(ask("dismiss_import", { group, id }));
    }
    reload();
  }

  async function send(chosen: File[], dates?: DateOrder) {
    const replaced = ({ id, differing }: ImportReport) =>
      dates ? sent.get(id) === chosen[0] : !differing.length;
    dismiss(finished.filter(replaced));
    setUnsent((all) => [...all, ...chosen]);
    // In turn, so that they are imported in that order.
    for (const file of chosen) {
      const { name } = file;
      const refused: FileImport[] = [];
      await importFile(file, { group, name, dates }).then(
        ({ id }) => sent.set(id, file),
        (error) => refused.push({ name, finished: true, problems: [asRefusal(error).message] }),
      );
      setUnsent((all) => all.flatMap((other) => (other === file ? refused : [other])));
      reload();
    }
  }

  const shown = reports.filter((r) => !r.finished || r.told || hasLines(r));
  return { group, files: [...shown, ...unsent], sent, send, dismiss, onChange };
}

const hasLines = ({ notes, problems, differing }: ImportReport) =>
  notes.length + problems.length + differing.length > 0;

export function ImportItem({ onFiles }: { onFiles: (files: File[]) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  function picked(input: HTMLInputElement) {
    onFiles([...(input.files ?? [])]);
    closeDialog();
  }
  return (
    <>
      <MenuItem
        note={say("A backup, or a CSV with dates and each player's scores")}
        onClick={() => picker.current?.click()}
      >
        {say("Import")}
      </MenuItem>
      <input ref={picker} type="file" multiple hidden onChange={(e) => picked(e.currentTarget)} />
    </>
  );
}

export function ImportReports(imports: ReturnType<typeof useImports>) {
  const { group, files, sent, send, dismiss, onChange } = imports;
  return (
    <div class={files.length ? "card stack" : "unseen"} role="status">
      {files.map(({ id = 0, name, differing = [], ...report }) => {
        const file = sent.get(id);
        return (
          <section class="stack">
            <small class="soft">
              <bdi>{name}</bdi>
            </small>
            {report.finished ? <Outcome {...report} /> : <Progress {...report} />}
            {file && <WhichDay days={report.unclear_date} onChoose={(by) => send([file], by)} />}
            {differing.map((copy) => (
              <DifferingCopy
                key={`${id} ${copy.game}`}
                {...{ id, copy }}
                into={group}
                onTaken={onChange}
              />
            ))}
          </section>
        );
      })}
      {files.some((file) => file.finished) && (
        <div class="pills">
          <Pill onClick={() => dismiss()}>{say("Close")}</Pill>
        </div>
      )}
    </div>
  );
}

function Progress({ done = 0, total }: Partial<ImportReport>) {
  // The figures change too often to be read aloud.
  return (
    <>
      <p>
        {say("Importing…")}{" "}
        <span class="soft" aria-hidden="true">
          {total ? say("game {done:,} of {total:,}", { done, total }) : null}
        </span>
      </p>
      <Bar of={total ? done / total : 0} />
    </>
  );
}

function Outcome({ told, notes = [], problems = [], unclear_date }: Partial<ImportReport>) {
  const lines = (all: string[], look?: string) => {
    const count = all.length - MOST_LINES;
    const rest = count > 0 ? [say("And {count:,} more.", { count })] : [];
    return [...all.slice(0, MOST_LINES), ...rest].map((line) => <p class={look}>{line}</p>);
  };
  return (
    <>
      {told && <b>{told}</b>}
      {lines(notes, "soft")}
      {lines(problems, unclear_date?.length ? undefined : "problem")}
    </>
  );
}

/** The two days that a date such as 03/04/2026 could mean. */
function WhichDay(props: { days?: string[]; onChoose: (order: DateOrder) => void }) {
  const orders = ["day-first", "month-first"] as const;
  return props.days?.length ? (
    <div class="actions">
      {props.days.map((day, place) => (
        <Button onClick={() => props.onChoose(orders[place])}>{formatDate(`${day}T12:00`)}</Button>
      ))}
    </div>
  ) : null;
}

interface CopyProps {
  /** The import that it came in. */
  id: number;
  /** The group that the import was into, unless it was into them all. */
  into?: string;
  copy: Differing;
  onTaken: () => void;
}

/** A file's copy of a game that was changed or deleted here, and whether to take it. */
function DifferingCopy({ id, into, copy, onTaken }: CopyProps) {
  const { game, group, started, differences, deleted } = copy;
  const [outcome, setOutcome] = useState("");
  const [refusal, setRefusal] = useState("");
  const date = formatDate(started);

  async function answer(operation: "replace_game" | "decline_copy", done: string) {
    setOutcome("…");
    setRefusal("");
    try {
      await ask(operation, { group: into, id, game });
      setOutcome(done);
      onTaken();
    } catch (error) {
      setOutcome("");
      setRefusal(asRefusal(error).message);
    }
  }

  return (
    <section class="card stack">
      {deleted ? (
        <b>{say("This file has the game of {date}", { date })}</b>
      ) : (
        <Link to={gameAddress(group, game)}>
          {say("The game of {date} is different in this file", { date })}
        </Link>
      )}
      <ul class="soft">
        {differences.map((line) => (
          <li>{line}</li>
        ))}
      </ul>
      {refusal && <p class="problem">{refusal}</p>}
      {outcome ? (
        <p class="soft">{outcome}</p>
      ) : (
        <div class="pills">
          <Pill onClick={() => answer("replace_game", say("Taken from the file."))}>
            {deleted ? say("Bring it back") : say("Replace it")}
          </Pill>
          <Pill onClick={() => answer("decline_copy", say("Left as it was."))}>
            {deleted ? say("Leave it out") : say("Leave it as it is")}
          </Pill>
        </div>
      )}
    </section>
  );
}
