import { signal } from "@preact/signals";
import { say } from "../language/say";
import type { News } from "../transport/types";
import { last, latest } from "./recent";
import type { Table } from "./table";

const SHOWN_MS = 2600;

/** The events that get a banner, with its heading. Of several at once, the last listed leads. */
const HEADINGS = {
  lead: () => say("New leader"),
  farkle: () => say("Farkle!"),
  penalty: () => say("Penalty!"),
  play_on: () => say("Play on"),
  last_round: () => say("Last round!"),
  final_round: () => say("Final round!"),
  playoff: () => say("Playoff!"),
  correction: () => say("Corrected"),
};
const KINDS = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];

export interface Moment {
  n: number;
  kind: string;
  heading: string;
  text: string;
  dice?: readonly number[];
}

export const leadingKind = (fresh: readonly News[]) =>
  last(KINDS.filter((kind) => latest(fresh, kind)));

/** What this screen has seen happen and is still showing. None of it delays a tap. */
export class Moments {
  /** The number of the latest roll that happened while this screen was watching. */
  readonly latestRoll = signal(0);
  private readonly queue = signal<Moment[]>([]);
  private timer = 0;

  constructor(private readonly table: Table) {}

  get shown(): Moment | undefined {
    return this.queue.value[0];
  }

  /** A farkle whose dice still lie on the table, because nobody has rolled since. */
  get lyingFarkle() {
    const { view, holdsDice } = this.table;
    const clearing = ["roll", "bank", "skip", "adopt", "undo", "redo", "start"];
    const news = latest(view.recent, "farkle", ...clearing);
    // Once they have been read, they are cleared for whoever is to roll on this device.
    const cleared = holdsDice && !this.shown;
    return news?.kind === "farkle" && news.dice && !cleared ? news : undefined;
  }

  add(fresh: readonly News[]) {
    this.latestRoll.value = latest(fresh, "roll")?.n ?? this.latestRoll.value;
    if (latest(fresh, "win", "undo")) this.queue.value = [];
    const moment = momentOf(this.table, fresh);
    if (!moment) return;
    // One may wait its turn, so that a quick player cannot wipe a farkle off the screen.
    if (this.shown) this.queue.value = [this.shown, moment];
    else this.show([moment]);
  }

  private show(moments: Moment[]) {
    this.queue.value = moments;
    clearTimeout(this.timer);
    if (moments.length)
      this.timer = window.setTimeout(() => this.show(this.queue.value.slice(1)), SHOWN_MS);
  }
}

function momentOf(table: Table, fresh: readonly News[]): Moment | undefined {
  const kind = leadingKind(fresh);
  const farkle = fresh.find((news) => news.kind === "farkle");
  // The win has the screen to itself, unless the last dice are still to be seen.
  if (!kind || (latest(fresh, "win") && !farkle?.dice)) return;
  const told = fresh.filter(
    (news) => news.kind in HEADINGS && (news.kind !== "lead" || kind === "lead"),
  );
  const text = told.map((news) => news.detail ?? news.text).join(" ");
  return {
    n: told[0]?.n ?? 0,
    kind,
    heading: heading(table, kind, farkle),
    text,
    dice: farkle?.dice,
  };
}

/** Under "Your turn", a bare "Farkle!" would read as your own. */
function heading(table: Table, kind: keyof typeof HEADINGS, farkle?: News) {
  const farkler = table.player(farkle?.player);
  if (farkler && table.you && table.yourSide !== farkler) {
    if (kind === "farkle") return say("{name}'s farkle", { name: farkler.name });
    if (kind === "penalty") return say("{name}'s penalty", { name: farkler.name });
  }
  return HEADINGS[kind]();
}
