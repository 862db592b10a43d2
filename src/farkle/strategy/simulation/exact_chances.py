"""The chances of waiting experts in a solved game of two."""

from collections.abc import Callable
from functools import partial

import numpy as np

from farkle.strategy.compiling import compiled
from farkle.strategy.estimate.by_points import DICE, POINTS, ROLL, THEN
from farkle.strategy.model.arrays import Floats, Ints
from farkle.strategy.solver import Solution
from farkle.strategy.solver.lookup import Lookup, bank_chance, new_lookup, roll_chance


def exact_chances(solution: Solution) -> Callable[[Ints, Ints, Ints], Floats]:
    """Like `TurnsAhead.chances`. Each thread needs its own."""
    return partial(_chances, new_lookup(solution))


def _chances(lookup: Lookup, positions: Ints, options: Ints, counts: Ints) -> Floats:
    chances = np.zeros(options.shape[:2])
    _fill(lookup, positions, options, counts, chances)
    return chances


@compiled
def _fill(lookup: Lookup, positions: Ints, options: Ints, counts: Ints, chances: Floats) -> None:
    for game in range(len(positions)):
        position = positions[game]
        for place in range(counts[game]):
            points, dice = options[game, place, POINTS], options[game, place, DICE]
            if options[game, place, THEN] == ROLL:
                chances[game, place] = roll_chance(lookup, position, points, dice)
            else:
                chances[game, place] = bank_chance(lookup, position, points, dice)
