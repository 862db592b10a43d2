import type { Sheet, SheetEntry } from "../../transport/types";

/** The row of the scores that a game began with. */
export const START = 0;

/** A sheet's entries by row and seat. Adjustments made before anyone played are starting scores. */
export function laidOut(
  { entries, carried_over, first_round }: Sheet,
  round: number,
  most: number,
) {
  const cells = new Map<string, SheetEntry[]>();
  let starting = true;
  for (const entry of entries) {
    starting &&= entry.kind === "adjust";
    const cell = `${starting ? START : entry.round} ${entry.seat}`;
    cells.set(cell, [...(cells.get(cell) ?? []), entry]);
  }
  const first = Math.max(first_round, round - most + 1);
  const rounds = Array.from({ length: round - first + 1 }, (_, place) => first + place);
  const hasStart = carried_over.length > 0 || entries[0]?.kind === "adjust";
  return {
    rows: hasStart && first === first_round ? [START, ...rounds] : rounds,
    entriesAt: (row: number, seat: number) => cells.get(`${row} ${seat}`) ?? [],
  };
}
