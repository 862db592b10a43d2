import { expect, test } from "vitest";
import { layOut } from "./chart-layout";

test("a chart takes in zero and the goal, and keeps badges apart", () => {
  const chart = layOut(
    [
      { name: "A", values: [0, -500, 1000], colour: 0 },
      { name: "B", values: [0, 0, 1000], colour: 1 },
    ],
    { goal: 1500 },
  );
  expect(chart.traces.map((trace) => trace.points)).toEqual([
    "0,75 50,100 100,25",
    "0,75 50,75 100,25",
  ]);
  expect(chart.traces.map((trace) => trace.end)).toEqual([25, 33]);
  expect(chart.levels.map((level) => level.value)).toEqual([-500, 0, 500, 1000, 1500]);
});

test("a chart of chances reaches to certainty", () => {
  const { levels } = layOut([{ name: "A", values: [0.5], colour: 0 }], { top: 1 });
  expect(levels.pop()).toEqual({ at: 0, value: 1 });
});

test("a chart's rounds are each named once", () => {
  const { steps } = layOut([{ name: "Ann", values: Array(7).fill(0) }], {
    steps: [1, 1, 1, 2, 2, 2, 3],
  });
  expect(steps).toEqual([
    { at: 0, value: 1 },
    { at: 50, value: 2 },
    { at: 100, value: 3 },
  ]);
});
