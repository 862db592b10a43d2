"""A short way in for a good move, since FastAPI's layers cost a third as much as the move itself.

It refuses nothing. Whatever is unusual, or is turned down, has changed nothing and goes on to the
ordinary route, which explains why.
"""

import re

from pydantic import ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from farkle.app.tables.permissions import identify
from farkle.engine.errors import FarkleError
from farkle.server.api.play import play_move
from farkle.server.api.shapes import MoveAtSeq
from farkle.server.hall import Hall
from farkle.server.limits import MAX_BODY
from farkle.server.services import Asker

_MOVES = re.compile(r"/api/tables/([A-Z]{4})/moves")
_JSON = (b"content-type", b"application/json")


class Express:
    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app = app
        self._hall = hall

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = _MOVES.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
        if path is None or _JSON not in scope["headers"]:
            return await self._app(scope, receive, send)
        unread = [await receive()]
        if view := self._played(path[1], scope, unread[0]):
            headers = [_JSON, (b"content-length", b"%d" % len(view))]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            return await send({"type": "http.response.body", "body": view})

        async def from_the_start() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, from_the_start, send)

    def _played(self, code: str, scope: Scope, request: Message) -> bytes | None:
        live, body = self._hall.at_hand(code), request.get("body", b"")
        scheme, _, token = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
        if live is None or request.get("more_body") or len(body) > MAX_BODY or scheme != b"Bearer":
            return None
        try:
            who = identify(live.table.state, token.decode("latin-1"))
            play_move(Asker(live, who), MoveAtSeq.model_validate_json(body))
        except (FarkleError, ValidationError):
            return None
        return live.json
