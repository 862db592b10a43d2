import { useRef } from "preact/hooks";
import { Avatar, Name } from "../../components/Avatar";
import { Choice } from "../../components/buttons";
import { attempt } from "../../components/Problem";
import { Sheet, thenClose } from "../../components/Sheet";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import type { Table } from "../../table/table";
import { ask } from "../../transport/transport";
import type { Seating } from "../../transport/types";

export const claimable = ({ everyone, seats }: Table) =>
  everyone.filter((seat) => !seat.bot && !seats.includes(seat.id));

/** Asks for a seat and takes it. A second tap meanwhile is ignored. */
export function useSeating() {
  const { identity } = useSession();
  const asking = useRef(false);
  return async (askForSeat: () => Promise<Seating>) => {
    if (asking.current) return false;
    asking.current = true;
    const done = await attempt(askForSeat().then((seating) => identity.takeSeat(seating)));
    asking.current = false;
    return done;
  };
}

/** "That's me" on a new device, or a friend's seat on one that already has a seat. */
export function ClaimSheet() {
  const { table } = useSession();
  const { code, me, ticket } = table;
  const seatBy = useSeating();
  const claim = (seat: number) =>
    thenClose(seatBy(() => ask("claim_seat", { code, seat }, { token: me && ticket.seat })));
  return (
    <Sheet title={me ? say("Who is borrowing it?") : say("Which one is you?")}>
      {claimable(table).map((seat) => (
        <Choice key={seat.id} class="row" onClick={() => claim(seat.id)}>
          <Avatar player={seat} />
          <Name>{seat.name}</Name>
        </Choice>
      ))}
    </Sheet>
  );
}
