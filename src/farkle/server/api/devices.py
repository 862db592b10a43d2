"""Getting a device to the table: the QR code, "that's me", and more hosts."""

from typing import Any

from fastapi import APIRouter, Request, Response

from farkle.app.errors import NoToken
from farkle.app.tables import permissions
from farkle.app.tables.codes import new_token
from farkle.app.tables.opening import resume_game
from farkle.server.api import shapes
from farkle.server.api.shapes import View, shown
from farkle.server.live import Live
from farkle.server.network import Reach, is_local
from farkle.server.qr import qr_image
from farkle.server.services import (
    OWNER_ONLY,
    Bearer,
    Hosted,
    IsOwner,
    Server,
    Watched,
    require_owner,
)

router = APIRouter(prefix="/api", tags=["devices"])


@router.get("/tables/{code}/me")
async def me(live: Watched, bearer: Bearer, owner: IsOwner) -> dict[str, Any]:
    """What a token is good for here."""
    who, waiting = _who(live, bearer), permissions.is_waiting(live.table.state, bearer)
    return {"host": who.host, "seats": who.seats, "waiting": waiting, "owner": owner}


def _who(live: Live, token: str | None) -> permissions.Who:
    try:
        return permissions.identify(live.table.state, token)
    except NoToken:
        return permissions.Who()


@router.get("/tables/{code}/invitation")
async def invitation(
    live: Watched, server: Server, request: Request, address: str | None = None
) -> dict[str, Any]:
    return _invitation(server.reach, request, address, f"/t/{live.table.state.code}")


@router.post("/tables/{code}/pairing")
async def offer_pairing(
    live: Hosted, server: Server, request: Request, address: str | None = None
) -> dict[str, Any]:
    """A link that makes one more device a host, good once and for two minutes."""
    path = f"/t/{live.table.state.code}#pair={live.offer_pairing()}"
    return _invitation(server.reach, request, address, path)


@router.post("/tables/{code}/hosts", status_code=201)
async def become_host(
    live: Watched, body: shapes.Pairing, owner: IsOwner, bearer: Bearer
) -> shapes.Hosting:
    """With a pairing's secret, or as whoever runs the server."""
    if body.secret is None:
        await require_owner(owner, bearer)
    else:
        live.take_pairing(body.secret)
    token = new_token()
    return shapes.Hosting(code=live.table.do(permissions.share_hosting, token).code, token=token)


@router.post("/games/{game:path}/table", status_code=201, dependencies=OWNER_ONLY)
async def carry_on(game: str, server: Server) -> shapes.Hosting:
    """Put a stored game on a table, and host it."""
    live = server.hall.take_in(resume_game(server.database, game))
    token = new_token()
    return shapes.Hosting(code=live.table.do(permissions.add_host, token).code, token=token)


@router.post("/tables/{code}/claims", status_code=201)
async def claim_seat(live: Watched, body: shapes.SeatClaim, bearer: Bearer) -> shapes.Seating:
    """The token works once the host approves. A seat's own token then plays both."""
    token = bearer if bearer and _who(live, bearer).seats else new_token()
    live.table.do(permissions.claim, body.seat, token)
    return shapes.Seating(token=token, seat=body.seat)


@router.post("/tables/{code}/claims/{claim}", response_model=View)
async def answer_claim(live: Hosted, claim: int, body: shapes.Answer) -> Response:
    live.table.do(permissions.answer_claim, claim, approve=body.approve)
    return shown(live)


def _invitation(reach: Reach, request: Request, address: str | None, path: str) -> dict[str, Any]:
    asked = request.url.hostname or "localhost"
    site = reach.guest_url(address or asked)
    url = (site or str(request.base_url).rstrip("/")) + path
    return {
        "url": url,
        "qr": qr_image(url),
        "reachable": site is not None or not is_local(asked),
        "same_wifi": reach.public_url is None,
        "addresses": [address._asdict() for address in reach.addresses()],
    }
