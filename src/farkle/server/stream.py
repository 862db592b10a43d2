"""A table's view as server-sent events."""

import asyncio
import random
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast
from weakref import WeakKeyDictionary

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from farkle.app.limits import LISTENERS
from farkle.app.roles import Visitor
from farkle.app.tables.live import LiveTable
from farkle.app.tables.view import in_brief
from farkle.app.tables.view_types import View
from farkle.server.requests import disconnected, encoded, language_of
from farkle.server.routes import route

HEARTBEAT_SECONDS = 10

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold the events back
]


@dataclass
class _Written:
    """A view, and what has been written of it, so that its screens share the work."""

    view: View
    #: By language and the view before, which is held here so that its id stays its own.
    events: dict[tuple[str, int], tuple[View | None, bytes]] = field(default_factory=dict)

    @cached_property
    def brief(self) -> "_Written":
        return _Written(in_brief(self.view))

    def event(self, before: View | None, language: str) -> bytes:
        """The view or, for a listener that has the same fields already, those that differ."""
        key = language, id(before)
        if key not in self.events:
            kind, fields = b"", cast(dict[str, object], self.view)
            if before and before.keys() == fields.keys():
                kind = b"event: change\n"
                fields = {name: now for name, now in fields.items() if now != before.get(name)}
            self.events[key] = before, b"%sdata: %s\n\n" % (kind, encoded(fields, language))
        return self.events[key][1]


_latest: WeakKeyDictionary[LiveTable, _Written] = WeakKeyDictionary()


class EventStream(Response):
    """Nothing is queued: a listener that fell behind gets only the newest view."""

    media_type = "text/event-stream"

    def __init__(self, at: Visitor, language: str, beat: bool, brief: bool, changes: bool) -> None:
        super().__init__()
        self._at, self._language, self._brief = at, language, brief
        self._changes = changes
        # A page cannot see a comment, so it may ask for heartbeats as events.
        self._heartbeat = b"event: beat\ndata: {}\n\n" if beat else b":\n\n"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        at, news = self._at, asyncio.Event()
        device = at.digest_in(at.state.group)
        listening = at.live.listening(news.set, brief=self._brief, device=device)
        gone, beating = asyncio.create_task(disconnected(receive)), asyncio.create_task(_beat(news))
        gone.add_done_callback(lambda _: news.set())
        try:
            with at.app.limits.using(LISTENERS, at.payer), listening:
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
                # A task of its own wakes without passing through every layer of the request.
                await asyncio.create_task(self._send_views(send, news, gone))
            await send({"type": "http.response.body", "body": b""})
        finally:
            gone.cancel()
            beating.cancel()

    async def _send_views(self, send: Send, news: asyncio.Event, gone: asyncio.Task[None]) -> None:
        live, sent = self._at.live, None
        while not (live.closed or gone.done()):
            news.clear()
            now = _written(live).brief if self._brief else _written(live)
            body = self._heartbeat
            if now.view is not sent:
                body = now.event(sent if self._changes else None, self._language)
            sent = now.view
            await send({"type": "http.response.body", "body": body, "more_body": True})
            await news.wait()


@route("GET /api/tables/{code}/events")
def events(
    at: Visitor, request: Request, beat: bool = False, brief: bool = False, changes: bool = False
) -> Response:
    """The view now and after each change. With `beat`, heartbeats are events, not comments.

    A `brief` stream has no dice of hands, and tells of hands, calls and reactions less often.
    With `changes`, a view may come as an event `change`, of the fields that differ from the last.
    """
    return EventStream(at, language_of(request), beat, brief, changes)


def _written(live: LiveTable) -> _Written:
    written = _latest.get(live)
    if written is None or written.view is not live.view:
        written = _latest[live] = _Written(live.view)
    return written


async def _beat(news: asyncio.Event) -> None:
    # Out of step, or after a restart every screen's heartbeat would fall due together.
    await asyncio.sleep(HEARTBEAT_SECONDS * random.uniform(0.5, 1))
    while True:
        news.set()
        await asyncio.sleep(HEARTBEAT_SECONDS)
