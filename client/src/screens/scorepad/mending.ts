// Sending a correction, an insertion or a removal, and learning first what else it would change.
import { useSignal } from "@preact/signals";
import { guardAgainstDoubleTap } from "../../components/DoubleTap";
import { clearProblem, showProblem } from "../../components/Problem";
import { thenClose } from "../../components/Sheet";
import { say } from "../../language/say";
import type { Requests } from "../../table/requests";
import { useSession } from "../../table/session";
import { asRefusal } from "../../transport/refusal";
import type { SheetEntry } from "../../transport/types";

type Mending =
  | { name: "correct"; args: { move: string; afresh: boolean } }
  | { name: "insert_entry"; args: { move: string } }
  | { name: "remove_entry"; args: object };

/** What the host is asked to agree to. */
export interface Preview {
  mending: Mending;
  seq: number;
  consequences: string[];
  /** The entry that is put in or taken out, and what becomes of each later one. */
  entry?: SheetEntry;
  later?: { was: SheetEntry; now: SheetEntry | null; why: string | null }[];
}

/** A `seq` that is always stale. */
const GONE = -1;

export function useMending(entry: SheetEntry) {
  const { requests } = useSession();
  const preview = useSignal<Preview | null>(null);
  const sending = useSignal(false);

  /** `agreedAt` is the `seq` of the preview that the host has agreed to. */
  async function send(mending: Mending, agreedAt?: number) {
    if (sending.value) return false;
    guardAgainstDoubleTap();
    clearProblem();
    sending.value = true;
    let seq = GONE;
    try {
      seq = agreedAt ?? (await seqIfUnchanged(requests, entry));
      const consent = agreedAt !== undefined;
      await requests.deliver(mending.name, { ...mending.args, seq, entry: entry.move, consent });
      return true;
    } catch (error) {
      const { code, message, details } = asRefusal(error);
      preview.value = code === "needs_consent" ? ({ ...details, mending, seq } as Preview) : null;
      if (code === "stale" && seq !== GONE)
        showProblem(say("The game moved on just then, and nothing was changed. Try again."));
      else if (code === "stale")
        showProblem(say("The sheet has changed meanwhile. Close this and tap the entry again."));
      else if (!preview.value) showProblem(message);
      return false;
    } finally {
      sending.value = false;
    }
  }

  return {
    preview,
    sending: sending.value,
    send: (mending: Mending, agreedAt?: number) => thenClose(send(mending, agreedAt)),
  };
}

/** Others may have played since the entry was tapped, or taken it back. */
async function seqIfUnchanged(requests: Requests, entry: SheetEntry) {
  const { seq, entries } = await requests.ask("sheet", {});
  return entries.some((other) => JSON.stringify(other) === JSON.stringify(entry)) ? seq : GONE;
}
