"""Imports in a running application: each is begun, and can then be asked how it goes."""

import asyncio
import pickle
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from farkle.app.history.background import PAUSE_SECONDS
from farkle.app.history.copies import Conflict
from farkle.app.history.importing import Importer
from farkle.app.history.reading import Item, check, read_file
from farkle.app.history.shapes import Differing, ImportProgress
from farkle.engine.errors import FarkleError, NotFound
from farkle.language.messages import say
from farkle.store.database import Sql

if TYPE_CHECKING:
    from farkle.app.application import Application

_REMEMBERED = 50
_ITEMS_AT_ONCE = 20
_QUEUE = "imports"


@dataclass
class Import:
    id: int
    name: str
    importer: Importer
    #: By game, for the owner to decide.
    conflicts: dict[str, Conflict]
    task: asyncio.Task[None] = field(init=False)
    #: What stopped it before its end, such as a full disk.
    failure: FarkleError | None = None

    @property
    def progress(self) -> ImportProgress:
        importer, report = self.importer, self.importer.report
        stopped = [self.failure.message] if self.failure else []
        counted = report.added or report.updated or report.known
        told = report.told if counted or not (stopped or self.conflicts) else ""
        waiting = self.conflicts.values() if self.task.done() else ()
        return ImportProgress(
            self.id,
            self.name,
            importer.done,
            importer.total,
            self.task.done(),
            told if self.task.done() else "",
            report.notes,
            [*stopped, *report.problems],
            [Differing(c.game, c.started, [c.cause, *c.differences]) for c in waiting],
        )


class Imports:
    def __init__(self, app: "Application") -> None:
        self._app = app
        self._imports: dict[int, Import] = {}
        self._ids = count(1)
        self._one_at_a_time = asyncio.Lock()

    def begin(self, data: bytes, name: str, *, asking: bool = False) -> Import:
        """It runs to its end whether or not anybody waits for it.

        If it is `asking`, copies that differ are held for a decision, and are not problems.
        """
        for old in list(self._imports.values())[:-_REMEMBERED]:
            if old.task.done():
                del self._imports[old.id]
        conflicts: dict[str, Conflict] = {}

        def hold(conflict: Conflict, _: Sql) -> None:
            conflicts[conflict.game] = conflict

        importer = Importer(self._app.database, hold if asking else None)
        begun = Import(next(self._ids), name, importer, conflicts)
        begun.task = asyncio.create_task(self._run(begun, data))
        self._imports[begun.id] = begun
        return begun

    def find(self, import_id: int) -> Import:
        if import_id not in self._imports:
            why = say("That import was cut short. Import the file again: no game is added twice.")
            raise NotFound(why, "no_such_import")
        return self._imports[import_id]

    def running(self) -> list[ImportProgress]:
        return [each.progress for each in self._imports.values() if not each.task.done()]

    def close(self) -> None:
        for each in self._imports.values():
            each.task.cancel()

    async def _run(self, begun: Import, data: bytes) -> None:
        try:
            async with self._one_at_a_time:
                await self._app.summaries.catch_up()
                await self._take_all(begun.importer, data)
        except FarkleError as error:
            begun.failure = error

    async def _take_all(self, importer: Importer, data: bytes) -> None:
        app = self._app
        for batch in await app.runner.run(_read_in_batches, data, queue=_QUEUE):
            for item in await app.runner.run(_check_batch, batch, queue=_QUEUE):
                await app.when_free(importer.take, item)
                if importer.gave_up:
                    return
                await app.clock.sleep(PAUSE_SECONDS)
            app.tables.refresh()


def _read_in_batches(data: bytes) -> list[bytes]:
    # Pickled, since unpacking a whole history at once would stop the tables for seconds.
    pieces = list(read_file(data))
    starts = range(0, len(pieces), _ITEMS_AT_ONCE)
    return [pickle.dumps(pieces[start : start + _ITEMS_AT_ONCE]) for start in starts]


def _check_batch(batch: bytes) -> list[Item]:
    return list(map(check, pickle.loads(batch)))
