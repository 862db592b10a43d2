import { useSignal } from "@preact/signals";
import { showProblem } from "../../components/Problem";
import { say } from "../../language/say";
import { whatJustHappened } from "../../table/recent";
import { useSession } from "../../table/session";

const EMPTY = { digits: "", faces: [] as number[], askingLeft: false };

/** What has been tapped in, but not yet entered. It belongs to one position of one turn. */
export function useDraft() {
  const { table, requests } = useSession();
  const here = () => `${table.turnName} ${table.view.turn_seq}`;
  // While our own entry is on its way, whatever is typed is meant for the position after it.
  const kept = useSignal<{ at: string } & typeof EMPTY>({ ...EMPTY, at: here() });
  const read = () => (["next", here()].includes(kept.value.at) ? kept.value : EMPTY);

  function change(changes: Partial<typeof EMPTY>) {
    kept.value = { ...read(), ...changes, at: kept.value.at === "next" ? "next" : here() };
  }

  /** A refused total comes back to be mended. */
  async function enter(move: string) {
    if (requests.sending.value) return;
    const { digits } = read();
    const from = here();
    kept.value = { ...EMPTY, at: "next" };
    const outcome = await requests.playTurn(move);
    kept.value = { ...kept.value, at: here() };
    if (outcome === "refused" && from === here() && !read().digits) change({ digits });
    if (outcome === "overtaken")
      showProblem(`${say("Someone else entered that first.")} ${whatJustHappened(table.view)}`);
  }

  return { ...read(), change, enter };
}

export type Draft = ReturnType<typeof useDraft>;
