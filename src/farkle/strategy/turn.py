"""One turn on its own: what rolling is worth, given what banking would be."""

from math import ceil, gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.strategy.outcomes import outcomes

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

#: Tables have a column for each count of dice to roll next; column 0 is unused.
COLUMNS = DICE + 1
#: The worth of a bank that the rules refuse.
REFUSED = -1e30
#: About two seconds' work. Only combinations worth some hundred thousand points need more.
_MOST_RUNGS = 250_000


class Ladder(NamedTuple):
    """The outcomes of a roll, with stakes counted in rungs of `unit` points.

    The fields are those of `Outcomes`, with only the most points for each count of dice left.
    """

    unit: int
    farkle: Floats
    first_class: Ints
    chance: Floats
    first_choice: Ints
    rungs: Ints
    left: Ints

    @property
    def class_dice(self) -> Ints:
        """How many dice were rolled in each class."""
        return np.repeat(np.arange(COLUMNS), np.diff(self.first_class))

    def mean_best(self, worth: Floats) -> Floats:
        """For each count of dice, the mean worth of a roll's best choice; a farkle is 0."""
        best = np.maximum.reduceat(worth, self.first_choice[:-1])
        return np.bincount(self.class_dice, best * self.chance, COLUMNS).astype(np.float64)

    def coarser(self, times: int) -> "Ladder":
        """The same with taller rungs. Every keep still climbs at least one."""
        rungs = np.maximum(1, (self.rungs + times // 2) // times)
        return self._replace(unit=self.unit * times, rungs=rungs)


def ladder(rules: Rules, most_points: int | None = None) -> Ladder:
    """The tallest rungs that count every keep exactly, none being worth over `most_points`."""
    table = outcomes(rules)
    kept, first_choice = [], [0]
    for first, last in zip(table.first_choice[:-1], table.first_choice[1:], strict=True):
        best_by_left = {int(table.left[k]): k for k in reversed(range(first, last))}
        kept += sorted(best_by_left.values())
        first_choice.append(len(kept))
    steps = table.points[kept]
    if most_points:
        steps = np.minimum(steps, most_points // STEP)
    common = gcd(*steps.tolist())
    return Ladder(
        common * STEP,
        table.farkle.copy(),
        table.first_class.copy(),
        table.chance.copy(),
        np.array(first_choice, np.int64),
        steps // common,
        table.left[kept],
    )


def roll_worth(ladder: Ladder, bank: Floats, beyond: Floats | float) -> Floats:
    """The worth of rolling, by stake and dice, with best play after it and a farkle worth 0.

    `bank` is the worth of banking on each rung, and `beyond` that of any stake past the last.
    """
    height, reach = len(bank), int(ladder.rungs.max())
    worth = np.empty((height + reach, COLUMNS))
    worth[height:] = beyond
    flat, places = worth.ravel(), ladder.rungs * COLUMNS + ladder.left
    starts = ladder.first_choice[:-1]
    weights = (ladder.class_dice == np.arange(COLUMNS)[:, None]) * ladder.chance
    roll = np.empty((height, COLUMNS))
    for rung in reversed(range(height)):
        best = np.maximum.reduceat(flat[rung * COLUMNS :].take(places), starts)
        np.maximum(np.dot(weights, best, out=roll[rung]), bank[rung], out=worth[rung])
    return roll


def allowed(worth: Floats, stakes: Floats | Ints, minimum: int, *, must_roll_hot: bool) -> Floats:
    """The worth of banking these stakes (in points), less the banks that the rules refuse."""
    bank = np.empty((len(stakes), COLUMNS))
    bank[:] = worth.reshape(len(stakes), -1)
    bank[stakes < max(minimum, 1)] = REFUSED
    if must_roll_hot:
        bank[:, DICE] = REFUSED
    return bank


def free_roll(ladder: Ladder) -> float:
    """The rungs to be had from hot dice at no risk, where six dice cannot farkle."""
    gain = 0.0
    while not ladder.farkle[DICE]:
        gain, before = ladder.mean_best(ladder.rungs + gain * (ladder.left == DICE))[DICE], gain
        if gain - before < 1e-12 * gain:
            break
    return float(gain)


def banking_rung(ladder: Ladder) -> int:
    """A stake from which no roll that can farkle pays for its risk."""
    gain = ladder.mean_best(ladder.rungs + free_roll(ladder) * (ladder.left == DICE))
    risky = ladder.farkle > 0
    return ceil(float((gain[risky] / ladder.farkle[risky]).max())) + 1


def expected_points(ladder: Ladder, height: int, minimum: int, *, must_roll_hot: bool) -> Floats:
    """The points to expect from rolling, by stake and dice, when playing for the most."""
    stakes = np.arange(height + int(ladder.rungs.max()), dtype=np.float64) * ladder.unit
    bank = allowed(stakes[:height], stakes[:height], minimum, must_roll_hot=must_roll_hot)
    beyond = stakes[height:, None] + (np.arange(COLUMNS) == DICE) * free_roll(ladder) * ladder.unit
    return roll_worth(ladder, bank, beyond)


def best_turn(rules: Rules, minimum: int, *, must_roll_hot: bool) -> tuple[int, Floats]:
    """The points in a rung, and `expected_points` up to where banking is always right."""
    steps = ladder(rules)
    steps = steps.coarser(ceil(banking_rung(steps) / _MOST_RUNGS))
    height = max(banking_rung(steps), ceil(minimum / steps.unit)) + 1
    return steps.unit, expected_points(steps, height, minimum, must_roll_hot=must_roll_hot)


def turn_mean(rules: Rules) -> float:
    """The best expected points of a lone turn under the scoring and `min_bank`."""
    _, points = best_turn(rules, rules.min_bank, must_roll_hot=False)
    return float(points[0, DICE])
