"""The coach on the web: hints, the forecast, the odds and the review."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response

from farkle.app.askers import Anyone
from farkle.app.coaching.operations import require_coach
from farkle.app.colours import COLOURS
from farkle.app.errors import WrongPhase
from farkle.app.history import find_record
from farkle.engine.records.record import Record
from farkle.server.calls import OWNER_ONLY, Asking, Visiting
from farkle.server.charts import Chart, Line, line_chart
from farkle.server.pages import AskedRules, rules_page
from farkle.server.rendering import page
from farkle.strategy.answers import Review

router = APIRouter(tags=["coach"])

#: More lines than this are a tangle, so the rest are drawn as a faint crowd.
_LINES_IN_COLOUR = 8


@router.get("/rules/odds", include_in_schema=False)
async def odds(rules: AskedRules, asker: Asking, request: Request) -> Response:
    found = await asker.app.reports.odds(rules)
    return rules_page("odds.html", asker, request, rules, odds=found)


@router.get("/t/{code}/review", include_in_schema=False)
async def review_at_table(at: Visiting, asker: Asking) -> Response:
    state = at.state
    require_coach(state)
    if state.phase != "over":
        raise WrongPhase("The review is ready once this game is over.", "not_over")
    colours = [state.seat_of(player.id).colour for player in state.game.players]
    back = ("Back to the table", f"/t/{state.code}")
    return await _review_page(asker, state.begun.record, colours, back)


@router.get("/review/{game:path}", include_in_schema=False, dependencies=OWNER_ONLY)
async def review_stored(game: str, asker: Asking) -> Response:
    record = find_record(asker.app.database, game)
    return await _review_page(asker, record, (), ("History", "/history"))


async def _review_page(
    asker: Anyone, record: Record, colours: Sequence[int], back: tuple[str, str]
) -> Response:
    review = await asker.app.reports.review(record)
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
