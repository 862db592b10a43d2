"""What the advisor asks of its workers. Each imports what it needs there, not in the server."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from farkle.engine.records.record import Record
from farkle.engine.rules.rules import Rules
from farkle.strategy.answers import Forecast, Odds, Review
from farkle.strategy.coach import Coach, cached_solution, estimating_coach, solution_for
from farkle.strategy.walks import Judged, Walk, WalkStep

if TYPE_CHECKING:
    from farkle.strategy.estimate.race import Race
    from farkle.strategy.estimate.turn_tables import TurnTables
    from farkle.strategy.solver import Solution
    from farkle.strategy.solver.solo import Solo


estimating = lru_cache(maxsize=4)(estimating_coach)


def turn_tables(rules: Rules) -> "TurnTables | None":
    from farkle.strategy.estimate.turn_tables import turn_tables

    return turn_tables(rules)


def race(rules: Rules) -> "Race | None":
    return estimating(rules).race


def solo(rules: Rules) -> "Solo | None":
    from farkle.strategy.solver.solo import solve_solo

    return solve_solo(rules)


def look_for_solution(rules: Rules, folder: Path) -> "Solution | Literal['small', 'large'] | None":
    """The cached solution; or else how much work a solve is, or None if it is too much."""
    from farkle.strategy.solver import fits, is_quick

    if solution := cached_solution(rules, folder):
        return solution
    if not fits(rules):
        return None
    return "small" if is_quick(rules) else "large"


def solve(rules: Rules, folder: Path) -> None:
    """The solution is too large to send, so it is left in the cache."""
    solution_for(rules, folder)


def review(record: Record, folder: Path) -> Review:
    """Exact where the rules have been solved already; it never waits for a solve."""
    from farkle.strategy.coach.review import review

    return review(record, _coaches(record, folder))


def walk(record: Record, folder: Path, player: int) -> Walk:
    from farkle.strategy.coach.walk import walk

    return walk(record, player, _coaches(record, folder))


def judge(record: Record, folder: Path, player: int) -> Judged:
    from farkle.strategy.coach.walk import judge

    return judge(record, player, _coaches(record, folder))


def puzzle(record: Record, folder: Path, place: int) -> WalkStep:
    from farkle.strategy.coach.walk import puzzle

    return puzzle(record, place, _coaches(record, folder))


def _coaches(record: Record, folder: Path) -> Callable[[Rules], Coach]:
    def coach_for(rules: Rules) -> Coach:
        made, coach = estimating(rules, alone=len(record.players) == 1), Coach(rules)
        coach.turn_tables, coach.race, coach.solo = made.turn_tables, made.race, made.solo
        coach.solution = cached_solution(rules, folder)
        return coach

    return coach_for


def odds(rules: Rules) -> Odds:
    from farkle.strategy.coach.odds import odds

    return odds(rules)


def forecast(rules: Rules, players: int) -> Forecast:
    from farkle.strategy.coach.forecast import forecast

    return forecast(rules, players)
