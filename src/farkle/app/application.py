"""The application's parts, put together.

Each is imported at first use, so that a command or the pocket starts without the others.
"""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache, TTLCache

from farkle.app.errors import Overtaken
from farkle.app.limits import Limits
from farkle.app.services import Clock, Inviter, Runner
from farkle.app.tokens import LONG_CODE, SHORT_CODE
from farkle.store.database import Busy, Database, Sql

if TYPE_CHECKING:
    from farkle.app.coaching.advisor import Advisor
    from farkle.app.coaching.reports import Reports
    from farkle.app.history.summaries import Summaries
    from farkle.app.tables.registry import Registry
    from farkle.app.tables.turns import Roller

P = ParamSpec("P")
T = TypeVar("T")

#: How long a change waits for another program to finish writing, and how often it tries.
BUSY_SECONDS = 1.8
_BUSY_PAUSE = 0.02
_BATCH, _BATCH_PAUSE = 25, 0.002
SIGN_IN_MINUTES = 5
_MOST_SIGN_INS = 8
_MOST_KNOWN_CODES = 50_000


class Application:
    """It lives on one event loop, and never blocks it: give it a database that does not wait."""

    def __init__(
        self,
        database: Database,
        runner: Runner,
        clock: Clock,
        solutions: Path,
        inviter: Inviter | None = None,
        advisor: "Advisor | None" = None,
        roller: "Roller | None" = None,
        own_bots: Collection[str] = (),
    ) -> None:
        """`own_bots` are kinds of bot that this `advisor` plays, besides those built in."""
        self.database, self.runner, self.clock = database, runner, clock
        self.inviter, self.own_bots = inviter, own_bots
        self._solutions, self._advisor, self._roller = solutions, advisor, roller
        self.limits = Limits(database, clock.now)
        self.code_length = LONG_CODE if inviter and inviter.public_url else SHORT_CODE
        #: Addresses, each with a table's code that it has got right.
        self.known_codes: LRUCache[tuple[str, str], None] = LRUCache(_MOST_KNOWN_CODES)
        #: By number, the imports that are under way and those that failed.
        self.imports: dict[int, asyncio.Task[None]] = {}
        #: By group, or None for all: how many games it held, and what it left out.
        self.last_exports: dict[str | None, tuple[int, list[str]]] = {}
        #: The digests of the secrets in the owner's links that are still good.
        self.sign_in_secrets = TTLCache[str, None](_MOST_SIGN_INS, SIGN_IN_MINUTES * 60, clock.now)
        self.quitting = False

    @cached_property
    def advisor(self) -> "Advisor":
        from farkle.app.coaching.advisor import Advisor

        return self._advisor or Advisor(self._solutions, self.runner, self.clock)

    @cached_property
    def reports(self) -> "Reports":
        from farkle.app.coaching.reports import Reports

        return Reports(self._solutions, self.runner, self.advisor)

    @cached_property
    def summaries(self) -> "Summaries":
        from farkle.app.history.summaries import Summaries

        return Summaries(self)

    @cached_property
    def tables(self) -> "Registry":
        from farkle.app.tables.registry import Registry
        from farkle.app.tables.turns import Roller

        roller = self._roller or Roller()
        return Registry(self.database, self.advisor, self.clock, roller, self.limits)

    async def when_free(self, change: Callable[[], T]) -> T:
        """Make a change, trying again for a moment if another program is in the way."""
        until = self.clock.now() + BUSY_SECONDS
        while True:
            try:
                return change()
            except (Busy, Overtaken):
                if self.clock.now() >= until:
                    raise
            await self.clock.sleep(_BUSY_PAUSE)

    async def write(
        self, change: Callable[Concatenate[Sql, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """One transaction, when the database is free."""

        def attempt() -> T:
            with self.database.writing() as sql:
                return change(sql, *args, **kwargs)

        return await self.when_free(attempt)

    async def in_batches(
        self, games: Sequence[str], change: Callable[[Sql, Sequence[str]], object]
    ) -> None:
        """Change many games, a few to a transaction."""
        for first in range(0, len(games), _BATCH):
            await self.write(change, games[first : first + _BATCH])
            await self.give_way()

    async def give_way(self) -> None:
        """Between two writes of a long job, so that the tables play on meanwhile."""
        await self.clock.sleep(_BATCH_PAUSE)

    async def read(self, query: Callable[[Sql], T]) -> T:
        """A long read, beside the tables."""

        def ask() -> T:
            with self.database.snapshot() as sql:
                return query(sql)

        return await self.runner.run(ask)

    def refresh_tables(self, group: str | None = None) -> None:
        """After a change that no table made: in one group, or in any."""
        if "tables" in vars(self):
            self.tables.refresh(group)

    def close(self) -> None:
        if "tables" in vars(self):
            self.tables.close()
        if "summaries" in vars(self):
            self.summaries.close()
        for task in self.imports.values():
            task.cancel()
