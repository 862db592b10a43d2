import { classes } from "../../components/classes";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import type { DailyRound } from "../../transport/types";

/** A bank of this much is drawn in gold. */
const LARGE = 1000;

interface Props {
  rounds: readonly DailyRound[];
  /** How many there are to be. */
  of: number;
  label: string;
}

export const Rounds = ({ rounds, of, label }: Props) => (
  <ol class="rounds" aria-label={label}>
    {Array.from({ length: of }, (_, place) => {
      const round = rounds[place];
      if (!round)
        return <li class={classes("soft", place === rounds.length && "now")}>{place + 1}</li>;
      if (!round.farkled)
        return <li class={round.points >= LARGE ? "large" : "banked"}>{points(round.points)}</li>;
      return (
        <li class="lost">
          <span class="unseen">{say("Farkle")}</span>
          {round.points ? points(round.points) : <span aria-hidden="true">×</span>}
        </li>
      );
    })}
  </ol>
);
