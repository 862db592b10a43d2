// A game whose players take turns, with dice on the screen or real ones.
import "./real.css";
import { Avatar, Name } from "../../components/Avatar";
import { classes } from "../../components/classes";
import { points } from "../../language/formats";
import { say, sayCounted, sayWith } from "../../language/say";
import { Odds, WaitingKeys } from "../../parts/audience/Audience";
import { TurnClock } from "../../parts/audience/TurnClock";
import { TableMenu } from "../../parts/menu/Menu";
import { Scorepad } from "../../parts/scorepad/Scorepad";
import { ScoreSheet, ScoreSheetDialog } from "../../parts/sheet/ScoreSheet";
import { RedoButton, UndoPill } from "../../parts/sheet/Undo";
import { MomentBanner } from "../../parts/table/MomentBanner";
import { Board, Totals } from "../../parts/table/Scores";
import { Screen, SeatPills } from "../../parts/table/Screen";
import { HintPill } from "../../parts/turn/Hint";
import { Situation } from "../../parts/turn/Situation";
import { Tray } from "../../parts/turn/TurnControls";
import { TurnPlay } from "../../parts/turn/TurnPlay";
import { last } from "../../platform/helpers";
import { isWide, useSize } from "../../platform/screen-size";
import { inWords, latest, whatJustHappened } from "../../session/news";
import type { Table } from "../../session/table";
import type { SeatTurn, Turn } from "../../session/turn";
import type { PlayerView } from "../../transport/types";

/** A game with the dice on the screen: the same page on a TV, a waiting phone and the player's. */
export function ScreenDice({ turn }: { turn: SeatTurn }) {
  return (
    <Screen class={turn.holdsDice ? "holding" : "waiting"} roomy>
      <Heading turn={turn} />
      <Board />
      <div class="felt">
        <Situation turn={turn} />
        <TurnPlay turn={turn} banner={<MomentBanner withDice={!turn.lyingFarkle} />}>
          <Latest turn={turn} />
        </TurnPlay>
        {isWide.value && !turn.holdsDice && <Odds risk={riskOf(turn)} />}
      </div>
      <div class="controls">
        <WaitingKeys />
        <SeatPills />
      </div>
    </Screen>
  );
}

/** That of the roll in the air, of an adoption on offer, or of the dice left by a pick. */
function riskOf({ flight, shown, choices }: Turn) {
  const next = shown.turn?.offer ?? choices;
  if (flight) return flight.stake ? flight.risk : undefined;
  return next?.stake && !next.over ? next.farkle_chance : undefined;
}

/** Beside the keypad, older rounds than these are left to the whole sheet. */
const ROUNDS_AT_HAND = 40;
/** The ems that the sheet needs: for a name, for each figure of a total, and for a round or two. */
const COLUMN = 4.5;
const FIGURE = 0.7;
const LOWEST = 6.5;

/** A game with real dice: the sheet, and the scorepad for whoever is entering the turn. */
export function RealDice({ turn }: { turn: SeatTurn }) {
  const { view, holdsDice } = turn.table;
  const felt = useSize();
  const paper = useSize();
  const column = Math.max(
    COLUMN,
    ...view.players.map(({ score }) => FIGURE * points(score).length),
  );
  const em = paper.ref.current
    ? Number.parseFloat(getComputedStyle(paper.ref.current).fontSize)
    : 0;
  const crowded = felt.width < em * column * view.players.length || felt.height < em * LOWEST;
  const standings = isWide.value && !holdsDice;
  return (
    <Screen class={classes("real", holdsDice ? "holding" : "waiting")} roomy>
      {!holdsDice && <Heading turn={turn} />}
      <div ref={felt.ref} class="felt">
        {!holdsDice && <Situation turn={turn} />}
        {crowded && !standings && <Totals named opens={<ScoreSheetDialog />} />}
        <div
          ref={paper.ref}
          class={classes("real-paper stack grow", paper.height < em * LOWEST && "no-room")}
        >
          <ScoreSheet rounds={ROUNDS_AT_HAND} />
          {!holdsDice && <MomentBanner />}
        </div>
        {!holdsDice && view.faces.length > 0 && <Tray turn={turn} />}
      </div>
      {standings && <Board />}
      {holdsDice && (
        <div class="board">
          <Scorepad turn={turn} menu={<TableMenu />}>
            <UndoPill />
            <RedoButton />
          </Scorepad>
        </div>
      )}
      <div class="controls">
        {!holdsDice && <Latest turn={turn} />}
        <WaitingKeys />
        <SeatPills>{holdsDice ? <TurnClock /> : <UndoPill />}</SeatPills>
      </div>
    </Screen>
  );
}

// Whose turn it is, and what this device's owner needs to know about it.

function Heading({ turn }: { turn: SeatTurn }) {
  const { table, realDice, holdsDice } = turn;
  const roller = table.player(table.flight?.roller) ?? table.current;
  if (!roller) return null;
  return (
    <header class="head row">
      <Avatar key={roller.id} player={roller} />
      <h1 class={table.isOurs(roller) && holdsDice ? "grow accent" : "grow"}>
        {whatIsHappening(table, roller)}
      </h1>
      <TurnClock />
      {!realDice && <HintPill turn={turn} />}
      <TableMenu />
    </header>
  );
}

function whatIsHappening({ flight, you, view }: Table, roller: PlayerView) {
  const name = <Name>{roller.name}</Name>;
  if (roller === you) return say("Your turn");
  if (roller.offline && !roller.stand_in && !flight && view.dice === "screen")
    return sayWith("{name} is away", { name });
  return flight ? sayWith("{name} rolls", { name }) : sayWith("{name}'s turn", { name });
}

/** What just happened, until the dice take over the story, and when this device's owner is up. */
function Latest({ turn }: { turn: SeatTurn }) {
  const { view } = turn.table;
  const told = whatJustHappened(view);
  const rolledSince = turn.flight || (latest(view.recent, "roll")?.n ?? 0) > (last(told)?.n ?? 0);
  const news = !rolledSince && inWords(told);
  return (
    <p class="latest soft">
      {mayAdopt(turn) || news} <b>{whenIsOurs(turn.table)}</b>
    </p>
  );
}

const mayAdopt = ({ table: { you, current }, holdsDice, choices, state }: SeatTurn) =>
  you?.id === state.next_roller &&
  !holdsDice &&
  choices?.adoptable &&
  sayCounted(
    "If {name} banks, you can adopt {points:,} with {count} die.",
    "If {name} banks, you can adopt {points:,} with {count} dice.",
    choices.roll,
    { name: current?.name ?? "", points: choices.stake },
  );

function whenIsOurs({ view, you, current }: Table) {
  const before = you && you !== current ? (view.up_next ?? []).indexOf(you.id) : -1;
  if (before < 0) return "";
  if (before === 0) return say("You're next");
  return sayCounted("You're up in {count} turn", "You're up in {count} turns", before + 1);
}
