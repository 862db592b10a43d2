"""The start page, the table's page and the rules."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import RedirectResponse

from farkle.app.askers import Anyone
from farkle.app.tables.codes import digest
from farkle.engine.rules import card
from farkle.engine.rules.presets import preset
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.server.calls import OWNER_COOKIE, OWNER_ONLY, Asking, Visiting
from farkle.server.client import shell
from farkle.server.rendering import page
from farkle.store import games
from farkle.store.owner_keys import is_owner_key
from farkle.store.rule_sets import find_rules, saved_rules

router = APIRouter(include_in_schema=False)

_YEAR = 365 * 86400


@router.get("/")
async def start(asker: Asking, request: Request, key: str = "") -> Response:
    if key:
        return _take_key(asker, key, secure=request.url.scheme == "https")
    return shell()


def _take_key(asker: Anyone, key: str, *, secure: bool) -> Response:
    """The key leaves the address bar at once, since that may be on the TV."""
    answer = RedirectResponse("/", 303)
    with asker.app.database.reading() as sql:
        if is_owner_key(sql, digest(key)):
            answer.set_cookie(
                OWNER_COOKIE, key, _YEAR, secure=secure, httponly=True, samesite="lax"
            )
    return answer


@router.get("/phone", dependencies=OWNER_ONLY)
async def history_on_a_phone() -> Response:
    return shell()


@router.get("/join")
async def join(at: Visiting) -> Response:
    return RedirectResponse(f"/t/{at.state.code}", 303)


@router.get("/t/{code}")
async def table(at: Visiting) -> Response:
    return shell()


async def _asked_rules(request: Request, asker: Asking, table: str = "", name: str = "") -> Rules:
    """A table's rules, a preset or saved set, or else those last played."""
    if table:
        return asker.find_table(table).table.state.rules
    with asker.app.database.reading() as sql:
        if name:
            return find_rules(sql, name) or preset(name)
        last = games.owners_last_game(sql)
    return last.latest_rules if last else CLASSIC


AskedRules = Annotated[Rules, Depends(_asked_rules)]


def rules_page(
    template: str, asker: Anyone, request: Request, rules: Rules, **more: object
) -> Response:
    with asker.app.database.reading() as sql:
        saved = (name for name, theirs in saved_rules(sql).items() if theirs == rules)
        title = next(saved, f"{card.title(rules)} rules")
    return page(template, card=card, rules=rules, title=title, query=request.url.query, **more)


@router.get("/rules")
async def how_to_play(
    rules: AskedRules, asker: Asking, request: Request, table: str = ""
) -> Response:
    return rules_page("rules.html", asker, request, rules, table=table)


@router.get("/rules/print")
async def printable_rules(rules: AskedRules, asker: Asking, request: Request) -> Response:
    return rules_page("print.html", asker, request, rules)
