// Looking after a group: its people, their devices, its name and its link.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Avatar, Name } from "../../components/Avatar";
import { Button, Pill } from "../../components/buttons";
import {
  Confirm,
  closing,
  Dialog,
  MenuGroup,
  MenuItem,
  useCloseWhen,
} from "../../components/Dialog";
import { OneField, Toggle } from "../../components/fields";
import { useLoad } from "../../components/loading";
import { LoadedPage } from "../../components/Page";
import { Problem } from "../../components/Problem";
import { formatDate } from "../../language/formats";
import { say } from "../../language/say";
import { HISTORY_PATIENCE } from "../../parts/group/groups";
import { GroupInvitation } from "../../parts/group/Invite";
import { Looks } from "../../parts/players/Appearance";
import { leaveFor, openDialog } from "../../platform/navigation";
import { attempt } from "../../session/actions";
import { ifRefused, type Refusal } from "../../transport/refusal";
import { ask, hasGuests } from "../../transport/transport";
import type { DeviceView, Profile } from "../../transport/types";

/** All that the page and its dialogs know of the group. */
interface LoadedGroup extends Awaited<ReturnType<typeof read>> {
  /** Answers whether the change was made, and then reads the group again. */
  change(work: Promise<unknown>): Promise<boolean>;
}

const GroupContext = createContext<LoadedGroup | null>(null);
const useGroup = () => useContext(GroupContext) as LoadedGroup;

async function read(id: string) {
  const [group, roster] = await Promise.all([
    ask("group", { group: id }),
    ask("roster", { group: id }, HISTORY_PATIENCE),
  ]);
  const devices = group.organiser ? await ask("group_devices", { group: id }) : [];
  return { group, roster, devices };
}

export function Settings({ group }: { group: string }) {
  const loaded = useLoad(() => read(group));
  const change = (work: Promise<unknown>) => attempt(work.then(loaded.reload));
  const name = loaded.value?.group.name;
  return (
    <GroupContext.Provider value={loaded.value ? { ...loaded.value, change } : null}>
      <LoadedPage
        from={loaded}
        title={name ?? say("Farkle")}
        heading={<Name>{name}</Name>}
        back={`/g/${group}`}
        narrow
      >
        {() => <Sections />}
      </LoadedPage>
    </GroupContext.Provider>
  );
}

function Sections() {
  const { group, roster, devices, change } = useGroup();
  const guests = roster.people.filter((person) => person.guest);
  return (
    <>
      {group.people.length > 0 && <People title={say("People")} people={group.people} />}
      {group.organiser && (
        <OneField
          label={say("Someone new")}
          button={say("Add")}
          onSubmit={(name) => change(ask("add_person", { group: group.id, name }))}
        />
      )}
      <Problem />
      {group.organiser && hasGuests() && (
        <Button look="gold" opens={<GroupInvitation group={group} />}>
          {say("Invite")}
        </Button>
      )}
      {guests.length > 0 && <People title={say("Guests")} people={guests} />}
      {devices.length > 0 && (
        <MenuGroup title={say("Devices")}>
          {devices.map((device) => (
            <DeviceRow key={device.id} device={device} />
          ))}
        </MenuGroup>
      )}
      <Upkeep />
    </>
  );
}

function People({ title, people }: { title: string; people: Profile[] }) {
  const { group } = useGroup();
  return (
    <MenuGroup title={title}>
      {people.map((person) => {
        const face = [<Avatar player={person} />, <Name>{person.name}</Name>];
        return group.organiser || person.id === group.me?.id ? (
          <MenuItem key={person.id} opens={<PersonDialog id={person.id} />}>
            {face}
          </MenuItem>
        ) : (
          <p key={person.id} class="row">
            {face}
          </p>
        );
      })}
    </MenuGroup>
  );
}

function DeviceRow({ device }: { device: DeviceView }) {
  const person = useGroup().roster.people.find(({ id }) => id === device.person);
  const title = device.this ? say("This device") : (person?.name ?? say("A shared device"));
  const since = { date: formatDate(device.added) };
  return (
    <MenuItem
      note={device.organiser ? say("Organiser, joined {date}", since) : say("Joined {date}", since)}
      opens={<DeviceDialog id={device.id} title={title} />}
    >
      <Name>{title}</Name>
    </MenuItem>
  );
}

function DeviceDialog({ id, title }: { id: number; title: string }) {
  const { group, devices, change } = useGroup();
  const device = devices.find((each) => each.id === id);
  const which = { group: group.id, device: id };
  useCloseWhen(!device);
  return (
    <Dialog title={title}>
      <Toggle
        label={say("Organiser")}
        help={say("Can change or delete anything in the group.")}
        checked={Boolean(device?.organiser)}
        onChange={(organises) => change(ask("set_organiser", { ...which, organises }))}
      />
      {!device?.this && (
        <Button
          look="red"
          note={say("It loses its seats too.")}
          onClick={closing(() => change(ask("remove_device", which)))}
        >
          {say("Remove this device")}
        </Button>
      )}
    </Dialog>
  );
}

function Upkeep() {
  const { group, devices, change } = useGroup();
  const which = { group: group.id };

  const renaming = (
    <Dialog title={say("Rename the group")}>
      <OneField
        label={say("Name")}
        button={say("Save")}
        initial={group.name}
        focus
        onSubmit={closing((name: string) => change(ask("rename_group", { ...which, name })))}
      />
    </Dialog>
  );
  const renewing = (
    <Confirm
      question={say("Make a new link?")}
      yes={say("New link")}
      action={() => attempt(ask("renew_link", which))}
      next={<GroupInvitation group={group} />}
    >
      {say("The old link stops working. Everyone who has joined stays.")}
    </Confirm>
  );
  const leaving = (
    <Confirm
      question={say("Leave {name}?", group)}
      yes={say("Leave")}
      action={() => attempt(leaveFor("/", ask("leave_group", which)))}
    >
      {say("Your games stay. You will need the link to come back.")}
    </Confirm>
  );
  const deleting = (
    <Confirm
      question={say("Delete {name}?", group)}
      yes={say("Delete")}
      keep={say("Cancel")}
      action={() => attempt(leaveFor("/", ask("delete_group", which, HISTORY_PATIENCE)))}
    >
      {say("Its people, rules and games go for good, for everyone.")}
    </Confirm>
  );
  const joined = !group.organiser || devices.some((device) => device.this);
  return (
    <MenuGroup>
      {group.organiser && <MenuItem opens={renaming}>{say("Rename the group")}</MenuItem>}
      {group.organiser && hasGuests() && <MenuItem opens={renewing}>{say("New link")}</MenuItem>}
      {joined && <MenuItem opens={leaving}>{say("Leave the group")}</MenuItem>}
      {group.organiser && group.id !== "home" && (
        <MenuItem opens={deleting}>{say("Delete the group")}</MenuItem>
      )}
    </MenuGroup>
  );
}

// One person: their name, their looks, and the other names that count as theirs.

const usePerson = (id: number) => useGroup().roster.people.find((each) => each.id === id);

function PersonDialog({ id }: { id: number }) {
  const { group, roster, change } = useGroup();
  const person = usePerson(id);
  useCloseWhen(!person);
  if (!person) return null;
  if (!group.organiser) return <LooksDialog id={id} />;

  const which = { group: group.id, person: id };
  const spellings = Object.keys(roster.merges).filter(
    (name) => roster.merges[name] === person.name,
  );
  const removing = (
    <Confirm
      question={say("Remove {name}?", person)}
      yes={say("Remove")}
      action={() => change(ask("remove_person", which, HISTORY_PATIENCE))}
    >
      {say(
        "Their games stay, as a guest's. They lose their records, and their devices are removed.",
      )}
    </Confirm>
  );
  return (
    <Dialog title={person.name}>
      <OneField
        label={say("Name")}
        button={say("Rename")}
        initial={person.name}
        onSubmit={closing((name: string) => change(ask("change_person", { ...which, name })))}
      />
      <MenuGroup>
        <MenuItem opens={<LooksDialog id={id} />}>
          <Avatar player={person} /> {say("Avatar")}
        </MenuItem>
        {roster.people.length > 1 && (
          <MenuItem opens={<MergeDialog person={person} />}>{say("Same person as…")}</MenuItem>
        )}
        {person.guest ? (
          <MenuItem
            onClick={closing(() =>
              change(ask("add_person", { group: group.id, name: person.name })),
            )}
          >
            {say("Add to the group")}
          </MenuItem>
        ) : (
          <MenuItem opens={removing}>{say("Remove from the group")}</MenuItem>
        )}
      </MenuGroup>
      {spellings.length > 0 && (
        <MenuGroup title={say("Also played as")}>
          {spellings.map((name) => (
            <p key={name} class="row spread">
              <Name>{name}</Name>
              <Pill
                aria-label={say("Unmerge {name}", { name })}
                onClick={() => change(ask("unmerge", { group: group.id, name }))}
              >
                {say("Unmerge")}
              </Pill>
            </p>
          ))}
        </MenuGroup>
      )}
    </Dialog>
  );
}

function LooksDialog({ id }: { id: number }) {
  const { group, change } = useGroup();
  const person = usePerson(id);
  return (
    <Dialog title={say("Avatar")}>
      {person && (
        <Looks
          player={person}
          onChoose={(look) =>
            change(ask("change_person", { group: group.id, person: id, ...look }))
          }
        />
      )}
    </Dialog>
  );
}

function MergeDialog({ person }: { person: Profile }) {
  const { group, roster, change } = useGroup();

  const merge = closing((into: string) => {
    const send = (warn: boolean) =>
      ask("merge", { group: group.id, name: person.name, into, warn }, HISTORY_PATIENCE);
    const askFirst = ({ message }: Refusal) =>
      openDialog(
        <Confirm
          question={say("Merge them anyway?")}
          yes={say("Merge")}
          action={() => change(send(false))}
        >
          {message}
        </Confirm>,
      );
    return change(send(true).catch(ifRefused("played_together", askFirst)));
  });

  return (
    <Dialog title={say("Same person as…")}>
      <p class="soft">{say("{name}'s games will count for them. You can undo this.", person)}</p>
      <MenuGroup>
        {roster.people
          .filter(({ id }) => id !== person.id)
          .map((other) => (
            <MenuItem key={other.id} onClick={() => merge(other.name)}>
              <Avatar player={other} /> <Name>{other.name}</Name>
            </MenuItem>
          ))}
      </MenuGroup>
    </Dialog>
  );
}
