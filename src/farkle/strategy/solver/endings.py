"""The last turn of a game, and playoffs."""

import numpy as np

from farkle.strategy.solver import budget, kernel
from farkle.strategy.solver.batches import Batches, Workshop
from farkle.strategy.solver.lanes import LANES
from farkle.strategy.solver.positions import CLOSING
from farkle.strategy.solver.tables import LAST_ROUND_TIES

_SETTLED = 2.5e-7
_MAX_ROUNDS = 5000
_AT_ONCE = 16 * LANES


def solve_endings(shop: Workshop) -> None:
    """A playoff ends in a last turn, which can end in a playoff, so the two take turns."""
    _solve_chases(shop)
    if not shop.tables.plan.playoff:
        return
    for _ in range(_MAX_ROUNDS):
        before = shop.tables.ties.copy()
        _solve_playoffs(shop)
        _solve_chases(shop)
        if np.abs(shop.tables.ties - before).max() < _SETTLED:
            return
    raise budget.OverBudget


def _solve_chases(shop: Workshop) -> None:
    """One table holds every lead: it is a single turn toward a goal as far off as any."""
    plan, ties, chases = shop.tables.plan, shop.tables.ties, shop.tables.chases
    # In the order of `chase_row`. Whoever draws level has just banked, which is standing 0.
    seats = [ties[:, 0, :], 1 - ties[:, :, 0]][: 1 + plan.playoff]
    draws = np.append(1, seats)
    goal = plan.horizon
    banks = kernel.aligned(kernel.rows_for(plan, goal + 1), 1, LANES)
    banks[goal + 1 :] = 1
    for first in range(0, len(draws), LANES):
        batch = draws[first : first + LANES]
        banks[goal, 0, : len(batch)] = batch
        kernel.play_turns(shop.bench, banks, kernel.aligned(LANES), goal + 1)
        rolls = shop.bench.rolls[goal + 1 :: -1, :, : len(batch)]
        chases[first : first + LANES] = rolls.transpose(2, 0, 1)


def _solve_playoffs(shop: Workshop) -> None:
    plan, ties = shop.tables.plan, shop.tables.ties
    places = np.indices(ties.shape).reshape(3, -1)
    for first in range(0, ties.size, _AT_ONCE):
        kind, mine, theirs = places[:, first : first + _AT_ONCE]
        last_round = kind < LAST_ROUND_TIES
        score = np.where(last_round, kind - 1, plan.target + kind - LAST_ROUND_TIES)
        columns = {
            kernel.PHASE: CLOSING,
            kernel.LAST_ROUND: last_round,
            kernel.SCORE: score,
            kernel.OPENED: mine < plan.streaks,
            kernel.THEIR_SCORE: score,
            kernel.THEIR_STREAK: theirs % plan.streaks,
            kernel.THEIR_OPENED: theirs < plan.streaks,
        }
        ties[kind, mine, theirs] = Batches(shop, len(kind), columns).chances(mine % plan.streaks)
