// A game in which everyone plays at once: this device's hand, if it has one, and everybody's.
import "./together.css";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Confirm, closing, Dialog, useCloseWhen } from "../../components/Dialog";
import { Icon } from "../../components/Icon";
import { listed } from "../../language/formats";
import { say, sayCounted } from "../../language/say";
import { ReactionKeys } from "../../parts/audience/Audience";
import { TurnClock } from "../../parts/audience/TurnClock";
import { InvitationDialog } from "../../parts/menu/Invitation";
import { TableMenu } from "../../parts/menu/Menu";
import { PlayerDialog } from "../../parts/players/PlayerDialogs";
import { MomentBanner } from "../../parts/table/MomentBanner";
import { Totals } from "../../parts/table/Scores";
import { Screen, SeatPills } from "../../parts/table/Screen";
import { useKeptFocus } from "../../parts/turn/focus";
import { HintPill } from "../../parts/turn/Hint";
import { last } from "../../platform/helpers";
import { closeDialog, openDialog } from "../../platform/navigation";
import { isWide } from "../../platform/screen-size";
import { useTimer } from "../../platform/timer";
import { attempt } from "../../session/actions";
import { endingName } from "../../session/goal";
import { inWords, whatJustHappened } from "../../session/news";
import { quick, THROW_MS } from "../../session/playback";
import { useSession, useTable } from "../../session/session";
import type { Table } from "../../session/table";
import type { PlayerView } from "../../transport/types";
import { HandPlay, HandUndo, type OwnHands, useOwnHands } from "./HandPlay";
import { Hands } from "./Hands";
import type { Hand } from "./hand";

/** How long a round's hands stay up beside the new scores. Real dice are slower to roll again. */
const RESULTS_MS = { screen: 3000, real: 6000 };

export function Together() {
  const table = useTable();
  const { view, host, isBigScreen } = table;
  const hands = useOwnHands();
  const { held } = hands;
  const results = useResults();
  const playing = Boolean(held?.roller || held?.flight);
  const entering = view.dice === "real" && held?.holdsDice;
  // A phone has room for its own hand or for everybody's, and waits to know which.
  const everybody = isWide.value || !held || (held.loaded && !playing);
  useKeptFocus(Boolean(held?.holdsDice));
  const choose = useRef(hands.choose);
  choose.current = hands.choose;
  const offer = useCallback(
    ({ id }: PlayerView) => openDialog(<HandDialog seat={id} onPlay={() => choose.current(id)} />),
    [],
  );
  const look = classes("together", playing ? "holding" : "waiting", entering && "entering");
  // On a large screen everybody's hands have the felt, and this device's stands beside them.
  const [ownArea, theirArea] = isWide.value ? ["board", "felt"] : ["felt", "board"];

  return (
    <Screen class={look} roomy={!held}>
      <RoundHeading results={results} hand={playing ? held : undefined} />
      {!everybody && <Totals opens={<HandsDialog />} />}
      {held && (
        <section class={ownArea} aria-label={say("Your hand")}>
          <HandPills hands={hands} />
          <HandPlay key={held.seat} hand={held} hands={hands} />
        </section>
      )}
      {everybody && (
        <div class={theirArea}>
          <Hands results={results} own={held?.shown} onChoose={host ? offer : undefined} />
        </div>
      )}
      <div class="controls">
        {everybody && <RoundNews />}
        <SeatPills>
          {held?.loaded && !entering && <HandUndo hand={held} />}
          {host && everybody && <Pill opens={<SkipTheRest />}>{say("End the round")}</Pill>}
          {isBigScreen && (
            <Pill opens={<InvitationDialog />}>
              {table.shortCode ? say("Join {code}", view) : say("Invite")}
            </Pill>
          )}
        </SeatPills>
        {!isBigScreen && everybody && <ReactionKeys />}
      </div>
    </Screen>
  );
}

const HandsDialog = () => (
  <Dialog title={say("Scores")}>
    <Hands />
  </Dialog>
);

/** Whether a round has only just ended. */
function useResults() {
  const { view } = useTable();
  const { round_key: round, dice } = view;
  const [passed, setPassed] = useState(round);
  useTimer(RESULTS_MS[dice], () => setPassed(round), [round]);
  return round !== passed && Boolean(view.results?.length) && !quick.value;
}

/** For a device that plays more than one hand. */
function HandPills({ hands: { own, held, choose } }: { hands: OwnHands }) {
  const table = useTable();
  const row = useRef<HTMLDivElement>(null);
  const seat = held?.seat;
  useLayoutEffect(() => {
    row.current
      ?.querySelector(`[data-seat="${seat}"]`)
      ?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [seat]);
  if (own.length < 2) return null;
  return (
    <div
      ref={row}
      class="together-choices row"
      role="group"
      aria-label={say("Hands on this device")}
    >
      {own.map((hand) => (
        <Pill
          key={hand.seat}
          data-seat={hand.seat}
          aria-pressed={hand.seat === seat}
          onClick={() => choose(hand.seat)}
        >
          <bdi class="clip">{table.player(hand.roller ?? hand.seat)?.name}</bdi>
          {hand.done && (
            <span role="img" aria-label={say("Played")}>
              <Icon name="check" />
            </span>
          )}
        </Pill>
      ))}
    </div>
  );
}

/** What was meant for one round must not be done to the next. */
function useCloseWithRound() {
  const { view, newest } = useTable();
  useCloseWhen(newest.round_key !== useRef(view.round_key).current);
}

function HandDialog({ seat, onPlay }: { seat: number; onPlay: () => void }) {
  const { table, requests } = useSession();
  const hand = table.newest.hands?.find((each) => each.seat === seat);
  const roller = table.player(hand?.roller ?? seat);
  useCloseWithRound();
  if (!hand || !roller) return null;
  const name = { name: roller.name };
  const playable = !roller.bot && !roller.stand_in && (!hand.done || table.view.dice === "real");
  const skip = () => attempt(requests.ask("play_hand", { seat, seq: hand.seq, move: "skip" }));

  function play() {
    onPlay();
    closeDialog();
  }

  return (
    <Dialog title={say("{name}'s hand", name)}>
      <div class="pills">
        {playable && (
          <Pill on onClick={play}>
            {say("Play for {name}", name)}
          </Pill>
        )}
        {!hand.done && <Pill onClick={closing(skip)}>{say("Skip {name}", name)}</Pill>}
        <Pill opens={<PlayerDialog id={roller.id} />}>{say("More…")}</Pill>
      </div>
    </Dialog>
  );
}

function SkipTheRest() {
  const { requests } = useSession();
  useCloseWithRound();
  return (
    <Confirm
      question={say("End the round now?")}
      yes={say("End the round")}
      action={() => requests.step("move", { move: "skip" })}
    >
      {say("Anyone still rolling scores nothing this round.")}
    </Confirm>
  );
}

// Where the round stands, in words.

/** So few are named, rather than counted. */
const MOST_NAMED = 2;

/** `hand` is the one that is being played on this device. */
function RoundHeading({ results, hand }: { results: boolean; hand?: Hand }) {
  const table = useTable();
  const { round = 1, rounds, turn } = table.view;

  function title() {
    if (results) return say("End of round {round}", { round: round - 1 });
    if (turn?.ending) return endingName(turn.ending);
    return rounds
      ? say("Round {round} of {rounds}", { round, rounds })
      : say("Round {round}", { round });
  }

  return (
    <header class="head row">
      <div class="together-title grow">
        <h1 class={results || turn?.ending ? "accent" : undefined}>{title()}</h1>
        <p class="soft">
          {results ? bestHand(table) : <StillRolling key={table.view.round_key} />}
        </p>
        <MomentBanner />
      </div>
      <TurnClock running={Boolean(hand?.holdsDice)} />
      {hand && !hand.realDice && <HintPill turn={hand} />}
      <TableMenu />
    </header>
  );
}

/** It follows the dice in the air, since one fewer rolling would give a farkle away. */
function StillRolling() {
  const table = useTable();
  const now = stillRolling(table);
  const late = table.view.dice === "screen" && !quick.value;
  const [shown, setShown] = useState(now);
  useLayoutEffect(() => {
    if (late) setTimeout(() => setShown(now), THROW_MS);
  }, [now, late]);
  return <>{late ? shown : now}</>;
}

function stillRolling(table: Table) {
  const { hands = [], rolling = 0 } = table.view;
  if (!rolling) return say("Everyone has played");
  const late = hands.filter(({ done }) => !done);
  const named = rolling <= MOST_NAMED && rolling < hands.length;
  if (!named || late.some(({ seat }) => seat === table.yourSide?.id))
    return sayCounted("{count} still rolling", "{count} still rolling", rolling);
  const names = late.map(({ seat, roller }) => table.player(roller ?? seat)?.name ?? "");
  return say("Waiting for {names}", { names: listed(names) });
}

function bestHand(table: Table) {
  const banked = table.view.results?.filter(({ ending }) => ending === "bank") ?? [];
  const most = Math.max(0, ...banked.map((hand) => hand.points ?? 0));
  const best = banked.filter((hand) => hand.points === most);
  if (!most) return say("Nobody scored");
  if (best.length > MOST_NAMED) return say("Best turn: {points:,}", { points: most });
  const names = listed(best.map(({ seat }) => table.player(seat)?.name ?? ""));
  return say("Best turn: {points:,} by {names}", { points: most, names });
}

function RoundNews() {
  const { view, you } = useTable();
  const newest = last(view.recent);

  function news() {
    if (you && view.joining?.includes(you.id)) return say("You join when this round ends.");
    if (view.hands_hidden) return say("Nobody sees the others' dice until all have played.");
    return newest?.kind === "lead" ? newest.text : inWords(whatJustHappened(view));
  }

  return <p class="latest soft">{news()}</p>;
}
