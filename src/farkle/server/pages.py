"""The start page, the table's page and the rules."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import RedirectResponse

from farkle.app.tables.codes import digest
from farkle.engine.records.record import replay
from farkle.engine.rules import card
from farkle.engine.rules.presets import preset
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.server.qr import qr_image
from farkle.server.rendering import page
from farkle.server.services import (
    OWNER_COOKIE,
    OWNER_ONLY,
    IsOwner,
    Server,
    Services,
    Watched,
    watched,
)
from farkle.store import games
from farkle.store.owner_keys import is_owner_key
from farkle.store.rule_sets import find_rules, saved_rules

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


@router.get("/phone", dependencies=OWNER_ONLY)
async def history_on_a_phone(server: Server, request: Request) -> Response:
    site, key = server.reach.guest_url(), request.cookies.get(OWNER_COOKIE)
    return page("phone.html", qr=site and key and qr_image(f"{site}/?key={key}"))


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


def rules_page(
    template: str, server: Services, request: Request, rules: Rules, **more: object
) -> Response:
    with server.database.reading() as sql:
        saved = (name for name, theirs in saved_rules(sql).items() if theirs == rules)
        title = next(saved, f"{card.title(rules)} rules")
    return page(template, card=card, rules=rules, title=title, query=request.url.query, **more)


@router.get("/rules")
async def how_to_play(
    rules: AskedRules, server: Server, request: Request, table: str = ""
) -> Response:
    return rules_page("rules.html", server, request, rules, table=table)


@router.get("/rules/print")
async def printable_rules(rules: AskedRules, server: Server, request: Request) -> Response:
    return rules_page("print.html", server, request, rules)
