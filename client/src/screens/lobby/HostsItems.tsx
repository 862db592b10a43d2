// What the lobby adds to the host's menu.
import type { Signal } from "@preact/signals";
import { closing, Dialog, MenuItem } from "../../components/Dialog";
import { useLoad } from "../../components/loading";
import { say } from "../../language/say";
import { GroupChoice } from "../../parts/group/MoveGame";
import { AddBotDialog } from "../../parts/players/Adding";
import { openTable } from "../../parts/start/opening";
import { useSession, useTable } from "../../session/session";
import { ask } from "../../transport/transport";
import { PaperDialog, type Typed } from "./PaperDialog";
import { TeamsDialog } from "./TeamsDialog";

export function HostsItems({ paper }: { paper: Signal<Typed> }) {
  const { table, requests } = useSession();
  const { players, dice } = table.view;
  const canPair = players.length > 2 && players.filter((seat) => !seat.bot).length > 1;
  return (
    <>
      {(canPair || table.lineUp.length < players.length) && (
        <MenuItem opens={<TeamsDialog />}>{say("Teams")}</MenuItem>
      )}
      {players.length > 1 && (
        <MenuItem onClick={closing(() => requests.change("shuffle", {}))}>
          {say("Shuffle the order")}
        </MenuItem>
      )}
      {dice === "real" && <MenuItem opens={<AddBotDialog />}>{say("Add a bot")}</MenuItem>}
      {dice === "real" && players.length > 0 && (
        <MenuItem opens={<PaperDialog draft={paper} />}>{say("Carry over from paper")}</MenuItem>
      )}
      {!players.length && <OtherGroups />}
    </>
  );
}

/** An empty table gives way to one for another of this device's groups, or for none. */
function OtherGroups() {
  const { group, ticket } = useTable();
  const welcome = useLoad(() => ask("welcome", {})).value;
  if (!welcome) return null;
  const others = welcome.groups.filter(({ id }) => id !== group);
  // The owner's games always belong to a group.
  const none = group && !welcome.owner ? [{ id: "", name: say("Not one of my groups") }] : [];
  if (!others.length && !none.length) return null;

  const open = (id: string) => openTable(ticket.way ?? "party", id);
  const dialog = (
    <Dialog title={say("Play with other people")}>
      <GroupChoice groups={[...others, ...none]} onChoose={open} />
    </Dialog>
  );
  return <MenuItem opens={dialog}>{say("Play with other people")}</MenuItem>;
}
