"""Solving each position together with its mirror image, which is where its farkle leads.

A turn's worth above a farkle falls, as the chance after one rises, by the chance of banking. That
slope is found by secant steps, and gives the chances at which the two turns agree.
"""

from farkle.strategy.compiling import compiled
from farkle.strategy.model.arrays import Floats
from farkle.strategy.solver.bounds import RAREST_BANK
from farkle.strategy.solver.layout import Tables
from farkle.strategy.solver.solving.batches import Batches, play_batch
from farkle.strategy.solver.solving.kernel import Workspace
from farkle.strategy.solver.solving.vectors import WIDTH

#: The rows of `state`. `CHANCE` and `SLOPE` begin as guesses.
CHANCE, SLOPE, _FARKLE, _WORTH, _STEP, ROWS = range(6)

#: A step this small is taken on trust.
_LAST_STEP = 5e-6
_MAX_STEPS = 100


@compiled
def solve_pairs(tables: Tables, work: Workspace, batches: Batches, state: Floats) -> bool:
    """Whether the chances settled. Reversing the positions must give their mirror images."""
    last = batches.size - 1
    for at in range(batches.size):
        state[_FARKLE, at], state[_STEP, at] = 1 - state[CHANCE, last - at], 0
    for attempt in range(_MAX_STEPS):
        settled = True
        for first in range(0, batches.size, WIDTH):
            needed = attempt == 0
            for turn in range(WIDTH):
                at = min(first + turn, last)
                work.farkles[turn] = min(max(state[_FARKLE, at] + state[_STEP, at], 0.0), 1.0)
                needed |= abs(state[_STEP, at]) > _LAST_STEP
            if not needed:
                continue
            settled = False
            play_batch(tables, work, batches, first // WIDTH)
            for at in range(first, min(first + WIDTH, batches.size)):
                farkle, worth = work.farkles[at - first], work.rolls[0, -1, at - first]
                step = farkle - state[_FARKLE, at]
                if attempt and abs(step) > _LAST_STEP:
                    slope = (state[_WORTH, at] - worth) / step
                    state[SLOPE, at] = min(max(slope, RAREST_BANK / 10), 1.0)
                state[_FARKLE, at], state[_WORTH, at] = farkle, worth
        if settled:
            return True
        for at in range(batches.size):
            mirror, farkles = last - at, state[_FARKLE, at] + state[_FARKLE, last - at]
            miss, its_miss = 1 - farkles - state[_WORTH, mirror], 1 - farkles - state[_WORTH, at]
            carried, its_carried = 1 - state[SLOPE, at], 1 - state[SLOPE, mirror]
            step = state[_STEP, at] = (miss - its_carried * its_miss) / (1 - its_carried * carried)
            state[CHANCE, at] = state[_FARKLE, at] + state[_WORTH, at] + carried * step
    return False
