// The score sheet: a column for each player and a row for each round.
import "./score-sheet.css";
import { useLayoutEffect } from "preact/hooks";
import { classes } from "../../components/classes";
import { useLoad } from "../../components/loading";
import { Sheet } from "../../components/Sheet";
import { Streak } from "../../components/Standings";
import { points } from "../../language/formats";
import { say, sayAs } from "../../language/say";
import { useSize } from "../../screen-size";
import { useSession, useTable } from "../../table/session";
import type { PlayerView } from "../../transport/types";
import { Entry, mayCorrect } from "./Entry";
import { laidOut, START } from "./rows";
import { DistinctName } from "./Totals";

export function WholeScoreSheet() {
  return (
    <Sheet title={say("Score sheet")} wide>
      {mayCorrect(useTable()) && (
        <p class="soft">
          {say("Tap an entry to correct it, remove it, or insert a turn before it.")}
        </p>
      )}
      <ScoreSheet rounds={Number.POSITIVE_INFINITY} />
    </Sheet>
  );
}

/** Shows the latest `rounds`, and keeps the turn being played in sight. */
export function ScoreSheet({ rounds }: { rounds: number }) {
  const { table, requests } = useSession();
  const { players, turn, round = 1, seq, rules } = table.view;
  // A sheet that is fetched while dice are in the air would tell how they fall.
  const load = async () => (table.flight ? undefined : requests.ask("sheet", {}));
  const loaded = useLoad(load, [seq]).value;
  const { ref: paper, width, height } = useSize();

  useLayoutEffect(() => {
    if (!paper.current) return;
    const cell = paper.current.querySelector(".here")?.parentElement;
    const { clientWidth, scrollHeight } = paper.current;
    const left = cell ? cell.offsetLeft - (clientWidth - cell.clientWidth) / 2 : 0;
    paper.current.scrollTo(left, scrollHeight);
  }, [table.turnName, loaded, width, height]);

  const sheet = loaded ?? { seq, entries: [], carried_over: [], first_round: round };
  const { rows, entriesAt } = laidOut(sheet, round, rounds);
  const look = (seat: PlayerView) =>
    classes(turn?.seat === seat.id && "up", !seat.playing && "left");

  function cell(row: number, seat: PlayerView) {
    const carried = row === START && sheet.carried_over.find((each) => each.seat === seat.id);
    return (
      <td key={seat.id}>
        {carried && <span class="entry">{points(carried.points)}</span>}
        {entriesAt(row, seat.id).map((entry) => (
          <Entry entry={entry} name={seat.name} entries={sheet.entries} starting={row === START} />
        ))}
        {row === round && turn?.seat === seat.id && (
          <span class="here" aria-hidden="true">
            …
          </span>
        )}
      </td>
    );
  }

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
                <div class="name">
                  <DistinctName name={seat.name} />
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row} class={classes(row === START && "starting")}>
              <th scope="row">{row === START ? sayAs("a row of the sheet", "Start") : row}</th>
              {players.map((seat) => cell(row, seat))}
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
