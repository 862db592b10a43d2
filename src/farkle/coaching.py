"""The coach in the Python API. Nothing heavy is imported until one of these is called."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Game
from farkle.engine.rules.rules import CLASSIC, Rules

if TYPE_CHECKING:
    from farkle.strategy.answers import Hint
    from farkle.strategy.bots import Bot
    from farkle.strategy.coach import Coach
    from farkle.strategy.simulation.line_up import Simulation


def hint(game: Game, *, estimate: bool = False) -> "Hint":
    """The current player's best move, and why. For two it solves the rules, unless `estimate`."""
    if game.over:
        raise FarkleError("The game is over, so there is no move to make.", "game_over")
    players = len(game.playing)
    return _coach(game.rules, players == 1, players == 2 and not estimate).hint(game)


def simulate(
    bots: "str | Iterable[str | Bot]",
    rules: Rules = CLASSIC,
    *,
    games: int | None = None,
    seed: int | None = None,
    estimate: bool = False,
) -> "Simulation":
    """Have bots play many games. Each is a kind, such as "expert", or an object of your own."""
    from farkle.strategy.simulation.line_up import LineUp

    if games is not None and games < 1:
        raise FarkleError("Ask for at least one game.", "bad_request")
    line_up = LineUp(bots)
    exact = len(line_up.bots) == 2 and line_up.needs_chances and not estimate
    return line_up.play(_coach(rules, len(line_up.bots) == 1, exact), games, seed)


@lru_cache(maxsize=4)
def _coach(rules: Rules, alone: bool, exact: bool) -> "Coach":
    from farkle.store.home import solutions_folder
    from farkle.strategy.coach import estimating_coach, solution_for

    coach = estimating_coach(rules, alone=alone)
    coach.solution = solution_for(rules, solutions_folder()) if exact else None
    return coach
