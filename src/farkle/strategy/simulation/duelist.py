"""Compiled games between two, with the expert playing exactly."""

from farkle.engine.rules.settings import STEP
from farkle.strategy.simulation import table as t
from farkle.strategy.simulation.compiling import compiled, inlined
from farkle.strategy.simulation.players import Bots, play_until_expert, turn_player
from farkle.strategy.simulation.table import OPENED, SCORE, STATE, STREAK, Table
from farkle.strategy.simulation.tally import Tally
from farkle.strategy.solver import playbook
from farkle.strategy.solver.playbook import Playbook
from farkle.strategy.solver.positions import Position
from farkle.strategy.turn import Ints


@inlined
def _chance(mind: tuple[Playbook, Position], points: int, dice: int, banks: int) -> float:
    book, here = mind
    if banks:
        return playbook.bank_chance(book, here, points // STEP, dice)
    return playbook.roll_chance(book, here, points // STEP, dice)


_play_turn = turn_player(_chance)


@inlined
def _position(game: Ints) -> Position:
    me, phase = game[STATE, t.CURRENT], playbook.ORDINARY
    if game[STATE, t.PHASE] == t.CLOSING:
        phase = playbook.CLOSING if game[STATE, t.NEXT] < game[STATE, t.END] else playbook.LAST
    return playbook.position(
        phase,
        me,
        game[SCORE, me] // STEP,
        game[STREAK, me],
        game[OPENED, me],
        game[SCORE, 1 - me] // STEP,
        game[STREAK, 1 - me],
        game[OPENED, 1 - me],
    )


@compiled
def play_games(
    book: Playbook,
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
            _play_turn(table, bots, game, (book, _position(game)))
        t.count(game, tally, log)
