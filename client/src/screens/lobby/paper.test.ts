import { expect, test } from "vitest";
import type { PlayerView } from "../../transport/types";
import { paperOf, sidesOf, type Typed } from "./paper";

const players = [1, 2, 3, 4].map((id) => ({ id }) as PlayerView);
const sides = sidesOf(players.map((player) => [player]));
const typed: Typed = {
  progress: "under way",
  scores: { 2: "10,050", 4: "−500" },
  streaks: { 1: "2" },
  turn: 3,
  round: "",
  done: [2],
  day: "2019-07-04",
};

test("a game under way has scores, streaks and a turn, and no date", () => {
  expect(paperOf(typed, sides)).toEqual({
    scores: { 1: 0, 2: 10050, 3: 0, 4: -500 },
    streaks: { 1: 2, 2: 0, 3: 0, 4: 0 },
    turn: 3,
    round: null,
    to_play: null,
  });
});

test("a final round goes round the table from whoever is next", () => {
  expect(paperOf({ ...typed, progress: "final round" }, sides).to_play).toEqual([3, 4, 1]);
});

test("a finished game has its date, and nobody to play", () => {
  const paper = paperOf({ ...typed, progress: "finished" }, sides);
  expect([paper.to_play, paper.day, paper.streaks]).toEqual([[], "2019-07-04", undefined]);
});
