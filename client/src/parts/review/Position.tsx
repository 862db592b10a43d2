// One step of a game: the scores and the dice as they were, and the choice that they offered.
import "./review.css";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { classes } from "../../components/classes";
import { DiceTray } from "../../components/DiceTray";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { type Decision, placesOf, type Shown, Turn } from "../../session/turn";
import type { Choice, Choices, RatedPlay, WalkStep } from "../../transport/types";
import { TurnPlay } from "../turn/TurnPlay";

const Scores = ({ step, stake = 0 }: { step: WalkStep; stake?: number }) => (
  <ul class="review-scores pills middle soft">
    {step.scores.map(({ player, name, score }) => (
      <li class={classes("row tight", player === step.player && "rolling")}>
        <bdi class="clip">{name}</bdi> {points(score)}
      </li>
    ))}
    {stake > 0 && <li>{say("{points:,} kept so far", { points: stake })}</li>}
  </ul>
);

/** The dice of a step, with those of a play picked; or the dice that it would roll. */
function Lying({ step, play }: { step: WalkStep; play?: RatedPlay }) {
  const { faces, farkled, choice } = step;
  const kept = play?.keep ?? step.kept;
  return (
    <DiceTray
      faces={faces}
      blanks={play?.dice}
      farkled={farkled}
      picked={placesOf(faces, kept)}
      scoring={farkled ? undefined : (choice?.plays.flatMap(({ keep }) => keep) ?? kept)}
    />
  );
}

export function AsPlayed({ step }: { step: WalkStep }) {
  const { choice } = step;
  const made = choice?.plays[choice.made];
  return (
    <>
      <Scores step={step} stake={step.stake} />
      <Lying step={step} play={step.faces.length ? undefined : made} />
      {choice && made ? (
        <Comparison choice={choice} chosen={made} as={say("Played")} />
      ) : (
        <p class="card" role="status">
          {step.sentence}
        </p>
      )}
    </>
  );
}

interface RetryProps {
  step: WalkStep;
  choice: Choice;
  onTried?: (play: RatedPlay) => void;
  /** The button that leads on, once a play has been made. */
  next: string;
  onNext: () => void;
}

export function Retry({ step, choice, onTried, next, onNext }: RetryProps) {
  const [tried, setTried] = useState<RatedPlay>();

  function play(made: RatedPlay) {
    setTried(made);
    onTried?.(made);
  }
  // Each try begins with no dice picked.
  const turn = useMemo(() => new RetriedTurn(step, choice.plays, play), [step, tried]);

  if (!tried)
    return (
      <>
        <Scores step={step} />
        <TurnPlay turn={turn} meanwhile={<h2>{say("What would you do?")}</h2>}>
          {choice.circumstances}
        </TurnPlay>
      </>
    );
  const verdicts = {
    best: say("That is the best play."),
    close: say("Near enough."),
    slip: say("There is a better play."),
  };
  return (
    <>
      <Lying step={step} play={tried} />
      <h2 class="centred" data-verdict={tried.verdict} role="status">
        {verdicts[tried.verdict]}
      </h2>
      <Comparison choice={choice} chosen={tried} as={say("Your choice")} />
      <div class="actions">
        <Button onClick={() => setTried(undefined)}>{say("Try again")}</Button>
        <Button look="gold" onClick={onNext}>
          {next}
        </Button>
      </div>
    </>
  );
}

/** A choice beside the best, and the reason. */
function Comparison({ choice, chosen, as }: { choice: Choice; chosen: RatedPlay; as: string }) {
  const [best = chosen] = choice.plays;
  const right = chosen.verdict === "best";
  const row = (play: RatedPlay, title: string) => (
    <p class="row" data-verdict={play.verdict}>
      <span class="grow">
        <small class="soft">{title}</small> {play.label}
      </span>
      {play.figure}
    </p>
  );
  return (
    <div class="review-comparison card stack tight" aria-live="polite">
      {row(right ? chosen : best, say("Best play"))}
      {!right && row(chosen, as)}
      <small class="soft">{choice.figures_are}</small>
      {chosen.why && <p>{chosen.why}</p>}
    </div>
  );
}

/** A past choice, made again. Its plays are all known and rated, so nothing is sent. */
class RetriedTurn extends Turn {
  readonly shown: Shown;
  readonly position = "as it was";
  readonly score: number;
  protected readonly playback = undefined;

  constructor(
    step: WalkStep,
    private readonly plays: readonly RatedPlay[],
    private readonly onPlay: (play: RatedPlay) => void,
  ) {
    super();
    const { faces, stake, scores, player } = step;
    const onward = plays.filter(({ then }) => then === "roll" || then === "farkle");
    const keeps = onward
      .filter(({ keep }) => keep.length)
      .map((play) => ({
        ...choicesOf(play),
        dice: play.keep,
        points: play.points - stake,
        reason: play.keep.join(" "),
      }));
    const adopt = plays.find(({ then }) => then === "adopt");
    const stage = keeps.length
      ? "rolled"
      : plays.some(({ then }) => then === "bank")
        ? "kept"
        : "start";
    const first = onward[0] && choicesOf(onward[0]);
    const turn =
      first &&
      ({ ...first, stake, stage, offer: adopt ? choicesOf(adopt) : null, to_beat: null } as const);
    this.shown = { faces, selected: [], keeps, turn: turn ?? null };
    this.score = scores.find((each) => each.player === player)?.score ?? 0;
  }

  decide(decision: Decision) {
    const then = this.keep?.over ? "farkle" : decision;
    const kept = this.keep?.dice.join() ?? "";
    const play = this.plays.find((each) => each.then === then && each.keep.join() === kept);
    if (play) this.onPlay(play);
  }
}

const choicesOf = ({ points, dice, risk, no_bank, then }: RatedPlay): Choices => ({
  stake: points,
  roll: dice,
  farkle_chance: risk,
  no_bank,
  over: then === "farkle",
  hot: false,
  lands: false,
  adoptable: false,
});
