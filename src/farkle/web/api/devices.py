"""Getting a device to the table: the QR code, "that's me", and more hosts."""

from typing import Any

from fastapi import APIRouter, Request, Response

from farkle.party import access
from farkle.party.codes import new_token
from farkle.party.errors import NoToken
from farkle.party.opening import resume_game
from farkle.web.api import shapes
from farkle.web.api.shapes import View, shown
from farkle.web.network import Reach, is_local
from farkle.web.services import (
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
    try:
        who, waiting = access.identify(live.table.state, bearer), False
    except NoToken as error:
        who, waiting = access.Who(), error.code == "claim_waiting"
    return {"host": who.host, "seat": who.seat, "waiting": waiting, "owner": owner}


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
    return shapes.Hosting(code=live.table.do(access.add_host, token).code, token=token)


@router.post("/games/{game:path}/table", status_code=201, dependencies=OWNER_ONLY)
async def carry_on(game: str, server: Server) -> shapes.Hosting:
    """Put a stored game on a table, and host it."""
    live = server.hall.take_in(resume_game(server.database, game))
    token = new_token()
    return shapes.Hosting(code=live.table.do(access.add_host, token).code, token=token)


@router.post("/tables/{code}/claims", status_code=201)
async def claim_seat(live: Watched, body: shapes.SeatClaim) -> shapes.Seating:
    """The token works once the host approves."""
    token = new_token()
    live.table.do(access.claim, body.seat, token)
    return shapes.Seating(token=token, seat=body.seat)


@router.post("/tables/{code}/claims/{claim}", response_model=View)
async def answer_claim(live: Hosted, claim: int, body: shapes.Answer) -> Response:
    live.table.do(access.answer_claim, claim, approve=body.approve)
    return shown(live)


def _invitation(reach: Reach, request: Request, address: str | None, path: str) -> dict[str, Any]:
    import segno

    asked = request.url.hostname or "localhost"
    site = reach.guest_url(address or asked)
    url = (site or str(request.base_url).rstrip("/")) + path
    return {
        "url": url,
        "qr": segno.make_qr(url[:500], error="m").svg_data_uri(border=3, omitsize=True),
        "reachable": site is not None or not is_local(asked),
        "same_wifi": reach.public_url is None,
        "addresses": [address._asdict() for address in reach.addresses()],
    }
