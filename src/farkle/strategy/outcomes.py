"""Every way that a roll can turn out, as flat arrays for NumPy and Numba."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE, Dice, rolls
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.scoring import scorer
from farkle.engine.rules.settings import STEP

#: A keep as a strategy sees it: its points in steps of 50, and the dice to roll next.
Choice = tuple[int, int]


class Outcomes(NamedTuple):
    """Scoring rolls, merged into classes that offer the same choices.

    Rolling `n` dice is a farkle with chance `farkle[n]`. Otherwise it gives one of the classes
    `c` in `range(first_class[n], first_class[n + 1])`, with chance `chance[c]`. The player then
    takes one of the choices `k` in `range(first_choice[c], first_choice[c + 1])`, which adds
    `points[k]` steps and leaves `left[k]` dice: 6 on hot dice. The most points come first.

    The arrays are shared between callers, so they are read-only.
    """

    farkle: NDArray[np.float64]
    first_class: NDArray[np.int64]
    chance: NDArray[np.float64]
    first_choice: NDArray[np.int64]
    points: NDArray[np.int64]
    left: NDArray[np.int64]

    def classes(self, dice: int) -> list[tuple[float, tuple[Choice, ...]]]:
        """The chance and the choices of each scoring class of this many dice."""
        choices = list(zip(self.points.tolist(), self.left.tolist(), strict=True))
        return [
            (float(self.chance[c]), tuple(choices[self.first_choice[c] : self.first_choice[c + 1]]))
            for c in range(self.first_class[dice], self.first_class[dice + 1])
        ]


def outcomes(rules: Rules) -> Outcomes:
    """The roll classes under these rules' scoring, with every keep among the choices."""
    return _outcomes(rules.scoring)


def choices(roll: Dice, rules: Rules) -> tuple[Choice, ...]:
    """What a roll offers: the most points first, then the most dice left. None for a farkle."""
    offered = {
        (keep.points // STEP, len(roll) - len(keep.dice) or DICE)
        for keep in scorer(rules).keeps(roll)
    }
    return tuple(sorted(offered, reverse=True))


@lru_cache(maxsize=32)
def _outcomes(scoring: Rules) -> Outcomes:
    farkle, first_class = [0.0], [0, 0]
    chance: list[float] = []
    classes: list[tuple[Choice, ...]] = []
    for dice in range(1, DICE + 1):
        ways: Counter[tuple[Choice, ...]] = Counter()
        for roll, count in rolls(dice):
            ways[choices(roll, scoring)] += count
        farkle.append(ways.pop((), 0) / 6**dice)
        classes += ways
        chance += (count / 6**dice for count in ways.values())
        first_class.append(len(classes))
    flat = [choice for offered in classes for choice in offered]
    table = Outcomes(
        np.array(farkle),
        np.array(first_class, np.int64),
        np.array(chance),
        np.array([0, *accumulate(map(len, classes))], np.int64),
        np.array([points for points, _ in flat], np.int64),
        np.array([left for _, left in flat], np.int64),
    )
    for array in table:
        array.flags.writeable = False
    return table
