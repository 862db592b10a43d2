// The first page: what you were doing, and then the ways to a new game.
import "./start.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, CardButton } from "../../components/buttons";
import {
  Confirm,
  Dialog,
  DialogOutlet,
  MenuButton,
  MenuGroup,
  MenuItem,
} from "../../components/Dialog";
import { Dice } from "../../components/Dice";
import { OneField } from "../../components/fields";
import { LanguageChoice } from "../../components/LanguageChoice";
import { useLoad } from "../../components/loading";
import { CodeForm, TopBar, useDocument } from "../../components/Page";
import { Picture } from "../../components/Picture";
import { Problem } from "../../components/Problem";
import { listed } from "../../language/formats";
import { say } from "../../language/say";
import { DailyCard } from "../../parts/daily/DailyCard";
import { groupAddress, namedSeason } from "../../parts/season/seasons";
import { MyGames, myGames } from "../../parts/start/MyGames";
import { openBotGame, openTable } from "../../parts/start/opening";
import { address, go, openDialog } from "../../platform/navigation";
import { attempt, useAction } from "../../session/actions";
import { ownName } from "../../session/last-game";
import { ask, hasGuests } from "../../transport/transport";

/** What the pocket edition adds. */
interface Props {
  cards?: ComponentChildren;
  /** In the menu, in place of what looks after a server. */
  upkeep?: ComponentChildren;
  footer?: ComponentChildren;
  onNewGame?: () => void;
}

export function Start({ cards, upkeep, footer, onNewGame }: Props) {
  const welcome = useLoad(() => ask("welcome", {})).value;
  const [stopped, setStopped] = useState(false);
  const action = useAction();
  // The pocket's Python takes a while to answer, but its holder is sure to be the owner.
  const known = welcome || !hasGuests();
  const yours = myGames.value?.some((game) => game.yours);
  useDocument(yours ? say("Your turn · Farkle") : say("Farkle"), { scaled: true });

  function begin(open: () => Promise<void>) {
    onNewGame?.();
    return action.run(open);
  }

  const playBot = (start: boolean) => () => {
    const playAs = (name: string) => begin(() => openBotGame(name, { start }));
    if (ownName.value) playAs(ownName.value);
    else openDialog(<NameDialog onSubmit={playAs} />);
  };

  const menu = (
    <Dialog title={say("Menu")}>
      <MenuGroup>
        <MenuItem to="/rules">{say("Rules")}</MenuItem>
        {(welcome?.owner || !hasGuests()) && <MenuItem to="/history">{say("Statistics")}</MenuItem>}
        <MenuItem to="/groups">{say("Groups")}</MenuItem>
        <MenuItem onClick={playBot(false)}>{say("Choose a bot to play")}</MenuItem>
      </MenuGroup>
      <MenuGroup>
        {upkeep ?? (welcome?.owner && <ServerItems onQuit={() => setStopped(true)} />)}
      </MenuGroup>
      <LanguageChoice />
    </Dialog>
  );

  if (stopped)
    return (
      <main class="page stack middle centred">
        <h1 class="brand">{say("Farkle")}</h1>
        <p role="alert">{say("Farkle has stopped. You can close this page.")}</p>
      </main>
    );
  return (
    <main class="start page stack narrow">
      <TopBar title={<span class="brand">{say("Farkle")}</span>}>
        {known && <MenuButton opens={menu} />}
      </TopBar>
      <div class="cards stack">
        <Dice faces={[1, 5]} />
        {known && <MyGames unfinished={welcome?.unfinished ?? null} />}
        {welcome?.groups.map(
          (group) =>
            (group.id !== "home" || group.people.length > 0) && (
              <SeasonCard key={group.id} {...group} />
            ),
        )}
        {cards}
        <DailyCard />
      </div>
      <Problem />
      {action.busy.value && <p class="slow soft centred">{say("Getting ready…")}</p>}
      <Button look="gold" onClick={() => begin(() => openTable(hasGuests() ? "party" : "device"))}>
        {say("Play with friends")}
      </Button>
      <Button note={say("with real dice")} onClick={() => begin(() => openTable("score"))}>
        {say("Keep score")}
      </Button>
      <Button onClick={playBot(true)}>{say("Play a bot")}</Button>
      <div class="pills middle">
        {hasGuests() && (
          <Button look="text" opens={<CodeDialog />}>
            {say("Join with a code")}
          </Button>
        )}
        <Button look="text" to="/learn">
          {say("Learn to play")}
        </Button>
      </div>
      {footer}
      <DialogOutlet />
    </main>
  );
}

const NameDialog = ({ onSubmit }: { onSubmit: (name: string) => Promise<boolean> }) => (
  <Dialog title={say("Play a bot")}>
    <OneField
      label={say("Your name")}
      button={say("Play")}
      initial=""
      autocomplete="given-name"
      focus
      onSubmit={onSubmit}
    />
  </Dialog>
);

const CodeDialog = () => (
  <Dialog title={say("Join with a code")}>
    <CodeForm />
  </Dialog>
);

function ServerItems({ onQuit }: { onQuit: () => void }) {
  const quit = () => attempt(ask("quit_farkle", {}).then(onQuit));
  const quitting = (
    <Confirm question={say("Quit Farkle?")} yes={say("Quit")} action={quit}>
      {say("Every game is saved. Start Farkle again to carry on.")}
    </Confirm>
  );
  return (
    <>
      <MenuItem to="/phone">{say("Sign in a phone")}</MenuItem>
      <MenuItem opens={quitting}>{say("Quit")}</MenuItem>
    </>
  );
}

/** `/join?code=kqtm`. The server sends a good code straight on, so this meets the others. */
export function JoinByCode() {
  const code = address.value.query.get("code")?.trim();
  useLayoutEffect(
    () => go(code ? `/t/${encodeURIComponent(code)}` : "/", { replace: true }),
    [code],
  );
  return null;
}

/** A group, and how its year stands. */
function SeasonCard({ id, name }: { id: string; name: string }) {
  const { value: note } = useLoad(() => howItStands(id), [id]);
  return (
    // The space keeps the note's line, so that nothing moves under a finger when it arrives.
    <CardButton picture={<Picture of="🏆" />} note={note ?? "\u00a0"} to={groupAddress(id)}>
      <bdi>{name}</bdi>
    </CardButton>
  );
}

async function howItStands(group: string) {
  const { players } = await ask("standings", { group, ...namedSeason("year").ends });
  const people = players.filter(({ bot }) => !bot);
  const names = people.filter(({ champion }) => champion).map(({ name }) => name);
  const [wins = 0, next = 0] = people.map((person) => person.wins);
  if (!wins) return say("No wins yet this year");
  return names.length > 1
    ? say("{names} are level this year", { names: listed(names) })
    : say("{name} leads the year, {wins:,} to {next:,}", { name: listed(names), wins, next });
}
