"""A table's view as server-sent events."""

import asyncio
import random
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Request, Response
from starlette.types import Receive, Scope, Send

from farkle.app.tables.live import LiveTable
from farkle.app.tables.shapes import View
from farkle.server.calls import Visiting, encoded, language_of

HEARTBEAT_SECONDS = 10

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold the events back
]
#: Each table's latest view, and its event in each language that is spoken there.
_latest: WeakKeyDictionary[LiveTable, tuple[View, dict[str, bytes]]] = WeakKeyDictionary()

router = APIRouter()


class EventStream(Response):
    """Nothing is queued: a listener that fell behind gets only the newest view."""

    media_type = "text/event-stream"

    def __init__(self, live: LiveTable, language: str, beat: bool, status_code: int = 200) -> None:
        super().__init__(status_code=status_code)
        self._live, self._language = live, language
        # A page cannot see a comment, so it may ask for heartbeats as events.
        self._heartbeat = b"event: beat\ndata: {}\n\n" if beat else b":\n\n"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        live, news = self._live, asyncio.Event()
        gone, beating = asyncio.create_task(disconnected(receive)), asyncio.create_task(_beat(news))
        gone.add_done_callback(lambda _: news.set())
        try:
            with live.listening(news.set):
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
                sent = None
                while not (live.closed or gone.done()):
                    news.clear()
                    event = _event(live, self._language)
                    body, sent = self._heartbeat if event is sent else event, event
                    await send({"type": "http.response.body", "body": body, "more_body": True})
                    await news.wait()
            await send({"type": "http.response.body", "body": b""})
        finally:
            gone.cancel()
            beating.cancel()


@router.get("/api/tables/{code}/events", response_class=EventStream, operation_id="events")
async def events(at: Visiting, request: Request, beat: bool = False) -> Response:
    """The view now and after each change. With `beat`, heartbeats are events, not comments."""
    at.app.tables.require_room(at.live)
    return EventStream(at.live, language_of(request), beat)


def _event(live: LiveTable, language: str) -> bytes:
    view, events = _latest.get(live, (None, {}))
    if view is not live.view:
        view, events = _latest[live] = live.view, {}
    if language not in events:
        events[language] = b"data: " + encoded(view, language) + b"\n\n"
    return events[language]


async def _beat(news: asyncio.Event) -> None:
    # Out of step, or after a restart every screen's heartbeat would fall due together.
    await asyncio.sleep(HEARTBEAT_SECONDS * random.uniform(0.5, 1))
    while True:
        news.set()
        await asyncio.sleep(HEARTBEAT_SECONDS)


async def disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
