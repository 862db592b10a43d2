// Before the game: who plays, by which rules, and Start.
import "./lobby.css";
import "./seats.css";
import { useSignal } from "@preact/signals";
import { Avatar, Name, type Pictured } from "../../components/Avatar";
import { Button, CardButton, Control, Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Icon } from "../../components/Icon";
import { lazy } from "../../components/lazy";
import { useLoad } from "../../components/loading";
import { TopBar } from "../../components/Page";
import { Chips } from "../../components/RulesCard";
import { Stars } from "../../components/Standings";
import { listed } from "../../language/formats";
import { say, sayAs, sayCounted } from "../../language/say";
import { QuickRules } from "../../parts/editor/lazy";
import { useOffers } from "../../parts/editor/offers";
import { PracticeDialog, WatchATurn } from "../../parts/lesson/Learning";
import { Invitation, InvitationDialog } from "../../parts/menu/Invitation";
import { RulesDialog, TableMenu } from "../../parts/menu/Menu";
import { AddBotDialog, AddDialog, AddPlayerField } from "../../parts/players/Adding";
import { OwnPart } from "../../parts/players/ComingAndGoing";
import { AvatarDialog, PlayerDialog } from "../../parts/players/PlayerDialogs";
import { notSeated, sameName, useTablesGroup } from "../../parts/players/roster";
import { MoveButton } from "../../parts/turn/MoveButton";
import { isWide } from "../../platform/screen-size";
import { lastTime, startGame } from "../../session/last-game";
import { useSession, useTable } from "../../session/session";
import { hasGuests } from "../../transport/transport";
import type { Forecast, PlayerView } from "../../transport/types";
import type { Typed } from "./PaperDialog";

const HostsItems = lazy(() => import("./HostsItems").then((m) => m.HostsItems));

const FORECAST_PATIENCE_MS = 120_000;

export function Lobby() {
  const { shortCode: code, host, me, isParty } = useTable();
  const paper = useSignal<Typed>({ progress: "under way" });
  const group = useTablesGroup();
  if (host) HostsItems.preload();
  const inviting = isWide.value && (isParty || (!host && !me));
  return (
    <main class={classes("lobby", inviting && "tv")}>
      {inviting && <Invitation />}
      <div class="lobby-table stack">
        <TopBar title={group?.people.length ? <Name>{group.name}</Name> : say("Who's playing?")}>
          <TableMenu>{host && <HostsItems paper={paper} />}</TableMenu>
        </TopBar>
        {isParty && !inviting && (
          <CardButton note={code && say("Table {code}", { code })} opens={<InvitationDialog />}>
            {say("Invite friends")}
          </CardButton>
        )}
        <Seats roster={group?.people ?? []} />
        {host ? <Starting /> : <Waiting />}
      </div>
    </main>
  );
}

function Waiting() {
  const { view, me, lineUp } = useTable();
  const partners = lineUp.find((side) => me && side.includes(me))?.filter((seat) => seat !== me);
  const welcome = partners?.length
    ? say("You're with {names}.", { names: listed(partners.map((seat) => seat.name)) })
    : say("You're in.");
  return (
    <>
      <Chips title={view.rules_title} marks={view.highlights} />
      <div class="pills middle">
        <WatchATurn />
        <Button look="text" opens={<RulesDialog />}>
          {say("Rules")}
        </Button>
        {me && (
          <Button look="text" opens={<AvatarDialog id={me.id} />}>
            {say("Change my avatar")}
          </Button>
        )}
      </div>
      {me && <Button opens={<PracticeDialog />}>{say("Try a practice turn")}</Button>}
      {me?.away ? (
        <OwnPart seat={me} />
      ) : (
        <p class="card centred" role="status">
          {me && <b>{welcome} </b>}
          {say("The host will start the game.")}
        </p>
      )}
    </>
  );
}

function Starting() {
  const session = useSession();
  const { table, requests } = session;
  const { rules, rules_title: title, highlights, together, dice } = table.view;
  const sides = table.lineUp.length;
  const choosing = hasGuests() && (table.isParty || together);
  // A scorekeeper is spared it, since in the pocket it starts a second Python.
  const wanted = sides > 1 && (choosing || dice === "screen");
  const load = async () => (wanted ? requests.ask("forecast", {}, FORECAST_PATIENCE_MS) : null);
  const forecast = useLoad(load, [rules, sides, wanted]).value;
  return (
    <>
      {choosing && <Ways forecast={forecast} />}
      <div class="lobby-rules row spread">
        <Button look="text" opens={<QuickRules />}>
          <span class="soft">{`${title} · ${highlights[0]}`}</span> {say("Change")}
        </Button>
        <WatchATurn />
      </div>
      <MoveButton
        move="start"
        label={say("Start")}
        note={choosing ? undefined : lasting(forecast?.minutes)}
        why={!sides && say("Nobody is here yet")}
        look="gold"
        onPress={() => startGame(session)}
      />
    </>
  );
}

/** Taking turns or all at once, with how long each would take. */
function Ways({ forecast }: { forecast?: Forecast | null }) {
  const { table, requests } = useSession();
  const forbidden = forecast?.minutes && !forecast.together_minutes;
  const atOnce = forbidden ? say("not with these rules") : lasting(forecast?.together_minutes);
  const way = (together: boolean, label: string, note?: string) => (
    <Button
      look="option"
      note={note}
      aria-pressed={together === table.view.together}
      onClick={() => requests.change("configure", { together })}
    >
      {label}
    </Button>
  );
  return (
    <div class="actions">
      {way(false, say("Take turns"), lasting(forecast?.minutes))}
      {way(true, say("All at once"), atOnce)}
    </div>
  );
}

function lasting(minutes?: number | null) {
  if (minutes === undefined) return;
  if (!minutes) return say("may never end");
  return minutes < 180
    ? sayCounted("about {count:,} minute", "about {count:,} minutes", minutes)
    : sayCounted("about {count:,} hour", "about {count:,} hours", Math.round(minutes / 60));
}

/** More people than this are drawn smaller. */
const ROOM_FOR = 9;

/** The absent are drawn until there are this many places. The rest are found by typing. */
const PLACES = { tv: 6, other: 12 };

function Seats({ roster }: { roster: Pictured[] }) {
  const { table, requests } = useSession();
  const { view, lineUp, host, isBigScreen, isParty, people } = table;
  const offers = useOffers().value;
  const last = offers ? lastTime(offers).people : [];
  const regulars = roster.length ? lastFirst(roster, last) : last.map(withoutAvatar);
  // At a party strangers bring their own names, and a seat made for them would be in their way.
  const offering = offers && host && (roster.length || !isParty || view.dice === "real");
  const room = Math.max((isBigScreen ? PLACES.tv : PLACES.other) - people.length, 0);
  const absent = offering ? notSeated(regulars, table).slice(0, room) : [];
  const same = regulars.filter(({ name }) => last.some((other) => sameName(name, other)));
  const firstTime = Boolean(offers && !isParty && !regulars.length && !people.length);
  const add = ({ name }: Pictured) => requests.change("add_seat", { name });
  return (
    <>
      <div class={classes("seats", people.length + absent.length > ROOM_FOR && "crowd")}>
        <ol>
          {lineUp.map((side, place) => (
            <li
              key={side[0]?.id}
              class={classes(side[1] && "in-team")}
              data-colour={side[0]?.colour}
            >
              {side[1] && <span class="unseen">{say("Team {place}", { place: place + 1 })}</span>}
              {side.map((seat) => (
                <Seat key={seat.id} seat={seat} />
              ))}
            </li>
          ))}
          {view.waiting.map((seat) => (
            <li key={seat.id}>
              <Seat seat={seat} />
            </li>
          ))}
          {absent.map((person) => (
            <li key={person.name}>
              <button
                type="button"
                class="seat absent"
                aria-label={say("Add {name}", person)}
                onClick={() => add(person)}
              >
                <Avatar player={person} />
                <span class="row tight">
                  <Icon name="plus" />
                  <Name>{person.name}</Name>
                </span>
              </button>
            </li>
          ))}
          {host && (isBigScreen || view.dice === "screen") && <EmptySeat />}
        </ol>
      </div>
      {absent.length > 1 && same.length > 1 && !people.length && !isBigScreen && (
        <Pill on onClick={() => same.forEach(add)}>
          {sayCounted("Same {count} as last time", "Same {count} as last time", same.length)}
        </Pill>
      )}
      {host && !isBigScreen && <AddPlayerField focus={firstTime} />}
    </>
  );
}

const withoutAvatar = (name: string, colour: number) => ({ name, colour: colour % 10 });

/** Those who played last time come first, in the order in which they sat. */
function lastFirst(roster: Pictured[], last: string[]) {
  const played = last.flatMap((name) => roster.filter((person) => sameName(person.name, name)));
  return [...new Set([...played, ...roster])];
}

function Seat({ seat }: { seat: PlayerView }) {
  const table = useTable();
  const { id, name, wins, away } = seat;
  const guest = seat.guest && table.host && !table.isBigScreen && say("guest");
  const note = away ? sayAs("is sitting out the next game", "out") : (seat.bot_name ?? guest);
  const face = (
    <>
      <Avatar player={seat} />
      <Name>{name}</Name>
      {note && <small class="soft">{note}</small>}
      <Stars wins={wins} />
    </>
  );
  const look = classes("seat", away && "absent", seat === table.me && "own");
  return table.host || table.holds(id) ? (
    <Control class={look} opens={<PlayerDialog id={id} />}>
      {face}
    </Control>
  ) : (
    <span class={look}>{face}</span>
  );
}

/** A TV has no field for names, so there it takes people as well as bots. */
function EmptySeat() {
  const { isBigScreen } = useTable();
  const dialog = isBigScreen ? <AddDialog /> : <AddBotDialog />;
  return (
    <li>
      <Control class="seat empty" opens={dialog}>
        <span class="avatar" aria-hidden="true">
          <Icon name="plus" />
        </span>
        {isBigScreen ? say("Add") : say("Add a bot")}
      </Control>
    </li>
  );
}
