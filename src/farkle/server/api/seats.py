"""Sitting down, moving, and getting up again."""

from fastapi import APIRouter, Response

from farkle.app.tables import lobby, permissions
from farkle.app.tables.codes import new_token
from farkle.engine.names import name_key, read_name
from farkle.server.api import shapes
from farkle.server.api.shapes import View, shown
from farkle.server.services import Hosted, Seated, Watched

router = APIRouter(prefix="/api/tables/{code}", tags=["seats"])


@router.post("/players", status_code=201)
async def join(live: Watched, body: shapes.Name) -> shapes.Seating:
    """Take a seat. Someone who left returns under their name."""
    permissions.require_unlocked(live.table.state)
    token = new_token()
    state = live.table.do(lobby.sit, body.name, token=token)
    return shapes.Seating(token=token, seat=state.setup.by_name[name_key(read_name(body.name))].id)


@router.post("/seats", status_code=201, response_model=View)
async def add_seat(live: Hosted, body: shapes.HostedSeat) -> Response:
    """A bot, or someone who plays on the host's device."""
    if body.bot is None:
        live.table.do(lobby.sit, body.name)
    else:
        live.table.do(lobby.add_bot, body.bot)
    return shown(live, 201)


@router.delete("/seats/{seat}", response_model=View)
async def leave(asker: Seated, seat: int) -> Response:
    permissions.require_may_leave(asker.who, asker.table.state, seat)
    asker.table.do(lobby.remove, seat)
    return shown(asker.live)


@router.put("/seats/{seat}/name", response_model=View)
async def rename(asker: Seated, seat: int, body: shapes.Name) -> Response:
    permissions.require_seat(asker.who, seat)
    asker.table.do(lobby.rename, seat, body.name)
    return shown(asker.live)


@router.put("/seats/{seat}/place", response_model=View)
async def move_seat(live: Hosted, seat: int, body: shapes.Place) -> Response:
    live.table.do(lobby.move_seat, seat, body.place)
    return shown(live)


@router.put("/seats/{seat}/stand-in", response_model=View)
async def stand_in(asker: Seated, seat: int, body: shapes.StandIn) -> Response:
    """The host puts a bot in for someone; they may send it away themselves."""
    if body.bot is None:
        permissions.require_seat(asker.who, seat)
    else:
        permissions.require_host(asker.who)
    asker.table.do(lobby.stand_in, seat, body.bot)
    return shown(asker.live)


@router.post("/shuffle", response_model=View)
async def shuffle(live: Hosted) -> Response:
    live.table.do(lobby.shuffle)
    return shown(live)
