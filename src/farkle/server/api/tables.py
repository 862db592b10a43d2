"""Opening a table, watching it, and getting a game going."""

from typing import Any

from fastapi import APIRouter, Request, Response

from farkle.app.tables import lobby
from farkle.app.tables.codes import new_token
from farkle.app.tables.opening import open_table
from farkle.app.tables.view import sheet_of
from farkle.engine.rules.presets import read_rules
from farkle.server.api import shapes
from farkle.server.api.shapes import View, shown
from farkle.server.services import Hosted, Server, Watched, address_of
from farkle.server.stream import EventStream

router = APIRouter(prefix="/api/tables", tags=["tables"])


@router.post("", status_code=201)
async def open_a_table(body: shapes.NewTable, server: Server, request: Request) -> shapes.Hosting:
    """The token runs the table, and plays the seats named here."""
    token, rules = new_token(), read_rules(body.rules)
    table = open_table(server.database, rules, body.dice, body.players, host_token=token)
    server.hall.admit(table)
    server.guesses.right(address_of(request), table.state.code)
    return shapes.Hosting(code=table.state.code, token=token)


@router.get("/{code}", response_model=View)
async def view(live: Watched) -> Response:
    return shown(live)


@router.get("/{code}/events", response_class=EventStream)
async def events(live: Watched, server: Server, beat: bool = False) -> Response:
    """The view now and after each change. With `beat`, heartbeats are events, not comments."""
    server.hall.require_room(live)
    return EventStream(live, beat=beat)


@router.get("/{code}/record")
async def record(live: Watched) -> dict[str, Any]:
    return live.table.state.begun.record.to_dict()


@router.get("/{code}/sheet")
async def sheet(live: Watched) -> dict[str, Any]:
    state = live.table.state
    return {"seq": state.seq, "entries": sheet_of(state) if state.match else []}


@router.patch("/{code}/settings", response_model=View)
async def change_settings(live: Hosted, body: shapes.Settings) -> Response:
    changes = {key: value for key, value in body if value is not None}
    if "rules" in changes:
        changes["rules"] = read_rules(body.rules)
    live.table.do(lobby.configure, **changes)
    return shown(live)


@router.post("/{code}/start", response_model=View)
async def start(live: Hosted, body: shapes.Start | None = None) -> Response:
    live.table.do(lobby.start, body.scores if body else None)
    return shown(live)


@router.post("/{code}/rematch", response_model=View)
async def rematch(live: Hosted) -> Response:
    """Back to the lobby, with the next player in the first seat."""
    live.table.do(lobby.rematch)
    return shown(live)
