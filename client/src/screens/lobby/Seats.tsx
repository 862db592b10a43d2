import { Avatar, Name } from "../../components/Avatar";
import { Pill } from "../../components/buttons";
import { openSheet } from "../../components/Sheet";
import { say, sayCounted } from "../../language/say";
import { regulars } from "../../last-game";
import { useSession } from "../../table/session";
import type { Table } from "../../table/table";
import type { PlayerView } from "../../transport/types";
import { PlayerSheet } from "../menu/PlayerSheet";
import { AddBotSheet, AddPlayerField } from "../menu/PlayersSheet";

/** `lastPeople` played in the last stored game. */
export function Seats({ lastPeople }: { lastPeople?: string[] }) {
  const { table, requests } = useSession();
  const { players } = table.view;
  return (
    <section class="stack lobby-seats">
      <div class="row">
        <h2 class="grow">
          {players.length
            ? sayCounted("{count} player", "{count} players", players.length)
            : say("Who's playing?")}
        </h2>
        {table.host && players.length > 1 && (
          <Pill onClick={() => requests.change("shuffle", {})}>{say("Shuffle")}</Pill>
        )}
      </div>
      <ol class="seat-list">
        {players.map((seat, at) => (
          <Seat key={seat.id} seat={seat} place={at + 1} />
        ))}
      </ol>
      {table.host && <Additions lastTime={lastPeople?.length ? lastPeople : regulars.value} />}
    </section>
  );
}

function Seat({ seat, place }: { seat: PlayerView; place: number }) {
  const { table, requests } = useSession();
  const { id, name } = seat;
  const label = (
    <>
      <Avatar player={seat} />
      <Name>{name}</Name>
      <small class="soft">{noteOn(seat, table)}</small>
    </>
  );
  return (
    <li class="row">
      {table.host || table.seats.includes(id) ? (
        <button
          type="button"
          class="row grow"
          aria-label={say("Seat {place}, {name}: change", { place, name })}
          onClick={() => openSheet(<PlayerSheet id={id} />)}
        >
          {label}
        </button>
      ) : (
        <span class="row grow">{label}</span>
      )}
      {table.host && place > 1 && (
        <Pill
          aria-label={say("Move {name} up", { name })}
          onClick={() => requests.change("move_seat", { seat: id, place: place - 1 })}
        >
          ↑
        </Pill>
      )}
      {table.host && (
        <Pill
          aria-label={say("Remove {name}", { name })}
          onClick={() => requests.change("leave", { seat: id })}
        >
          ✕
        </Pill>
      )}
    </li>
  );
}

function noteOn(seat: PlayerView, { me, isBigScreen }: Table) {
  if (seat === me) return say("you");
  if (seat.bot_name) return say("{kind} bot", { kind: seat.bot_name });
  return !seat.phone && isBigScreen && say("no phone");
}

function Additions({ lastTime }: { lastTime: string[] }) {
  const { table, requests } = useSession();
  const { view, isParty } = table;
  const seated = view.players.map((seat) => seat.name.toLowerCase());
  // At a party people bring their own names, and a seat made for them would be in their way.
  const offered = isParty && view.dice === "screen" ? [] : lastTime;
  const absent = offered.filter((name) => !seated.includes(name.toLowerCase()));
  const add = (name: string) => requests.change("add_seat", { name });
  return (
    <>
      {absent.length > 0 && (
        <div class="pills" role="group" aria-label={say("Last time's players")}>
          {absent.length > 1 && (
            <Pill on onClick={() => absent.forEach(add)}>
              {sayCounted("Same {count} as last time", "Same {count} as last time", absent.length)}
            </Pill>
          )}
          {absent.map((name) => (
            <Pill key={name} onClick={() => add(name)}>
              <Name>{`+ ${name}`}</Name>
            </Pill>
          ))}
        </div>
      )}
      <AddPlayerField label={whoToAdd(table)} focus={!isParty && !absent.length} />
      <div class="pills">
        <Pill onClick={() => requests.change("add_seat", { bot: "expert" })}>
          {say("+ Expert bot")}
        </Pill>
        <Pill onClick={() => openSheet(<AddBotSheet />)}>{say("Other bots")}</Pill>
      </div>
    </>
  );
}

function whoToAdd({ isBigScreen, isParty }: Table) {
  if (isBigScreen) return say("Someone with no phone");
  return isParty ? say("You, or a guest with no phone") : say("Add a player");
}
