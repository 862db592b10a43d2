// One player's review opens with one lesson: their costliest habit, and the moment that cost most.
import "./review.css";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../../components/buttons";
import { Dice } from "../../components/Dice";
import { Icon } from "../../components/Icon";
import { Loaded, useLoad } from "../../components/loading";
import { Sparkline } from "../../components/Sparkline";
import { formatNumber, points } from "../../language/formats";
import { say } from "../../language/say";
import { last } from "../../platform/helpers";
import type { Habit, Walk, WalkStep } from "../../transport/types";
import { looking } from "./coach";
import { AsPlayed, Retry } from "./Position";

interface Props {
  load: () => Promise<Walk>;
  /** A bot is given no lesson. */
  ofBot?: boolean;
  /** The steps, which need the whole screen, have been opened or left. */
  onWalk?: (walking: boolean) => void;
}

export function OwnReview({ load, ofBot, onWalk }: Props) {
  const [shown, setShown] = useState<WalkPlace>();
  function show(step?: WalkPlace) {
    setShown(step);
    onWalk?.(Boolean(step));
  }
  return (
    <Loaded from={useLoad(load)} meanwhile={looking()}>
      {(walk) =>
        shown ? (
          <Walkthrough walk={walk} shown={shown} show={show} />
        ) : (
          <Opening walk={walk} show={show} taught={!ofBot && walk.steps.some((s) => s.choice)} />
        )
      }
    </Loaded>
  );
}

function Opening({ walk, taught, show }: Omit<WalkProps, "shown"> & { taught: boolean }) {
  const { habit, costliest } = taught ? walk : { habit: null, costliest: null };
  if (!walk.steps.length) return <p class="soft">{say("No turn has been played yet.")}</p>;
  return (
    <>
      {habit && <HabitCard habit={habit} />}
      <section class="review-card card stack tight">
        <p class="soft">{costliest ? say("The moment that cost most") : walk.chart}</p>
        {taught && (
          <>
            <h2>{costliest?.title ?? say("Well played")}</h2>
            <p>{costliest?.sentence ?? say("Every choice was the best, or close to it.")}</p>
          </>
        )}
        <div class="review-chart" role="img" aria-label={walk.chart}>
          <Prospects walk={walk} marks={costliest ? [costliest.step] : []} />
        </div>
      </section>
      <div class="foot stack tight">
        {costliest && (
          <Button look="gold" onClick={() => show({ at: costliest.step, trying: true })}>
            {say("Try that moment again")}
          </Button>
        )}
        <Button look="text" onClick={() => show({ at: 0 })}>
          {say("Step through the game")}
        </Button>
      </div>
    </>
  );
}

function HabitCard({ habit: { title, sentence, kept, better } }: { habit: Habit }) {
  const dice = { kept: kept.join(" "), better: better.join(" ") };
  return (
    <section class="review-card card stack tight">
      <p class="soft">{say("One habit to change")}</p>
      <h2>{title}</h2>
      {kept.length > 0 && (
        <p class="row" role="img" aria-label={say("You kept {kept}. Better: {better}.", dice)}>
          <Dice faces={kept} /> <Icon name="arrow" /> <Dice faces={better} />
        </p>
      )}
      <p>{sentence}</p>
    </section>
  );
}

// One player's game, a step at a time.

/** A tap on the chart this many pixels from a slip is meant for it. */
const SNAP = 8;

const isSlip = ({ choice }: WalkStep) => choice?.plays[choice.made]?.verdict === "slip";

interface WalkPlace {
  at: number;
  /** That step's choice is being made again. */
  trying?: boolean;
}

interface WalkProps {
  walk: Walk;
  shown: WalkPlace;
  /** With nothing, it goes back to the opening. */
  show: (shown?: WalkPlace) => void;
}

function Walkthrough({ walk, shown: { at, trying }, show }: WalkProps) {
  const { steps } = walk;
  const slips = steps.flatMap((step, place) => (isSlip(step) ? [place] : []));
  const goTo = (place: number) => show({ at: Math.min(Math.max(place, 0), steps.length - 1) });

  const step = steps[at];
  if (!step) return null;
  const round = (
    <>
      <IconButton icon="back" label={say("Back")} onClick={() => show()} />
      <h2 class="grow">{say("Round {round}", { round: step.round })}</h2>
    </>
  );
  if (trying && step.choice)
    return (
      <>
        <header class="row">{round}</header>
        <Retry step={step} choice={step.choice} next={say("Carry on")} onNext={() => goTo(at)} />
      </>
    );

  const jump = (to: number | undefined, icon: "first" | "last", label: string) => (
    <IconButton
      {...{ icon, label }}
      aria-disabled={to === undefined}
      onClick={() => goTo(to ?? at)}
    />
  );
  const arrow = (by: number, icon: "back" | "next", label: string) => (
    <Button
      class="arrow"
      data-key={by < 0 ? "arrowleft" : "arrowright"}
      look={steps[at + by] ? "plain" : "off"}
      aria-label={label}
      aria-disabled={!steps[at + by]}
      onClick={() => goTo(at + by)}
    >
      <Icon name={icon} />
    </Button>
  );
  return (
    <>
      <header class="row">
        {round}
        {slips.length > 0 && (
          <>
            {jump(last(slips.filter((slip) => slip < at)), "first", say("Previous slip"))}
            {jump(
              slips.find((slip) => slip > at),
              "last",
              say("Next slip"),
            )}
          </>
        )}
      </header>
      <Timeline walk={walk} slips={slips} at={at} goTo={goTo} />
      <AsPlayed step={step} />
      {walk.note && <small class="soft">{walk.note}</small>}
      <div class="actions">
        {arrow(-1, "back", say("Previous step"))}
        {step.choice ? (
          <Button look="gold" onClick={() => show({ at, trying: true })}>
            {say("Try again")}
          </Button>
        ) : (
          <span />
        )}
        {arrow(1, "next", say("Next step"))}
      </div>
    </>
  );
}

const Prospects = ({ walk, ...more }: { walk: Walk; marks: number[]; at?: number }) => (
  <Sparkline
    values={walk.steps.map((step) => step.worth)}
    span={walk.measure === "chance" ? 0.2 : 1000}
    {...more}
  />
);

interface TimelineProps {
  walk: Walk;
  slips: number[];
  at: number;
  goTo: (place: number) => void;
}

function Timeline({ walk, slips, at, goTo }: TimelineProps) {
  const { steps, measure, chart } = walk;
  const { worth = 0, round = 1 } = steps[at] ?? {};
  const figure = measure === "chance" ? formatNumber(worth, ".1%") : points(worth);

  function follow(event: PointerEvent) {
    if (!event.buttons) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const perPixel = (steps.length - 1) / width;
    const place = (event.clientX - left) * perPixel;
    const [near] = slips
      .filter((slip) => event.type === "pointerdown" && Math.abs(slip - place) <= SNAP * perPixel)
      .sort((one, other) => Math.abs(one - place) - Math.abs(other - place));
    goTo(near ?? Math.round(place));
  }

  return (
    <figure>
      <figcaption class="row soft">
        <small class="grow">{chart}</small> <b>{figure}</b>
      </figcaption>
      <div
        class="review-chart"
        role="slider"
        tabIndex={0}
        aria-label={chart}
        aria-valuemin={1}
        aria-valuemax={steps.length}
        aria-valuenow={at + 1}
        aria-valuetext={say("Round {round}: {figure}", { round, figure })}
        onPointerDown={follow}
        onPointerMove={follow}
      >
        <Prospects walk={walk} marks={slips} at={at} />
      </div>
    </figure>
  );
}
