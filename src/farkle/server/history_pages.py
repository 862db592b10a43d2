"""The addresses of history's screens. Each is checked only so that its status is true."""

from fastapi import APIRouter, Response

from farkle.app.history.finding import find_id
from farkle.app.history.operations import WAITED_FOR
from farkle.app.history.people import find_person
from farkle.server.calls import OWNER_ONLY, Asking
from farkle.server.client import shell

router = APIRouter(dependencies=OWNER_ONLY, include_in_schema=False)


@router.get("/history")
@router.get("/stats")
async def overview() -> Response:
    return shell()


@router.get("/history/{game:path}")
@router.get("/review/{game:path}")
async def one_game(asker: Asking, game: str) -> Response:
    with asker.app.database.reading() as sql:
        find_id(sql, game)
    return shell()


@router.get("/stats/player")
async def one_player(asker: Asking, name: str, bot: str = "") -> Response:
    await asker.app.summaries.catch_up(WAITED_FOR)
    await asker.app.read(lambda sql: find_person(sql, name, bot))
    return shell()
