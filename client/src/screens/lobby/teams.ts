import type { View } from "../../transport/types";

export type Teams = View["teams"];

export const without = (teams: Teams, seats: number[]) =>
  teams.map((team) => team.filter((seat) => !seats.includes(seat)));

/** Whoever is alone joins the other's team. If both have one, the first changes teams. */
export function paired(teams: Teams, first: number, second: number): Teams {
  const teamOf = (seat: number) => teams.find((team) => team.includes(seat));
  const [mover, stayer] = teamOf(first) && !teamOf(second) ? [second, first] : [first, second];
  const team = [...new Set([...(teamOf(stayer) ?? [stayer]), mover])];
  return [...without(teams, team), team];
}
