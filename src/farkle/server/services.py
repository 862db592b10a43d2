"""What a route can ask for: the server's parts, the table in its path, and who is asking."""

from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection

from farkle.app.coaching.advisor import Advisor
from farkle.app.errors import NoToken, NotYours
from farkle.app.tables import permissions
from farkle.app.tables.codes import digest
from farkle.app.tables.table import Table
from farkle.engine.errors import NotFound
from farkle.server.hall import Hall
from farkle.server.limits import Guesses
from farkle.server.live import Live
from farkle.server.network import Reach
from farkle.store.database import Database
from farkle.store.owner_keys import is_owner_key

OWNER_COOKIE = "farkle_owner"


@dataclass(frozen=True)
class Services:
    #: For the event loop's thread only, so routes that use it are `async def`. Long reads go
    #: to another thread with `database.snapshot()`.
    database: Database
    advisor: Advisor
    hall: Hall
    reach: Reach
    guesses: Guesses = field(default_factory=Guesses)


class Asker(NamedTuple):
    """Someone with a good token, at its table."""

    live: Live
    who: permissions.Who

    @property
    def table(self) -> Table:
        return self.live.table


async def services(request: Request) -> Services:
    found: Services = request.app.state.services
    return found


Server = Annotated[Services, Depends(services)]


class _BearerToken(HTTPBearer):
    """The bare token, or None: a route decides for itself whether it needs one."""

    async def __call__(self, request: HTTPConnection) -> Any:
        scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
        return token if scheme.lower() == "bearer" else None


Bearer = Annotated[str | None, Depends(_BearerToken(scheme_name="token"))]


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def watched(request: Request, code: str) -> Live:
    server, address = await services(request), address_of(request)
    code = code.strip().upper()[:8]
    server.guesses.check(address, code)
    try:
        live = server.hall.find(code)
    except NotFound:
        server.guesses.wrong(address, code)
        raise
    server.guesses.right(address, code)
    request.scope["live"] = live  # A refusal for being out of date carries the current view.
    return live


async def _asker(request: Request, code: str, bearer: Bearer) -> Asker:
    live = await watched(request, code)
    return Asker(live, permissions.identify(live.table.state, bearer))


async def _host(request: Request, code: str, bearer: Bearer) -> Live:
    live, who = await _asker(request, code, bearer)
    permissions.require_host(who)
    return live


async def is_owner(request: Request, server: Server, bearer: Bearer) -> bool:
    """Whether this is whoever runs the server: their key is a cookie, or a bearer token."""
    keys = [request.cookies.get(OWNER_COOKIE), bearer]
    with server.database.reading() as sql:
        return any(is_owner_key(sql, digest(key)) for key in keys if key)


IsOwner = Annotated[bool, Depends(is_owner)]


async def require_owner(owner: IsOwner, bearer: Bearer) -> None:
    if not owner:
        raise (NotYours if bearer else NoToken)(
            "This is for whoever runs the server: open the link that Farkle printed at its start.",
            "owner_only",
        )


Watched = Annotated[Live, Depends(watched)]
Seated = Annotated[Asker, Depends(_asker)]
Hosted = Annotated[Live, Depends(_host)]
OWNER_ONLY = [Depends(require_owner)]
