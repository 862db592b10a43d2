// A turn, wherever it is played or watched: one number, the dice, and what can be done with them.
import "./turn.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { classes } from "../../components/classes";
import { Dice } from "../../components/Dice";
import { points } from "../../language/formats";
import { say, sayCounted } from "../../language/say";
import { isTense } from "../../platform/sound";
import { stored } from "../../platform/storage";
import { useTimer } from "../../platform/timer";
import type { Turn } from "../../session/turn";
import { Keeps, Tray, TurnButtons } from "./TurnControls";

interface Props {
  turn: Turn;
  /** Stands in the number's place while nothing is at stake. */
  meanwhile?: ComponentChildren;
  /** Lies over the number. */
  banner?: ComponentChildren;
  /** A line under the dice, which gives way to a tip. */
  children?: ComponentChildren;
}

/** It fills a flex column. */
export function TurnPlay({ turn, meanwhile, banner, children }: Props) {
  return (
    <div class={classes("turn stack grow", turn.isHot && "hot", turn.holdsDice && "playable")}>
      <div class="turn-stake">
        {banner}
        <Stake turn={turn} meanwhile={meanwhile} />
      </div>
      <Tray turn={turn} />
      <Tip turn={turn}>{children}</Tip>
      {turn.holdsDice && (
        <div class="turn-choice">
          <Keeps turn={turn} />
        </div>
      )}
      <TurnButtons turn={turn} />
    </div>
  );
}

function Stake({ turn, meanwhile }: Pick<Props, "turn" | "meanwhile">) {
  const { stake, flight, shown, holdsDice, lyingFarkle } = turn;
  const { offer, aside = [], stage } = shown.turn ?? {};
  if (offer && !flight)
    return (
      <>
        <b class="turn-points soft">{points(offer.stake)}</b>
        <p>{sayCounted("on offer, with {count} die", "on offer, with {count} dice", offer.roll)}</p>
      </>
    );
  if (!stake) {
    const waiting = holdsDice && stage === "start" && !flight && !lyingFarkle;
    return <>{meanwhile || (waiting && <p class="soft">{say("Tap the dice to roll")}</p>)}</>;
  }

  function caption() {
    if (turn.isHot) return <b class="accent">{say("Hot dice!")}</b>;
    if (flight || !aside.length) return !holdsDice && <span class="soft">{say("at stake")}</span>;
    return <Dice faces={aside} label={say("Kept so far: {dice}", { dice: aside.join(" ") })} />;
  }

  return (
    <>
      <b class={classes("turn-points", isTense(flight?.ms) && "tense")}>{points(stake)}</b>
      <p>{caption()}</p>
    </>
  );
}

// One line at this device's first keep, farkle and hot dice. Each is true under any rules.

type Topic = "keep" | "hot" | "farkle";

/** A farkle passes the dice on at once, so its tip has a time of its own. */
const FARKLE_TIP_MS = 8000;

const given = stored<Topic[]>("tips", []);

function topicOf(turn: Turn): Topic | undefined {
  if (turn.flight) return;
  if (turn.justFarkled) return "farkle";
  if (!turn.holdsDice || !turn.keep || turn.keep.over || turn.keep.lands) return;
  return turn.isHot ? "hot" : "keep";
}

function worded(topic: Topic, { choices }: Turn) {
  if (topic === "farkle") return say("If no die scores, the turn's points are lost.");
  if (topic === "hot")
    return choices?.no_bank
      ? say("All dice scored, so roll them again.")
      : say("All dice scored, so you may roll them again.");
  return choices?.no_bank
    ? say("Keep dice that score, and roll the rest.")
    : say("Bank the points, or risk them for more.");
}

/** `children` are shown when there is no tip. */
export function Tip({ turn, children }: { turn: Turn; children?: ComponentChildren }) {
  const [shown, show] = useState<{ topic: Topic; position: string }>();
  const [topic, position] = [topicOf(turn), turn.position];
  const rolling = turn.holdsDice && turn.shown.turn?.stage === "rolled";

  useLayoutEffect(() => {
    if (topic && !given.value.includes(topic)) {
      given.value = [...given.value, topic];
      show({ topic, position });
    } else if (rolling && position !== shown?.position) show(undefined);
  }, [topic, position]);

  useTimer(shown?.topic === "farkle" && FARKLE_TIP_MS, () => show(undefined));

  const stands =
    shown?.topic === "farkle" || (shown?.topic === topic && shown?.position === position);
  const tip = shown && stands && !turn.advice && worded(shown.topic, turn);
  return (
    <div class={classes("turn-note", tip && "tip")}>
      <p aria-live="polite">{tip}</p>
      {!tip && children}
    </div>
  );
}
