import { expect, test } from "vitest";
import type { Table } from "../../table/table";
import type { HandView } from "../../transport/types";
import { narrationOf } from "./wording";

test("a screen reader is told the dice that are picked, where the largest keep goes over", () => {
  const keeps = [
    { dice: [1, 5], reason: "1 and 5", stake: 150, roll: 4, over: true },
    { dice: [1], reason: "a 1", stake: 100, roll: 5 },
  ];
  const before = { round_key: 1, rolls: 0 } as HandView;
  const hand = { ...before, rolls: 1, faces: [5, 1, 2, 3, 4, 4], selected: [1], keeps } as HandView;
  expect(narrationOf({} as Table, hand, before)).toBe(
    "Rolled 5 1 2 3 4 4. Picked a 1: 100 at stake, 5 dice to roll.",
  );
});
