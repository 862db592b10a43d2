"""Compiled games in which the expert plays by the estimate: the twin of `estimate.py`.

Solving a turn is most of the work, so many games run abreast, one in each vector lane. Each goes
on until an expert is to play, and then all those turns are solved at once.
"""

from typing import NamedTuple

import numpy as np

from farkle.engine.dice import DICE
from farkle.strategy.estimate import WINDOW
from farkle.strategy.estimate.race import Race
from farkle.strategy.simulation import table as t
from farkle.strategy.simulation.compiling import compiled, helper, inlined
from farkle.strategy.simulation.field import Field, new_field, write_chances
from farkle.strategy.simulation.players import Bots, play_until_expert, turn_player
from farkle.strategy.simulation.table import Table
from farkle.strategy.simulation.tally import Tally
from farkle.strategy.solver import lanes
from farkle.strategy.solver.lanes import LANES
from farkle.strategy.turn import COLUMNS, REFUSED, Floats, Ints, Ladder
from farkle.strategy.vectors import Singles, aligned

_PAGE = WINDOW // 2
#: A turn taller than this many pages is finished by points.
_MOST_PAGES = 32
#: The rows of `Bench.status`.
_BUSY, _PAGE_HELD, _NEEDS_MORE = range(3)


class Bench(NamedTuple):
    """Each thread needs its own. Worths are counted from the chance after a farkle."""

    ladder: Ladder
    field: Field
    chances: Floats
    #: By [rolls or banks, rung, dice, lane].
    worth: Singles
    #: The better of the two, with a last row for whatever lies beyond the window.
    best: Singles
    #: The pages of `worth` that a tall turn has left below it, by [lane, ...].
    lower: Singles
    status: Ints
    saved: Ints


def new_bench(table: Table, ladder: Ladder, race: Race) -> Bench:
    return Bench(
        ladder,
        new_field(race),
        np.zeros((WINDOW, COLUMNS)),
        aligned(2, WINDOW, COLUMNS, LANES),
        aligned(WINDOW + 1, COLUMNS, LANES),
        np.zeros((LANES, 2, _MOST_PAGES * _PAGE, COLUMNS), np.float32),
        np.zeros((_NEEDS_MORE + 1, LANES), np.int64),
        t.new_games(table, 1)[0],
    )


@helper
def _fill(bench: Bench, lane: int, farkle: float, least: int, must_roll_hot: bool) -> None:
    lowest, allowed = bench.status[_PAGE_HELD, lane] * _PAGE, False
    for rung in range(WINDOW):
        allowed = (lowest + rung) * bench.ladder.unit >= max(least, 1)
        for dice in range(1, COLUMNS):
            refused = not allowed or (dice == DICE and must_roll_hot)
            worth = bench.chances[rung, dice] - farkle
            bench.worth[1, rung, dice, lane] = REFUSED if refused else worth
    for dice in range(1, COLUMNS):
        bench.best[WINDOW, dice, lane] = bench.chances[WINDOW - 1, DICE] - farkle if allowed else 0


@helper
def _solve(ladder: Ladder, rolls: Singles, banks: Singles, best: Singles) -> None:
    for rung in range(WINDOW - 1, -1, -1):
        for dice in range(1, COLUMNS):
            roll = lanes.spread(0.0)
            for rolled in range(ladder.first_class[dice], ladder.first_class[dice + 1]):
                kept = lanes.spread(REFUSED)
                for keep in range(ladder.first_choice[rolled], ladder.first_choice[rolled + 1]):
                    at = np.uint64(keep)
                    cell = min(rung + ladder.rungs[at], WINDOW) * COLUMNS + ladder.left[at]
                    kept = lanes.larger(kept, lanes.load(best, cell * LANES))
                roll = lanes.add(roll, lanes.multiply(kept, lanes.spread(ladder.chance[rolled])))
            here = (rung * COLUMNS + dice) * LANES
            lanes.store(rolls, here, roll)
            lanes.store(best, here, lanes.larger(roll, lanes.load(banks, here)))


@inlined
def _chance(
    mind: tuple[Singles, Singles, Ints, int, int], points: int, dice: int, banks: int
) -> float:
    worth, lower, status, unit, lane = mind
    rung = points // unit
    above = rung - status[_PAGE_HELD, lane] * _PAGE
    if above < 0:
        return float(lower[lane, banks, rung, dice])
    if above < _PAGE:
        return float(worth[banks, above, dice, lane])
    status[_NEEDS_MORE, lane] = status[_PAGE_HELD, lane] < _MOST_PAGES
    return 0.0


_play_turn = turn_player(_chance)


@helper
def _turn_page(worth: Singles, lower: Singles, status: Ints, lane: int) -> None:
    lowest = status[_PAGE_HELD, lane] * _PAGE
    for banks in range(2):
        for rung in range(_PAGE):
            for dice in range(COLUMNS):
                lower[lane, banks, lowest + rung, dice] = worth[banks, rung, dice, lane]
    status[_PAGE_HELD, lane] += 1
    status[_NEEDS_MORE, lane] = 0


@compiled
def play_games(
    bench: Bench,
    table: Table,
    bots: Bots,
    games: Ints,
    first: int,
    last: int,
    tally: Tally,
    log: Ints,
) -> None:
    status, busy = bench.status, min(LANES, last - first)
    for lane in range(LANES):
        status[_BUSY, lane] = lane < busy
        t.begin(table, games[lane], first + lane)
    number = first + busy
    while busy:
        for lane in range(LANES):
            game = games[lane]
            while status[_BUSY, lane] and not play_until_expert(table, bots, game):
                t.count(game, tally, log)
                t.begin(table, game, number)
                if number >= last:
                    status[_BUSY, lane], busy = 0, busy - 1
                number += 1
            if status[_BUSY, lane]:
                lowest = status[_PAGE_HELD, lane] * _PAGE
                farkle = write_chances(table, bots, bench.field, game, lowest, bench.chances)
                least = t.minimum(table, game, game[t.STATE, t.CURRENT])
                _fill(bench, lane, farkle, least, table.must_roll_hot)
        _solve(bench.ladder, bench.worth[0], bench.worth[1], bench.best)
        for lane in range(LANES):
            if status[_BUSY, lane]:
                t.copy(games[lane], bench.saved)
                mind = bench.worth, bench.lower, status, bots.unit, lane
                _play_turn(table, bots, games[lane], mind)
                if status[_NEEDS_MORE, lane]:
                    # The turn outgrew its page: play it again, with the same dice and one more.
                    t.copy(bench.saved, games[lane])
                    _turn_page(bench.worth, bench.lower, status, lane)
                else:
                    status[_PAGE_HELD, lane] = 0
