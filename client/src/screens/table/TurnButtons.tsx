import { percent } from "../../language/formats";
import { say, sayAs, sayCounted } from "../../language/say";
import { useSession } from "../../table/session";
import type { Choices, KeepView, TurnView } from "../../transport/types";
import { MoveButton } from "./MoveButton";

/** The picked dice, and then what follows them. */
const keepAnd = (keep: KeepView | undefined, then: string) =>
  [keep && `keep ${keep.dice.join(" ")}`, then].filter(Boolean).join("; ");

function risk({ hot, farkle_chance }: Choices) {
  const chance = percent(farkle_chance);
  return hot ? say("hot dice, {chance} farkle", { chance }) : say("{chance} farkle", { chance });
}

export function RollButton({ turn }: { turn: TurnView }) {
  const { table, selection, requests } = useSession();
  const { choices } = selection;
  // With real dice the roll's faces come later, so only the keep is sent.
  const then = table.view.dice === "screen" ? "roll" : "";
  return (
    <MoveButton
      move="roll"
      label={choices ? say("Roll {dice}", { dice: choices.roll }) : sayAs("verb", "Roll")}
      note={choices && risk(choices)}
      why={!choices && selection.whyNoKeep}
      look={turn.stage === "start" && !turn.offer ? "gold" : "plain"}
      onPress={() => requests.playTurn(keepAnd(selection.keep, then))}
    />
  );
}

export function BankButton({ turn }: { turn: TurnView }) {
  const { table, selection, requests } = useSession();
  const { choices } = selection;
  const score = (table.current?.score ?? 0) + (choices?.stake ?? 0);
  const short = turn.to_beat === null ? -1 : turn.to_beat - score;
  return (
    <MoveButton
      move="bank"
      label={choices ? say("Bank {points:,}", { points: choices.stake }) : sayAs("verb", "Bank")}
      note={outcome(score, short)}
      why={choices ? choices.no_bank : selection.whyNoKeep}
      look={short > 0 ? "plain" : "gold"}
      onPress={() => requests.playTurn(keepAnd(selection.keep, "bank"))}
    />
  );
}

function outcome(score: number, short: number) {
  if (short > 0) return say("to {score:,}, {short:,} short", { score, short });
  return short === 0 ? say("to {score:,}, level", { score }) : say("to {score:,}", { score });
}

export function AdoptButton({ offer }: { offer: Choices }) {
  const { requests } = useSession();
  const note = sayCounted(
    "with {count} die, {chance} farkle",
    "with {count} dice, {chance} farkle",
    offer.roll,
    { chance: percent(offer.farkle_chance) },
  );
  return (
    <MoveButton
      move="adopt"
      label={say("Adopt {points:,}", { points: offer.stake })}
      note={note}
      onPress={() => requests.playTurn("adopt; roll")}
    />
  );
}
