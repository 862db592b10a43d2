"""Tables over time: bots' clocks, other programs, and a wall clock that jumps."""

import sqlite3
import time
from contextlib import closing

import pytest

from farkle import Record
from farkle.app.application import BUSY_SECONDS
from farkle.app.history.finding import find_id
from farkle.app.tables import match
from farkle.store import games
from farkle.store.groups import HOME
from tests.app.asking import Party, ask, refusal
from tests.serving import stage

DAY = 86400


@pytest.fixture
def jump(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


def bots_alone(app):
    party = Party(app, rules={"target": 1_000_000}, start=False)
    party.ask("add_seat", bot="cautious")
    party.ask("start")
    return party, app.tables.find(party.code)


def test_bots_alone_pause_after_a_minute_unwatched_and_go_on_when_someone_looks(app):
    party, live = bots_alone(app)
    app.clock.advance(65)
    paused = live.table.state.seq
    app.clock.advance(100)
    assert live.table.state.seq == paused > 20
    party.view()
    with live.listening(lambda: None):
        app.clock.advance(100)
        watched = live.table.state.seq
        app.clock.advance(10)
        assert live.table.state.seq > watched > paused


def test_a_view_of_bots_does_not_look_back_through_the_game(app, monkeypatch):
    party, _ = bots_alone(app)
    app.clock.advance(50)
    read = []
    monkeypatch.setattr(match, "transitions", read.append)
    app.clock.advance(5)
    assert (party.view()["undo"], read) == (None, [])


def test_a_change_that_another_program_overtakes_is_made_unless_it_named_its_seq(app, monkeypatch):
    party, home = Party(app, ["Ann", "Bo"]), app.database.path.parent
    seq, seen = party.view()["seq"], app.database.outside_writes()
    # As if each write came just after the look for one.
    monkeypatch.setattr(app.database, "outside_writes", lambda: seen)
    stage(home, party.code, "bank 500")
    assert party.refused("move", seq=seq, move="bank 50") == "stale"
    stage(home, party.code, "bank 300")
    view = party.ask("configure", locked=True)
    assert (view["scores"], view["locked"]) == ([500, 300], True)


def test_a_move_waits_briefly_for_another_programs_lock_and_reads_do_not_wait(app):
    party, other = Party(app, ["Ann"]), Party(app, ["Bo"])
    with closing(sqlite3.connect(app.database.path, isolation_level=None)) as importer:
        importer.execute("BEGIN IMMEDIATE")
        began, seen = app.clock.now(), []
        app.clock.call_later(0.5, lambda: seen.append(app.tables.find(other.code).view["current"]))
        assert party.refused("move", move="bank 500") == "busy"
        assert (app.clock.now() - began, seen) == (pytest.approx(BUSY_SECONDS, abs=0.1), ["Bo"])
        app.clock.call_later(1, lambda: importer.execute("COMMIT"))
        assert party.play("bank 500")["scores"] == [500]


def test_idle_tables_close_but_not_for_a_clock_that_jumps_nor_in_mid_game(app, jump):
    unfinished, used, unused = Party(app, phones=["Ann"]), *(Party(app, start=False) for _ in "12")
    over = Party(app, ["Bo"], rules={"target": 500})
    over.play("bank 500")
    jump(15 * DAY)
    Party(app, start=False)
    used.join("Cy")
    jump(17 * DAY)
    Party(app, start=False)
    assert [refusal(party.view).code for party in (unused, over)] == ["no_such_table"] * 2
    assert used.view()["phase"] == "lobby"
    assert unfinished.play("bank 100", token=unfinished.tokens["Ann"])["scores"] == [100]


def test_last_time_is_the_owners_own_game_whatever_the_clock_says(app, owner, jump):
    Party(app, ["Old"], by=owner).play("farkle")
    jump(-3600)
    ours = Party(app, ["Ann", "Bo"], rules={"target": 5000}, by=owner).play("bank 500")["game"]
    with app.database.writing() as sql:
        games.add_game(sql, HOME, games.stamped(Record(("Imported",))), finished=False)
        assert find_id(sql, HOME, "last") == ours
    Party(app, ["Guest"], rules={"target": 500}, by=None).play("bank 50")
    offered, to_a_guest = ask(app, "choices", owner), ask(app, "choices")
    assert (offered["last_people"], offered["last_rules"]["target"]) == (["Ann", "Bo"], 5000)
    assert (to_a_guest["last_people"], to_a_guest["last_rules"]["target"]) == ([], 10_000)
    assert ask(app, "welcome", owner)["unfinished"] == {"game": ours, "leader": "Ann", "score": 500}
