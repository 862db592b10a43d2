"""The solved two-player game, asked the same questions as the estimate."""

from dataclasses import replace
from typing import TYPE_CHECKING

from farkle.engine.play.game import Game, Turn
from farkle.engine.play.moves import Farkle
from farkle.engine.play.play import play

if TYPE_CHECKING:
    from farkle.strategy.solver import Solution


class Exact:
    """The current player's chance to win, anywhere in this turn."""

    def __init__(self, game: Game, duel: "Solution") -> None:
        self._game, self._duel = game, duel

    @property
    def farkle(self) -> float:
        me, after = self._game.turn.player, play(self._game, Farkle()).game
        if after.over:
            return (me in after.winners) / len(after.winners)
        chance = self._duel.chance(after)
        return chance if after.turn.player == me else 1 - chance

    def roll(self, points: int, dice: int) -> float:
        return self._duel.roll_chance(self._kept(points, dice))

    def bank(self, points: int, dice: int) -> float:
        return self._duel.bank_chance(self._kept(points, dice))

    def chances(self, chance: float, points: int) -> list[float]:
        """Both chances by id, when the current player has `chance`."""
        me = self._game.turn.player
        return [chance if p.id == me else (1 - chance) * p.playing for p in self._game.players]

    def _kept(self, points: int, dice: int) -> Game:
        me = self._game.turn.player
        return replace(self._game, turn=Turn(me, "kept" if points else "start", points, dice))
