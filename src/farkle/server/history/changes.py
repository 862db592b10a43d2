"""Deleting a game, and merging two spellings."""

from fastapi import APIRouter
from pydantic import BaseModel

from farkle.app.history import people
from farkle.server.history.background import Books
from farkle.server.services import Server
from farkle.store import games

router = APIRouter(prefix="/api")


class Merging(BaseModel):
    name: str
    into: str


@router.delete("/games/{game:path}", status_code=204)
async def delete_game(game: str, server: Server) -> None:
    with server.database.writing() as sql:
        if not games.delete_game(sql, game):
            raise games.NoSuchGame
    server.hall.refresh()


@router.post("/merges", status_code=204)
async def merge(body: Merging, server: Server, books: Books) -> None:
    await books.catch_up()
    with server.database.writing() as sql:
        people.merge(sql, body.name, body.into)


@router.delete("/merges", status_code=204)
async def unmerge(name: str, server: Server) -> None:
    with server.database.writing() as sql:
        people.unmerge(sql, name)
