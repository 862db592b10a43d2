// How the pocket edition stands, for its screens to show.
import { signal } from "@preact/signals";
import type { Fault } from "./workers/messages";

/** Why nothing can be done in this tab. */
export const obstacle = signal<Fault | "other_tab" | "insecure" | null>(null);

/** Python is up, so an entry can be saved. */
export const running = signal(false);

interface Download {
  /** From 0 to 1. */
  share: number;
  /** Why it has stopped for now. */
  halted?: "full" | "failed";
}

/** The first visit's download, until all of it is stored. */
export const download = signal<Download | null>(null);

export const worksOffline = signal(false);

/** A newer build that is stored whole, and waits for a good moment. */
export const update = signal<string | null>(null);
