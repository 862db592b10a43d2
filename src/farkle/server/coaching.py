"""The coach on the web: hints, the forecast, the odds and the review."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response

from farkle.app.errors import NotYours, WrongPhase
from farkle.app.history import find_record
from farkle.app.tables import permissions
from farkle.app.tables.state import COLOURS, State
from farkle.engine.records.record import Record
from farkle.server.charts import Chart, Line, line_chart
from farkle.server.pages import AskedRules, rules_page
from farkle.server.rendering import page
from farkle.server.services import OWNER_ONLY, Hosted, Seated, Server, Services, Watched
from farkle.strategy.answers import Review

router = APIRouter(tags=["coach"])

#: More lines than this are a tangle, so the rest are drawn as a faint crowd.
_LINES_IN_COLOUR = 8


@router.get("/api/tables/{code}/hint")
async def hint(asker: Seated, server: Server) -> dict[str, Any]:
    """The best play now, for whoever holds the dice."""
    state = asker.table.state
    _require_coach(state)
    if state.game.over:
        raise WrongPhase("The game is over.", "game_over")
    permissions.require_turn(asker.who, state)
    return asdict(server.advisor.hint(state.game))


@router.get("/api/tables/{code}/forecast")
async def forecast(live: Hosted, server: Server) -> dict[str, Any]:
    """How long these rules take with this many players. It may be some seconds coming."""
    setup = live.table.state.setup
    if setup.coach:
        live.prepare()  # The rules are solved while people pick their seats.
    simulated = server.advisor.forecast(setup.rules, max(len(setup.seats), 1))
    return asdict(await asyncio.wrap_future(simulated))


@router.get("/rules/odds", include_in_schema=False)
async def odds(rules: AskedRules, server: Server, request: Request) -> Response:
    found = await asyncio.wrap_future(server.advisor.odds(rules))
    return rules_page("odds.html", server, request, rules, odds=found)


@router.get("/t/{code}/review", include_in_schema=False)
async def review_at_table(live: Watched, server: Server) -> Response:
    state = live.table.state
    _require_coach(state)
    if state.phase != "over":
        raise WrongPhase("The review is ready once this game is over.", "not_over")
    colours = [state.seat_of(player.id).colour for player in state.game.players]
    back = ("Back to the table", f"/t/{state.code}")
    return await _review_page(server, state.begun.record, colours, back)


@router.get("/review/{game:path}", include_in_schema=False, dependencies=OWNER_ONLY)
async def review_stored(game: str, server: Server) -> Response:
    record = find_record(server.database, game)
    return await _review_page(server, record, (), ("History", "/history"))


def _require_coach(state: State) -> None:
    if not state.setup.coach:
        raise NotYours("The host has switched the coach off.", "coach_off")


async def _review_page(
    server: Services, record: Record, colours: Sequence[int], back: tuple[str, str]
) -> Response:
    review = await asyncio.wrap_future(server.advisor.review(record))
    colours = colours or [player % COLOURS for player in range(len(review.names))]
    last = review.series[-1].chances if review.series else ()
    best = (max(point.chances[player] for point in review.series) for player in range(len(last)))
    order = [p for *_, p in sorted(zip(last, best, range(len(last)), strict=True), reverse=True)]
    return page(
        "review.html",
        review=review,
        colours=colours,
        back=back,
        order=order[:_LINES_IN_COLOUR],
        everyone=_chart(review, order, colours),
        winner=_chart(review, order[:1], colours),
    )


def _chart(review: Review, players: Sequence[int], colours: Sequence[int]) -> Chart:
    lines = [
        Line(
            review.names[player],
            [point.chances[player] for point in review.series],
            colours[player] if place < _LINES_IN_COLOUR else None,
        )
        for place, player in enumerate(players)
    ]
    rounds = [str(point.round) for point in review.series]
    return line_chart(lines, top=1, level="{:.0%}".format, steps=rounds or None)
