"""Adding what a file holds."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from farkle.app.backup.copies import Conflict, Outcome, store_game
from farkle.app.backup.dates import DateOrder
from farkle.app.backup.matching import unknown_games
from farkle.app.backup.parsing import (
    Batch,
    Contents,
    Entry,
    check_batch,
    from_rows,
    read_file,
    size_of,
)
from farkle.app.backup.reports import ImportReport, offer_copy
from farkle.app.backup.sections import Holder, sections_of
from farkle.app.errors import TooMany
from farkle.app.limits import IMPORTS, TABLES
from farkle.app.roles import Organiser
from farkle.app.services import LARGE_IMPORTS, Unavailable
from farkle.engine.errors import BadRecord, FarkleError, NotFound
from farkle.engine.names import name_key
from farkle.engine.text import printable
from farkle.language.messages import say
from farkle.store import backups, groups
from farkle.store.database import Sql
from farkle.store.groups import HOME

#: A long list of something else would otherwise get a sentence for each entry.
MAX_FAULTS = 1000
#: A large file counts as several imports against its address's limit.
_BYTES_AN_IMPORT, _GAMES_AN_IMPORT = 4 * 1024 * 1024, 500
_QUEUE = "imports"
#: Up to so many are checked sooner than more processes start.
_FEW_BATCHES = 20
_BATCHES_AHEAD = 6


@dataclass
class Import:
    """One file, to be imported `whole`, or begun."""

    organiser: Organiser
    file: bytes | Path
    #: How a sheet of results writes its dates, if they do not show it.
    dates: DateOrder | None = None
    #: Take the file's copy of a game wherever it conflicts with the history.
    replace: bool = False
    #: Told what share of the file is done.
    on_progress: Callable[[float], object] = lambda _: None

    def __post_init__(self) -> None:
        #: A report with an id is stored, and a copy that conflicts is then offered.
        self.app, self.report = self.organiser.app, ImportReport()
        #: Which group here takes each of the file's, by its id there. None is its main one.
        self.groups: dict[str | None, str] = {}

    async def whole(self) -> ImportReport:
        with self.organiser.using(IMPORTS):
            return await self._run()

    async def begin(self, name: str = "") -> ImportReport:
        """It runs to its end whether or not anybody waits for it."""
        app, report, group = self.app, self.report, self.organiser.only
        report.name = printable(name)[:200]

        def add() -> list[int]:
            with self.organiser.using(IMPORTS), app.database.writing() as sql:
                report.id = backups.add_report(sql, group, report.to_json())
                return backups.report_numbers(sql, group)

        async def run() -> None:
            if earlier:
                await asyncio.wait(earlier)
            await self._run()
            del app.imports[report.id]

        earlier = [app.imports[each] for each in await app.when_free(add) if each in app.imports]
        app.imports[report.id] = asyncio.create_task(run())
        return replace(report)

    async def _run(self) -> ImportReport:
        try:
            size, contents = size_of(self.file), await self._read()
            self._pay_for(max(size // _BYTES_AN_IMPORT, contents.games // _GAMES_AN_IMPORT))
        except (BadRecord, TooMany) as error:
            self.report.problems = (error.message,)
        except (Unavailable, OSError):
            why = say("It could not be read. It may be too large for this device.")
            self.report.problems = (why,)
        else:
            self.report.notes += await self.app.write(self._place_groups, contents.groups)
            await self._store_all(contents.batches)
        self.report.finished = True
        return (await self.app.write(self._store, ())).ended()

    def _pay_for(self, imports: int) -> None:
        with ExitStack() as uses:
            for _ in range(imports):
                uses.enter_context(self.organiser.using(IMPORTS))

    async def _read(self) -> Contents:
        app, report, group = self.app, self.report, self.organiser.group
        await app.summaries.catch_up(group)
        # A process that has read a large file stays large, so it goes on to check the games.
        queue = LARGE_IMPORTS[0] if isinstance(self.file, Path) else _QUEUE
        read = await app.runner.run(read_file, self.file, self.dates, queue=queue)
        self.file = b""  # It may be half of all the memory in use.
        if isinstance(read, Contents):
            report.total, report.preferences = read.games, read.preferences
            report.notes = (read.warning,) if read.warning else ()
            return read
        unknown = await app.read(lambda sql: unknown_games(sql, group, read.games))
        report.notes, report.problems = (*read.notes[:MAX_FAULTS],), (*read.problems[:MAX_FAULTS],)
        report.total, report.unclear_date = len(read.games), read.unclear_date
        report.done = report.known = len(read.games) - len(unknown)
        return await app.runner.run(from_rows, unknown)

    def _place_groups(self, sql: Sql, named: dict[str, str]) -> tuple[str, ...]:
        """A restore takes them all, and an import into one group takes one. Gives the notes."""
        main, own = HOME if HOME in named else next(iter(named), HOME), self.organiser.group
        if self.organiser.only is None:
            notes = [_restore_group(sql, group, name) for group, name in named.items()]
            self.groups = {group: group for group in (main, *named)}
        else:
            key = name_key(groups.name_of(sql, own) or "")
            alike = (group for group in named if name_key(named[group]) == key)
            self.groups = {own if own in named else next(alike, main): own}
            notes = [
                say("The group {name} is left out. Import it by itself.", name=name)
                for group, name in named.items()
                if group not in self.groups
            ]
        self.groups |= {None: self.groups[main]} if main in self.groups else {}
        return tuple(filter(None, notes[:MAX_FAULTS]))

    async def _store_all(self, batches: list[Batch]) -> None:
        """While one batch is stored, the next ones are checked."""
        queues = cycle(LARGE_IMPORTS if len(batches) > _FEW_BATCHES else [_QUEUE])
        checks = map(asyncio.create_task, map(self._check, batches, queues))
        ahead, faults = deque(islice(checks, _BATCHES_AHEAD)), 0
        try:
            while ahead and faults <= MAX_FAULTS:
                skipped, entries = await ahead.popleft()
                ahead += islice(checks, 1)
                self.report.done += skipped
                self.report.known += skipped
                updated = self.report.updated
                self.report = await self.app.write(self._store, entries)
                if self.report.updated > updated:
                    self.app.refresh_tables()
                self.on_progress(self.report.done / (self.report.total or 1))
                await (self.app.give_way() if entries else self.app.clock.sleep(0))
                faults += sum(entry.fault is not None for entry in entries)
        finally:
            for check in ahead:
                check.cancel()
        if faults > MAX_FAULTS:
            enough = say("After {most:,} faults, the rest of it was not read.", most=MAX_FAULTS)
            self.report.problems = (*self.report.problems[:MAX_FAULTS], enough)
        self.app.refresh_tables()

    async def _check(self, batch: Batch, queue: str) -> tuple[int, list[Entry]]:
        """How many of its games were imported before, and the rest of it."""
        with self.app.database.reading() as sql:
            known = [each for each in batch.digests if backups.is_imported(sql, self._source(each))]
        if len(known) == len(batch.digests):
            return len(known), []
        return len(known), await self.app.runner.run(check_batch, batch.packed, known, queue=queue)

    def _source(self, digest: bytes) -> bytes:
        """The same text may be imported into several groups."""
        return digest[:16] + (self.organiser.only or "").encode()

    def _store(self, sql: Sql, entries: Sequence[Entry]) -> ImportReport:
        report = replace(self.report)  # The old one stands if this cannot be saved.
        for entry in entries:
            report.done += entry.field == "games"
            if problem := entry.fault or self._store_one(sql, entry, report):
                placed = say("{place}: {problem}", place=entry.where, problem=problem)
                report.problems += (placed if entry.where else problem,)
        if report.id:
            backups.save_report(sql, report.id, report.to_json())
        return report

    def _store_one(self, sql: Sql, entry: Entry, report: ImportReport) -> str | None:
        """Gives the problem, if there is one."""
        of_all, group = self.organiser.only is None, self.groups.get(entry.group)
        if of_all and not group:
            group = entry.group if groups.is_loose(str(entry.group)) else self.groups[None]
        if not group:
            return None
        if not (groups.is_loose(group) or groups.name_of(sql, group)):
            raise NotFound(say("There is no such group."), "no_such_group")
        try:
            if entry.field == "games":
                outcome = self._store_game(sql, group, entry)
                setattr(report, outcome, getattr(report, outcome) + 1)
            elif section := sections_of(group).get(entry.field):
                note = section.store(Holder(sql, group, of_all and group == HOME), entry.value)
                report.notes += (note,) if note and note not in report.notes else ()
        except FarkleError as error:
            if not (report.id and isinstance(error, Conflict)):
                return error.message
            offer_copy(sql, report.id, group, error)
        return None

    def _store_game(self, sql: Sql, group: str, entry: Entry) -> Outcome:
        copy, payer, limits = entry.value, self.organiser.payer, self.app.limits
        if copy.table and payer is not None:
            if limits.allows(TABLES, payer):
                limits.count(TABLES, payer, (group, copy.record.id))
            else:
                copy = copy._replace(table=None)
        game_id, outcome = store_game(sql, self.organiser, group, copy, agreed=self.replace)
        if not entry.value.table:  # A table changes while its game does not.
            backups.note_source(sql, game_id, self._source(entry.digest))
        return outcome


def _restore_group(sql: Sql, group: str, name: str) -> str | None:
    here = groups.name_of(sql, group)
    if here is None:
        groups.add_group(sql, name, group)
        return say("The group {name} is added.", name=name)
    if (group, here) == (HOME, groups.UNNAMED):
        groups.rename(sql, group, name)
    return None
