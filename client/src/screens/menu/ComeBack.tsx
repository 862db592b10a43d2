import { Pill } from "../../components/buttons";
import { say } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import type { PlayerView } from "../../transport/types";

/** For whoever on this device had left the game, or has a bot playing for them. */
export function ComeBackPills() {
  const table = useTable();
  const { turn, joining } = table.view;
  if (!turn) return null;
  const returning = table.people.filter((seat) => {
    if (joining?.includes(seat.id)) return false;
    if (seat.playing && seat.stand_in) return table.holds(seat.id) || (table.host && !seat.phone);
    return table.holds(seat.id) && (seat.playing ? seat.away : !turn.ending);
  });
  return (
    <>
      {returning.map((seat) => (
        <ComeBack key={seat.id} seat={seat} />
      ))}
    </>
  );
}

function ComeBack({ seat }: { seat: PlayerView }) {
  const { table, requests } = useSession();
  const left = !seat.playing || seat.away;
  const ownLabel = left ? say("Rejoin") : say("I'm back");
  const comeBack = () =>
    left
      ? requests.change("rejoin", { seat: seat.id })
      : requests.change("stand_in", { seat: seat.id, bot: null });
  return (
    <Pill on onClick={comeBack}>
      <span class="clip">{seat === table.me ? ownLabel : say("{name} is back", seat)}</span>
    </Pill>
  );
}
