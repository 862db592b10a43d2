"""The solver's answers for the current turn, asked the same questions as the estimate."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from farkle.engine.play.game import Game
from farkle.engine.play.moves import Farkle, KeepDice
from farkle.engine.play.play import play
from farkle.strategy.coach.options import Option

if TYPE_CHECKING:
    from farkle.strategy.solver import Solution
    from farkle.strategy.solver.solo import Solo


class Exact:
    """Chances in a solved game of two."""

    exact = True

    def __init__(self, solution: "Solution") -> None:
        self._solution = solution

    def chances(self, game: Game, ways: Sequence[Option]) -> list[float]:
        return [self._chance(game, way) for way in ways]

    def after_farkle(self, game: Game) -> float:
        return self._after(game, play(game, Farkle()).game)

    def shares(self, game: Game) -> list[float]:
        chance = self._solution.chance(game)
        return [chance if player is game.current else 1 - chance for player in game.playing]

    def _chance(self, game: Game, way: Option) -> float:
        if way.then == "farkle":
            return self._after(game, play(game, KeepDice(way.keep)).game)
        if way.points:
            turn = replace(game.turn, points=way.points, dice_left=way.dice, offer=None)
            game = replace(game, turn=replace(turn, stage="kept"))
        solution = self._solution
        return solution.bank_chance(game) if way.then == "bank" else solution.roll_chance(game)

    def _after(self, game: Game, after: Game) -> float:
        me = game.turn.player
        if after.over:
            return (me in after.winners) / len(after.winners)
        chance = self._solution.chance(after)
        return chance if after.turn.player == me else 1 - chance


def final_scores(solo: "Solo", game: Game, ways: Sequence[Option]) -> list[float]:
    """What a lone player can expect at the end of the rounds, after each of their options."""
    turn = solo.turn(game)
    return [(turn.bank if way.then == "bank" else turn.roll)(way.points, way.dice) for way in ways]
