// Seating somebody who has no phone, or a bot.
import { useRef, useState } from "preact/hooks";
import { Avatar, Name } from "../../components/Avatar";
import { Pill } from "../../components/buttons";
import { closing, Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { OneField } from "../../components/fields";
import { Loaded } from "../../components/loading";
import { say } from "../../language/say";
import { useSession } from "../../session/session";
import { useOffers } from "../editor/offers";
import { fits, notSeated, sameName, useTablesGroup } from "./roster";

const MOST_SUGGESTED = 8;

/** It suggests people of the roster who fit what is typed, and if `eager`, before anything is. */
export function AddPlayerField({ focus, eager }: { focus?: boolean; eager?: boolean }) {
  const { table, requests } = useSession();
  const roster = useTablesGroup()?.people ?? [];
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLDivElement>(null);
  const suggested =
    typed || eager ? notSeated(roster, table).filter(({ name }) => fits(name, typed)) : [];
  const isNew = typed && roster.length > 0 && !roster.some(({ name }) => sameName(name, typed));

  function add(name: string, guest = false) {
    setTyped("");
    return requests.change("add_seat", { name, guest });
  }

  async function pick(name: string, guest = false) {
    const input = field.current?.querySelector("input") as HTMLInputElement;
    const text = input.value;
    // Emptied at once, so that the next name can be typed while this one is on its way.
    input.value = "";
    if (!(await add(name, guest))) input.value ||= text;
  }

  return (
    <div
      ref={field}
      class="stack"
      onInput={({ target }) => setTyped((target as HTMLInputElement).value.trim())}
    >
      {(suggested.length > 0 || isNew) && (
        <div class="pills" role="group" aria-label={say("Suggestions")}>
          {suggested.slice(0, MOST_SUGGESTED).map((person) => (
            <Pill key={person.id} onClick={() => pick(person.name)}>
              <Avatar player={person} /> <Name>{person.name}</Name>
            </Pill>
          ))}
          {isNew && <Pill onClick={() => pick(typed, true)}>{say("Add as a guest")}</Pill>}
        </div>
      )}
      <OneField label={say("Add a player")} button={say("Add")} focus={focus} onSubmit={add} />
    </div>
  );
}

export const AddDialog = () => (
  <Dialog title={say("Someone with no phone")}>
    <AddPlayerField focus eager />
    <MenuGroup>
      <MenuItem opens={<AddBotDialog />}>{say("Add a bot")}</MenuItem>
    </MenuGroup>
  </Dialog>
);

export function AddBotDialog() {
  const { requests } = useSession();
  const add = (bot: string) => requests.change("add_seat", { bot });
  return <BotsDialog title={say("Add a bot")} onChoose={add} />;
}

export function BotsDialog(props: { title: string; onChoose: (kind: string) => Promise<boolean> }) {
  return (
    <Dialog title={props.title}>
      <Loaded from={useOffers()}>
        {({ bots }) => (
          <MenuGroup>
            {bots.map(({ kind, name, about }) => (
              <MenuItem key={kind} note={about} onClick={closing(() => props.onChoose(kind))}>
                {name}
              </MenuItem>
            ))}
          </MenuGroup>
        )}
      </Loaded>
    </Dialog>
  );
}
