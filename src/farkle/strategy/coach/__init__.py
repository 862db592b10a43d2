"""Moves, hints and chances under one set of rules, from the best tables that are to hand."""

from collections.abc import Callable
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
from farkle.strategy.coach import hints
from farkle.strategy.coach.exact import Exact
from farkle.strategy.coach.options import Option, Worth, options, ranked
from farkle.strategy.coach.points import WINS, ByPoints, RuleOfThumb, needed

if TYPE_CHECKING:
    from farkle.strategy.estimate.plan import Plan
    from farkle.strategy.estimate.race import Race
    from farkle.strategy.solver import Solution

_TURNS_REMEMBERED = 16


class Outlook(Worth, Protocol):
    """Worth as the chance to win."""

    @property
    def farkle(self) -> float: ...

    def chances(self, chance: float, points: int) -> list[float]: ...


class Coach:
    """It answers at once with whatever it has; the tables may arrive from another thread."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.plan: Plan | None = None
        self.race: Race | None = None
        self.duel: Solution | None = None
        self._outlook = lru_cache(_TURNS_REMEMBERED)(self._look_at)

    def move(self, kind: BotKind, game: Game) -> Move:
        best, *others = options(game)
        if others:
            by_points = self._by_points(kind, game)
            outlook = self.outlook(game) if kind.plays_to_win else None
            best = (ranked(game, outlook, by_points) if outlook else ranked(game, by_points))[0][0]
        return best.move

    def hint(self, game: Game) -> Hint:
        by_points, plan = self._by_points(BOTS["expert"], game), self.plan
        if outlook := self.outlook(game):
            exact = isinstance(outlook, Exact)
            return hints.by_chance(game, ranked(game, outlook, by_points), exact=exact)
        order = ranked(game, by_points)
        best, goal = order[0][0], needed(game)
        if plan is None:
            return hints.by_rule_of_thumb(game, best)
        if best.points >= goal:
            if order[0][1] > WINS / 2:
                return hints.winning(game, best)
            return hints.by_points(game, [pair for pair in order if pair[1] > -WINS / 2])

        def reach(option: Option) -> float:
            rolls = option.then != "bank"
            return plan.chance_to_add(max(goal, game.minimum) - option.points, option.dice) * rolls

        return hints.by_reach(game, [(option, reach(option)) for option, _ in order])

    def chances(self, game: Game) -> Chances | None:
        """None for a lone player, and until there is an estimate."""
        if game.over:
            shares = ((player.id in game.winners) / len(game.winners) for player in game.players)
            return Chances(tuple(shares), exact=True)
        outlook = self.outlook(game)
        if outlook is None:
            return None
        best, chance = ranked(game, outlook)[0]
        by_player = outlook.chances(min(max(chance, 0.0), 1.0), best.points)
        return Chances(tuple(by_player), isinstance(outlook, Exact))

    def outlook(self, game: Game) -> Outlook | None:
        """The current player's chances in this turn, if they have a rival and there are tables."""
        if game.over or self.race is None or self.plan is None or len(game.playing) < 2:
            return None
        exact = self.duel is not None and self.duel.covers(game)
        return self._outlook(replace(game, turn=fresh_turn(game.rules, game.current)), exact)

    def forget_duel(self) -> None:
        self.duel = None
        self._outlook.cache_clear()

    def _look_at(self, game: Game, exact: bool) -> Outlook:
        from farkle.strategy.estimate import Estimate

        assert self.plan and self.race
        return (
            Exact(game, self.duel) if exact and self.duel else Estimate(game, self.plan, self.race)
        )

    def _by_points(self, kind: BotKind, game: Game) -> Worth:
        return ByPoints(game, self.plan, kind.temper) if self.plan else RuleOfThumb(game)


def estimating_coach(rules: Rules) -> Coach:
    """A coach with the one-turn answer and the estimate, in a tenth of a second."""
    from farkle.strategy.estimate.plan import make_plan
    from farkle.strategy.estimate.race import make_race

    coach = Coach(rules)
    coach.plan = make_plan(rules)
    coach.race = make_race(rules, coach.plan)
    return coach


def cached_duel(rules: Rules, folder: Path) -> "Solution | None":
    from farkle.strategy import solver

    return solver.load(rules, folder)


def solved_duel(
    rules: Rules, folder: Path, progress: Callable[[float], None] | None = None
) -> "Solution | None":
    """The exact two-player game, however long it takes; None if the rules are too large."""
    from farkle.strategy import solver

    solved = cached_duel(rules, folder)
    if solved is None and solver.fits(rules):
        with suppress(solver.OverBudget):
            solved = solver.solve(rules, progress)
            solver.save(solved, folder)
    return solved
