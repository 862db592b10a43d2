"""How a turn ends when it is played in a certain style, that is, toward certain worths."""

from typing import NamedTuple

import numpy as np

from farkle.strategy import one_turn
from farkle.strategy.model.arrays import Floats
from farkle.strategy.model.rolls import Outcomes

#: A turn that goes on less often than this is followed no further.
_HARDLY_EVER = 1e-9


class Ends(NamedTuple):
    #: The chance of each bank, by [stake in rows, dice left, style].
    banks: Floats
    #: The mean number of rolls, by style.
    rolls: Floats


def how_turns_end(table: Outcomes, worth: Floats, rows: int) -> Ends:
    """`worth` is that of banking, by [stake, dice, style], as `one_turn.roll_values` takes it."""
    values = worth.copy()
    one_turn.roll_values(table, values, rows)
    stops = worth >= values
    columns, styles = table.dice + 1, np.arange(worth.shape[2])
    counts = np.diff(table.first_choice)
    choices = table.first_choice[:-1, None] + np.minimum(range(counts.max()), counts[:, None] - 1)
    cells = table.points[choices] * columns + table.left[choices]
    classes = np.arange(len(cells))[:, None]
    rolled = np.repeat(np.arange(columns), np.diff(table.first_class))
    by_cell, arrived = values.reshape(-1, len(styles)), np.zeros_like(values)
    arrived[0, -1], stops[0] = 1, False
    for row in range(rows):
        rolling = arrived[row] * ~stops[row]
        if rolling.max() > _HARDLY_EVER:
            best = by_cell[row * columns :][cells].argmax(axis=1)
            places = (row * columns + cells[classes, best]) * len(styles) + styles
            chances = rolling[rolled] * table.chance[:, None]
            np.add.at(arrived.ravel(), places.ravel(), chances.ravel())
    return Ends(arrived * stops * (worth > one_turn.REFUSED), (arrived * ~stops).sum(axis=(0, 1)))
