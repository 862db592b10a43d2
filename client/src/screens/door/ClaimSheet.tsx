import { useRef } from "preact/hooks";
import { Avatar, Name } from "../../components/Avatar";
import { Choice, Pill } from "../../components/buttons";
import { attempt } from "../../components/Problem";
import { Sheet, thenClose } from "../../components/Sheet";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import type { Table } from "../../table/table";
import { ask } from "../../transport/transport";

export const claimable = ({ people, seats }: Table) =>
  people.filter((seat) => !seat.bot && !seats.includes(seat.id));

/** Asks for a seat and takes it. A second tap meanwhile is ignored. */
export function useSeating() {
  const { identity } = useSession();
  const asking = useRef(false);
  return async (askWith: (token: string) => Promise<unknown>) => {
    if (asking.current) return false;
    asking.current = true;
    const done = await attempt(identity.takeSeat(askWith));
    asking.current = false;
    return done;
  };
}

export function WithdrawPill() {
  const { identity } = useSession();
  return <Pill onClick={() => attempt(identity.withdrawClaim())}>{say("Cancel")}</Pill>;
}

/** "That's me" on a new device, or a friend's seat on one that already has a seat. */
export function ClaimSheet() {
  const { table } = useSession();
  const { code, me } = table;
  const seatBy = useSeating();
  const claim = (seat: number) =>
    thenClose(seatBy((token) => ask("claim_seat", { code, seat, token }, { token })));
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
