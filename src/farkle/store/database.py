"""Opening the database, and writing to it all or nothing."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path
from stat import S_IWUSR
from typing import Any, Self

from farkle.engine.errors import FarkleError
from farkle.language.messages import say
from farkle.store.home import home, make_private
from farkle.store.schema import APPLICATION_ID, MIGRATIONS

Sql = sqlite3.Connection

#: A file up to this size is checked through on opening. Beyond it that would slow the start,
#: and damage is reported when it is met.
_CHECKED_BYTES = 8 * 1024 * 1024
#: Writing a larger file afresh would hold up every table, so that waits until it is closed.
_REWRITTEN_BYTES = 32 * 1024 * 1024
_WAIT_SECONDS = 5
DISK_FULL = say(
    "That could not be done: the disk is full or failing. Nothing is lost;"
    " free some space and try again."
)


def value(sql: Sql, query: str, *given: object) -> Any:
    """The first column of the first row, or None if there is no row."""
    row = sql.execute(query, given).fetchone()
    return row and row[0]


def column(sql: Sql, query: str, *given: object) -> list[Any]:
    return [first for first, *_ in sql.execute(query, given)]


class StoreError(FarkleError):
    """The disk or the database failed us. Nothing was changed."""

    code = "not_saved"


class Busy(StoreError):
    code = "busy"


class Database:
    """The one writing connection of a process. Use it from one thread at a time."""

    def __init__(self, path: Path | None = None, *, waits: bool = True) -> None:
        """Unless it `waits`, a write is refused at once while another program is writing."""
        self.path, self._has_traces = path or home() / "farkle.db", False
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                say(
                    "The data folder {folder} cannot be made ({cause})."
                    " Set FARKLE_HOME to a folder that you can write to.",
                    folder=str(self.path.parent),
                    cause=str(error.strerror),
                )
            ) from None
        make_private(self.path.parent)
        self._unlock_side_files()
        with self._explained():
            self._sql = self._connect()
            try:
                self._prepare()
                if not waits:
                    self._sql.execute("PRAGMA busy_timeout = 0")
            except BaseException:
                self._sql.close()
                raise
        for ending in ("", "-wal", "-shm"):
            make_private(Path(f"{self.path}{ending}"))

    @staticmethod
    def exists() -> bool:
        """Whether anything was ever stored, for commands that only look."""
        try:
            return (home() / "farkle.db").exists()
        except OSError:  # a folder that we may not look into; opening it will say so
            return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._has_traces:
            self.scrub(closing=True)
        self._sql.close()

    def writing(self) -> AbstractContextManager[Sql]:
        """A transaction that is on disk when the block ends, or else changes nothing."""
        return self._transaction(self._sql, "BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[Sql]:
        """A short read that sees one moment."""
        return self._transaction(self._sql, "BEGIN")

    def scrub(self, *, closing: bool = False) -> None:
        """Clear away old copies of deleted rows, in the log and in the slack of other pages."""
        self._has_traces = True
        with suppress(sqlite3.OperationalError):  # Busy or full. The deletion itself stands.
            if closing or self.path.stat().st_size <= _REWRITTEN_BYTES:
                self._sql.execute("VACUUM")
                self._has_traces = False
            self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def bytes_used(self) -> int:
        with self.reading() as sql:
            pages = value(sql, "PRAGMA page_count") - value(sql, "PRAGMA freelist_count")
            return int(pages * value(sql, "PRAGMA page_size"))

    def outside_writes(self) -> int:
        """A number that changes whenever another connection has written."""
        with self._explained():
            return int(self._sql.execute("PRAGMA data_version").fetchone()[0])

    @contextmanager
    def _transaction(self, sql: Sql, begin: str) -> Iterator[Sql]:
        with self._explained():
            sql.execute(begin)
            try:
                yield sql
                sql.execute("COMMIT")
            finally:
                if sql.in_transaction:
                    sql.execute("ROLLBACK")

    @contextmanager
    def snapshot(self) -> Iterator[Sql]:
        """A long read on a connection of its own, so that it can run beside a live table."""
        with self._explained(), closing(self._connect()) as sql, self._transaction(sql, "BEGIN"):
            sql.execute("PRAGMA query_only = ON")
            yield sql

    def _unlock_side_files(self) -> None:
        # SQLite gives these the database's mode, so they stay read-only after that is put right.
        for ending in ("-wal", "-shm"):
            file = Path(f"{self.path}{ending}")
            with suppress(OSError):
                if not file.stat().st_mode & S_IWUSR:
                    file.chmod(self.path.stat().st_mode)

    def _connect(self) -> Sql:
        return sqlite3.connect(
            self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )

    def _prepare(self) -> None:
        sql = self._sql
        with self.reading():
            self._version()
            if self.path.stat().st_size <= _CHECKED_BYTES:
                (verdict,) = sql.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise StoreError(self._damaged(), "damaged")
        self._use_write_ahead_log()
        # A lost commit would reroll dice that everyone saw.
        sql.execute("PRAGMA synchronous = FULL")
        sql.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
        sql.execute("PRAGMA secure_delete = ON")  # What is deleted is overwritten.
        self._migrate()

    def _migrate(self) -> None:
        sql = self._sql
        sql.execute("PRAGMA foreign_keys = ON")
        with self.reading():
            version = self._version()
        if version < len(MIGRATIONS):
            with self.writing():
                # Asked again, since another process may have got there first.
                for step in MIGRATIONS[self._version() :]:
                    for statement in step:
                        sql.execute(statement)
                sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for the lock here, and two processes may be making one new file.
        for _ in range(_WAIT_SECONDS * 20):
            try:
                self._sql.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(0.05)
        self._sql.execute("PRAGMA journal_mode = WAL")

    def _version(self) -> int:
        sql = self._sql
        version: int = value(sql, "PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise StoreError(
                say(
                    "{file} was written by a newer Farkle, and is left untouched."
                    " Update Farkle to open it.",
                    file=str(self.path),
                ),
                "newer_database",
            )
        is_ours = version > 0 and value(sql, "PRAGMA application_id") == APPLICATION_ID
        if not is_ours and value(sql, "SELECT 1 FROM sqlite_master"):
            raise StoreError(self._damaged(), "damaged")
        return version

    def _damaged(self) -> str:
        return say(
            "{file} is damaged or is not a Farkle database, and is left untouched."
            " Restore a copy, or move it aside to start afresh.",
            file=str(self.path),
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise  # our own mistake, which no message should hide
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error
        except (UnicodeDecodeError, JSONDecodeError) as error:
            # SQLite keeps no checksums, so a wrong byte in a value shows only when it is read.
            raise StoreError(self._damaged(), "damaged") from error

    def _explain(self, error: sqlite3.DatabaseError) -> StoreError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return StoreError(DISK_FULL)
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return Busy(say("Another program is holding the saved games. Try again."))
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return StoreError(
                    say(
                        "{file} cannot be written to. Check its folder's permissions, or set"
                        " FARKLE_HOME to another folder.",
                        file=str(self.path),
                    )
                )
        return StoreError(self._damaged(), "damaged")


class _MemoryCopy(Database):
    """The stored database, read without writing a byte beside it."""

    def _connect(self) -> Sql:
        name = f"file:copy-{id(self)}?mode=memory&cache=shared"
        return sqlite3.connect(name, uri=True, isolation_level=None, check_same_thread=False)

    def _prepare(self) -> None:
        # With no locks and an exclusive reader, SQLite keeps its index of the log in memory.
        unlocked = "win32-none" if sys.platform == "win32" else "unix-none"
        how = f"mode=ro&vfs={unlocked}" if Path(f"{self.path}-wal").exists() else "immutable=1"
        with closing(sqlite3.connect(f"{self.path.resolve().as_uri()}?{how}", uri=True)) as stored:
            stored.execute("PRAGMA locking_mode = EXCLUSIVE")
            stored.backup(self._sql)
        self._migrate()


def open_to_read() -> Database:
    """For saving what can be saved from a full disk, a read-only folder or a damaged file."""
    try:
        return Database()
    except StoreError as error:
        if isinstance(error, Busy) or not Database.exists():
            raise
        with suppress(OSError):  # The folder may not even be looked into.
            return _MemoryCopy()
        raise
