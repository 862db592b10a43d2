"""Adding games to the history: once each, and never over a different game."""

import json
import re
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal

from farkle.app.history.people import adopt_merge
from farkle.app.history.reading import (
    MAX_FAULTS,
    Arrival,
    Count,
    Fault,
    Item,
    Merge,
    check,
    read_file,
)
from farkle.app.history.summary import catch_up
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key, read_name
from farkle.engine.records.record import Record
from farkle.engine.rules.rule_set import RuleSet
from farkle.language.messages import joined, say, say_counted
from farkle.store import catalogue, games, rule_sets, summaries, tables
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
    #: The merges and saved rules that came with it.
    notes: list[str] = field(default_factory=list)

    @property
    def told(self) -> str:
        """What went well with its games; nothing, if there were only problems."""
        counts = (
            say_counted("{count:,} game added", "{count:,} games added", self.added),
            say_counted("{count:,} game updated", "{count:,} games updated", self.updated),
            say_counted("{count:,} game already here", "{count:,} games already here", self.known),
        )
        if some := [count for count in counts if count.parts["count"]]:
            return say("{counts}.", counts=joined(some, ", "))
        return "" if self.problems else say("It holds no games.")


def import_data(database: Database, data: bytes) -> Report:
    catch_up(database)
    importer = Importer(database)
    for item in read_file(data):
        importer.take(check(item))
        if importer.gave_up:
            break
    return importer.report


class Importer:
    """Stores a file's items, each in a short transaction, so that a live table never waits long."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._faults = 0
        self.report = Report()
        #: The games gone through, and how many there are.
        self.done = 0
        self.total: int | None = None

    @property
    def gave_up(self) -> bool:
        return self._faults > MAX_FAULTS

    def take(self, item: Item) -> None:
        where = item.where if isinstance(item, Arrival | Fault) else ""
        try:
            self._take(item)
        except FarkleError as error:
            if isinstance(error, StoreError) and error.code != "damaged":
                raise  # a full disk would refuse every other game too
            placed = say("{place}: {problem}", place=where, problem=error.message)
            self.report.problems.append(placed if where and not self.gave_up else error.message)
        if isinstance(item, Arrival | Fault):
            self.done = min(self.done + 1, self.total or 0)

    def _take(self, item: Item) -> None:
        if isinstance(item, Count):
            self.total = item.games
        elif isinstance(item, Fault):
            self._faults += 1
            enough = say("After {most:,} faults, the rest of it was not read.", most=MAX_FAULTS)
            raise FarkleError(enough if self.gave_up else item.cause)
        elif isinstance(item, Arrival):
            with self._database.writing() as sql:
                outcome = _store(sql, item)
            setattr(self.report, outcome, getattr(self.report, outcome) + 1)
        else:
            with self._database.writing() as sql:
                note = _merge(sql, item) if isinstance(item, Merge) else _save_rules(sql, item)
            self.report.notes += [note] if note else []


def _merge(sql: Sql, merge: Merge) -> str | None:
    name, into = map(read_name, merge)
    if not adopt_merge(sql, name, into):
        return None
    return say("{name} now counts as {other}.", name=name, other=into)


def _save_rules(sql: Sql, saved: RuleSet) -> str | None:
    here = rule_sets.find_set(sql, saved.name)
    if here and (here.rules, here.line) == (saved.rules, saved.line):
        return None
    name = rule_sets.save_rules(sql, saved.name, saved.rules, saved.line, imported=True)
    return say("The rules {name} are saved.", name=name)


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
        raise _conflict(difference)
    if len(record.moves) <= len(stored.moves):
        return "known"
    # A record that does not name its dice passes for a screen game until its first total.
    dice = "real" if record.dice == "real" else stored.dice
    if dice != stored.dice and tables.table_holding(sql, game_id):
        raise _conflict(say("The stored game {id} is played with screen dice.", id=game_id))
    moves = stored.moves + record.moves[len(stored.moves) :]
    longer = replace(stored, moves=moves, dice=dice, bots={**record.bots, **stored.bots})
    games.update_game(sql, stored, longer, finished=finished)
    catalogue.played_elsewhere(sql, longer)
    tables.game_was_replaced(sql, game_id)
    if longer == replace(record, id=game_id, started=stored.started):
        summaries.save_summary(sql, game_id, None, summary)
    return "updated"


def _conflict(difference: str) -> FarkleError:
    remedy = say("It is left as it is. To take this copy instead, delete that one first.")
    return FarkleError(joined([difference, remedy]), "conflict")


def _difference(stored: Record, copy: Record) -> str | None:
    """How the stored game differs, unless one of the two only goes on longer."""
    game = stored.id or ""
    if list(map(name_key, stored.players)) != list(map(name_key, copy.players)):
        return say("The stored game {id} has other players.", id=game)
    if stored.rules != copy.rules:
        return say("The stored game {id} has other rules.", id=game)
    for number, (ours, theirs) in enumerate(zip(stored.moves, copy.moves, strict=False), 1):
        if ours != theirs and name_key(ours) != name_key(theirs):
            return say(
                'The stored game {id} has "{ours}" as move {move:,}, not "{theirs}".',
                id=game,
                ours=ours,
                move=number,
                theirs=theirs,
            )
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
