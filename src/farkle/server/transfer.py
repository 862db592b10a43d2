"""The routes that carry files: exports out, and imports in."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from farkle.app.application import Application
from farkle.app.backup import exporting
from farkle.app.backup.dates import DateOrder
from farkle.app.backup.importing import Import
from farkle.app.backup.parsing import MAX_IMPORT_BYTES
from farkle.app.backup.reports import ImportReport
from farkle.app.errors import TooMany
from farkle.app.roles import Organiser
from farkle.language.messages import say
from farkle.server.routes import route
from farkle.store.database import DISK_FULL, StoreError

#: In bytes. It holds about 10,000 games as JSON.
_MOST_FROM_OTHERS = 64 * 1024 * 1024
_MOST_IN_MEMORY = 4 * 1024 * 1024
_MEDIA = {"json": "application/json", "csv": "text/csv"}
#: Starlette compresses a piece this large on another thread, and a smaller one on the tables'.
_PIECE_BYTES = 128 * 1024


@route("GET /api/export")
async def export(
    organiser: Organiser,
    kind: exporting.ExportKind = "json",
    game: str | None = None,
    semicolons: bool = False,
) -> Response:
    """Every game, or one, as a file."""
    file = exporting.export(organiser, kind, game, semicolons)
    pieces = _gathered(file.pieces)
    # Taken now, while a fault can still be answered with a sentence.
    first = await organiser.app.runner.run(next, pieces, b"")
    return StreamingResponse(
        chain([first], pieces),
        media_type=_MEDIA[kind],
        headers={"content-disposition": f'attachment; filename="{file.name}"'},
    )


def _gathered(texts: Iterator[str]) -> Iterator[bytes]:
    piece = bytearray()
    for text in texts:
        piece += text.encode()
        if len(piece) >= _PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)


def uploads(app: Application) -> Path:
    """It is cleared at each start, so it has a name that no folder of a user's would have."""
    return app.database.path.with_suffix(".db-uploads")


async def _file(organiser: Organiser, request: Request, kept: ExitStack) -> bytes | Path:
    """A large one waits on disk, since sending it to another process takes several copies."""
    size = request.headers.get("content-length", "")
    if size.isdecimal() and int(size) <= _MOST_IN_MEMORY:
        return await request.body()
    try:
        (folder := uploads(organiser.app)).mkdir(exist_ok=True)
        own = kept.enter_context(TemporaryDirectory(dir=folder, ignore_cleanup_errors=True))
        path = Path(own, "import")
        with path.open("wb") as file:
            async for piece in request.stream():
                file.write(piece)
                if file.tell() > _MOST_FROM_OTHERS and not organiser.is_owner:
                    why = say("Only whoever runs the server can import a file this large.")
                    raise TooMany(why, "too_large")
    except OSError:
        raise StoreError(DISK_FULL) from None
    return path


@route("POST /api/import?group&dates", max_body_size=MAX_IMPORT_BYTES)
async def import_whole(
    organiser: Organiser, request: Request, dates: DateOrder | None = None
) -> ImportReport:
    """The body is one file, as it is on disk. The answer waits until all of it is in."""
    with ExitStack() as kept:
        return await Import(organiser, await _file(organiser, request, kept), dates).whole()


@route("POST /api/imports?group&name&dates 202", max_body_size=MAX_IMPORT_BYTES)
async def begin_import(
    organiser: Organiser, request: Request, name: str = "", dates: DateOrder | None = None
) -> ImportReport:
    """The same, answered at once. Ask `/api/imports/{id}` how it goes."""
    with ExitStack() as kept:
        begun = await Import(organiser, await _file(organiser, request, kept), dates).begin(name)
        until_done = kept.pop_all()
    organiser.app.imports[begun.id].add_done_callback(lambda _: until_done.close())
    return begun
