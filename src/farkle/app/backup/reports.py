"""What became of an import, and taking or declining the copies that it offers.

An import that a page begins is stored with its report and its offers, so that they outlast the
page and a restart, until they are dismissed.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from farkle.app.backup.copies import Conflict, store_game
from farkle.app.backup.parsing import read_copy
from farkle.app.operations import operation
from farkle.app.roles import Organiser
from farkle.engine.errors import FarkleError, NotFound
from farkle.language.messages import from_data, joined, say, say_counted, to_data
from farkle.store import backups, games, summaries
from farkle.store.database import Sql


@dataclass(frozen=True)
class Differing:
    """A file's copy of a game, which is taken only if the owner agrees."""

    game: str
    group: str
    started: str
    differences: list[str]
    #: The game was deleted here, so the copy would replace nothing.
    deleted: bool


@dataclass
class ImportReport:
    """What has become of one file so far."""

    id: int = 0
    #: What the file is called, as given.
    name: str = ""
    #: Its games: those gone through, and all of them once the file has been read.
    done: int = 0
    total: int | None = None
    added: int = 0
    updated: int = 0
    known: int = 0
    problems: tuple[str, ...] = ()
    #: What came with its games, such as merges and saved rules.
    notes: tuple[str, ...] = ()
    preferences: dict[str, Any] = field(default_factory=dict)
    #: The two days that a sheet's date could mean, the day first. Then none of it is stored.
    unclear_date: tuple[str, ...] = ()
    finished: bool = False
    #: These two are given once it has finished: what went well, and what the owner must decide.
    told: str = ""
    differing: tuple[Differing, ...] = ()

    def ended(self) -> "ImportReport":
        counts = (
            say_counted("{count:,} game added", "{count:,} games added", self.added),
            say_counted("{count:,} game updated", "{count:,} games updated", self.updated),
            say_counted("{count:,} game already here", "{count:,} games already here", self.known),
        )
        some = joined((count for count in counts if count.parts["count"]), ", ")
        empty = self.total == 0 and not (self.notes or self.problems)
        told = say("{counts}.", counts=some) if some else say("It holds no games.") if empty else ""
        return replace(self, finished=True, told=told)

    def to_json(self) -> str:
        sentences = {key: list(map(to_data, getattr(self, key))) for key in ("problems", "notes")}
        return json.dumps(vars(self) | sentences)


def offer_copy(sql: Sql, number: int, group: str, conflict: Conflict) -> None:
    record, details, *_ = conflict.copy
    offer = backups.Offer(
        conflict.game,
        group,
        conflict.started,
        summaries.revision_of(sql, conflict.game),
        json.dumps(list(map(to_data, conflict.differences))),
        json.dumps(record.to_dict() | {"details": details.to_dict()}),
    )
    backups.add_offer(sql, number, offer)


@operation
def import_reports(organiser: Organiser) -> list[ImportReport]:
    """Each of the group's imports that has not been dismissed, the oldest first."""
    with organiser.app.database.reading() as sql:
        numbers = backups.report_numbers(sql, organiser.only)
    return [import_progress(organiser, number) for number in numbers]


@operation
def import_progress(organiser: Organiser, id: int) -> ImportReport:
    task = organiser.app.imports.get(id)
    with organiser.app.database.reading() as sql:
        _require_own(sql, organiser, id)
        report = replace(_from_json(backups.load_report(sql, id)), id=id)
        if task and not task.done():
            return report
        report.differing = tuple(
            Differing(game, group, started, [*map(from_data, json.loads(lines))], revision is None)
            for game, group, started, revision, lines, _ in backups.offers(sql, id)
        )
    if not report.finished:
        error = task.exception() if task and not task.cancelled() else None
        cut = say("That import was cut short. Import the file again: no game is added twice.")
        why = joined([error.message if isinstance(error, FarkleError) else "", cut])
        report.problems = (why, *report.problems)
    return report.ended()


@operation
async def replace_game(organiser: Organiser, id: int, game: str) -> None:
    """Take an import's copy of a game. A table that holds a different one closes."""
    app = organiser.app
    with app.database.reading() as sql:
        _require_own(sql, organiser, id)
        if (offer := next(iter(backups.offers(sql, id, game)), None)) is None:
            raise games.NoSuchGame
    copy = await app.runner.run(read_copy, json.loads(offer.copy), True)

    def take(sql: Sql) -> None:
        stored = games.filed_as(sql, offer.group_id, str(copy.record.id))
        changed = summaries.revision_of(sql, stored or "") != offer.revision
        if changed or not backups.offers(sql, id, game):
            why = say("That game has changed here in the meantime. Import the file again.")
            raise FarkleError(why, "changed")
        store_game(sql, organiser, offer.group_id, copy, agreed=True)
        backups.remove_offer(sql, id, game)

    await app.write(take)
    app.refresh_tables()


@operation
def decline_copy(organiser: Organiser, id: int, game: str) -> None:
    with organiser.app.database.writing() as sql:
        _require_own(sql, organiser, id)
        backups.remove_offer(sql, id, game)


@operation
def dismiss_import(organiser: Organiser, id: int) -> None:
    """Forget a finished import, with any offers that are still open."""
    if import_progress(organiser, id).finished:
        with organiser.app.database.writing() as sql:
            backups.remove_report(sql, id)
        organiser.app.imports.pop(id, None)


def _require_own(sql: Sql, organiser: Organiser, number: int) -> None:
    if number not in backups.report_numbers(sql, organiser.only):
        raise NotFound(say("There is no such import."), "no_such_import")


def _from_json(text: str) -> ImportReport:
    given = json.loads(text)
    sentences = {key: tuple(map(from_data, given[key])) for key in ("problems", "notes")}
    return ImportReport(**given | sentences | {"differing": ()})
