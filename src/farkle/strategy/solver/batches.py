"""Handing lists of positions to the compiled loops."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from farkle.strategy.outcomes import Outcomes
from farkle.strategy.solver import kernel
from farkle.strategy.solver.lanes import LANES
from farkle.strategy.solver.numbers import Number
from farkle.strategy.solver.program import program_for
from farkle.strategy.solver.tables import Tables, highest
from farkle.strategy.solver.turn import Floats


class Workshop:
    """The memory that a solve uses again and again."""

    def __init__(self, table: Outcomes, tables: Tables) -> None:
        plan = tables.plan
        self.tables = tables
        self._most_offered = highest(plan) - plan.lowest if plan.piggyback else 0
        self.bench = kernel.new_bench(
            program_for(table), tables, max(self._most_offered, plan.horizon + 1)
        )
        self._shelves: dict[int, kernel.Singles] = {}

    def banks(self, shelf: int, batches: int) -> kernel.Singles:
        if len(self._shelves.get(shelf, ())) < batches:
            self._shelves[shelf] = kernel.new_banks(self.tables.plan, batches, self._most_offered)
        return self._shelves[shelf]


class Batches:
    """Positions, with the worth of their banks. That lasts until the shelf is used again."""

    def __init__(
        self, shop: Workshop, count: int, columns: Mapping[int, Number], shelf: int = 0
    ) -> None:
        batches = -(-count // LANES)
        self._shop, self._count, self._all = shop, count, np.arange(batches)
        self._rows = np.zeros((batches * LANES, kernel.OFFERED + 1), np.int64)
        for column, values in columns.items():
            self._rows[:count, column] = values
        self._rows[count:] = self._rows[count - 1]
        self._rows[count:, kernel.OFFERED] = 0
        self._banks = shop.banks(shelf, batches)
        self._farkles, self._worths = np.empty((2, len(self._rows)), np.float32)
        kernel.list_banks(shop.tables, self._rows, self._banks)

    def chances(self, streak: Number) -> kernel.Singles:
        """The chances to win with this streak, taking those after a farkle from the tables."""
        self._rows[: self._count, kernel.STREAK] = streak
        kernel.list_farkles(self._shop.tables, self._rows, self._farkles)
        return self._sweep(self._all) + self._farkles[: self._count]

    def worths(self, farkles: Number, changed: NDArray[np.bool_] | None = None) -> Floats:
        """What the turns are worth above a farkle, if these are the chances after one."""
        self._farkles[: self._count] = farkles
        self._farkles[self._count :] = farkles[-1]
        batches = self._all
        if changed is not None:
            batches = np.flatnonzero(np.logical_or.reduceat(changed, self._all * LANES))
        return self._sweep(batches).astype(np.float64)

    def _sweep(self, batches: kernel.Rows) -> kernel.Singles:
        tables, bench = self._shop.tables, self._shop.bench
        kernel.sweep(tables, bench, self._rows, batches, self._banks, self._farkles, self._worths)
        return self._worths[: self._count]
