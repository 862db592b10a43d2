import { closing, Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { Loaded } from "../../components/loading";
import { say } from "../../language/say";
import { leaveFor } from "../../platform/navigation";
import { attempt } from "../../session/actions";
import { ask } from "../../transport/transport";
import type { GroupView } from "../../transport/types";
import { useGroups } from "./groups";

interface Props {
  groups: Pick<GroupView, "id" | "name">[];
  onChoose: (group: string) => Promise<unknown>;
}

/** The rows of a dialog, which closes once the choice is taken. */
export const GroupChoice = ({ groups, onChoose }: Props) => (
  <MenuGroup>
    {groups.map(({ id, name }) => (
      <MenuItem key={id} onClick={closing(() => attempt(onChoose(id)))}>
        <bdi class="clip">{name}</bdi>
      </MenuItem>
    ))}
  </MenuGroup>
);

/** A dialog for an organiser, who lands in the group that the game went to. */
export function MoveGame({ group, game }: { group: string; game: string }) {
  const move = (to: string) => leaveFor(`/g/${to}`, ask("move_game", { group, game, to }));
  return (
    <Dialog title={say("Move to another group")}>
      <Loaded from={useGroups()}>
        {({ groups }) => (
          <>
            <GroupChoice groups={groups.filter(({ id }) => id !== group)} onChoose={move} />
            <MenuGroup>
              <MenuItem to="/groups">{say("New group")}</MenuItem>
            </MenuGroup>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
