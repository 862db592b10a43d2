"""Adding what a file holds to the history, and reporting on it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from farkle.app.history.copies import Conflict, Outcome, store_game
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
from farkle.app.history.renewing import catch_up
from farkle.engine.errors import FarkleError
from farkle.engine.names import read_name
from farkle.engine.rules.rule_set import RuleSet
from farkle.language.messages import joined, say, say_counted
from farkle.store import rule_sets
from farkle.store.database import Database, Sql, StoreError

OnConflict = Callable[[Conflict, Sql], Outcome | None]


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


def import_data(database: Database, data: bytes, *, replace: bool = False) -> Report:
    """With `replace`, a copy that differs takes the place of the stored game."""
    catch_up(database)
    importer = Importer(database, Conflict.replace if replace else None)
    for item in read_file(data):
        importer.take(check(item))
        if importer.gave_up:
            break
    return importer.report


class Importer:
    """Stores a file's items, each in a short transaction, so that a live table never waits long."""

    def __init__(self, database: Database, on_conflict: OnConflict | None = None) -> None:
        """Without `on_conflict`, a copy that differs is one of the report's problems."""
        self._database, self._on_conflict = database, on_conflict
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
                outcome = self._store(sql, item)
            if outcome:
                setattr(self.report, outcome, getattr(self.report, outcome) + 1)
        else:
            with self._database.writing() as sql:
                note = _merge(sql, item) if isinstance(item, Merge) else _save_rules(sql, item)
            self.report.notes += [note] if note else []

    def _store(self, sql: Sql, arrival: Arrival) -> Outcome | None:
        try:
            return store_game(sql, arrival)
        except Conflict as conflict:
            if self._on_conflict is None:
                raise
            return self._on_conflict(conflict, sql)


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
