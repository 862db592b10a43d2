"""The one-turn answer: small tables for playing a turn by its points alone."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.rules.rules import Rules
from farkle.strategy import turn
from farkle.strategy.turn import Floats, Ladder

HEIGHT = 1024
#: Rungs are made taller until a roll of six dice climbs about this many.
_RUNGS_IN_A_ROLL = 16
#: A keep worth more than this and the whole game would only make the rungs coarse.
_JACKPOT = 20_000
#: Room past a goal for the rolls that hot dice may force.
_OVERRUN = 128


class Plan(NamedTuple):
    ladder: Ladder
    #: What rolling is expected to add to the stake, by [opened, stake in rungs, dice].
    gain: Floats
    #: The best chance to roll, add at least so many rungs and bank, by [rungs, dice].
    reach: Floats
    #: The expected points of a turn.
    mean: float

    def expected(self, points: int, dice: int, *, opened: bool) -> float:
        """The points to expect from rolling with these at stake."""
        rung = min(points // self.ladder.unit, HEIGHT - 1)
        return points + float(self.gain[int(opened), rung, dice])

    def chance_to_add(self, points: int, dice: int) -> float:
        rungs = min(max(-(-points // self.ladder.unit), 0), HEIGHT - 1)
        return float(self.reach[rungs, dice])


@lru_cache(maxsize=8)
def make_plan(rules: Rules) -> Plan:
    """Takes some tens of milliseconds under any rules."""
    opening = max(rules.min_bank, rules.min_opening)
    fine = turn.ladder(rules, most_points=max(rules.target, opening, _JACKPOT))
    in_a_roll = fine.mean_best(fine.rungs.astype(np.float64))[DICE]
    ladder = fine.coarser(
        max(ceil(turn.banking_rung(fine) / HEIGHT), round(in_a_roll / _RUNGS_IN_A_ROLL))
    )
    must = rules.hot_dice == "must"
    points = {
        minimum: turn.expected_points(ladder, HEIGHT, minimum, must_roll_hot=must)
        for minimum in {opening, rules.min_bank}
    }
    stakes = np.arange(HEIGHT)[:, None] * ladder.unit
    gain = np.stack([points[opening], points[rules.min_bank]]) - stakes
    return Plan(ladder, gain, _reach(ladder, must), float(gain[1, 0, DICE]))


def _reach(ladder: Ladder, must_roll_hot: bool) -> Floats:
    stakes = np.arange(HEIGHT + _OVERRUN)
    bank = turn.allowed(np.ones(len(stakes)), stakes, HEIGHT - 1, must_roll_hot=must_roll_hot)
    return turn.roll_worth(ladder, bank, 1.0)[HEIGHT - 1 :: -1].copy()
