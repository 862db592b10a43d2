"""One turn's table in NumPy, for the processes that must not wait for a compiler."""

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE
from farkle.strategy.outcomes import Outcomes

Floats = NDArray[np.float64]


def roll_values(table: Outcomes, values: Floats, rows: int) -> Floats:
    """The worth of rolling in each of the first rows, by turn points and dice less one.

    `values` holds the worth of banking, with a farkle as 0, and goes on past `rows` by the
    largest keep. It is left holding the better of rolling and banking.
    """
    cells = table.points * DICE + table.left - 1
    starts = table.first_choice[:-1].copy()
    weights = np.zeros((DICE, len(table.chance)))
    for dice in range(1, DICE + 1):
        classes = slice(table.first_class[dice], table.first_class[dice + 1])
        weights[dice - 1, classes] = table.chance[classes]
    flat, rolls = values.reshape(-1), np.empty((rows, DICE))
    best_keeps, weigh, better = np.maximum.reduceat, weights.dot, np.maximum
    for row, roll, value in zip(
        range(rows - 1, -1, -1), rolls[::-1], values[:rows][::-1], strict=True
    ):
        weigh(best_keeps(flat[row * DICE :].take(cells), starts), roll)
        better(value, roll, out=value)
    return rolls
