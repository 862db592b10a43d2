"""Deleting a game, and merging two spellings."""

from fastapi import APIRouter
from pydantic import BaseModel

from farkle.app.history import people
from farkle.server.calls import Asking
from farkle.server.history.background import Books
from farkle.store import games

router = APIRouter(prefix="/api")


class Merging(BaseModel):
    name: str
    into: str


@router.delete("/games/{game:path}", status_code=204)
async def delete_game(game: str, asker: Asking) -> None:
    with asker.app.database.writing() as sql:
        if not games.delete_game(sql, game):
            raise games.NoSuchGame
    asker.app.tables.refresh()


@router.post("/merges", status_code=204)
async def merge(body: Merging, asker: Asking, books: Books) -> None:
    await books.catch_up()
    with asker.app.database.writing() as sql:
        people.merge(sql, body.name, body.into)


@router.delete("/merges", status_code=204)
async def unmerge(name: str, asker: Asking) -> None:
    with asker.app.database.writing() as sql:
        people.unmerge(sql, name)
