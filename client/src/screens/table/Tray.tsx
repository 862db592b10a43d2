// The dice on the table, and picking which to keep.
import "./tray.css";
import { classes } from "../../components/classes";
import { Die } from "../../components/Dice";
import { say } from "../../language/say";
import { useSize } from "../../screen-size";
import { useSession } from "../../table/session";
import type { TurnView } from "../../transport/types";

/** From this many pixels of height, a waiting phone has room for two rows. */
const TALL = 192;

export function Tray({ turn }: { turn: TurnView }) {
  const { table, moments } = useSession();
  const { ref, style, height } = useSize();
  const farkled = moments.lyingFarkle?.dice;
  const faces = farkled ?? table.view.faces;
  return (
    <div ref={ref} class={classes("tray", height >= TALL && "tall")} style={style}>
      {faces.length ? (
        <Rolled key={moments.latestRoll.value} turn={turn} faces={faces} farkled={!!farkled} />
      ) : (
        <Unrolled turn={turn} />
      )}
    </div>
  );
}

function Unrolled({ turn }: { turn: TurnView }) {
  return (
    <div class="dice" aria-hidden="true">
      {Array.from({ length: turn.roll }, (_, place) => (
        <span class={classes("slot", place < (turn.offer?.roll ?? 0) && "picked")}>
          <Die face={0} />
        </span>
      ))}
    </div>
  );
}

function Rolled(props: { turn: TurnView; faces: readonly number[]; farkled: boolean }) {
  const { turn, faces, farkled } = props;
  const { table, selection, moments } = useSession();
  const choosing = turn.stage === "rolled";
  const canPick = choosing && table.holdsDice;
  const spelled = faces.join(" ");

  function slot(face: number, place: number) {
    const picked = !farkled && selection.places.includes(place);
    const scores = choosing ? table.view.keeps.some((keep) => keep.dice.includes(face)) : picked;
    const look = {
      class: classes("slot", picked && "picked", !scores && !farkled && "idle"),
      style: { "--tilt": tilt(faces, place), "--place": place },
      children: <Die face={face} />,
    };
    if (!canPick) return <span {...look} />;
    const parts = { place: place + 1, face };
    return (
      <button
        {...look}
        type="button"
        data-key={place + 1}
        aria-label={
          scores
            ? say("Die {place}: {face}", parts)
            : say("Die {place}: {face}, does not score", parts)
        }
        aria-pressed={picked}
        aria-disabled={!scores}
        onClick={() => scores && selection.toggle(place)}
      />
    );
  }

  const described = {
    role: canPick ? ("group" as const) : ("img" as const),
    "aria-label": farkled
      ? say("Farkled {faces}", { faces: spelled })
      : say("Rolled {faces}", { faces: spelled }),
  };
  const tumbling = moments.latestRoll.value > 0;
  return (
    <div class={classes("dice", farkled && "farkled", tumbling && "tumbling")} {...described}>
      {faces.map(slot)}
    </div>
  );
}

/** The same roll lies the same way on every screen. */
function tilt(faces: readonly number[], place: number) {
  const seed = faces.reduce((sum, face) => (sum * 7 + face) % 101, place * 37 + 11);
  return `${(seed % 11) - 5}deg`;
}
