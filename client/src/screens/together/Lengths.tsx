// The forecast both ways: taking turns, and with everyone at once.
import { Pill } from "../../components/buttons";
import { POCKET } from "../../edition";
import { say, sayCounted } from "../../language/say";
import { useSession } from "../../table/session";
import type { Forecast } from "../../transport/types";

const HOUR = 60;

const spelled = (minutes: number) =>
  minutes < 3 * HOUR
    ? sayCounted("{count:,} minute", "{count:,} minutes", minutes)
    : sayCounted("{count:,} hour", "{count:,} hours", Math.round(minutes / HOUR));

export function Lengths({ forecast }: { forecast: Forecast }) {
  const { table, requests } = useSession();
  const { sentence, players, minutes, together_minutes: atOnce } = forecast;
  if (POCKET || players < 2 || !minutes) return <>{sentence}</>;
  if (!atOnce) {
    const other = say("Everyone at once would be far quicker, but these rules do not allow it.");
    return <>{minutes > HOUR ? `${sentence} ${other}` : sentence}</>;
  }
  const parts = { quick: spelled(atOnce), slow: spelled(minutes) };
  if (table.view.together)
    return (
      <>{say("About {quick} with everyone at once. Taking turns, it would be {slow}.", parts)}</>
    );
  if (minutes <= HOUR)
    return <>{`${sentence} ${say("With everyone at once, about {quick}.", parts)}`}</>;
  return (
    <>
      {sentence}
      <span class="row suggestion">
        <b class="grow">
          {say("That is over an hour. With everyone at once, about {quick}.", parts)}
        </b>
        <Pill on onClick={() => requests.change("configure", { together: true })}>
          {say("Play all at once")}
        </Pill>
      </span>
    </>
  );
}
