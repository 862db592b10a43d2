// Everyone at the table, and looking after one of them: their name, seat and score.
import "./players.css";
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Avatar } from "../../components/Avatar";
import { Control, Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import {
  Confirm,
  closing,
  Dialog,
  MenuGroup,
  MenuItem,
  useCloseWhen,
} from "../../components/Dialog";
import { OneField, Select, Toggle } from "../../components/fields";
import { lazy } from "../../components/lazy";
import { points, typedNumber } from "../../language/formats";
import { say } from "../../language/say";
import { showProblem } from "../../session/actions";
import { useSession, useTable } from "../../session/session";
import type { Table } from "../../session/table";
import type { PlayerView } from "../../transport/types";
import { AddBotDialog, AddPlayerField, BotsDialog } from "./Adding";
import { SharingItems } from "./ComingAndGoing";
import { sameName, useTablesGroup } from "./roster";

type Props = { seat: PlayerView };

export const AvatarDialog = lazy(() => import("./Appearance").then((m) => m.AvatarDialog));

export function PlayerDialog({ id }: { id: number }) {
  const { table, requests } = useSession();
  const { view, host } = table;
  const seat = table.player(id);
  const [title] = useState(seat?.name ?? "");
  if (!seat) return <Dialog title={title}>{say("They have left the table.")}</Dialog>;

  const managed = host && view.players.includes(seat);
  const inGame = managed && view.phase === "playing";
  const seatsMove = view.phase === "lobby" || (inGame && !view.together);
  const team = table.sideOf(id);
  const rename = closing((name: string) => requests.change("rename", { seat: id, name }));
  return (
    <Dialog title={title}>
      <OneField label={say("Name")} button={say("Rename")} initial={seat.name} onSubmit={rename} />
      <MenuGroup>
        {!seat.members && <MenuItem opens={<AvatarDialog id={id} />}>{say("Avatar")}</MenuItem>}
        {team && team !== seat && (
          <MenuItem opens={<PlayerDialog id={team.id} />}>{say("Name the team")}</MenuItem>
        )}
        {!seat.members && !seat.bot && view.dice === "screen" && (
          <Toggle
            label={say("Pick my own dice")}
            help={say("Find the dice that score without help.")}
            checked={Boolean(seat.finds_dice)}
            onChange={(on) => requests.change("personalise", { seat: id, finds_dice: on })}
          />
        )}
        {managed && view.phase === "lobby" && !seat.bot && <GuestSwitch seat={seat} />}
        {managed && seatsMove && <SeatOrder seat={seat} />}
      </MenuGroup>
      {inGame && <Adjustment seat={seat} />}
      <MenuGroup>
        {seat === table.me && !host && <SharingItems />}
        {host && <HostsItems seat={seat} />}
        {(host || !seat.members) && <LeaveOrReturn seat={seat} />}
      </MenuGroup>
    </Dialog>
  );
}

/** For somebody whom the table's group does not have on its roster. */
function GuestSwitch({ seat }: Props) {
  const { requests } = useSession();
  const roster = useTablesGroup()?.people;
  if (!roster || roster.some(({ name }) => sameName(name, seat.name))) return null;
  return (
    <Toggle
      label={say("Just visiting")}
      help={say("A guest doesn't join the group or take its records.")}
      checked={Boolean(seat.guest)}
      onChange={(guest) => requests.change("set_guest", { seat: seat.id, guest })}
    />
  );
}

function SeatOrder({ seat }: Props) {
  const { table, requests } = useSession();
  const sides = table.lineUp;
  const own = sides.findIndex((side) => side.includes(seat));
  const after = sides
    .filter((_, place) => place !== own)
    .map((side) => say("After {name}", { name: side.map(({ name }) => name).join(" & ") }));
  if (!after.length) return null;
  return (
    <label class="row spread">
      {say("Plays")}
      <Select
        value={String(own + 1)}
        options={[say("First"), ...after].map((label, at) => [String(at + 1), label])}
        onChoose={(place) => requests.change("move_seat", { seat: seat.id, place: Number(place) })}
      />
      {table.view.turn && (
        <small class="soft">{say("Someone may get two turns this round, or none.")}</small>
      )}
    </label>
  );
}

function Adjustment({ seat }: Props) {
  const { requests } = useSession();
  const field = useRef<HTMLInputElement>(null);
  const id = useId();

  const send = closing((move: string) => requests.step("move", { move }));
  const adjust = (taking: boolean) => (event: Event) => {
    event.preventDefault();
    const amount = typedNumber(field.current?.value ?? "");
    if (amount) send(`adjust ${taking ? -Math.abs(amount) : amount} ${seat.name}`);
    else showProblem(say("Type the points to give or take, such as 500."));
  };

  return (
    <form class="stack" onSubmit={adjust(false)}>
      <label for={id}>{say("Change the score, now {score:,}", seat)}</label>
      <div class="row">
        <input
          ref={field}
          id={id}
          class="grow"
          inputmode="numeric"
          placeholder={say("Points")}
          autocomplete="off"
        />
        <Pill type="submit">{say("Give")}</Pill>
        <Pill onClick={adjust(true)}>{say("Take")}</Pill>
      </div>
    </form>
  );
}

function HostsItems({ seat }: Props) {
  const { table, requests } = useSession();
  const args = { seat: seat.id };
  const standIn = (bot: string | null) => requests.change("stand_in", { ...args, bot });
  const swap = async (bot: string) =>
    (await requests.change("leave", args)) && requests.change("add_seat", { bot });
  const rolls = table.view.turn && seat.playing && !seat.away && !seat.bot && !seat.members;
  const signOut = (
    <Confirm
      question={say("Sign {name}'s phone out?", seat)}
      yes={say("Sign out")}
      action={() => requests.change("sign_out", args)}
    >
      {say("They keep their seat, and play on this device for now.")}
    </Confirm>
  );
  return (
    <>
      {seat.bot && table.view.phase === "lobby" && (
        <MenuItem opens={<BotsDialog title={say("Choose another bot")} onChoose={swap} />}>
          {say("Choose another bot")}
        </MenuItem>
      )}
      {rolls && seat.stand_in && (
        <MenuItem onClick={closing(() => standIn(null))}>{say("Send the bot away")}</MenuItem>
      )}
      {rolls && !seat.stand_in && (
        <MenuItem opens={<BotsDialog title={say("A bot for {name}", seat)} onChoose={standIn} />}>
          {say("Let a bot play for them")}
        </MenuItem>
      )}
      {seat.phone && !seat.away && !table.holds(seat.id) && (
        <MenuItem opens={signOut}>{say("Sign their phone out")}</MenuItem>
      )}
    </>
  );
}

function LeaveOrReturn({ seat }: Props) {
  const { table, requests } = useSession();
  const { turn, phase } = table.view;
  const change = (name: "leave" | "rejoin") =>
    closing(() => requests.change(name, { seat: seat.id }));
  if (turn && seat.playing && !seat.away)
    return <MenuItem opens={<Leaving id={seat.id} />}>{say("Leave the game")}</MenuItem>;
  if (turn?.ending && !seat.playing) return null;
  if (turn) return <MenuItem onClick={change("rejoin")}>{say("Back in the game")}</MenuItem>;
  return (
    <>
      {seat.away && <MenuItem onClick={change("rejoin")}>{say("Back for the next game")}</MenuItem>}
      {(!seat.away || phase === "lobby") && (
        <MenuItem onClick={change("leave")}>{say("Leave the table")}</MenuItem>
      )}
    </>
  );
}

/** What leaving means may change while the question is open, as when a final round begins. */
function Leaving({ id }: { id: number }) {
  const { table, requests } = useSession();
  const seat = table.player(id);
  useCloseWhen(!seat || !table.view.turn);
  if (!seat) return null;
  const leave = () => requests.change("leave", { seat: id });
  return (
    <Confirm question={say("Is {name} leaving?", seat)} yes={say("Leave")} action={leave}>
      {whatLeavingMeans(table, seat)}
    </Confirm>
  );
}

function whatLeavingMeans(table: Table, seat: PlayerView) {
  const team = table.sideOf(seat.id);
  if (team !== seat && team?.members?.some((member) => member !== seat && !member.away))
    return say("The team plays on. A bot rolls for them until they come back.");
  if (seat.leaving_forfeits || team?.leaving_forfeits)
    return say("They still have a turn to play. If they leave now, they can't win.");
  return table.view.turn?.ending
    ? say("They have no turn left to play. Their score stands, and can still win.")
    : say("They keep their score, and can come back until the final round.");
}

export function PlayersDialog({ invitation }: { invitation?: ComponentChildren }) {
  const { everyone } = useTable();

  function row(seat: PlayerView) {
    const inTeam = !everyone.includes(seat);
    const out = inTeam ? seat.away : !seat.playing;
    return (
      <Control
        key={seat.id}
        class={classes("row", inTeam && "players-member")}
        opens={<PlayerDialog id={seat.id} />}
      >
        <Avatar player={seat} />
        <bdi class="clip grow">{seat.name}</bdi>
        <span class="soft">{out ? say("not playing") : !inTeam && points(seat.score)}</span>
      </Control>
    );
  }

  return (
    <Dialog title={say("Players")}>
      <MenuGroup>{everyone.flatMap((side) => [side, ...(side.members ?? [])]).map(row)}</MenuGroup>
      <AddPlayerField eager />
      <MenuGroup>
        <MenuItem opens={<AddBotDialog />}>{say("Add a bot")}</MenuItem>
        {invitation}
      </MenuGroup>
    </Dialog>
  );
}
