// Between two games: who is in the next one, and changing one's mind.
import "./menu.css";
import { Pill } from "../../components/buttons";
import { listed } from "../../language/formats";
import { say } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import type { PlayerView } from "../../transport/types";

/** On the result screen: a guest's own part in the rematch, or else who is coming and going. */
export function NextGame() {
  const { me, host, people, view } = useTable();
  if (me && !host) return <OwnPart seat={me} />;
  const names = (seats: PlayerView[]) => ({ names: listed(seats.map((seat) => seat.name)) });
  const joining = view.waiting.filter((seat) => !seat.away);
  const away = people.filter((seat) => seat.away);
  const lines = [
    joining.length > 0 && say("Joining the next game: {names}.", names(joining)),
    away.length > 0 && say("Sitting out: {names}.", names(away)),
    !host && say("The host can start a rematch."),
  ].filter(Boolean);
  return lines.length ? <p class="latest soft">{lines.join(" ")}</p> : null;
}

export function OwnPart({ seat }: { seat: PlayerView }) {
  const { requests } = useSession();
  const { id, away } = seat;
  return (
    <div class="row own-part">
      <p class="grow" role="status">
        {away ? say("You're sitting out the next game.") : say("You're in the next game.")}
      </p>
      <Pill on={away} onClick={() => requests.change(away ? "rejoin" : "leave", { seat: id })}>
        {away ? say("Rejoin") : say("Leave")}
      </Pill>
    </div>
  );
}
