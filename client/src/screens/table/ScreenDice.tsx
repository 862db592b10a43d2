import { classes } from "../../components/classes";
import { POCKET } from "../../edition";
import { points } from "../../language/formats";
import { sayWith } from "../../language/say";
import { isWide } from "../../screen-size";
import { isTense } from "../../sound";
import { useSession } from "../../table/session";
import type { TurnView } from "../../transport/types";
import { Callers } from "../audience/Callers";
import { WaitingKeys } from "../audience/Waiting";
import { toGo } from "./goal";
import { Heading, Latest } from "./Heading";
import { MomentBanner, MomentOnFelt } from "./MomentBanner";
import { Risk } from "./Risk";
import { Board } from "./Scores";
import { HintPill, Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { AdoptButton, BankButton, RollButton } from "./TurnButtons";
import { HotBadge, TurnSummary } from "./TurnSummary";

/** A game with the dice on the screen: the same page on a TV, a waiting phone and the player's. */
export function ScreenDice({ turn }: { turn: TurnView }) {
  const { table, selection, moments } = useSession();
  const { holdsDice, flight } = table;
  const look = classes(
    "screen",
    holdsDice ? "holding" : "waiting",
    (holdsDice || (!POCKET && !table.isBigScreen && table.view.calls)) && "busy",
    !flight && selection.choices?.hot && "on-fire",
    turn.ending && "last-chance",
  );
  return (
    <main class={look}>
      <div class="felt">
        <Heading turn={turn} />
        <div class="stake">
          <MomentBanner diceInSight={Boolean(moments.lyingFarkle)} />
          <Stake turn={turn} />
          <HotBadge />
        </div>
        <Tray turn={turn} />
        <TurnSummary turn={turn} />
        <Risk>{isWide.value && <Callers />}</Risk>
      </div>
      <MomentOnFelt />
      <Board />
      <div class="controls">
        <Latest turn={turn} />
        <WaitingKeys />
        {holdsDice && (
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

function Stake({ turn: { limit } }: { turn: TurnView }) {
  const { table, selection } = useSession();
  const stake = table.flight?.stake ?? selection.stake;
  return (
    <>
      <p
        class={classes(
          "at-stake soft",
          !stake && "nothing",
          isTense(table.flight?.flight) && "tense",
        )}
      >
        {sayWith("{points} at stake", { points: <b>{points(stake)}</b> })}
      </p>
      {limit !== null && (
        <p class={classes("to-go", stake > limit && "too-many")}>{toGo(limit - stake)}</p>
      )}
    </>
  );
}
