// The host mends an old entry. If more than the sums would change, they are asked first.
import { useState } from "preact/hooks";
import { guardAgainstDoubleTap } from "../../components/DoubleTap";
import { Toggle } from "../../components/fields";
import { showProblem } from "../../components/Problem";
import { Confirm, openSheet, Sheet, thenClose } from "../../components/Sheet";
import { say, sayAs } from "../../language/say";
import type { Requests } from "../../table/requests";
import { useSession } from "../../table/session";
import { asRefusal } from "../../transport/refusal";
import type { SheetEntry } from "../../transport/types";
import { MoveButton } from "../table/MoveButton";
import { DiceLeftKeys, DigitKeys, EraseButton, FarkleButton, Readout } from "./keys";

export function CorrectionSheet({ entry, name }: { entry: SheetEntry; name: string }) {
  const { table, requests } = useSession();
  const [typed, setTyped] = useState<string | null>(null);
  const [left, setLeft] = useState(entry.left);
  const [taken, setTaken] = useState(entry.points < 0);

  const adjusting = entry.kind === "adjust";
  const scored = adjusting || entry.kind === "bank";
  // The old amount shows until the first key, which starts afresh.
  const digits = typed ?? (scored ? String(Math.abs(entry.points)) : "");
  const amount = Number(digits);
  const withLeft = Boolean(table.view.rules.piggyback) && !adjusting;
  const move = adjusting
    ? `adjust ${taken ? -amount : amount} ${name}`
    : `bank ${amount}${withLeft && left !== null ? ` left ${left}` : ""}`;
  const send = (words: string) => thenClose(correct(requests, entry, words));

  return (
    <Sheet title={say("{name}, round {round}", { name, round: entry.round })}>
      <Readout digits={digits} prompt={whatItWas(entry)} />
      <DigitKeys digits={typed ?? ""} onType={setTyped} />
      {adjusting && <Toggle label={say("Taken away")} checked={taken} onChange={setTaken} />}
      {withLeft && (
        <>
          <small class="soft">{say("Dice left over")}</small>
          <DiceLeftKeys chosen={left} onChoose={setLeft} />
        </>
      )}
      <div class="actions">
        {!adjusting && <FarkleButton onPress={() => send("farkle")} />}
        <EraseButton onPress={() => setTyped(digits.slice(0, -1))} />
        <MoveButton
          move="bank"
          label={sayAs("verb", "Correct")}
          why={!amount && !adjusting && say("Type the total")}
          look="gold"
          onPress={() => send(move)}
        />
      </div>
    </Sheet>
  );
}

function whatItWas({ kind, points }: SheetEntry) {
  if (kind === "farkle") return say("was a farkle");
  if (kind === "skip") return say("was a skip");
  return kind === "instant_win" ? say("won on the spot") : say("was {points:,}", { points });
}

/** `agreedAt` is the `seq` at which the host agreed to the consequences. */
async function correct(requests: Requests, entry: SheetEntry, move: string, agreedAt?: number) {
  guardAgainstDoubleTap();
  let seq = -1;
  try {
    seq = agreedAt ?? (await seqIfUnchanged(requests, entry));
    const consent = agreedAt !== undefined;
    await requests.apply("correct", { seq, entry: entry.move, move, consent });
    return true;
  } catch (error) {
    const { code, message, details } = asRefusal(error);
    if (code === "needs_consent") {
      const agree = () => correct(requests, entry, move, seq);
      openSheet(<Consequences lines={details.consequences as string[]} onAgree={agree} />);
    } else if (code === "stale") {
      showProblem(say("The sheet has changed meanwhile. Close this and tap the entry again."));
    } else {
      showProblem(message);
    }
    return false;
  }
}

/** Others may have played since the entry was tapped. If it is gone, this is a `seq` long stale. */
async function seqIfUnchanged(requests: Requests, entry: SheetEntry) {
  const { seq, entries } = await requests.ask("sheet", {});
  return entries.some((other) => JSON.stringify(other) === JSON.stringify(entry)) ? seq : -1;
}

function Consequences({ lines, onAgree }: { lines: string[]; onAgree: () => Promise<boolean> }) {
  return (
    <Confirm
      question={say("That changes more than the totals")}
      yes={say("Correct it")}
      action={onAgree}
    >
      <ul class="stack">
        {lines.map((line) => (
          <li class="card">{line}</li>
        ))}
      </ul>
    </Confirm>
  );
}
