"""Messages for the page, each held back until all that was done before it is stored."""

import asyncio
from collections.abc import Awaitable, Callable

from farkle.pocket.database import PagedDatabase

#: Stores these pages, and any view for the next start to show, all or nothing. If it cannot, the
#: page starts the application again from what was stored before.
Store = Callable[[dict[int, bytes], str | None], Awaitable[bool]]


class Outbox:
    def __init__(self, database: PagedDatabase, store: Store, send: Callable[[str], None]) -> None:
        self._database, self._store, self._send = database, store, send
        self._waiting: list[str] = []
        self._view: str | None = None
        self._sending: asyncio.Task[None] | None = None

    def put(self, message: str, view: str | None = None) -> None:
        self._waiting.append(message)
        self._view = view or self._view
        self._sending = self._sending or asyncio.create_task(self._store_and_send())

    async def _store_and_send(self) -> None:
        while self._waiting:
            messages, view, self._waiting, self._view = self._waiting, self._view, [], None
            pages = self._database.take_changes()
            if (pages or view) and not await self._store(pages, view):
                return  # `_sending` stays set, so nothing more is ever sent.
            for message in messages:
                self._send(message)
        self._sending = None
