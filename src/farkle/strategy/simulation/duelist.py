"""Compiled games between two, with the expert playing exactly."""

from farkle.engine.rules.settings import STEP
from farkle.strategy.model import positions
from farkle.strategy.model.endings import Progress
from farkle.strategy.model.turns import Side
from farkle.strategy.simulation import table as t
from farkle.strategy.simulation.compiling import compiled, inlined
from farkle.strategy.simulation.players import Bots, play_until_expert, turn_player
from farkle.strategy.simulation.table import OPENED, SCORE, STATE, STREAK, Table
from farkle.strategy.simulation.tally import Tally
from farkle.strategy.solver import lookup
from farkle.strategy.solver.lookup import Lookup
from farkle.strategy.turn import Ints


@inlined
def _chance(mind: tuple[Lookup, Ints], points: int, dice: int, banks: int) -> float:
    book, here = mind
    if banks:
        return lookup.bank_chance(book, here, points // STEP, dice)
    return lookup.roll_chance(book, here, points // STEP, dice)


_play_turn = turn_player(_chance)


@inlined
def _write_position(game: Ints, row: Ints) -> None:
    phase, to_play = game[STATE, t.PHASE], game[STATE, t.END] - game[STATE, t.NEXT]
    now = Progress(phase, game[STATE, t.CURRENT], to_play * phase, game[STATE, t.ROUND], 0)
    positions.set_progress(row, now)
    for seat in range(2):
        side = Side(game[SCORE, seat] // STEP, game[STREAK, seat], game[OPENED, seat])
        positions.set_side(row, seat, side)


@compiled
def play_games(
    book: Lookup,
    row: Ints,
    table: Table,
    bots: Bots,
    games: Ints,
    first: int,
    last: int,
    tally: Tally,
    log: Ints,
) -> None:
    game = games[0]
    for number in range(first, last):
        t.begin(table, game, number)
        while play_until_expert(table, bots, game):
            _write_position(game, row)
            _play_turn(table, bots, game, (book, row))
        t.count(game, tally, log)
