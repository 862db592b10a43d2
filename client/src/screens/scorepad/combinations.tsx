// Keys for whatever scores under the rules in force.
import { Pill } from "../../components/buttons";
import { Die } from "../../components/Dice";
import { useLoad } from "../../components/loading";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import type { Key, Score } from "../../transport/types";

const LETTERS: Record<string, string> = { alike_3: "t", three_pairs: "p", straight: "s" };

/** Until those for a change of rules arrive, there are none. */
export function useCombinations() {
  const { table, requests } = useSession();
  const load = useLoad(() => requests.ask("keypad", {}), [table.view.rules]);
  return load.loading || load.refusal ? [] : (load.value?.keys ?? []);
}

const described = ({ name, points, wins }: Score) =>
  wins ? say("{dice}, wins", { dice: name }) : say("{dice}, {points:,}", { dice: name, points });

interface Props {
  keys: readonly Key[];
  /** The key whose faces are being chosen from. */
  open?: Key;
  onOpen: (key?: Key) => void;
  onChoose: (score: Score) => void;
}

export function CombinationKeys({ keys, open, onOpen, onChoose }: Props) {
  function pill(key: Key) {
    const [first] = key.scores;
    // A win is never one stray tap.
    if (!first || key.scores.length > 1 || first.wins) {
      const toggle = () => onOpen(key === open ? undefined : key);
      return (
        <Pill data-key={LETTERS[key.id]} aria-pressed={key === open} onClick={toggle}>
          {key.label}
        </Pill>
      );
    }
    return (
      <Pill
        data-key={LETTERS[key.id]}
        aria-label={described(first)}
        onClick={() => onChoose(first)}
      >
        {first.dice.length > 1 ? first.name : <Die face={first.dice[0]} />}
      </Pill>
    );
  }
  return <>{keys.map(pill)}</>;
}

/** "Three of…" which face? These take the digits' place. */
export function AlikeKeys({ open, onChoose }: { open: Key; onChoose: Props["onChoose"] }) {
  return (
    <div class="keypad alike" role="group" aria-label={open.label}>
      {open.scores.map((score) => (
        <button
          type="button"
          class="key"
          data-key={score.dice[0]}
          aria-label={described(score)}
          onClick={() => onChoose(score)}
        >
          <Die face={score.dice[0]} />
          <small>{score.wins ? say("Wins") : points(score.points)}</small>
        </button>
      ))}
    </div>
  );
}
