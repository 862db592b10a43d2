"""Keeping history's slow work off the thread that runs the tables."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from farkle.app.history.summary import UNREADABLE, fetch, keep, summarise
from farkle.server.calls import Asking
from farkle.store.database import Database, Sql, StoreError
from farkle.store.summaries import out_of_date

T = TypeVar("T")

#: A page waits for this many games to be summarised. With more, it shows what it has and says so.
_WAITED_FOR = 30


async def read(database: Database, query: Callable[[Sql], T]) -> T:
    def ask() -> T:
        with database.snapshot() as sql:
            return query(sql)

    return await asyncio.to_thread(ask)


class Bookkeeper:
    """Brings the summaries up to date, however many pages are asking."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._work: asyncio.Task[None] | None = None

    async def catch_up(self, most: float = float("inf")) -> int:
        """Gives the number of games not waited for: none, unless there are more than `most`."""
        behind = await read(self._database, out_of_date)
        if len(behind) > most:
            self._begin(behind)
            return len(behind)
        if behind and self._work and not self._work.done():
            await asyncio.shield(self._work)
            behind = await read(self._database, out_of_date)
        if behind:
            await asyncio.shield(self._begin(behind))
        return 0

    def _begin(self, behind: list[str]) -> asyncio.Task[None]:
        if self._work is None or self._work.done():
            self._work = asyncio.create_task(self._summarise(behind))
        return self._work

    async def _summarise(self, behind: list[str]) -> None:
        # On a full disk, history can still be read and exported as it stands.
        with suppress(StoreError):
            for game_id in behind:
                record, revision = fetch(self._database, game_id)
                summary = await asyncio.to_thread(summarise, record) if record else UNREADABLE
                keep(self._database, game_id, revision, summary)


async def _bookkeeper(request: Request, asker: Asking) -> Bookkeeper:
    if not hasattr(request.app.state, "bookkeeper"):
        request.app.state.bookkeeper = Bookkeeper(asker.app.database)
    found: Bookkeeper = request.app.state.bookkeeper
    return found


Books = Annotated[Bookkeeper, Depends(_bookkeeper)]


async def _uncounted(books: Books) -> int:
    return await books.catch_up(_WAITED_FOR)


Uncounted = Annotated[int, Depends(_uncounted)]
