import "./real-dice.css";
import { classes } from "../../components/classes";
import { useSize } from "../../screen-size";
import { useTable } from "../../table/session";
import type { TurnView } from "../../transport/types";
import { CornerInvitation } from "../menu/Invitation";
import { Heading, Latest, Masthead } from "../table/Heading";
import { MomentBanner } from "../table/MomentBanner";
import { Scores } from "../table/Scores";
import { HintPill, Toolbar, UndoPills } from "../table/Toolbar";
import { Tray } from "../table/Tray";
import { TurnSummary } from "../table/TurnSummary";
import { EntryWayPill, entersRolls } from "./EntryWay";
import { Scorepad } from "./Scorepad";
import { ScoreSheet } from "./ScoreSheet";

/** Beside the keypad, older rounds than these are left to the whole sheet. */
const ROUNDS_AT_HAND = 40;

/** A game with real dice: the sheet, and the scorepad for whoever is entering the turn. */
export function RealDice({ turn }: { turn: TurnView }) {
  const table = useTable();
  const { view, holdsDice } = table;
  const { ref, style } = useSize();
  const diceShowing = !holdsDice && view.faces.length > 0;
  return (
    <main class={classes("screen real", holdsDice ? "holding" : "waiting")}>
      <div class="felt">
        <Masthead />
        <Heading turn={turn} />
        <div ref={ref} class="sheet-area" style={style}>
          <ScoreSheet rounds={ROUNDS_AT_HAND} />
          <MomentBanner />
        </div>
        {diceShowing && <Tray turn={turn} />}
        {(diceShowing || (!holdsDice && turn.offer)) && <TurnSummary turn={turn} />}
      </div>
      {holdsDice ? (
        <div class="board pad">
          <Scorepad turn={turn} />
        </div>
      ) : (
        <div class="board">
          <Scores />
          <CornerInvitation />
        </div>
      )}
      <div class="controls">
        {!holdsDice && <Latest turn={turn} />}
        <Toolbar>
          {holdsDice && <EntryWayPill turn={turn} />}
          {entersRolls(table, turn) && <HintPill />}
          <UndoPills />
        </Toolbar>
      </div>
    </main>
  );
}
