"""The group's figures, from summaries that the caller has brought up to date."""

from datetime import datetime, timedelta
from typing import NamedTuple

from farkle.app.history.fairness import Faces
from farkle.app.history.people import spellings
from farkle.language.messages import say
from farkle.store import tallies
from farkle.store.database import Sql
from farkle.store.summaries import Person
from farkle.store.tallies import Best, Rivalry, Totals

#: Each record's label, and the figure of a `Result` that it is the highest of.
RECORDS = {
    "best_turn": (say("Best turn"), "best_turn"),
    "biggest_loss": (say("Most lost to a farkle"), "biggest_loss"),
    "score": (say("Highest score"), "own_score"),
    "margin": (say("Widest win"), "margin"),
    "comeback": (say("Biggest comeback"), "comeback"),
    "farkle_run": (say("Most farkles in a row"), "farkle_run"),
}
#: An evening that runs past midnight is still one evening.
_NIGHT_ENDS = 6


class Tonight(NamedTuple):
    games: int
    players: list[Totals]


class Group(NamedTuple):
    players: list[Totals]
    #: By the keys of `RECORDS`. Bots hold none.
    records: dict[str, Best]
    tonight: Tonight
    faces: Faces


class Career(NamedTuple):
    totals: Totals
    spellings: list[str]
    rivalries: list[Rivalry]
    faces: Faces


def group(sql: Sql, limit: int = -1, skip: int = 0) -> Group:
    bests = tallies.bests(sql, [figure for _, figure in RECORDS.values()])
    return Group(
        tallies.standings(sql, limit, skip),
        {key: bests[figure] for key, (_, figure) in RECORDS.items() if figure in bests},
        tonight(sql),
        Faces(tallies.faces_rolled(sql)),
    )


def career(sql: Sql, person: Person, rivals: int = -1) -> Career:
    return Career(
        tallies.totals_of(sql, person),
        spellings(sql, person),
        tallies.rivalries(sql, person, rivals),
        Faces(tallies.faces_rolled(sql, person)),
    )


def tonight(sql: Sql, now: datetime | None = None) -> Tonight:
    """The games begun since six in the morning, on whichever tables."""
    evening = (now or datetime.now()) - timedelta(hours=_NIGHT_ENDS)
    start = evening.replace(hour=_NIGHT_ENDS, minute=0, second=0, microsecond=0)
    span = start.timestamp(), (start + timedelta(days=1)).timestamp()
    return Tonight(tallies.games_between(sql, *span), tallies.standings_between(sql, *span))
