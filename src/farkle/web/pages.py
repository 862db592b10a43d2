"""The start page, the table's page and the rules."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import RedirectResponse

from farkle.engine import card
from farkle.engine.presets import preset
from farkle.engine.record import replay
from farkle.engine.rules import CLASSIC, Rules
from farkle.party.codes import digest
from farkle.store import games
from farkle.store.owner_keys import is_owner_key
from farkle.store.rule_sets import find_rules
from farkle.web.rendering import page
from farkle.web.services import OWNER_COOKIE, IsOwner, Server, Services, Watched, watched

router = APIRouter(include_in_schema=False)

_YEAR = 365 * 86400


@router.get("/")
async def start(server: Server, owner: IsOwner, request: Request, key: str = "") -> Response:
    if key:
        return _take_key(server, key, secure=request.url.scheme == "https")
    with server.database.reading() as sql:
        ids = games.unfinished_games(sql, 1) if owner else []
        record = games.load_game(sql, ids[0]) if ids else None
    playing = (await asyncio.to_thread(replay, record)).game.playing if record else ()
    leader = max(playing, key=lambda player: player.score, default=None)
    return page("start.html", owner=owner, unfinished=record, leader=leader)


def _take_key(server: Services, key: str, *, secure: bool) -> Response:
    """The key leaves the address bar at once, since that may be on the TV."""
    answer = RedirectResponse("/", 303)
    with server.database.reading() as sql:
        if is_owner_key(sql, digest(key)):
            answer.set_cookie(
                OWNER_COOKIE, key, _YEAR, secure=secure, httponly=True, samesite="lax"
            )
    return answer


@router.get("/join")
async def join(live: Watched) -> Response:
    return RedirectResponse(f"/t/{live.table.state.code}", 303)


@router.get("/t/{code}")
async def table(live: Watched) -> Response:
    return page("table.html", code=live.table.state.code)


async def _asked_rules(request: Request, server: Server, table: str = "", name: str = "") -> Rules:
    """A table's rules, a preset or saved set, or else those last played."""
    if table:
        return (await watched(request, table)).table.state.setup.rules
    with server.database.reading() as sql:
        if name:
            return find_rules(sql, name) or preset(name)
        last = games.latest_game(sql)
    return last.rules if last else CLASSIC


AskedRules = Annotated[Rules, Depends(_asked_rules)]


@router.get("/rules")
async def how_to_play(rules: AskedRules, request: Request, table: str = "") -> Response:
    return page("rules.html", card=card, rules=rules, query=request.url.query, table=table)


@router.get("/rules/print")
async def printable_rules(rules: AskedRules, request: Request) -> Response:
    return page("print.html", card=card, rules=rules, query=request.url.query)
