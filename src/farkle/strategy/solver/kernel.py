"""The compiled loops, which play 32 turns at once.

Within a turn every chance is counted from the chance after a farkle. A farkle is then worth 0
and drops out of the sums, and single precision goes further.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE
from farkle.strategy.solver import lanes
from farkle.strategy.solver.compiling import compiled, inlined, integer
from farkle.strategy.solver.lanes import LANES
from farkle.strategy.solver.positions import (
    FORBIDDEN,
    Position,
    Side,
    adopting,
    after_bank,
    after_farkle,
    decisive,
    level,
    minimum,
    starting,
)
from farkle.strategy.solver.program import Program
from farkle.strategy.solver.tables import GAIN_SCALE, Plan, Tables, offer_row

Singles = NDArray[np.float32]
#: A position on each row, its fields in these columns.
Rows = NDArray[np.int64]
PHASE, SEAT, LAST_ROUND, SCORE, STREAK, OPENED, THEIR_SCORE, THEIR_STREAK, THEIR_OPENED = range(9)
#: One more column: the most points that the player can be offered there, if that is to be stored.
OFFERED = 9


class Bench(NamedTuple):
    """What `play_turns` works with."""

    program: Program
    plan: Plan
    slack: Singles
    #: The better of banking and rolling: the program's margin, then by points, dice and lane.
    values: Singles
    #: The worth of rolling, by points, dice less one, and lane.
    rolls: Singles


def aligned(*shape: int) -> Singles:
    """Zeros that begin on a cache line, so that no vector straddles two."""
    size, line = int(np.prod(shape)), 64
    spare = np.zeros(size + line, np.float32)
    start = -spare.ctypes.data % line // spare.itemsize
    return spare[start : start + size].reshape(shape)


def new_bench(program: Program, tables: Tables, wanted: int) -> Bench:
    rows = rows_for(tables.plan, wanted)
    values = aligned((program.margin + rows * DICE) * LANES)
    return Bench(program, tables.plan, tables.slack, values, aligned(rows, DICE, LANES))


def new_banks(plan: Plan, batches: int, wanted: int) -> Singles:
    """Room for the worth of banking. Only under piggyback does it depend on the dice left."""
    return aligned(batches, rows_for(plan, wanted), DICE if plan.piggyback else 1, LANES)


@inlined
def rows_for(plan: Plan, wanted: int) -> int:
    return wanted + plan.horizon + plan.largest_keep


@compiled
def play_turns(bench: Bench, banks: Singles, farkles: Singles, wanted: int) -> None:
    """Fill `bench.rolls` up to row `wanted`, from the chances after each bank and a farkle."""
    program, plan, values = bench.program, bench.plan, bench.values
    farkle = lanes.load(farkles, 0)
    to_win = lanes.subtract(lanes.spread(1.0), farkle)
    columns = banks.shape[1]
    for points in range(rows_for(plan, wanted) - 1, -1, -1):
        row = (program.margin + points * DICE) * LANES
        may_roll = points < wanted + plan.horizon
        slack = lanes.spread(bench.slack[min(max(points - wanted, 0), plan.horizon)])
        for dice in range(1, DICE + 1):
            banked = lanes.load(banks, (points * columns + min(dice, columns) - 1) * LANES)
            best = lanes.subtract(banked, farkle)
            if may_roll and dice == DICE and plan.must_roll:
                best = lanes.spread(FORBIDDEN)
            at_most = lanes.multiply(to_win, lanes.spread(program.scores[dice]))
            if points <= wanted or (may_roll and lanes.any_above(at_most, lanes.add(best, slack))):
                roll = lanes.spread(0.0)
                result = row
                for step in range(program.first_step[dice], program.first_step[dice + 1]):
                    at = np.uint64(step)
                    kept = lanes.larger(
                        lanes.load(values, row + program.operands[at, 0]),
                        lanes.load(values, row + program.operands[at, 1]),
                    )
                    kept = lanes.larger(kept, lanes.load(values, row + program.operands[at, 2]))
                    result -= LANES
                    lanes.store(values, result, kept)
                    roll = lanes.add(roll, lanes.multiply(kept, lanes.spread(program.weights[at])))
                if points <= wanted:
                    lanes.store(bench.rolls, (points * DICE + dice - 1) * LANES, roll)
                best = lanes.larger(best, roll)
            lanes.store(values, row + (dice - 1) * LANES, best)


@compiled
def write_banks(
    tables: Tables, position: Position, first: int, rows: int, banks: Singles, lane: int
) -> None:
    """Fill one lane with the chance to win by banking `first` points, and each total after."""
    plan = tables.plan
    allowed = min(max(minimum(plan, position.me) - first, 0), rows)
    deciding = min(max(decisive(plan, position) - first, allowed), rows)
    for row in range(allowed):
        for column in range(banks.shape[1]):
            banks[row, column, lane] = FORBIDDEN
    for part in range(2):
        for row in range(deciding if part else allowed, rows if part else deciding):
            theirs = after_bank(plan, position, first + row, part == 1)
            fresh = starting(tables, theirs)
            banks[row, banks.shape[1] - 1, lane] = 1.0 - fresh
            if plan.piggyback:
                for dice in range(1, DICE):
                    offered = adopting(tables, theirs, fresh, first + row, dice)
                    banks[row, dice - 1, lane] = 1.0 - offered


@compiled
def farkle_chance(tables: Tables, position: Position) -> float:
    """The chance to win after a farkle."""
    return 1.0 - float(starting(tables, after_farkle(tables.plan, position)))


@inlined
def _position(rows: Rows, at: int) -> Position:
    me = Side(rows[at, SCORE], rows[at, STREAK], rows[at, OPENED])
    them = Side(rows[at, THEIR_SCORE], rows[at, THEIR_STREAK], rows[at, THEIR_OPENED])
    return Position(rows[at, PHASE], rows[at, SEAT], rows[at, LAST_ROUND], me, them)


@inlined
def _most_offered(rows: Rows, batch: int) -> int:
    most = 0
    for at in range(batch * LANES, (batch + 1) * LANES):
        most = max(most, rows[at, OFFERED])
    return most


@compiled
def list_banks(tables: Tables, rows: Rows, banks: Singles) -> None:
    """Fill `banks` for these positions, which come in whole batches."""
    for batch in range(len(rows) // LANES):
        count = rows_for(tables.plan, _most_offered(rows, batch))
        for lane in range(LANES):
            position = _position(rows, batch * LANES + lane)
            write_banks(tables, position, integer(0), count, banks[batch], lane)


@compiled
def list_farkles(tables: Tables, rows: Rows, farkles: Singles) -> None:
    for at in range(len(rows)):
        farkles[at] = farkle_chance(tables, _position(rows, at))


@compiled
def sweep(
    tables: Tables,
    bench: Bench,
    rows: Rows,
    batches: Rows,
    banks: Singles,
    farkles: Singles,
    worths: Singles,
) -> None:
    """Find what each position's turn is worth above a farkle, and store its offers' gains."""
    plan, rolls = tables.plan, bench.rolls
    for batch in batches:
        play_turns(bench, banks[batch], farkles[batch * LANES :], _most_offered(rows, batch))
        for lane in range(LANES):
            at = batch * LANES + lane
            fresh = worths[at] = rolls[0, DICE - 1, lane]
            if not rows[at, OFFERED]:
                continue
            position = _position(rows, at)
            mine = level(plan, position.me, plan.target - 1)
            gains = tables.gains[position.seat, mine, position.me.streak]
            for points in range(
                max(position.them.score - plan.target, 0) + 1, rows[at, OFFERED] + 1
            ):
                offer = offer_row(plan, position.them.score - points, points)
                for column in range(DICE - 1):
                    gain = min(max(rolls[points, column, lane] - fresh, 0.0), 1.0)
                    gains[offer, column] = int(sqrt(gain) * GAIN_SCALE + 0.5)
