// Our own keypads, so that no phone keyboard covers the sheet.
import "./keys.css";
import { Button } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Die } from "../../components/Dice";
import { clearProblem } from "../../components/Problem";
import { points } from "../../language/formats";
import { say, sayAs, sayCounted } from "../../language/say";
import { useTable } from "../../table/session";
import { MoveButton } from "../table/MoveButton";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "00", "0", "50"];
const FACES = [1, 2, 3, 4, 5, 6];
const LONGEST = 7;

/** `onType` gets `digits` with the key's added. */
export function DigitKeys(props: { digits: string; onType: (digits: string) => void }) {
  function type(key: string) {
    clearProblem();
    props.onType((props.digits + key).replace(/^0+/, "").slice(0, LONGEST));
  }
  return (
    <div class="keypad" role="group" aria-label={say("Keypad")}>
      {DIGITS.map((key) => (
        <button type="button" class="key" data-key={key} onClick={() => type(key)}>
          {key}
        </button>
      ))}
    </div>
  );
}

export function FaceKeys({ onChoose }: { onChoose: (face: number) => void }) {
  return (
    <div class="keypad faces" role="group" aria-label={say("Faces")}>
      {FACES.map((face) => (
        <button
          type="button"
          class="key"
          data-key={face}
          aria-label={say("Rolled a {face}", { face })}
          onClick={() => onChoose(face)}
        >
          <Die face={face} />
        </button>
      ))}
    </div>
  );
}

/** How many dice were left over, for piggyback. With `chosen` it stands beside the digits, and
 * leaves the keyboard to them. */
export function DiceLeftKeys(props: { chosen?: number | null; onChoose: (left: number) => void }) {
  const alone = props.chosen === undefined;
  const dice = Number(useTable().view.rules.dice_count);
  return (
    <div class="keypad left-over" role="group" aria-label={say("Dice left over")}>
      {[...FACES.slice(0, dice - 1), 0].map((left) => (
        <button
          type="button"
          class="key"
          data-key={alone ? left : undefined}
          aria-label={sayCounted("{count} left", "{count} left", left)}
          aria-pressed={alone ? undefined : left === props.chosen}
          onClick={() => props.onChoose(left)}
        >
          {left}
        </button>
      ))}
    </div>
  );
}

export function EraseButton({ onPress }: { onPress: () => void }) {
  function erase() {
    clearProblem();
    onPress();
  }
  return (
    <Button class="erase" aria-label={say("Erase")} data-key="backspace" onClick={erase}>
      ⌫
    </Button>
  );
}

export const FarkleButton = ({ onPress }: { onPress: () => unknown }) => (
  <MoveButton move="farkle" label={sayAs("a lost turn", "Farkle")} look="red" onPress={onPress} />
);

interface ReadoutProps {
  digits: string;
  prompt: string;
  /** What to ask, instead of whether it is right, when the total is unusually large. */
  ifHuge?: string;
  problem?: string;
}

/** The total so far, with why it was refused or why it deserves a second look. */
export function Readout({ digits, prompt, ifHuge, problem }: ReadoutProps) {
  const huge = Number(digits) >= useTable().view.big_turn;
  const warning = huge && `${say("That's a huge turn.")} ${ifHuge ?? say("Is it right?")}`;
  return (
    <div class={classes("readout", !digits && "nothing", huge && "big")} role="status">
      <b>{points(Number(digits))}</b>
      <small class={problem || warning ? "problem" : "soft"}>{problem || warning || prompt}</small>
    </div>
  );
}
