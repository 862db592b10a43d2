// Entering a turn played with real dice: by its total, or roll by roll.
import { Pill } from "../../components/buttons";
import { Die } from "../../components/Dice";
import { problem } from "../../components/Problem";
import { percent, points } from "../../language/formats";
import { say, sayAs, sayCounted } from "../../language/say";
import { whatJustHappened } from "../../table/recent";
import { useSession, useTable } from "../../table/session";
import type { Choices, TurnView } from "../../transport/types";
import { MoveButton } from "../table/MoveButton";
import { Tray } from "../table/Tray";
import { BankButton, RollButton } from "../table/TurnButtons";
import { TurnSummary } from "../table/TurnSummary";
import { type Draft, useDraft } from "./draft";
import { entersRolls } from "./EntryWay";
import { DiceLeftKeys, DigitKeys, EraseButton, FaceKeys, FarkleButton, Readout } from "./keys";

type Props = { turn: TurnView; draft: Draft };

export function Scorepad({ turn }: { turn: TurnView }) {
  const table = useTable();
  const draft = useDraft();
  if (turn.stage === "rolled") return <KeepChoice turn={turn} />;
  if (entersRolls(table, turn)) return <FaceEntry turn={turn} draft={draft} />;
  return draft.askingLeft ? <LeftOver draft={draft} /> : <TotalEntry turn={turn} draft={draft} />;
}

function TotalEntry({ turn, draft }: Props) {
  const { view, current } = useTable();
  const total = Number(draft.digits);
  // A total that is going to be refused goes straight off, so that its reason comes first.
  const plausible = total >= turn.minimum && total > turn.stake && total % view.step === 0;
  const bank = () =>
    view.rules.piggyback && plausible
      ? draft.change({ askingLeft: true })
      : draft.enter(`bank ${total}`);
  const prompt = turn.stake
    ? say("The total, with the {points:,} adopted", { points: turn.stake })
    : whatJustHappened(view);
  return (
    <>
      {turn.offer && !total && !problem.value ? (
        <div class="readout">
          <AdoptPill offer={turn.offer} />
          <small class="soft">{prompt}</small>
        </div>
      ) : (
        <Readout digits={draft.digits} prompt={prompt} problem={problem.value} />
      )}
      <DigitKeys digits={draft.digits} onType={(digits) => draft.change({ digits })} />
      <div class="actions">
        <FarkleButton onPress={() => draft.enter("farkle")} />
        <EraseButton onPress={() => draft.change({ digits: draft.digits.slice(0, -1) })} />
        <MoveButton
          move="bank"
          label={total ? say("Bank {points:,}", { points: total }) : sayAs("verb", "Bank")}
          note={say("to {score:,}", { score: (current?.score ?? 0) + total })}
          why={!total && say("Type the total")}
          look="gold"
          onPress={bank}
        />
      </div>
    </>
  );
}

function LeftOver({ draft }: { draft: Draft }) {
  const question = say("How many dice were left over?");
  return (
    <>
      <Readout digits={draft.digits} prompt={question} ifHuge={question} problem={problem.value} />
      <DiceLeftKeys onChoose={(left) => draft.enter(`bank ${draft.digits} left ${left}`)} />
      {/* Nothing lies where Bank was, so that a double tap on it does no harm. */}
      <div class="actions">
        <MoveButton
          move="back"
          label={say("Back")}
          onPress={() => draft.change({ askingLeft: false })}
        />
        <p class="soft centred prompt">{say("Dice left over?")}</p>
      </div>
    </>
  );
}

function FaceEntry({ turn, draft }: Props) {
  const { roll, stake, offer } = turn;

  function add(face: number) {
    const faces = [...draft.faces, face].slice(0, roll);
    draft.change({ faces });
    if (faces.length === roll) draft.enter(`roll ${faces.join(" ")}`);
  }

  const parts = { dice: roll, chance: percent(turn.farkle_chance), stake };
  const prompt = stake
    ? say("{stake:,} at stake. Roll {dice} ({chance} farkle) and tap the faces.", parts)
    : say("Roll {dice} ({chance} farkle) and tap the faces.", parts);
  const entered = say("{entered} of {dice} entered", { entered: draft.faces.length, dice: roll });
  return (
    <>
      <div class="readout" role="status">
        <span class="dice" role="img" aria-label={entered}>
          {Array.from({ length: roll }, (_, place) => (
            <Die face={draft.faces[place] ?? 0} />
          ))}
        </span>
        <small class={problem.value ? "problem" : "soft"}>{problem.value || prompt}</small>
        {offer && !draft.faces.length && <AdoptPill offer={offer} />}
      </div>
      <FaceKeys onChoose={add} />
      <div class="actions">
        <FarkleButton onPress={() => draft.enter("farkle")} />
        <EraseButton onPress={() => draft.change({ faces: draft.faces.slice(0, -1) })} />
        {turn.stage === "kept" && <BankButton turn={turn} />}
      </div>
    </>
  );
}

function KeepChoice({ turn }: { turn: TurnView }) {
  const { selection } = useSession();
  return (
    <>
      <div class="readout">
        <b>{points(selection.stake)}</b>
        {problem.value ? (
          <small class="problem" role="alert">
            {problem.value}
          </small>
        ) : (
          <TurnSummary turn={turn} />
        )}
      </div>
      <Tray turn={turn} />
      <div class="actions">
        <RollButton turn={turn} />
        <BankButton turn={turn} />
      </div>
    </>
  );
}

function AdoptPill({ offer }: { offer: Choices }) {
  const { requests } = useSession();
  return (
    <Pill class="adopt" data-key="a" onClick={() => requests.playTurn("adopt")}>
      {sayCounted(
        "Adopt {points:,} with {count} die",
        "Adopt {points:,} with {count} dice",
        offer.roll,
        { points: offer.stake },
      )}
    </Pill>
  );
}
