"""The bots and the coach, as a terminal game needs them."""

from functools import cache
from pathlib import Path

from farkle.app.coaching.advisor import Advisor
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.strategy.answers import Hint
from farkle.strategy.bots import bot_kind
from farkle.strategy.coach import estimating_coach


class PatientAdvisor(Advisor):
    """With no other table to keep waiting, it can spend a moment on the estimate."""

    def __init__(self, folder: Path, *, repeatable: bool) -> None:
        super().__init__(folder)
        self._repeatable = repeatable
        self._estimating = cache(estimating_coach)

    def move(self, kind: str, game: Game) -> Move:
        # A seed would not repeat a game if the bots changed their play when a solve finished.
        if self._repeatable:
            return self._estimating(game.rules).move(bot_kind(kind), game)
        return super().move(kind, game)

    def hint(self, game: Game) -> Hint:
        self.prepare(game.rules, len(game.playing))
        coach = self._estimating(game.rules)
        best = super().hint(game)
        return best if best.exact else coach.hint(game)
