"""The tables that this server has in memory."""

import asyncio
import time
from contextlib import suppress
from itertools import cycle

from farkle.app.coaching.advisor import Advisor
from farkle.app.errors import TooMany
from farkle.app.tables.opening import find_table
from farkle.app.tables.table import Table
from farkle.engine.errors import FarkleError, NotFound
from farkle.server.limits import MAX_LISTENERS, MAX_TABLE_LISTENERS
from farkle.server.live import Live
from farkle.store.database import Database

HEARTBEAT_SECONDS = 10
#: A table that nobody watches is let go after this long, or sooner if many are. It stays on disk.
_IDLE_SECONDS = 180
_IDLE_TABLES = 64


class Hall:
    def __init__(self, database: Database, advisor: Advisor) -> None:
        self._database = database
        self._advisor = advisor
        self._tables: dict[str, Live] = {}

    def find(self, code: str) -> Live:
        """The table with this code, as it now is on disk."""
        live = self._tables.get(code)
        if live is None:
            return self.admit(find_table(self._database, code))
        self._refresh(live)
        live.used = time.monotonic()
        return live

    def at_hand(self, code: str) -> Live | None:
        """The table if it is in memory, without asking the disk whether it has moved on."""
        if live := self._tables.get(code):
            live.used = time.monotonic()
        return live

    def take_in(self, table: Table) -> Live:
        """A table just read from disk, without replaying its game a second time."""
        code = table.state.code
        return self.find(code) if code in self._tables else self.admit(table)

    def admit(self, table: Table) -> Live:
        code = table.state.code
        if known := self._tables.get(code):
            self._let_go(known)  # Its listeners come straight back to the new one.
        self._tables[code] = Live(table, self._advisor)
        return self._tables[code]

    def require_room(self, live: Live) -> None:
        everywhere = sum(len(other.listeners) for other in self._tables.values())
        if len(live.listeners) >= MAX_TABLE_LISTENERS or everywhere >= MAX_LISTENERS:
            raise TooMany("Too many screens are watching. Close one.", "too_many_listeners")

    def refresh(self) -> None:
        """Catch up with changes made elsewhere: by a terminal, an import or a deletion."""
        for live in list(self._tables.values()):
            with suppress(FarkleError):
                self._refresh(live)

    async def keep_house(self) -> None:
        seen = None
        for second in cycle(range(HEARTBEAT_SECONDS)):
            await asyncio.sleep(1)
            with suppress(FarkleError):
                if seen != (seen := self._outside_writes()):
                    self.refresh()
            # A share of the tables each second, so that the heartbeats never come as one burst.
            for code, live in self._tables.items():
                live.look_for_better_chances()
                if hash(code) % HEARTBEAT_SECONDS == second:
                    live.wake()
            self._let_idle_go()

    def close(self) -> None:
        for live in list(self._tables.values()):
            self._let_go(live)

    def _outside_writes(self) -> int:
        with self._database.reading() as sql:
            return int(sql.execute("PRAGMA data_version").fetchone()[0])

    def _let_idle_go(self) -> None:
        idle = sorted((t for t in self._tables.values() if not t.busy), key=lambda t: -t.used)
        for place, live in enumerate(idle):
            if time.monotonic() - live.used > (_IDLE_SECONDS if place < _IDLE_TABLES else 2):
                self._let_go(live)

    def _refresh(self, live: Live) -> None:
        try:
            live.table.refresh()
        except NotFound:
            self._let_go(live)
            raise

    def _let_go(self, live: Live) -> None:
        live.close()
        del self._tables[live.table.state.code]
