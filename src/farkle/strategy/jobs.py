"""What the advisor asks of its workers. Each imports what it needs there, not in the server."""

from pathlib import Path
from typing import TYPE_CHECKING

from farkle.engine.records.record import Record
from farkle.engine.rules.rules import Rules
from farkle.strategy.answers import Forecast, Odds, Review
from farkle.strategy.coach import cached_duel, estimating_coach, solved_duel

if TYPE_CHECKING:
    from farkle.strategy.estimate.race import Race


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
