// This device's groups and a new one; and for the owner, all that the server holds.

import { useState } from "preact/hooks";
import { Name } from "../../components/Avatar";
import { Button } from "../../components/buttons";
import { Confirm, Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { OneField, Toggle } from "../../components/fields";
import { LoadedPage } from "../../components/Page";
import { Problem } from "../../components/Problem";
import { formatDate, listed } from "../../language/formats";
import { say, sayCounted } from "../../language/say";
import { useGroups } from "../../parts/group/groups";
import { GroupChoice } from "../../parts/group/MoveGame";
import { goWhenAnswered } from "../../platform/navigation";
import { attempt, useAction } from "../../session/actions";
import { ask, hasGuests } from "../../transport/transport";
import type { Holdings } from "../../transport/types";

const NAMES_SHOWN = 4;

export function Groups() {
  const loaded = useGroups();
  const change = (work: Promise<unknown>) => attempt(work.then(loaded.reload));
  const action = useAction();
  const make = (name: string) =>
    action.run(() =>
      goWhenAnswered(
        ask("make_group", { name, in_browser: true }).then(({ id }) => `/g/${id}/settings`),
      ),
    );
  return (
    <LoadedPage from={loaded} title={say("Groups")} heading={say("Groups")} narrow>
      {({ groups, may_make_group, held }) => (
        <>
          <p class="soft">{say("A group keeps its own people, rules and games.")}</p>
          {may_make_group && (
            <OneField label={say("New group")} button={say("Add")} initial="" onSubmit={make} />
          )}
          <Problem />
          <MenuGroup>
            {groups.map((group) => (
              <MenuItem
                key={group.id}
                to={`/g/${group.id}`}
                note={
                  "games" in group
                    ? sayCounted("{count:,} game", "{count:,} games", group.games)
                    : undefined
                }
              >
                <Name>{group.name}</Name>
              </MenuItem>
            ))}
          </MenuGroup>
          {held && hasGuests() && (
            <MenuGroup>
              <Toggle
                label={say("Anyone can make a group")}
                checked={held.anyone_makes_groups}
                onChange={(anyone) => change(ask("allow_groups", { anyone }))}
              />
            </MenuGroup>
          )}
          {held && held.loose_count > 0 && <LooseGames held={held} onChange={loaded.reload} />}
        </>
      )}
    </LoadedPage>
  );
}

/** The buttons are for the games that are switched on, or else for all, listed or not. */
function LooseGames({ held, onChange }: { held: Holdings; onChange: () => void }) {
  const [picked, pick] = useState<string[]>([]);
  const chosen = picked.filter((id) => held.loose.some((game) => game.id === id));
  // A game that was begun since the list was loaded is not among them.
  const meant = chosen.length ? { ids: chosen } : { newest: held.newest_loose };
  const count = chosen.length || held.loose_count;
  const patient = { patience: 120_000 };
  const moving = (
    <Dialog title={say("Which group?")}>
      <GroupChoice
        groups={held.groups}
        onChoose={(to) => ask("move_loose_games", { to, ...meant }, patient).finally(onChange)}
      />
    </Dialog>
  );
  const deleting = (
    <Confirm
      question={sayCounted("Delete {count:,} game?", "Delete {count:,} games?", count)}
      yes={say("Delete")}
      keep={say("Cancel")}
      action={() => attempt(ask("delete_loose_games", meant, patient).finally(onChange))}
    >
      {say("Anyone who is still playing loses their game.")}
    </Confirm>
  );
  const note = sayCounted("{count:,} game", "{count:,} games", count);
  return (
    <>
      <h2>{say("Games with no group")}</h2>
      <div class="actions">
        <Button note={note} opens={moving}>
          {say("Move")}
        </Button>
        <Button note={note} opens={deleting}>
          {say("Delete")}
        </Button>
      </div>
      <MenuGroup>
        {held.loose.map(({ id, players, started }) => (
          <Toggle
            key={id}
            label={
              players.length > NAMES_SHOWN
                ? `${players.slice(0, NAMES_SHOWN).join(", ")}…`
                : listed(players)
            }
            help={formatDate(started, { dateStyle: "medium", timeStyle: "short" })}
            checked={chosen.includes(id)}
            onChange={(on) => pick(on ? [...chosen, id] : chosen.filter((each) => each !== id))}
          />
        ))}
      </MenuGroup>
    </>
  );
}
