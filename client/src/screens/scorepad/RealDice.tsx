import "./real-dice.css";
import { Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import { openSheet } from "../../components/Sheet";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { useSize } from "../../screen-size";
import { useTable } from "../../table/session";
import type { TurnView } from "../../transport/types";
import { TurnClock } from "../audience/TurnClock";
import { WaitingKeys } from "../audience/Waiting";
import { Heading, Latest, Masthead } from "../table/Heading";
import { MomentBanner, MomentOnFelt } from "../table/MomentBanner";
import { Board } from "../table/Scores";
import { Toolbar } from "../table/Toolbar";
import { Tray } from "../table/Tray";
import { TurnSummary } from "../table/TurnSummary";
import { Scorepad } from "./Scorepad";
import { ScoreSheet, WholeScoreSheet } from "./ScoreSheet";
import { Totals } from "./Totals";
import { UndoPills } from "./UndoPills";

/** Beside the keypad, older rounds than these are left to the whole sheet. */
const ROUNDS_AT_HAND = 40;
/** The pixels that a column of the sheet needs: for a name, and for each figure of a total. */
const COLUMN = 84;
const FIGURE = 12;

/** A game with real dice: the scores, and the scorepad for whoever is entering the turn. */
export function RealDice({ turn }: { turn: TurnView }) {
  const { view, holdsDice } = useTable();
  const { ref, style, width } = useSize();
  const diceShowing = !holdsDice && view.faces.length > 0;
  const column = Math.max(
    COLUMN,
    ...view.players.map(({ score }) => FIGURE * points(score).length),
  );
  const crowded = width < column * view.players.length;
  return (
    <main class={classes("screen real", holdsDice ? "holding" : "waiting", crowded && "crowded")}>
      <div class="felt">
        <Masthead />
        {!holdsDice && <Heading turn={turn} />}
        <Totals />
        <div ref={ref} class="sheet-area" style={style}>
          <ScoreSheet rounds={ROUNDS_AT_HAND} />
          <MomentBanner />
        </div>
        {diceShowing && <Tray turn={turn} />}
        {(diceShowing || (!holdsDice && turn.offer)) && <TurnSummary turn={turn} />}
      </div>
      <MomentOnFelt />
      {holdsDice ? <Scorepad turn={turn} /> : <Board />}
      <div class="controls">
        {!holdsDice && <Latest turn={turn} />}
        <WaitingKeys />
        <Toolbar>
          {holdsDice && <TurnClock />}
          <UndoPills />
          {holdsDice && <Pill onClick={() => openSheet(<WholeScoreSheet />)}>{say("Sheet")}</Pill>}
        </Toolbar>
      </div>
    </main>
  );
}
