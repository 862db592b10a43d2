// After a game: keeping its people as a group, or adding newcomers to the table's.
import { useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { closing, Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { Toggle } from "../../components/fields";
import { useLoad } from "../../components/loading";
import { say } from "../../language/say";
import { latest } from "../../session/news";
import { useSession } from "../../session/session";
import type { GroupView } from "../../transport/types";
import { GroupChoice } from "./MoveGame";

/** The props of the button "Remember us", if the host has anybody to remember. */
export function useRemember() {
  const { table, requests } = useSession();
  const { group, recent } = table.view;
  const { value } = useLoad(
    async () => (table.host ? requests.ask("unremembered", {}) : undefined),
    [table.host, group, latest(recent, "group")?.n],
  );
  if (!value?.seats.length) return undefined;
  const { seats, groups } = value;
  if (groups.length) return { opens: <WhichGroup groups={groups} /> };
  if (seats.some((id) => table.player(id)?.guest)) return { opens: <Whom seats={seats} /> };
  return { onClick: () => requests.change("remember", {}) };
}

function WhichGroup({ groups }: { groups: GroupView[] }) {
  const { requests } = useSession();
  return (
    <Dialog title={say("Which group?")}>
      <GroupChoice groups={groups} onChoose={(to) => requests.ask("remember", { to })} />
      <MenuGroup>
        <MenuItem onClick={closing(() => requests.change("remember", {}))}>
          {say("New group")}
        </MenuItem>
      </MenuGroup>
    </Dialog>
  );
}

/** A guest stays one unless the host says otherwise. */
function Whom({ seats }: { seats: number[] }) {
  const { table, requests } = useSession();
  const [chosen, choose] = useState(seats.filter((id) => !table.player(id)?.guest));
  const remember = closing(() => requests.change("remember", { seats: chosen }));
  const makeGroup = closing(() => requests.change("remember", { to: "" }));
  return (
    <Dialog title={say("Who joins the group?")}>
      <MenuGroup>
        {seats.map((id) => (
          <Toggle
            key={id}
            label={table.player(id)?.name ?? ""}
            checked={chosen.includes(id)}
            onChange={(on) => choose(on ? [...chosen, id] : chosen.filter((each) => each !== id))}
          />
        ))}
      </MenuGroup>
      <p class="soft">{say("Members can set records and see your games.")}</p>
      <Button look="gold" onClick={remember}>
        {say("Done")}
      </Button>
      {table.organiser && (
        <Button look="text" onClick={makeGroup}>
          {say("Make this table a group of its own")}
        </Button>
      )}
    </Dialog>
  );
}
