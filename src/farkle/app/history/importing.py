"""Adding games to the history: once each, and never over a different game."""

import json
import re
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal

from farkle.app.history.people import adopt_merge
from farkle.app.history.reading import Arrival, Fault, Item, Merge, read_items
from farkle.app.history.summary import catch_up
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key
from farkle.engine.records.record import Record
from farkle.engine.text import counted
from farkle.store import catalogue, games, summaries, tables
from farkle.store.database import Database, Sql, StoreError

Outcome = Literal["added", "updated", "known"]

# An id that we made from a record's content: "d" if it had a date, "u" if it had none.
_MADE_ID = re.compile(r"([du])-[0-9a-f]{10}")


@dataclass
class Report:
    """What became of one file."""

    added: int = 0
    updated: int = 0
    known: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        """What went well; nothing, if there were only problems."""
        parts = {"added": self.added, "updated": self.updated, "already here": self.known}
        told = [f"{counted(count, 'game')} {what}" for what, count in parts.items() if count]
        if told:
            return f"{', '.join(told)}."
        return "" if self.problems else "It holds no games."


def import_data(database: Database, data: bytes) -> Report:
    catch_up(database)
    report = Report()
    for item in read_items(data):
        take(database, item, report)
    return report


def take(database: Database, item: Item, report: Report) -> None:
    """Store one item in a short transaction of its own, so that a live table never waits long."""
    try:
        if isinstance(item, Fault):
            raise FarkleError(item.cause)
        with database.writing() as sql:
            if isinstance(item, Merge):
                adopt_merge(sql, *item)
                return
            outcome = _store(sql, item)
        setattr(report, outcome, getattr(report, outcome) + 1)
    except FarkleError as error:
        if isinstance(error, StoreError) and error.code != "damaged":
            raise  # a full disk would refuse every other game too
        where = "" if isinstance(item, Merge) else item.where
        report.problems.append(f"{where}: {error}" if where else str(error))


def _store(sql: Sql, arrival: Arrival) -> Outcome:
    _, record, summary = arrival
    finished = summary.state == "finished"
    game_id = record.id or _twin(sql, arrival) or _made_id(record)
    stored = games.load_game(sql, game_id)
    if stored is None:
        record = games.stamped(replace(record, id=game_id))
        games.add_game(sql, record, finished=finished)
        catalogue.played_elsewhere(sql, record)
        summaries.save_summary(sql, game_id, None, summary)
        return "added"
    if difference := _difference(stored, record):
        raise _conflict(game_id, difference)
    if len(record.moves) <= len(stored.moves):
        return "known"
    # A record that does not name its dice passes for a screen game until its first total.
    dice = "real" if record.dice == "real" else stored.dice
    if dice != stored.dice and tables.table_holding(sql, game_id):
        raise _conflict(game_id, "is played with screen dice")
    moves = stored.moves + record.moves[len(stored.moves) :]
    longer = replace(stored, moves=moves, dice=dice, bots={**record.bots, **stored.bots})
    games.update_game(sql, stored, longer, finished=finished)
    catalogue.played_elsewhere(sql, longer)
    tables.game_was_replaced(sql, game_id)
    if longer == replace(record, id=game_id, started=stored.started):
        summaries.save_summary(sql, game_id, None, summary)
    return "updated"


def _conflict(game_id: str, difference: str) -> FarkleError:
    return FarkleError(
        f"The stored game {game_id} {difference}, and is left as it is. To take this copy"
        " instead, delete that one first.",
        "conflict",
    )


def _difference(stored: Record, copy: Record) -> str | None:
    """How the stored game differs, unless one of the two only goes on longer."""
    if list(map(name_key, stored.players)) != list(map(name_key, copy.players)):
        return "has other players"
    if stored.rules != copy.rules:
        return "has other rules"
    for number, (ours, theirs) in enumerate(zip(stored.moves, copy.moves, strict=False), 1):
        if ours != theirs and name_key(ours) != name_key(theirs):
            return f'has "{ours}" as move {number:,}, not "{theirs}"'
    return None


def _twin(sql: Sql, arrival: Arrival) -> str | None:
    """The stored game that a record without an id is a copy of."""
    _, record, summary = arrival
    lengths = {}
    for game_id, started in catalogue.opened_alike(sql, summary.opening):
        made = _MADE_ID.fullmatch(game_id)
        if record.started:
            same_start = summaries.moment_of(started) == summaries.moment_of(record.started)
            if not (same_start or (made and made[1] == "u")):
                continue
        stored = games.load_game(sql, game_id)
        if stored is None or _difference(stored, record):
            continue
        # A game just begun here is the start of any record of the same people, and no twin.
        if record.started or made or len(stored.moves) >= len(record.moves):
            lengths[game_id] = len(stored.moves)
    return max(lengths, key=lengths.__getitem__, default=None)


def _made_id(record: Record) -> str:
    # Only what a later version would read the same, so that it would make the same id.
    game = [record.started, record.players, record.rules.departures(), record.moves]
    digest = sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()
    return f"{'d' if record.started else 'u'}-{digest[:10]}"
