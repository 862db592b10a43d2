// Everyone's hand, in the order of the standings: a grid on a wide screen, and a list on a phone.
import "./hands.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Avatar } from "../../components/Avatar";
import { CountUp } from "../../components/CountUp";
import { classes } from "../../components/classes";
import { Die } from "../../components/Dice";
import { ThrownDice } from "../../components/DiceTray";
import { Rank, Streak } from "../../components/Standings";
import { points } from "../../language/formats";
import { say, sayWith } from "../../language/say";
import { DistinctName } from "../../parts/scorepad/DistinctName";
import { isWide, useSize } from "../../platform/screen-size";
import { playRoll, playTune, type Tune } from "../../platform/sound";
import { useTimer } from "../../platform/timer";
import { quick, THROW_MS } from "../../session/playback";
import { useTable } from "../../session/session";
import type { HandGlance, HandView, PlayerView } from "../../transport/types";
import { glanceAt, moodOf, noteOf, outcomeOf } from "./hand";

/** A hall's worth of cubes would slow a TV down. */
const DICE = { roomy: "cubes", dense: "flat", slim: "none" } as const;
const HIDDEN = { ending: undefined, faces: [], rolls: 0 };

interface Props {
  /** Show the hands of the round that has just ended. */
  results?: boolean;
  /** This device's own, of which it hears sooner than of the others. */
  own?: HandView | null;
  onChoose?: (side: PlayerView) => void;
}

export function Hands({ results, own, onChoose }: Props) {
  const table = useTable();
  const { view, yourSide } = table;
  const { ref, width, height } = useSize();
  const glances = results ? view.results : view.hands;
  const bySeat = new Map(glances?.map((hand) => [hand.seat, hand]));
  if (own?.ending && own.round_key === view.round_key && !results)
    bySeat.set(own.seat, { ...glanceAt(own), ...(view.hands_hidden && HIDDEN) });
  const sides = view.players.filter(({ playing }) => playing);
  const ranked = [...sides].sort((a, b) => b.score - a.score);
  const scores = ranked.map(({ score }) => score);
  const grid = isWide.value ? gridFor(sides.length, width, height) : undefined;

  // A grid's cards keep their order in the page and are moved, so that they can be seen to move.
  function position(side: PlayerView) {
    if (!grid) return undefined;
    const place = ranked.indexOf(side);
    const y = grid.top + Math.floor(place / grid.columns) * grid.cardHeight;
    return `translate(${(place % grid.columns) * grid.cardWidth}px, ${y}px)`;
  }

  const sizes = grid && {
    "--card-width": `${grid.cardWidth}px`,
    "--card-height": `${grid.cardHeight}px`,
    fontSize: grid.em,
  };
  return (
    <div ref={ref} class={grid ? `hands grid ${grid.kind}` : "hands list"}>
      {width > 0 && (
        <ol style={sizes} aria-label={say("Hands")} tabIndex={grid ? undefined : 0}>
          {(grid ? sides : ranked).map((side) => (
            <HandCard
              key={side.id}
              side={side}
              hand={bySeat.get(side.id)}
              rank={scores.some(Boolean) ? scores.indexOf(side.score) + 1 : 0}
              position={position(side)}
              dice={grid ? DICE[grid.kind] : "none"}
              hidden={Boolean(view.hands_hidden) && !results}
              thrown={view.dice === "screen" && !results && !quick.value}
              own={side === yourSide}
              onChoose={onChoose}
            />
          ))}
        </ol>
      )}
    </div>
  );
}

interface CardProps {
  side: PlayerView;
  /** Missing for a latecomer, and for those whose hands stand after an undo has reopened a round. */
  hand?: HandGlance;
  /** 0 while nobody has scored. */
  rank: number;
  position?: string;
  dice: "cubes" | "flat" | "none";
  hidden: boolean;
  /** A new roll is seen to tumble. */
  thrown: boolean;
  own: boolean;
  onChoose?: (side: PlayerView) => void;
}

function HandCard(props: CardProps) {
  const { side, rank, position, dice, hidden, own, onChoose } = props;
  const table = useTable();
  const { isBigScreen } = table;
  const member = side.members?.find(({ id }) => id === props.hand?.roller);
  const { hand, flying } = useLanded(props.hand, props.thrown);
  const streak = table.streakOf(side);
  const mood = hand && !flying ? moodOf(hand) : undefined;
  useSounds(isBigScreen && dice === "cubes", mood, flying);

  const draw = () => (
    <li
      class={classes("hand", hand?.ending, (hand?.done ?? true) && "done", own && "own")}
      style={{ transform: position }}
      data-mood={mood}
    >
      <div class="owner row tight">
        {rank > 0 && <Rank rank={rank} />}
        <Avatar player={side} />
        <DistinctName name={side.name} among={table.names} />
        <Streak count={streak} />
      </div>
      <b class="score">
        <CountUp value={side.score} />
      </b>
      {dice !== "none" && <Roll hand={hand} flying={flying} look={dice} />}
      <p class="state">
        <State hand={hand} hidden={hidden} flying={Boolean(flying)} member={member} />
      </p>
      {onChoose && hand && (
        <button
          type="button"
          aria-label={say("{name}'s hand", { name: side.name })}
          onClick={() => onChoose(side)}
        />
      )}
    </li>
  );
  // Views come ten times a second, and in a hall most cards are as they were.
  const drawn = JSON.stringify([{ ...props, hand }, flying, streak]);
  return useMemo(draw, [drawn, onChoose]);
}

/** The hand as it was before its latest roll, for as long as that is in the air. */
function useLanded(hand: HandGlance | undefined, thrown: boolean) {
  const [landed, setLanded] = useState(hand?.rolls ?? 0);
  const shown = useRef(hand);
  const rolls = hand?.rolls ?? 0;
  const inTheAir = thrown && rolls > landed;
  if (!inTheAir) shown.current = hand;
  else if (hand && shown.current?.ending) shown.current = { seat: hand.seat, seq: 0, done: false };

  useTimer(inTheAir ? THROW_MS : 0, () => setLanded(rolls), [rolls]);

  return { hand: shown.current, flying: inTheAir ? (hand?.faces ?? []) : undefined };
}

function useSounds(on: boolean, mood: Tune | undefined, flying?: readonly number[]) {
  const now = flying ? "roll" : mood;
  const heard = useRef(now);
  useEffect(() => {
    if (on && now !== heard.current) {
      if (flying) playRoll(THROW_MS, flying.length);
      else if (mood) playTune(mood);
    }
    heard.current = now;
  });
}

interface RollProps {
  hand?: HandGlance;
  flying?: readonly number[];
  look: CardProps["dice"];
}

function Roll({ hand, flying, look }: RollProps) {
  if (flying && look === "cubes")
    return <ThrownDice key={flying.join()} faces={flying} ms={THROW_MS} />;
  const { faces = [], selected = [], ending } = hand ?? {};
  if (flying || !faces.length) {
    return (
      <span class="dice" aria-hidden="true">
        {Array.from({ length: flying?.length ?? 0 }, () => (
          <Die />
        ))}
      </span>
    );
  }
  const farkled = ending === "farkle";
  return (
    <span class={classes("dice", farkled && "farkled")} role="img" aria-label={faces.join(" ")}>
      {faces.map((face, place) => (
        <span class={farkled || selected.includes(place) ? undefined : "spare"}>
          <Die face={face} />
        </span>
      ))}
    </span>
  );
}

/** `member` is the one of a team whose hand it is. */
function State(props: {
  hand?: HandGlance;
  hidden: boolean;
  flying: boolean;
  member?: PlayerView;
}) {
  const { hand, hidden, flying, member } = props;
  if (!hand) return <small>{say("no hand to play")}</small>;
  if (hand.ending) {
    return (
      <>
        <b key="ended" class={hand.ending === "skip" ? "outcome word" : "outcome"}>
          {outcomeOf(hand)}
        </b>{" "}
        <small>{noteOf(hand)}</small>
      </>
    );
  }
  if (hand.done) return <b class="word">{hidden ? say("Played") : say("Leaving")}</b>;
  if (member && !hand.points && !flying)
    return <small>{sayWith("{name}'s turn", { name: <bdi>{member.name}</bdi> })}</small>;
  if (!hand.points) return <small>{hidden || flying ? say("rolling…") : say("yet to roll")}</small>;
  return (
    <>
      <b>{points(hand.points)}</b>{" "}
      <small>{!flying && moodOf(hand) === "hot_dice" ? say("Hot dice!") : say("at stake")}</small>
    </>
  );
}

/** The most hands that each kind of card is for, and its least size in its own ems. */
const CARDS = [
  { kind: "roomy", most: 12, width: 12, height: 8 },
  { kind: "dense", most: 80, width: 9.2, height: 6 },
] as const;
const SLIM = { kind: "slim", width: 9.6, height: 3.3 } as const;
/** A card is never taller than this share of its width. */
const TALLEST = 0.85;

export function gridFor(count: number, width: number, height: number) {
  const least = CARDS.find(({ most }) => count <= most) ?? SLIM;
  const grids = Array.from({ length: Math.max(count, 1) }, (_, place) => {
    const columns = place + 1;
    const rows = Math.ceil(count / columns) || 1;
    const cardWidth = width / columns;
    const cardHeight = Math.min(height / rows, cardWidth * TALLEST);
    const em = Math.min(cardWidth / least.width, cardHeight / least.height);
    const top = (height - rows * cardHeight) / 2;
    // A few cards look better in a full grid, which is worth slightly smaller type.
    const merit = em * (least.kind === "roomy" && columns * rows === count ? 1.15 : 1);
    return { kind: least.kind, columns, cardWidth, cardHeight, top, em, merit };
  });
  return grids.reduce((best, grid) => (grid.merit > best.merit ? grid : best));
}
