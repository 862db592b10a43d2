"""Solving lists of positions in batches as wide as a vector, beginning with a game's endings."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from farkle.engine.dice import DICE
from farkle.engine.rules.rules import Rules
from farkle.strategy.compiling import compiled, helper, inline_all, inlined
from farkle.strategy.model import endings, turns
from farkle.strategy.model.arrays import Ints, Number
from farkle.strategy.model.endings import Progress
from farkle.strategy.model.settings import FAR, Model
from farkle.strategy.model.turns import PlayerState
from farkle.strategy.solver import chances
from farkle.strategy.solver import layout as layouts
from farkle.strategy.solver.budget import OverBudget
from farkle.strategy.solver.chances import REFUSED
from farkle.strategy.solver.layout import (
    GAIN_SCALE,
    Layout,
    Position,
    Tables,
    most_offered,
    offer_place,
    shapes,
)
from farkle.strategy.solver.solving.kernel import (
    Workspace,
    another,
    new_banks,
    new_workspace,
    play_turns,
    rows_for,
)
from farkle.strategy.solver.solving.vectors import WIDTH, Singles

inline_all(chances, layouts)

#: A position is a row of its fields. The last is the largest offer whose gain is to be stored.
_STREAK, _OFFERED = 6, 11
#: Rows are copied between the tables and the vectors so many at a time, to stay in the cache.
_BLOCK = 16
_TIES_SETTLED = 2.5e-7
_MAX_ROUNDS = 5000
AT_ONCE = 16 * WIDTH
#: A thread is not worth waking for fewer batches than this.
_BATCHES_A_THREAD = 3
_THREADS = min(os.cpu_count() or 1, 4)


class Batches(NamedTuple):
    """Positions, padded to whole batches, with the chance after each of their banks."""

    size: int
    rows: Ints
    banks: Singles


class Solver:
    """The tables being filled, and the memory that is used again and again to fill them."""

    def __init__(self, rules: Rules, model: Model, layout: Layout) -> None:
        arrays: dict[str, Any] = {
            name: np.zeros(*form) for name, form in shapes(model, layout).items()
        }
        self.tables = Tables(model, layout, **arrays)
        self.tables.ties[:] = 0.5
        self._offered = most_offered(model, layout)
        self.work = new_workspace(rules, layout, max(self._offered, layout.horizon + 1))
        self._works = [self.work, *(another(self.work) for _ in range(_THREADS - 1))]
        self._threads = ThreadPoolExecutor(_THREADS)
        self._buffers: dict[int, Singles] = {}

    def look_ahead(self, horizon: int) -> None:
        """Follow the turns of later batches only so far. The layout's horizon is the most."""
        layout = self.tables.layout._replace(horizon=horizon)
        self._works = [work._replace(layout=layout) for work in self._works]

    def batches(self, *lists: tuple[Position, Number]) -> list[Batches]:
        """For positions whose fields may be arrays, each with its largest offer.

        They last until the next call.
        """
        made = [self._padded(buffer, *each) for buffer, each in enumerate(lists)]
        self._share(_list_banks, [(each,) for each in made])
        return made

    def chances(self, *lists: tuple[Batches, Number]) -> list[Singles]:
        """The chances to win with each streak, taking those after a farkle from the tables."""
        for batches, streak in lists:
            batches.rows[: batches.size, _STREAK] = streak
        tasks = [(batches, np.empty(len(batches.rows), np.float32)) for batches, _ in lists]
        self._share(_solve, tasks)
        return [found[: batches.size] for batches, found in tasks]

    def _padded(self, buffer: int, position: Position, offered: Number) -> Batches:
        fields = (*position.progress, *position.me, *position.them, offered)
        size = np.broadcast(*fields).size
        count = -(-size // WIDTH)
        rows = np.zeros((count * WIDTH, len(fields)), np.intp)
        for column, values in enumerate(fields):
            rows[:size, column] = values
        rows[size:, :_OFFERED] = rows[size - 1, :_OFFERED]
        if len(self._buffers.get(buffer, ())) < count:
            self._buffers[buffer] = new_banks(*self.tables[:2], count, self._offered)
        return Batches(size, rows, self._buffers[buffer])

    def _share(self, job: Callable[..., None], tasks: Sequence[tuple[Any, ...]]) -> None:
        """Deal the batches out to the threads. No answer depends on which of them gets which."""
        batches = sum(len(task[0].rows) for task in tasks) // WIDTH
        count = min(max(batches // _BATCHES_A_THREAD, 1), _THREADS)

        def work(thread: int) -> None:
            for place, task in enumerate(tasks):
                job(self.tables, self._works[thread], (thread + place) % count, count, *task)

        others = self._threads.map(work, range(1, count))
        work(0)
        list(others)


@inlined
def position_at(rows: Ints, at: int) -> Position:
    return Position(
        Progress(rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4]),
        PlayerState(rows[at, 5], rows[at, _STREAK], rows[at, 7]),
        PlayerState(rows[at, 8], rows[at, 9], rows[at, 10]),
    )


@inlined
def write_banks(
    tables: Tables, position: Position, first: int, last: int, banks: Singles, zero: int, turn: int
) -> None:
    """One turn's chance by banking `first` points up to `last`; row 0 is for `zero` points."""
    model, hot, lane = tables.model, banks.shape[1] - 1, np.uint64(turn)
    limit = turns.limit(model, position.progress, position.me)
    reaching = min(max(chances.to_target(model, position), first), last)
    # Two loops, so that the kind of turn which follows is worked out once for each.
    for reaches, low, high in ((False, first, reaching), (True, reaching, last)):
        for points in range(low, high):
            row, theirs = (
                np.uint64(points - zero),
                chances.after_bank(model, position, points, reaches),
            )
            fresh = chances.starting(tables, theirs)
            may_bank = turns.may_bank(model, position.me, limit, points, model.dice)
            banks[row, hot, lane] = 1.0 - fresh if may_bank else chances.REFUSED
            may_bank = turns.may_bank(model, position.me, limit, points, 1)
            if may_bank and turns.may_adopt(model, position.them, 1):
                offered = chances.offer_row(tables, theirs, points)
                for dice in range(1, DICE):  # A fixed count is unrolled.
                    if dice < model.dice:
                        chance = chances.adopting(tables, theirs, fresh, offered, dice)
                        banks[row, dice - 1, lane] = 1.0 - chance
            else:
                for column in range(hot):
                    banks[row, column, lane] = 1.0 - fresh if may_bank else chances.REFUSED


@helper
def play_batch(tables: Tables, work: Workspace, batches: Batches, batch: int) -> None:
    """Play its turns from `work.farkles`, and store the gains from their offers."""
    model, layout, rows, rolls = tables.model, tables.layout, batches.rows, work.rolls
    for turn in range(WIDTH):
        now, me, _ = position_at(rows, batch * WIDTH + turn)
        work.limits[turn] = turns.limit(model, now, me)
    wanted = _most_offered(rows, batch)
    play_turns(work, batches.banks[batch], wanted)
    for first in range(1, wanted + 1, _BLOCK):
        for turn in range(WIDTH):
            at, fresh = batch * WIDTH + turn, rolls[0, model.dice - 1, turn]
            position = position_at(rows, at)
            least = max(first, position.them.score - model.target + 1)
            for points in range(least, min(first + _BLOCK, rows[at, _OFFERED] + 1)):
                a, b, c, d = offer_place(model, layout, position, points)
                for column in range(model.dice - 1):
                    gain = min(max(rolls[points, column, turn] - fresh, 0.0), 1.0)
                    tables.gains[a, b, c, d, column] = int(sqrt(gain) * GAIN_SCALE + 0.5)


@inlined
def _most_offered(rows: Ints, batch: int) -> int:
    most = 0
    for at in range(batch * WIDTH, (batch + 1) * WIDTH):
        most = max(most, rows[at, _OFFERED])
    return most


@compiled
def _list_banks(tables: Tables, work: Workspace, start: int, step: int, batches: Batches) -> None:
    _, rows, banks = batches
    for batch in range(start, len(rows) // WIDTH, step):
        count, these = rows_for(work.layout, _most_offered(rows, batch)), banks[batch]
        for first in range(0, count, _BLOCK):
            for turn in range(WIDTH):
                position = position_at(rows, batch * WIDTH + turn)
                write_banks(tables, position, first, min(first + _BLOCK, count), these, 0, turn)


@compiled
def _solve(
    tables: Tables, work: Workspace, start: int, step: int, batches: Batches, found: Singles
) -> None:
    for batch in range(start, len(found) // WIDTH, step):
        for turn in range(WIDTH):
            position = position_at(batches.rows, batch * WIDTH + turn)
            work.farkles[turn] = chances.farkle_chance(tables, position)
        play_batch(tables, work, batches, batch)
        for turn in range(WIDTH):
            found[batch * WIDTH + turn] = work.farkles[turn] + work.rolls[0, -1, turn]


def solve_endings(solver: Solver) -> None:
    """A playoff ends in a last turn, which can end in a playoff, so the two take turns."""
    _solve_chases(solver)
    if not solver.tables.model.playoff:
        return
    for _ in range(_MAX_ROUNDS):
        before = solver.tables.ties.copy()
        _solve_playoffs(solver)
        _solve_chases(solver)
        if np.abs(solver.tables.ties - before).max() < _TIES_SETTLED:
            return
    raise OverBudget


def _solve_chases(solver: Solver) -> None:
    """One table holds every lead: it is a single turn toward a goal as far off as any."""
    (model, layout, _, _, ties, chases), work = solver.tables, solver.work
    # In the order of `chase_kind`. Whoever draws level has just banked, which is condition 0.
    draws = np.append(1, [ties[:, 0, :], 1 - ties[:, :, 0]][: 1 + model.playoff])
    goal = layout.horizon
    (banks,) = new_banks(model, layout, 1, goal + 1)
    stakes, dice = np.arange(len(banks))[:, None], np.arange(-banks.shape[1], 0) + model.dice + 1
    for chase, limit in zip(chases, (FAR, goal), strict=False):
        allowed = turns.may_bank(model, PlayerState(0, 0, 1), limit, stakes, dice)[..., None]
        banks[:] = np.where(allowed, stakes[..., None] > goal, REFUSED)
        work.farkles[:], work.limits[:] = 0, limit
        for first in range(0, len(draws), WIDTH):
            batch = draws[first : first + WIDTH]
            banks[goal, :, : len(batch)] = np.where(allowed[goal], batch, REFUSED)
            _play_turns(work, banks, goal + 1)
            rolls = work.rolls[goal + 1 :: -1, :, : len(batch)]
            chase[first : first + WIDTH] = rolls.transpose(2, 0, 1)


def _solve_playoffs(solver: Solver) -> None:
    model, layout, ties = solver.tables.model, solver.tables.layout, solver.tables.ties
    start = endings.judged(model, endings.first_turn(model, 2), 2, 0)
    places = np.indices(ties.shape).reshape(3, -1)
    for first in range(0, ties.size, AT_ONCE):
        kind, mine, theirs = places[:, first : first + AT_ONCE]
        # A score of each `tie_kind`.
        last_round, past_target = kind < layout.last_round_ties, kind - layout.last_round_ties
        score = np.where(last_round, (kind - 1) * max(model.penalty, 1), model.target + past_target)
        me, them = (
            PlayerState(score, way % model.streak, way < model.streak) for way in (mine, theirs)
        )
        (batches,) = solver.batches((Position(start._replace(last_round=last_round), me, them), 0))
        (ties[kind, mine, theirs],) = solver.chances((batches, me.streak))


@compiled
def _play_turns(work: Workspace, banks: Singles, wanted: int) -> None:
    play_turns(work, banks, wanted)
