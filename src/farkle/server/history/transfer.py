"""Export and import, beside tables that are being played."""

import asyncio
import re
from collections.abc import Iterator
from datetime import date
from itertools import chain
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from starlette.responses import StreamingResponse

from farkle.app.history import exporting
from farkle.app.history.importing import Report, take
from farkle.app.history.reading import MAX_IMPORT_BYTES, read_items
from farkle.server.calls import Asking
from farkle.server.history.background import Books
from farkle.store import games
from farkle.store.database import Database
from farkle.store.summaries import revision_of

router = APIRouter(prefix="/api", max_body_size=MAX_IMPORT_BYTES)

Kind = Literal["json", "csv"]

_MEDIA = {"json": "application/json", "csv": "text/csv"}
#: Starlette compresses a piece this large on another thread, and a smaller one on the tables'.
_PIECE_BYTES = 128 * 1024


@router.get("/export")
async def export(asker: Asking, kind: Kind = "json", game: str | None = None) -> Response:
    with asker.app.database.reading() as sql:
        if game is not None and revision_of(sql, game) is None:
            raise games.NoSuchGame
    pieces = _pieces(asker.app.database, kind, game)
    # Taken now, while a fault can still be answered with a sentence.
    first = await asyncio.to_thread(next, pieces, b"")
    name = re.sub(r"[^A-Za-z0-9-]", "_", game or str(date.today()))
    return StreamingResponse(
        chain([first], pieces),
        media_type=_MEDIA[kind],
        headers={"content-disposition": f'attachment; filename="farkle-{name}.{kind}"'},
    )


def _pieces(database: Database, kind: Kind, game: str | None) -> Iterator[bytes]:
    write = exporting.as_csv if kind == "csv" else exporting.as_records
    piece = bytearray()
    with database.snapshot() as sql:
        for text in write(sql, game):
            piece += text.encode()
            if len(piece) >= _PIECE_BYTES:
                yield bytes(piece)
                piece.clear()
    yield bytes(piece)


@router.post("/import")
async def import_file(request: Request, asker: Asking, books: Books) -> dict[str, Any]:
    """The body is one file, as it is on disk."""
    items, report = read_items(await request.body()), Report()
    await books.catch_up()
    while item := await asyncio.to_thread(next, items, None):
        take(asker.app.database, item, report)
    asker.app.tables.refresh()
    return {"told": report.told, **vars(report)}
