"""What is kept out before any route is asked: other sites, and headers without end."""

import json
from collections.abc import Awaitable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from farkle.engine.errors import FarkleError
from farkle.language.messages import say
from farkle.server.network import Reach
from farkle.server.requests import refusal

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    b" font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
    b" frame-ancestors 'none'"
)
_ALWAYS = [(b"x-content-type-options", b"nosniff")]
_DYNAMIC = [
    *_ALWAYS,
    (b"cache-control", b"no-store"),
    (b"content-security-policy", _POLICY),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
]
#: Nobody can register a name under these, so a stranger's site cannot point one at us.
_PRIVATE_NAMES = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")


class Guard:
    """Keeps other sites out, and puts the protective headers on every answer."""

    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self._app = app
        self._zipped = GZipMiddleware(app, compresslevel=6)
        self._public = reach.public_url
        self._names = {reach.host.lower(), urlsplit(reach.public_url or "").hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path = scope["path"]
        extra = _ALWAYS if path.startswith("/assets/") else _DYNAMIC

        def with_headers(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *extra]
            return send(message)

        # A move's answer is small and its time counts, and a stream must not be held back.
        plain = scope["method"] != "GET" or path.endswith("/events")
        app = self._objection(scope) or (self._app if plain else self._zipped)
        return await app(scope, receive, with_headers)

    def _objection(self, scope: Scope) -> ASGIApp | None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1").lower()
        if not self._is_ours(host):
            why = say("This server does not answer to that name. Start it with --public-url.")
            return refusal(scope, 421, FarkleError(why, "unknown_host"))
        if scope["method"] in ("GET", "HEAD") and not scope["path"].startswith("/api/"):
            return None
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        foreign = origin and origin != self._public and origin.partition("://")[2] != host
        if foreign or headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site"):
            why = say("Another site cannot use this server.")
            return refusal(scope, 403, FarkleError(why, "other_site"))
        return None

    def _is_ours(self, host: str) -> bool:
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if "." not in name or name in self._names or name.rstrip(".").endswith(_PRIVATE_NAMES):
            return True
        try:
            ip_address(name)
        except ValueError:
            return False
        return True


MAX_HEADER_BYTES = 64 * 1024
#: Closing on someone who is still sending would reset the connection, and lose them the answer.
_LINGER_SECONDS = 2

_WHY = "The request's address and headers are too large. Clear this site's cookies."
_BODY = json.dumps({"code": "too_large", "error": _WHY})
_REFUSAL = (
    "HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\n"
    f"content-type: application/json\r\ncontent-length: {len(_BODY)}\r\n\r\n{_BODY}"
).encode()


class LimitedProtocol(HttpToolsProtocol):
    """Uvicorn's HTTP, with a limit on all of a request but its body. It has none itself."""

    #: How much more the parser may hold before it has something to pass on.
    room = MAX_HEADER_BYTES

    def data_received(self, data: bytes) -> None:
        while data and self.room and not self.transport.is_closing():
            piece, data = data[: self.room], data[self.room :]
            self.room -= len(piece)
            super().data_received(piece)
            if not self.room:
                self.transport.write(_REFUSAL)
                self.loop.call_later(_LINGER_SECONDS, self.transport.close)

    def on_headers_complete(self) -> None:
        self.room = MAX_HEADER_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.room = MAX_HEADER_BYTES
        super().on_body(body)
