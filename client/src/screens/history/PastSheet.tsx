import { Name } from "../../components/Avatar";
import { classes } from "../../components/classes";
import { Heading } from "../../components/Heading";
import { points, signed } from "../../language/formats";
import { say } from "../../language/say";
import type { Entry, PastGame } from "../../transport/types";

export function PastSheet({ game }: { game: PastGame }) {
  const { seats, sheet, carried_over, rule_changes } = game;
  const lastRound = sheet[sheet.length - 1]?.round ?? 0;
  const changes = (when: (round: number) => boolean) =>
    rule_changes
      .filter(({ round }) => when(round))
      .map(({ sentence }) => (
        <tr class="new-rules">
          <td colSpan={seats.length + 1}>
            <p>{sentence}</p>
          </td>
        </tr>
      ));
  return (
    <section class="card stack holds-table">
      <Heading id="past-sheet" note={say("each turn, and the running total")}>
        {say("The sheet")}
      </Heading>
      <section class="wide-table" aria-labelledby="past-sheet" tabIndex={0}>
        <table class={classes("past-sheet", seats.length < 3 && "few")}>
          <thead>
            <tr>
              <th scope="col">
                <span class="unseen">{say("Round")}</span>
              </th>
              {seats.map(({ name, colour, members }) => (
                <th scope="col" data-colour={colour}>
                  {members.length ? (
                    members.map((member) => <Name>{member.name}</Name>)
                  ) : (
                    <Name>{name}</Name>
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {carried_over && (
              <tr>
                <th scope="row">
                  <span class="unseen">{say("Before")}</span>
                </th>
                {carried_over.map((score) => (
                  <td>
                    <span class="written">
                      <small>{say("on paper")}</small> {points(score)}
                    </span>
                  </td>
                ))}
              </tr>
            )}
            {sheet.map(({ round, cells }) => (
              <>
                {changes((changed) => changed === round)}
                <tr>
                  <th scope="row">{round}</th>
                  {cells.map((cell, place) => (
                    <td data-colour={seats[place]?.colour}>
                      {cell.map((entry) => (
                        <Written entry={entry} />
                      ))}
                    </td>
                  ))}
                </tr>
              </>
            ))}
            {changes((changed) => changed > lastRound)}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">
                <span class="unseen">{say("Total")}</span>
              </th>
              {seats.map(({ score, won }) => (
                <td class={classes(won && "won")}>{points(score)}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </section>
    </section>
  );
}

const Written = ({ entry }: { entry: Entry }) => (
  <span class="written" data-kind={entry.kind}>
    {entry.roller && <i class="clip">{entry.roller}</i>}
    {entry.adopted > 0 && (
      <i class="adopted">{say("adopted {points:,}", { points: entry.adopted })}</i>
    )}
    <span>
      {worded(entry)} {entry.penalty ? <b>{signed(entry.penalty)}</b> : null}
    </span>{" "}
    <small>{points(entry.total)}</small>
  </span>
);

function worded(entry: Entry): string {
  switch (entry.kind) {
    case "bank":
      return points(entry.points);
    case "farkle":
      return entry.over ? say("went over") : say("farkle");
    case "skip":
      return say("skip");
    case "adjust":
      return say("adjust {points:+,}", { points: entry.points });
    case "gift":
      return say("gift {points:+,}", { points: entry.points });
    case "instant_win":
      return say("instant win");
  }
}
