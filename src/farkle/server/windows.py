"""The event loop for Windows.

Its usual loop closes the listener for good if one phone drops while connecting. The other is built
on `select()`, which fails beyond 512 sockets, and a browser holds up to six.
"""

import asyncio
import select
import time
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey, SelectSelector

MOST_AT_ONCE = 512
_PAUSE_SECONDS = 0.005


def event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(_InBatches())


class _InBatches(SelectSelector):
    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        if len(self.get_map()) <= MOST_AT_ONCE:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for first in range(0, len(keys), MOST_AT_ONCE):
            ready += _ready_now(keys[first : first + MOST_AT_ONCE])
        # No one batch can be waited for, so the loop is sent round again soon.
        if not ready:
            time.sleep(_PAUSE_SECONDS if timeout is None else min(max(timeout, 0), _PAUSE_SECONDS))
        return ready


def _ready_now(keys: list[SelectorKey]) -> list[tuple[SelectorKey, int]]:
    readers = [key.fd for key in keys if key.events & EVENT_READ]
    writers = [key.fd for key in keys if key.events & EVENT_WRITE]
    readable, writable, _ = select.select(readers, writers, [], 0)
    found = ((k, EVENT_READ * (k.fd in readable) | EVENT_WRITE * (k.fd in writable)) for k in keys)
    return [(key, events) for key, events in found if events]
