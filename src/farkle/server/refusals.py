"""Every refusal as a status, a stable code and a sentence: JSON for the API, a page elsewhere."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Scope

from farkle.app import errors
from farkle.engine.errors import FarkleError, MoveError, NotFound
from farkle.engine.text import quote
from farkle.language.messages import say
from farkle.server.client import shell
from farkle.server.requests import encoded, language_of
from farkle.store.database import StoreError

_STATUS = {
    errors.NoToken: 401,
    errors.NotYours: 403,
    NotFound: 404,
    errors.Stale: 409,
    errors.TooMany: 429,
    StoreError: 503,
}
_PLAIN = {
    400: ("bad_request", say("That request could not be read.")),
    404: ("not_found", say("There is nothing at this address.")),
    405: ("wrong_method", say("That cannot be done at this address.")),
}


class Refusal(BaseModel):
    model_config = ConfigDict(extra="allow")

    code: str
    error: str


def refusal(scope: Scope, status: int, code: str, sentence: str, **more: object) -> Response:
    challenge = {"www-authenticate": "Bearer"} if status == 401 else None
    body = encoded({"code": code, "error": sentence, **more}, language_of(Request(scope)))
    return Response(body, status, challenge, "application/json")


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(FarkleError)
    async def refused(request: Request, error: FarkleError) -> Response:
        status = next((s for kind, s in _STATUS.items() if isinstance(error, kind)), 422)
        sentence = error.reason if isinstance(error, MoveError) else error.message
        return _answer(request, status, error.code, sentence, error.details)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "body")
        sentence = say(
            "The request's {field} is not right: {fault}.", field=quote(field), fault=first["msg"]
        )
        if field == "body":
            sentence = say("The request needs a JSON object, sent as application/json.")
        return _answer(request, 422, "bad_request", sentence, {})

    @app.exception_handler(HTTPException)
    async def plain(request: Request, error: HTTPException) -> Response:
        answer = _answer(
            request, error.status_code, *_PLAIN.get(error.status_code, _PLAIN[400]), {}
        )
        answer.headers.update(error.headers or {})
        return answer


def _answer(
    request: Request, status: int, code: str, sentence: str, more: Mapping[str, object]
) -> Response:
    if request.scope["path"].startswith("/api/"):
        return refusal(request.scope, status, code, sentence, **more)
    return shell(status)
