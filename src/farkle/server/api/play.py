"""Making moves, and taking them back."""

from fastapi import APIRouter, Response

from farkle.app.tables import moves, permissions, undo
from farkle.server.api import shapes
from farkle.server.api.shapes import View, shown
from farkle.server.services import Asker, Hosted, Seated

router = APIRouter(prefix="/api/tables/{code}", tags=["play"])


@router.post("/moves", response_model=View)
async def make_move(asker: Seated, body: shapes.MoveAtSeq) -> Response:
    """With screen dice a roll is a bare `roll`. `keep 1 5; roll` is all or nothing."""
    play_move(asker, body)
    return shown(asker.live)


def play_move(asker: Asker, body: shapes.MoveAtSeq) -> None:
    table = asker.table.at(body.seq)
    wanted = moves.read_moves(body.move)
    permissions.require_may_make(asker.who, table.state, wanted)
    table.do(moves.make, wanted, table.roller)


@router.post("/selection", status_code=204)
async def select(asker: Seated, body: shapes.Selection) -> None:
    """Show which dice are picked. It is not saved, and leaves `seq` alone."""
    if body.seq == asker.table.state.seq:
        permissions.require_turn(asker.who, asker.table.state)
        asker.live.select(body.selected)


@router.post("/undo", response_model=View)
async def take_back(asker: Seated, body: shapes.AtSeq) -> Response:
    table = asker.table.at(body.seq)
    permissions.require_may_undo(asker.who, table.state)
    table.do(undo.undo)
    return shown(asker.live)


@router.post("/redo", response_model=View)
async def redo(live: Hosted, body: shapes.AtSeq) -> Response:
    live.table.at(body.seq).do(undo.redo)
    return shown(live)


@router.post("/corrections", response_model=View)
async def correct(live: Hosted, body: shapes.Correction) -> Response:
    """Without `consent`, one that changes more than sums is refused with its `consequences`."""
    table = live.table.at(body.seq)
    table.do(undo.correct, body.entry, moves.read_moves(body.move), consent=body.consent)
    return shown(live)
