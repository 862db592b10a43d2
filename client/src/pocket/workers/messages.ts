// What the page and its two workers have in common.

export type Archive = "app" | "numpy" | "solutions";

/** The build supplies it. */
declare const PYTHON_FILES: Record<"runtime" | "library" | Archive, string>;
/** Their paths in the site, each of which changes with its contents. */
export const pythonFiles = PYTHON_FILES;

/** What a worker cannot find out for itself. It is given as the worker's name, in JSON. */
export type Setup = { suffix: string; maxTouchPoints: number };

/** Why the games cannot be reached, or a change was not kept. */
export type Fault = "full" | "no_storage" | "newer_database" | "damaged" | "failed";

/** `text` is for farkle/pocket/adapter.py. A `thought` is the second worker's answer to a `job`. */
export type ToTables =
  { text: string; file?: Uint8Array } | { number: number; thought: Uint8Array };

export type Job = { number: number; job: Uint8Array };

export type FromTables = { ready: true } | { text: string } | Job | { fault: Fault };

export function faultOf(error: unknown, otherwise: Fault): Fault {
  console.warn(error);
  const known: Record<string, Fault> = {
    QuotaExceededError: "full",
    VersionError: "newer_database",
  };
  return known[(error as Error | null)?.name ?? ""] ?? otherwise;
}

/** Frees it now, in a browser that can. A worker may not collect its garbage for minutes. */
export const release = (buffer: object) =>
  (buffer as { transfer?(length: number): void }).transfer?.(0);
