import { signal } from "@preact/signals";
import { guardAgainstDoubleTap } from "../components/DoubleTap";
import { attempt, clearProblem, showProblem } from "../components/Problem";
import { say } from "../language/say";
import { asRefusal, UNREACHABLE } from "../transport/refusal";
import { type Answer, type Arguments, ask, type OperationName } from "../transport/transport";
import type { View } from "../transport/types";
import type { Table } from "./table";

const PATIENCE_MS = 3000;
const TRIES = 3;

type AtTable<Name extends OperationName> = Omit<Arguments<Name>, "code">;
/** The operations that answer with the table's new view. */
type Change = { [Name in OperationName]: Answer<Name> extends View ? Name : never }[OperationName];
/** Those of them that name the `seq` that they were made against. */
type Step = { [Name in Change]: Arguments<Name> extends { seq: number } ? Name : never }[Change];

/** `overtaken`: somebody else got there first. */
export type Outcome = "done" | "overtaken" | "refused";

/** What a device asks about its table. The reason for a refusal becomes the screen's problem. */
export class Requests {
  /** A move or a step is on its way. Another is ignored meanwhile. */
  readonly sending = signal(false);
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly table: Table,
    private readonly onView: (view: View) => void,
    private readonly onTokenRefused: () => void,
  ) {}

  /** Any operation at this table, with this device's best token. It rejects if refused. */
  async ask<Name extends OperationName>(name: Name, args: AtTable<Name>, patience?: number) {
    const { code, host, ticket } = this.table;
    const token = host ? ticket.host : ticket.seat;
    try {
      return await ask(name, { ...args, code } as Arguments<Name>, { token, patience });
    } catch (error) {
      if (["no_token", "claim_waiting"].includes(asRefusal(error).code)) this.onTokenRefused();
      throw error;
    }
  }

  /** Like `ask`, but the view that it answers with is shown. */
  async apply<Name extends Change>(name: Name, args: AtTable<Name>, patience?: number) {
    this.onView((await this.ask(name, args, patience)) as View);
  }

  /** Change something, after the changes that are already on their way, and answer whether it was
   * done. Arguments that build on those changes are given as a function. */
  change<Name extends Change>(name: Name, args: AtTable<Name> | (() => AtTable<Name>)) {
    guardAgainstDoubleTap();
    return this.inTurn(() => attempt(this.apply(name, typeof args === "function" ? args() : args)));
  }

  /** Do some work after the changes that are already on their way, and before any later ones. */
  inTurn<T>(work: () => Promise<T>) {
    const done = this.queue.then(work, work);
    this.queue = done;
    return done;
  }

  /** A move of the turn on the screen. It still stands if somebody has only joined or left. */
  playTurn(move: string) {
    return this.send((seq) => this.apply("move", { move, seq }, PATIENCE_MS), true);
  }

  /** An undo, an adjustment or the like, which stands only if nothing at all has changed. */
  async step<Name extends Step>(name: Name, args: Omit<AtTable<Name>, "seq">) {
    const at = (seq: number) => this.apply(name, { ...args, seq } as never, PATIENCE_MS);
    return (await this.send(at, false)) === "done";
  }

  private async send(at: (seq: number) => Promise<void>, ofTheTurn: boolean): Promise<Outcome> {
    if (this.sending.value) return "refused";
    guardAgainstDoubleTap();
    this.sending.value = true;
    try {
      return await this.retry(at, ofTheTurn);
    } finally {
      this.sending.value = false;
    }
  }

  /** A retry carries the same `seq`, so that it is played once at most. */
  private async retry(at: (seq: number) => Promise<void>, ofTheTurn: boolean): Promise<Outcome> {
    const seen = this.table.view.seq;
    for (let seq = seen, lost = 0; ; ) {
      try {
        await at(seq);
        clearProblem();
        return "done";
      } catch (error) {
        const { code, message, details } = asRefusal(error);
        if (code === UNREACHABLE && ++lost < TRIES) continue;
        if (code !== "stale" || !details.view) {
          showProblem(message);
          return "refused";
        }
        this.onView(details.view as View);
      }
      if (!ofTheTurn) {
        showProblem(
          say("The game moved on just then. Check the scores, and try again if need be."),
        );
        return "overtaken";
      }
      const { view } = this.table;
      // After a lost answer, it is most likely our own move that moved the turn on.
      if (view.turn_seq > seen || view.seq === seq) return lost ? "done" : "overtaken";
      seq = view.seq;
    }
  }
}
