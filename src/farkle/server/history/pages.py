"""The pages: all games, one game, everyone's statistics and one player's."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import quote, urlencode
from zlib import crc32

from fastapi import APIRouter, Query, Response

from farkle.app.history import people, statistics, story
from farkle.app.history.fairness import Faces
from farkle.app.history.finding import find_id
from farkle.app.history.summary import UNREADABLE, fetch, summarise
from farkle.app.tables.setup import COLOURS
from farkle.engine.rules import card
from farkle.engine.text import counted
from farkle.server.calls import Asking
from farkle.server.charts import Chart, Line, line_chart
from farkle.server.history.background import Uncounted, read
from farkle.server.rendering import page
from farkle.store import catalogue, tallies
from farkle.store.database import Sql
from farkle.store.summaries import Person, Result, Summary

router = APIRouter()

GAMES_A_PAGE = 24
PLAYERS_A_PAGE = 50
_RECENT_GAMES = 6
_MERGE_CHOICES = 500
_COLOURED_LINES = 6

PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


@router.get("/history")
async def all_games(asker: Asking, uncounted: Uncounted, number: PageNumber = 1) -> Response:
    def query(sql: Sql) -> dict[str, Any]:
        total = catalogue.count_games(sql)
        last = max(1, -(-total // GAMES_A_PAGE))
        shown = min(number, last)
        return {
            "games": catalogue.list_games(sql, GAMES_A_PAGE, (shown - 1) * GAMES_A_PAGE),
            "total": total,
            "tonight": statistics.tonight(sql),
            "number": shown,
            "more": shown < last,
        }

    return _page("games", uncounted, **await read(asker.app.database, query))


@router.get("/history/{game:path}")
async def one_game(game: str, asker: Asking) -> Response:
    with asker.app.database.reading() as sql:
        game_id = find_id(sql, game)
    record, _ = fetch(asker.app.database, game_id)
    summary = await asyncio.to_thread(summarise, record) if record else UNREADABLE
    colours = _colours(summary.results)
    return _page(
        "game",
        id=game_id,
        record=record,
        summary=summary,
        colours=colours,
        race=_race(summary, colours, record.rules.target) if record and summary.sheet else None,
        faces=Faces.of(summary.results),
    )


def _colours(results: Sequence[Result]) -> dict[int, int | None]:
    """By player: as at the table, or in a crowd, for the leaders alone."""
    if len(results) <= COLOURS:
        return {result.player: result.player for result in results}
    order = enumerate(story.ranked(results))
    return {result.player: rank if rank < _COLOURED_LINES else None for rank, result in order}


def _race(summary: Summary, colours: dict[int, int | None], target: int) -> Chart:
    scores = dict(zip(summary.results, story.race(summary), strict=True))
    order = story.ranked(summary.results)
    return line_chart([Line(r.name, scores[r], colours[r.player]) for r in order], goal=target)


@router.get("/stats")
async def everyone(asker: Asking, uncounted: Uncounted, number: PageNumber = 1) -> Response:
    skip = (number - 1) * PLAYERS_A_PAGE
    group = await read(
        asker.app.database, lambda sql: statistics.group(sql, PLAYERS_A_PAGE + 1, skip)
    )
    return _page(
        "stats",
        uncounted,
        group=group,
        players=group.players[:PLAYERS_A_PAGE],
        labels={key: label for key, (label, _) in statistics.RECORDS.items()},
        number=number,
        more=len(group.players) > PLAYERS_A_PAGE,
    )


@router.get("/stats/player")
async def one_player(asker: Asking, uncounted: Uncounted, name: str, bot: str = "") -> Response:
    def query(sql: Sql) -> dict[str, Any]:
        person = people.find_person(sql, name, bot)
        return {
            "career": statistics.career(sql, person, PLAYERS_A_PAGE),
            "games": catalogue.list_games(sql, _RECENT_GAMES, person=person),
            "others": [p for p in tallies.people(sql, _MERGE_CHOICES) if p.key != person.key],
        }

    return _page("player", uncounted, **await read(asker.app.database, query))


def _page(name: str, uncounted: int = 0, **context: Any) -> Response:
    return page(
        f"history/{name}.html",
        uncounted=uncounted,
        card=card,
        story=story,
        counted=counted,
        escaped=lambda text: quote(text, safe=""),
        link_to=_link_to,
        colour_of=lambda person: crc32(person.key.encode()) % COLOURS,
        **context,
    )


def _link_to(person: Person) -> str:
    return f"/stats/player?{urlencode({k: v for k, v in person._asdict().items() if v})}"
