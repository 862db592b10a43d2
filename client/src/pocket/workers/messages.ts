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
