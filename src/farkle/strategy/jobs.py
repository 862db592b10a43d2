"""What the advisor asks of its workers. Each imports what it needs there, not in the server."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from farkle.engine.records.record import Record
from farkle.engine.rules.rules import Rules
from farkle.strategy.answers import Forecast, Odds, Review
from farkle.strategy.coach import cached_duel, estimating_coach, solved_duel

if TYPE_CHECKING:
    from farkle.strategy.estimate.plan import Plan
    from farkle.strategy.estimate.race import Race
    from farkle.strategy.solver import Solution


estimating = lru_cache(maxsize=4)(estimating_coach)


def plan(rules: Rules) -> "Plan":
    from farkle.strategy.estimate.plan import make_plan

    return make_plan(rules)


def look_for_solution(rules: Rules, folder: Path) -> "Solution | Literal['small', 'large'] | None":
    """The cached solution; or else how much work a solve is, or None if it is too much."""
    from farkle.strategy.solver import fits, is_quick

    if solution := cached_duel(rules, folder):
        return solution
    if not fits(rules):
        return None
    return "small" if is_quick(rules) else "large"


def race(rules: Rules) -> "Race | None":
    return estimating_coach(rules).race


def solve(rules: Rules, folder: Path) -> None:
    """The solution is too large to send, so it is left in the cache."""
    solved_duel(rules, folder)


def review(record: Record, folder: Path) -> Review:
    """Exact if these rules have been solved already; it never waits for a solve."""
    from farkle.strategy.coach.review import review

    coach = estimating_coach(record.rules)
    coach.duel = cached_duel(record.rules, folder)
    return review(record, coach)


def odds(rules: Rules) -> Odds:
    from farkle.strategy.coach.odds import odds

    return odds(rules)


def forecast(rules: Rules, players: int) -> Forecast:
    from farkle.strategy.coach.forecast import forecast

    return forecast(rules, players)
