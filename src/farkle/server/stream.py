"""A table's view as server-sent events."""

import asyncio

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from farkle.server.live import Live

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold the events back
]


class EventStream(Response):
    """Nothing is queued: a listener that fell behind gets only the newest view."""

    media_type = "text/event-stream"

    def __init__(self, live: Live, *, beat: bool = False, status_code: int = 200) -> None:
        super().__init__(status_code=status_code)
        self._live = live
        # A page cannot see a comment, so it may ask for heartbeats as events.
        self._heartbeat = b"event: beat\ndata: {}\n\n" if beat else b":\n\n"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        live, news = self._live, asyncio.Event()
        gone = asyncio.ensure_future(_disconnected(receive))
        gone.add_done_callback(lambda _: news.set())
        live.listeners.add(news)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            sent = None
            while not (live.closed or gone.done()):
                news.clear()
                view = live.json
                body = self._heartbeat if view is sent else b"data: " + view + b"\n\n"
                sent = view
                await send({"type": "http.response.body", "body": body, "more_body": True})
                await news.wait()
            await send({"type": "http.response.body", "body": b""})
        finally:
            live.listeners.discard(news)
            gone.cancel()


async def _disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
