// The score sheet: a column for each player and a row for each round.
import "./score-sheet.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Name } from "../../components/Avatar";
import { classes } from "../../components/classes";
import { useLoad } from "../../components/loading";
import { openSheet, Sheet } from "../../components/Sheet";
import { Streak } from "../../components/Standings";
import { points, signed } from "../../language/formats";
import { say, sayAs } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import type { Table } from "../../table/table";
import type { PlayerView, SheetEntry } from "../../transport/types";
import { CorrectionSheet } from "./CorrectionSheet";

const mayCorrect = ({ host, view }: Table) => host && view.dice === "real";

export function WholeScoreSheet() {
  return (
    <Sheet title={say("Score sheet")} wide>
      {mayCorrect(useTable()) && <p class="soft">{say("Tap an entry to correct it.")}</p>}
      <ScoreSheet rounds={Number.POSITIVE_INFINITY} />
    </Sheet>
  );
}

/** Shows the latest `rounds`, and keeps the turn being played in sight. */
export function ScoreSheet({ rounds }: { rounds: number }) {
  const { table, requests } = useSession();
  const { players, turn, round = 1, seq, rules } = table.view;
  const loaded = useLoad(() => requests.ask("sheet", {}), [seq]).value;
  const paper = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const cell = paper.current?.querySelector(".here")?.parentElement;
    if (!paper.current || !cell) return;
    const { clientWidth, scrollHeight } = paper.current;
    paper.current.scrollTo(cell.offsetLeft - (clientWidth - cell.clientWidth) / 2, scrollHeight);
  }, [table.turnName, loaded]);

  const first = Math.max(1, round - rounds + 1);
  const shown = Array.from({ length: round - first + 1 }, (_, place) => first + place);
  const cells = byCell(loaded?.entries ?? []);
  const look = (seat: PlayerView) =>
    classes(turn?.seat === seat.id && "up", !seat.playing && "left");

  return (
    <div
      ref={paper}
      class="score-sheet"
      style={{ "--columns": players.length }}
      tabIndex={0}
      role="group"
      aria-label={say("Score sheet")}
    >
      <table>
        <thead>
          <tr>
            <th>
              <span class="unseen">{say("Round")}</span>
            </th>
            {players.map((seat) => (
              <th key={seat.id} scope="col" class={look(seat)} data-colour={seat.colour}>
                <Name>{seat.name}</Name>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((number) => (
            <tr key={number}>
              <th scope="row">{number}</th>
              {players.map((seat) => (
                <td key={seat.id}>
                  {cells.get(`${number} ${seat.id}`)?.map((entry) => (
                    <Entry entry={entry} name={seat.name} />
                  ))}
                  {number === round && turn?.seat === seat.id && (
                    <span class="here" aria-hidden="true">
                      …
                    </span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">
              <span class="unseen">{say("Total")}</span>
            </th>
            {players.map((seat) => (
              <td key={seat.id} class={look(seat)}>
                {points(seat.score)}
                <Streak count={turn && rules.farkle_penalty ? seat.streak : 0} />
              </td>
            ))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

function byCell(entries: readonly SheetEntry[]) {
  const cells = new Map<string, SheetEntry[]>();
  for (const entry of entries) {
    const cell = `${entry.round} ${entry.seat}`;
    cells.set(cell, [...(cells.get(cell) ?? []), entry]);
  }
  return cells;
}

function Entry({ entry, name }: { entry: SheetEntry; name: string }) {
  const table = useTable();
  const { kind, penalty, total, round } = entry;
  const what = worded(entry);
  const big = kind === "bank" && entry.points >= table.view.big_turn;
  const look = classes("entry", kind, big && "big");
  const content = (
    <>
      <span>{what}</span>
      {penalty !== null && <b class="penalty">{signed(penalty)}</b>}
      <small class="soft">{points(total)}</small>
    </>
  );
  // A gift is mended by correcting the farkle that it came from.
  if (!mayCorrect(table) || kind === "gift") return <span class={look}>{content}</span>;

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
      onClick={() => openSheet(<CorrectionSheet entry={entry} name={name} />)}
    >
      {content}
    </button>
  );
}

function worded({ kind, points: amount }: SheetEntry) {
  if (kind === "farkle") return sayAs("on the score sheet", "farkle");
  if (kind === "skip") return sayAs("on the score sheet", "skip");
  if (kind === "instant_win") return sayAs("on the score sheet", "wins");
  return kind === "bank" ? points(amount) : signed(amount);
}
