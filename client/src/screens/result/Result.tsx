// The end: who won, how, and the rematch.
import "./result.css";
import "./podium.css";
import "./awards.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Avatar, Name } from "../../components/Avatar";
import { Button } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Dialog, MenuItem, useCloseWhen } from "../../components/Dialog";
import { lazy } from "../../components/lazy";
import { useLoad } from "../../components/loading";
import { Picture } from "../../components/Picture";
import { Standings } from "../../components/Standings";
import { points } from "../../language/formats";
import { ordinal, say, sayAs } from "../../language/say";
import { useRemember } from "../../parts/group/Remember";
import { TableMenu } from "../../parts/menu/Menu";
import { NextGame } from "../../parts/players/ComingAndGoing";
import { NewRecords, YearTable } from "../../parts/season/AtTable";
import { UndoPill } from "../../parts/sheet/Undo";
import { Confetti } from "../../parts/table/Confetti";
import { MomentBanner } from "../../parts/table/MomentBanner";
import { Board, Marks, Wins } from "../../parts/table/Scores";
import { Screen } from "../../parts/table/Screen";
import { useKeptFocus } from "../../parts/turn/focus";
import { MoveButton } from "../../parts/turn/MoveButton";
import { isWide } from "../../platform/screen-size";
import { playDrums, playTune } from "../../platform/sound";
import { startGame } from "../../session/last-game";
import { latest } from "../../session/news";
import { quick } from "../../session/playback";
import { useSession, useTable } from "../../session/session";
import { speak } from "../../session/speech";
import { ranked, type Table, whoWon } from "../../session/table";
import type { Award, PlayerView, View } from "../../transport/types";

/** A verdict of more letters than these is set smaller. */
const SHORT_VERDICT = 18;

export function Result() {
  const { table, moments } = useSession();
  return moments.shown && moments.isFinale ? <LastRoll /> : <Ceremony key={table.view.game} />;
}

/** The turn that ended the game has its moment like any other, before anyone is named. */
function LastRoll() {
  return (
    <Screen>
      <h1 class="unseen">{say("The last turn")}</h1>
      <Board />
      <div class="controls">
        <Skip />
      </div>
    </Screen>
  );
}

function Ceremony() {
  const { table, requests } = useSession();
  const { view } = table;
  const loaded = useLoad(() => requests.ask("awards", {}), [reviewVersion(view)]);
  const awards = loaded.value ?? (loaded.refusal && []);
  const rows = ranked(view);
  const places = podiumPlaces(rows);
  const rest = rows
    .filter((row) => !places.flat().includes(row))
    .map((row) => ({ ...row, marks: <Marks player={row} /> }));
  const { live, crowned, placed, awarded } = useCeremony(places.length, awards);
  const verdict = crowned ? verdictFor(table) : say("And the winner is…");
  useKeptFocus();
  return (
    <main class="result tv stack">
      <div class="stage stack">
        <div class="verdict stack tight middle centred">
          <h1
            key={crowned}
            class={classes(crowned && "accent", verdict.length > SHORT_VERDICT && "long")}
            tabIndex={-1}
          >
            {verdict}
          </h1>
          {crowned && <p class="soft">{view.scoreline}</p>}
          {crowned && <NewRecords />}
          <MomentBanner />
        </div>
        <Podium places={places} shown={placed} />
        {crowned && <Confetti pieces={36} />}
      </div>
      <div class="side stack">
        {crowned && rest.length > 0 && <Standings rows={rest} />}
        <div
          class="afterwards stack"
          tabIndex={0}
          role="group"
          aria-label={say("How the game went")}
        >
          {crowned && <YearTable />}
          <Awards given={awards?.slice(0, awarded) ?? []} arriving={live} />
        </div>
        <div class="what-next stack tight">{crowned ? <WhatNext /> : <Skip />}</div>
      </div>
    </main>
  );
}

function Skip() {
  const { table, requests } = useSession();
  if (!table.host) return null;
  return (
    <Button look="text" data-key="s" onClick={() => requests.change("skip_show", {})}>
      {sayAs("the show", "Skip")}
    </Button>
  );
}

const verdictFor = ({ view, yourSide }: Table) =>
  view.winners.length === 1 && view.winners[0] === yourSide?.name ? say("You win!") : whoWon(view);

/** Changes whenever the review would. */
const reviewVersion = ({ game, recent, seq }: View) =>
  `${game} ${latest(recent, "win", "redo", "correction", "rename")?.n ?? seq}`;

function WhatNext() {
  const session = useSession();
  const { view, host } = session.table;
  const toLobby = () => session.requests.change("rematch", {});
  const rematch = async () => (await toLobby()) && startGame(session);
  const remember = useRemember();
  // The last entry may have been a slip of the finger, so real dice have Undo in Review's place.
  const real = view.dice === "real";
  const news = latest(view.recent, "win", "group");
  return (
    <>
      {news?.kind === "group" && <p class="latest accent">{news.text}</p>}
      <NextGame />
      {host && <MoveButton move="rematch" label={say("Rematch")} look="gold" onPress={rematch} />}
      <div class="row tight">
        {real && <UndoPill />}
        {!real && view.coach && (
          <Button look="text" opens={<ReviewDialog />}>
            {say("Review")}
          </Button>
        )}
        <Button look="text" {...(remember ?? { opens: <ShareDialog /> })}>
          {remember ? say("Remember us") : say("Share")}
        </Button>
        <TableMenu>
          {remember && <MenuItem opens={<ShareDialog />}>{say("Share")}</MenuItem>}
          {real && view.coach && <MenuItem opens={<ReviewDialog />}>{say("Review")}</MenuItem>}
          {host && <MenuItem onClick={toLobby}>{say("Change players or rules")}</MenuItem>}
        </TableMenu>
      </div>
    </>
  );
}

const TableReviewTabs = lazy(() =>
  import("../../parts/review/GameReview").then((m) => m.TableReviewTabs),
);

/** A dialog, so that nobody is on another page when the rematch starts. */
function ReviewDialog() {
  const { code, view, yourSide } = useTable();
  const over = view.phase === "over";
  useCloseWhen(!over);
  return (
    <Dialog title={say("Review")} full>
      {over && <TableReviewTabs code={code} version={reviewVersion(view)} own={yourSide?.name} />}
    </Dialog>
  );
}

const ShareDialog = lazy(() => import("./ShareDialog").then((module) => module.ShareDialog));

// The ceremony: the podium fills from its lowest place, and then the awards are given.

const PLACE_MS = 900;
const BEFORE_WINNER_MS = 1400;
const AFTER_WINNER_MS = 2600;
const AWARD_MS = 2800;

/** How many `places` and `awards` are showing. A screen that missed the end shows them all. */
function useCeremony(places: number, awards?: readonly Award[]) {
  const { table, moments } = useSession();
  const [step, setStep] = useState(0);
  const [sawTheEnd] = useState(moments.finale.value);
  const live = moments.isFinale;
  const crowned = !live || step >= places;
  const paused = !live || (crowned && !awards);

  function takeStep() {
    const award = awards?.[step - places];
    if (award) {
      playTune("award");
      speak(`${award.title}: ${award.text}`);
    } else if (crowned) moments.finale.value = false;
    else if (step < places - 1) playTune("podium");
    setStep(step + 1);
  }

  useEffect(() => {
    if (paused) return;
    if (step === places - 1) playDrums(BEFORE_WINNER_MS);
    const timer = setTimeout(takeStep, wait(step - places));
    return () => clearTimeout(timer);
  }, [paused, step]);

  useEffect(() => {
    if (!crowned || !sawTheEnd) return;
    playTune("win");
    if (!quick.value) speak(latest(table.view.recent, "win")?.text ?? "");
  }, [crowned]);

  const shown = live ? step : Number.POSITIVE_INFINITY;
  const awarded = Math.max(0, shown - places);
  return { live, crowned, placed: shown, awarded };
}

/** How long a step lasts. Steps count from the one that names the winner. */
function wait(step: number) {
  if (step < -1) return PLACE_MS;
  if (step === -1) return BEFORE_WINNER_MS;
  return step === 0 ? AFTER_WINNER_MS : AWARD_MS;
}

/** Any more who are level with them are listed with the rest. */
const MOST_ON_A_STEP = 3;

type Ranked = PlayerView & { rank?: number };
type Place = [Ranked, ...Ranked[]];

/** Those on each step, the best first. Whoever is level shares one. */
const podiumPlaces = (rows: readonly Ranked[]) =>
  [1, 2, 3]
    .map((rank) => rows.filter((row) => row.rank === rank).slice(0, MOST_ON_A_STEP))
    .filter((place): place is Place => place.length > 0);

/** The lowest `shown` of the places have risen. */
function Podium({ places, shown }: { places: readonly Place[]; shown: number }) {
  return (
    <ol class="podium" aria-label={say("Podium")}>
      {places.map((place, at) => (
        <li data-rank={place[0].rank} style={{ "--sharing": place.length }}>
          {places.length - at <= shown && <Step place={place} />}
        </li>
      ))}
    </ol>
  );
}

function Step({ place }: { place: Place }) {
  const [{ score, rank = 1 }] = place;
  return (
    <>
      <span class="unseen">{ordinal(rank)}</span>
      <div class="placed">
        {place.map((player) => (
          <b key={player.id}>
            <Avatar player={player} />
            <Name>{player.name}</Name>
            <Wins player={player} />
          </b>
        ))}
      </div>
      <b class="block">{points(score)}</b>
    </>
  );
}

/** On a phone, its owner's come first. A large screen follows them as they are `arriving`. */
function Awards({ given, arriving }: { given: readonly Award[]; arriving: boolean }) {
  const table = useTable();
  const list = useRef<HTMLOListElement>(null);
  const isOwn = ({ seat }: Award) => !isWide.value && seat === table.you?.id;
  const awards = [...given.filter(isOwn), ...given.filter((award) => !isOwn(award))];

  useLayoutEffect(() => {
    const row = list.current?.lastElementChild;
    if (isWide.value && arriving) row?.scrollIntoView({ block: "nearest" });
  }, [arriving, given.length]);

  if (!awards.length) return null;
  return (
    <ol ref={list} class="awards stack" aria-label={say("Awards")}>
      {awards.map((award) => (
        <li key={award.title} class={classes("award card row", isOwn(award) && "marked")}>
          <Picture of={award.emoji} />
          <p class="grow">
            <b class="accent">{award.title}</b> {award.text}
          </p>
        </li>
      ))}
    </ol>
  );
}
