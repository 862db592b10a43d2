// Sitting a game out and coming back, and taking a seat or the host's part on another device.
import { Avatar, Name } from "../../components/Avatar";
import { Pill } from "../../components/buttons";
import { closing, Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { listed } from "../../language/formats";
import { say, sayWith } from "../../language/say";
import { attempt } from "../../session/actions";
import { useSession, useTable } from "../../session/session";
import type { Table } from "../../session/table";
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
    <div class="row">
      <p class="grow" role="status">
        {away ? say("You're sitting out the next game.") : say("You're in the next game.")}
      </p>
      <Pill on={away} onClick={() => requests.change(away ? "rejoin" : "leave", { seat: id })}>
        {away ? say("Rejoin") : say("Leave")}
      </Pill>
    </div>
  );
}

/** For whoever on this device had left the game, or has a bot playing for them. */
export function ComeBackPills() {
  const { table, requests } = useSession();
  const { turn, joining } = table.view;
  if (!turn) return null;
  const returning = table.people.filter((seat) => {
    if (joining?.includes(seat.id)) return false;
    if (seat.playing && seat.stand_in) return table.holds(seat.id) || (table.host && !seat.phone);
    return table.holds(seat.id) && (seat.playing ? seat.away : !turn.ending);
  });
  function pill(seat: PlayerView) {
    const left = !seat.playing || seat.away;
    const ownLabel = left ? say("Rejoin") : say("I'm back");
    const comeBack = () =>
      left
        ? requests.change("rejoin", { seat: seat.id })
        : requests.change("stand_in", { seat: seat.id, bot: null });
    return (
      <Pill key={seat.id} on onClick={comeBack}>
        {seat === table.me
          ? ownLabel
          : sayWith("{name} is back", { name: <Name>{seat.name}</Name> })}
      </Pill>
    );
  }
  return <>{returning.map(pill)}</>;
}

export const claimable = ({ people, seats }: Table) =>
  people.filter((seat) => !seat.bot && !seats.includes(seat.id));

export function WithdrawPill() {
  const { identity } = useSession();
  return <Pill onClick={() => attempt(identity.withdrawClaim())}>{say("Cancel")}</Pill>;
}

/** "That's me" on a new device, or a friend's seat on one that already has a seat. */
export function ClaimDialog() {
  const { table, identity } = useSession();
  const claim = closing((seat: number) => identity.claimSeat(seat));
  return (
    <Dialog title={table.me ? say("Who is sharing your phone?") : say("Which one is you?")}>
      <MenuGroup>
        {claimable(table).map((seat) => (
          <MenuItem key={seat.id} onClick={() => claim(seat.id)}>
            <Avatar player={seat} />
            <Name>{seat.name}</Name>
          </MenuItem>
        ))}
      </MenuGroup>
    </Dialog>
  );
}

/** Lending this phone to a friend, and taking it back. */
export function SharingItems() {
  const { table, requests, identity } = useSession();
  const borrowers = table.people.filter((seat) => table.holds(seat.id) && seat !== table.me);

  async function stopSharing(seat: number) {
    if (await closing(() => requests.change("stop_sharing", { seat }))()) identity.refresh();
  }

  return (
    <>
      {claimable(table).length > 0 && (
        <MenuItem opens={<ClaimDialog />}>{say("Share this phone")}</MenuItem>
      )}
      {borrowers.map((seat) => (
        <MenuItem key={seat.id} onClick={() => stopSharing(seat.id)}>
          {say("Stop sharing with {name}", seat)}
        </MenuItem>
      ))}
    </>
  );
}
