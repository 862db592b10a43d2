import { classes } from "../../components/classes";
import { points } from "../../language/formats";
import { sayWith } from "../../language/say";
import { useSession } from "../../table/session";
import type { TurnView } from "../../transport/types";
import { Callers } from "../audience/Callers";
import { WaitingKeys } from "../audience/Waiting";
import { CornerInvitation } from "../menu/Invitation";
import { Heading, Latest, Masthead } from "./Heading";
import { MomentBanner } from "./MomentBanner";
import { Scores } from "./Scores";
import { HintPill, Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { AdoptButton, BankButton, RollButton } from "./TurnButtons";
import { HotBadge, TurnSummary } from "./TurnSummary";

/** A game with the dice on the screen: the same page on a TV, a waiting phone and the player's. */
export function ScreenDice({ turn }: { turn: TurnView }) {
  const { table, selection, moments } = useSession();
  const { stake } = selection;
  return (
    <main class={classes("screen", table.holdsDice ? "holding" : "waiting")}>
      <div class="felt">
        <Masthead />
        <Heading turn={turn} />
        <div class="stake">
          <p class={classes("soft", !stake && "nothing")}>
            {sayWith("{points} at stake", { points: <b>{points(stake)}</b> })}
          </p>
          <HotBadge />
          <MomentBanner diceInSight={Boolean(moments.lyingFarkle)} />
        </div>
        <Tray turn={turn} />
        <TurnSummary turn={turn} />
        {table.isBigScreen && <Callers />}
      </div>
      <div class="board">
        <Scores />
        <CornerInvitation />
      </div>
      <div class="controls">
        <Latest turn={turn} />
        <WaitingKeys />
        {table.holdsDice && (
          <div class="actions">
            <RollButton turn={turn} />
            {turn.offer && <AdoptButton offer={turn.offer} />}
            {(turn.stage === "rolled" || turn.stage === "kept") && <BankButton turn={turn} />}
          </div>
        )}
        <Toolbar>
          <HintPill />
        </Toolbar>
      </div>
    </main>
  );
}
