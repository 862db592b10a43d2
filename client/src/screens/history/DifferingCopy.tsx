import { useState } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { Link } from "../../components/Link";
import { say } from "../../language/say";
import { asRefusal } from "../../transport/refusal";
import { ask } from "../../transport/transport";
import type { Differing } from "../../transport/types";
import { gameAddress, when } from "./parts";

interface Props {
  /** The import that it came in. */
  id: number;
  copy: Differing;
  onReplaced: () => void;
}

/** A game that a file has another version of: how they differ, and which is to stay. */
export function DifferingCopy({ id, copy, onReplaced }: Props) {
  const { game, started, differences } = copy;
  const [outcome, setOutcome] = useState("");

  async function replace() {
    setOutcome(say("Replacing…"));
    try {
      await ask("replace_game", { id, game });
      setOutcome(say("Replaced by the file's copy."));
      onReplaced();
    } catch (error) {
      setOutcome(asRefusal(error).message);
    }
  }

  return (
    <section class="differing stack">
      <Link to={gameAddress(game)}>
        {say("The game of {date} is different in this file", { date: when(started) })}
      </Link>
      <ul>
        {differences.map((line) => (
          <li>{line}</li>
        ))}
      </ul>
      {outcome ? (
        <p class="soft">{outcome}</p>
      ) : (
        <div class="pills">
          <Pill onClick={replace}>{say("Replace it")}</Pill>
          <Pill onClick={() => setOutcome(say("Kept as it is here."))}>{say("Keep this one")}</Pill>
        </div>
      )}
    </section>
  );
}
