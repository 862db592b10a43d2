"""The addresses of the start page and of a table."""

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from farkle.app.askers import Anyone
from farkle.app.tables.codes import digest
from farkle.server.client import shell
from farkle.server.requests import OWNER_COOKIE, OWNER_ONLY, Asking, Visiting
from farkle.store.owner_keys import is_owner_key

router = APIRouter(include_in_schema=False)

_YEAR = 365 * 86400


@router.get("/")
async def start(asker: Asking, request: Request, key: str = "") -> Response:
    if key:
        return _take_key(asker, key, secure=request.url.scheme == "https")
    return shell()


def _take_key(asker: Anyone, key: str, *, secure: bool) -> Response:
    """The key leaves the address bar at once, since that may be on the TV."""
    answer = RedirectResponse("/", 303)
    with asker.app.database.reading() as sql:
        if is_owner_key(sql, digest(key)):
            answer.set_cookie(
                OWNER_COOKIE, key, _YEAR, secure=secure, httponly=True, samesite="lax"
            )
    return answer


@router.get("/phone", dependencies=OWNER_ONLY)
async def history_on_a_phone() -> Response:
    return shell()


@router.get("/join")
async def join(at: Visiting) -> Response:
    return RedirectResponse(f"/t/{at.state.code}", 303)


@router.get("/t/{code}")
async def table(at: Visiting) -> Response:
    return shell()
