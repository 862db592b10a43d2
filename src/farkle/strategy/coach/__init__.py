"""Moves, hints and chances under one set of rules, from the best tables that are to hand.

Importing this loads no NumPy: that waits until there are tables.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from farkle.engine.play.game import Game, fresh_turn
from farkle.engine.play.moves import Move
from farkle.engine.rules.rules import Rules
from farkle.strategy.answers import Chances, Hint
from farkle.strategy.bots import BOTS, BotKind
from farkle.strategy.coach import hints, plain
from farkle.strategy.coach.exact import Exact, final_scores
from farkle.strategy.coach.options import Option, options, ranked
from farkle.strategy.model.settings import unmodelled

if TYPE_CHECKING:
    from farkle.strategy.estimate.race import Race
    from farkle.strategy.estimate.turn_tables import TurnTables
    from farkle.strategy.solver import Solution
    from farkle.strategy.solver.solo import Solo

_TURNS_REMEMBERED = 16
_EXPERT = BOTS["expert"]


class Outlook(Protocol):
    """Chances to win, anywhere in one turn."""

    exact: bool

    def chances(self, game: Game, ways: Sequence[Option]) -> list[float]:
        """The current player's, after each of their options."""
        ...

    def after_farkle(self, game: Game) -> float: ...

    def shares(self, game: Game) -> list[float]:
        """Those of everyone playing, in seat order."""
        ...


class Coach:
    """It answers at once with whatever it has been given. Each of its tables may be None."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.turn_tables: TurnTables | None = None
        self.race: Race | None = None
        self.solution: Solution | None = None
        self.solo: Solo | None = None
        self._estimated = lru_cache(_TURNS_REMEMBERED)(self._estimate)

    def move(self, kind: BotKind, game: Game) -> Move:
        ways = options(game)
        if len(ways) == 1 or self.turn_tables is None:
            return plain.best(game, ways).move
        if kind.plays_to_win and self.solo and self.solo.covers(game):
            return ranked(ways, final_scores(self.solo, game, ways))[0][0].move
        outlook = self.outlook(game) if kind.plays_to_win else None
        chances = outlook.chances(game, ways) if outlook else [0.0] * len(ways)
        return ways[self._choose(kind, game, ways, chances)].move

    def hint(self, game: Game) -> Hint:
        ways, outlook = options(game), self.outlook(game)
        if self.turn_tables is None:
            best = plain.best(game, ways)
            return hints.by_rule_of_thumb(game, best, for_now=not unmodelled(self.rules))
        if self.solo and self.solo.covers(game):
            order = ranked(ways, final_scores(self.solo, game, ways))
            return hints.by_final_score(game, self.turn_tables, order, exact=self.solo.exact)
        if outlook is None:
            from farkle.strategy.coach.estimated import hint_by_points

            return hint_by_points(game, self.turn_tables, _EXPERT.style, ways)
        if game.turn.stage == "start" and len(ways) == 1:
            chances = [outlook.shares(game)[game.playing.index(game.current)]]
        else:
            chances = outlook.chances(game, ways)
        order = ranked(ways, chances, self._choose(_EXPERT, game, ways, chances))
        return hints.by_chance(game, self.turn_tables, order, exact=outlook.exact)

    def chances(self, game: Game) -> Chances | None:
        """None for a lone player, and while there is no estimate."""
        if game.over:
            shares = ((player.id in game.winners) / len(game.winners) for player in game.players)
            return Chances(tuple(shares), exact=True)
        outlook = self.outlook(game)
        if outlook is None:
            return None
        by_id = dict(zip((p.id for p in game.playing), outlook.shares(game), strict=True))
        return Chances(tuple(by_id.get(player.id, 0.0) for player in game.players), outlook.exact)

    def outlook(self, game: Game) -> Outlook | None:
        """For the current turn, if the player has a rival and there are tables."""
        if game.over or self.race is None or self.turn_tables is None or len(game.playing) < 2:
            return None
        if self.solution is not None and self.solution.covers(game):
            return Exact(self.solution)
        return self._estimated(replace(game, turn=fresh_turn(game.rules, game.current)))

    def _estimate(self, game: Game) -> Outlook:
        from farkle.strategy.coach.estimated import Estimated

        assert self.race
        return Estimated(game, self.race)

    def _choose(
        self, kind: BotKind, game: Game, ways: Sequence[Option], chances: Sequence[float]
    ) -> int:
        from farkle.strategy.coach.estimated import choose

        assert self.turn_tables
        return choose(game, self.turn_tables, kind.style, ways, chances)


def estimating_coach(rules: Rules, *, alone: bool = False) -> Coach:
    """A coach with all that takes only a moment, as far as the model covers these rules."""
    from farkle.strategy.estimate.race import make_race
    from farkle.strategy.estimate.turn_tables import turn_tables
    from farkle.strategy.solver.solo import solve_solo

    coach = Coach(rules)
    coach.turn_tables = turn_tables(rules)
    coach.race = make_race(coach.turn_tables) if coach.turn_tables else None
    coach.solo = solve_solo(rules) if alone else None
    return coach


def cached_solution(rules: Rules, folder: Path) -> "Solution | None":
    from farkle.strategy import solver

    return solver.load(rules, folder)


def solution_for(
    rules: Rules, folder: Path, progress: Callable[[float], None] | None = None
) -> "Solution | None":
    """The exact two-player game, however long it takes; None if it cannot be solved here."""
    from farkle.strategy import solver

    solved = cached_solution(rules, folder)
    if solved is None and solver.fits(rules) and has_numba():
        with suppress(solver.OverBudget):
            solved = solver.solve(rules, progress)
            solver.save(solved, folder)
    return solved


def has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True
