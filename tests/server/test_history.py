import json
import re
import time

import pytest

from farkle import Record
from farkle.server.charts import Line, line_chart
from farkle.store import games
from tests.app.history.games import bring_in, random_game
from tests.serving import Party

MARKUP = "<b>Bo & 'co'"


@pytest.fixture
def me(client, owner):
    client.cookies.set("farkle_owner", owner["Authorization"].split()[1])
    return client


@pytest.fixture
def played(app):
    bring_in(app.database, random_game(1, ["Zoë", MARKUP], id="a/b?<i>"))


@pytest.mark.parametrize(
    "request_line",
    [
        "GET /history",
        "GET /history/last",
        "GET /stats",
        "GET /stats/player?name=Zoë",
        "GET /api/export",
        "POST /api/import",
        "POST /api/merges",
        "DELETE /api/merges?name=Zoë",
        "DELETE /api/games/x",
    ],
)
def test_history_is_for_whoever_runs_the_server(client, played, request_line):
    assert client.request(*request_line.split()).status_code == 401


def test_every_link_leads_somewhere_and_names_stay_text(me, played):
    waiting, seen = {"/history"}, set()
    while waiting:
        seen.add(path := waiting.pop())
        page = me.get(path).raise_for_status().text
        assert path.startswith("/api") or not re.search("<b>Bo|<i>| style=", page)
        links = re.findall(r'href="(/(?:history|stats|api)[^"]*)"', page)
        waiting |= {link.replace("&amp;", "&") for link in links} - seen
    assert len(seen) == 9  # two lists, a game, two players and four exports


@pytest.mark.parametrize("path", ["/history/x", "/stats/player?name=x", "/api/export?game=x"])
def test_what_is_not_there_is_a_404(me, played, path):
    assert me.get(path).status_code == 404


def test_the_list_is_paged_and_a_backlog_is_counted_in_the_background(me, app):
    with app.database.writing() as sql:
        for n in range(40):
            record = Record(("Ann",), id=f"g{n}", started=f"2025-01-01T20:{n:02}:00+00:00")
            games.add_game(sql, record, finished=False)
    assert "40 games are still being counted" in me.get("/history").text
    while "still being counted" in me.get("/history").text:
        time.sleep(0.02)
    pages = [me.get(f"/history?page={number}").text for number in (1, 2)]
    assert re.findall(r"/history/g(\d+)", "".join(pages)) == [str(n) for n in range(39, -1, -1)]


def test_a_game_in_progress_is_in_the_history_as_it_stands(me):
    party = Party(me, ["Ann", "Bo"], dice="real")
    party.play("bank 500")
    assert "Ann leads" in me.get("/history").text
    party.play("bank 600")
    assert "Bo leads" in me.get("/history").text


def test_an_import_reaches_a_live_table_and_a_deletion_closes_it(me):
    party = Party(me, ["Ann", "Bo"], dice="real")
    record = party.ask("GET", "/record").json()
    longer = json.dumps(record | {"moves": ["bank 500"]}) + " " * 100_000
    assert me.post("/api/import", content=longer).json()["told"] == "1 game updated."
    assert party.view()["scores"] == [500, 0]
    assert me.delete(f"/api/games/{record['id']}").status_code == 204
    assert me.get(party.path).status_code == 404


def test_a_game_that_cannot_be_read_is_named_by_an_export_and_can_be_deleted(me, app, played):
    with app.database.writing() as sql:
        sql.execute("UPDATE games SET rules = '{', revision = 9")
    assert "A damaged game" in me.get("/history").text
    assert "Delete" in me.get("/history/last").text
    assert "a/b?<i> is damaged" in me.get("/api/export?kind=csv").json()["error"]
    assert me.delete("/api/games/a%2Fb%3F%3Ci%3E").status_code == 204


def test_a_chart_takes_in_zero_and_the_goal_and_keeps_badges_apart():
    chart = line_chart([Line("A", [0, -500, 1000], 0), Line("B", [0, 0, 1000], 1)], goal=1500)
    assert [trace.points for trace in chart.traces] == ["0,75 50,100 100,25", "0,75 50,75 100,25"]
    assert [trace.end for trace in chart.traces] == [25, 33]
    assert [tick.text for tick in chart.levels] == ["−500", "0", "500", "1,000", "1,500"]
    chances = line_chart([Line("A", [0.5], 0)], top=1, level="{:.0%}".format)
    assert chances.levels[-1] == (0, "100%")
