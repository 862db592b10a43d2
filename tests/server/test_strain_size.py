"""Very long games and very wrong files."""

import threading

import pytest

from farkle import Record, replay
from farkle.app import rule_sets, start
from farkle.app.history.reading import MAX_FAULTS
from farkle.app.tables import undo
from farkle.app.tables.match import Match
from farkle.app.tables.state import Setup, State
from tests.serving import Party


def test_an_import_gives_up_on_a_long_list_of_something_else(client, owner):
    problems = client.post("/api/import", json=[1] * 5000, headers=owner).json()["problems"]
    assert problems[MAX_FAULTS:] == ["After 1,000 faults, the rest of it was not read."]


def test_a_view_of_bots_does_not_look_back_through_the_whole_game(monkeypatch):
    moves = ("roll 1 2 3 4 6 6", "keep 1", "bank") * 50
    state = State("", 0, Setup()).with_match(
        Match.of(Record(("Ace",), moves=moves, bots={"Ace": "steady"}))
    )
    looked = []
    monkeypatch.setattr(undo, "_by_bot", lambda _, place: not looked.append(place))
    assert undo.last_step(state) is None
    assert len(looked) == 3


@pytest.mark.parametrize(("module", "path"), [(start, "/api/welcome"), (rule_sets, "/api/choices")])
def test_a_stored_game_is_not_replayed_on_the_tables_thread(
    client, owner, monkeypatch, module, path
):
    threads = []
    monkeypatch.setattr(
        module, "replay", lambda record: threads.append(threading.get_ident()) or replay(record)
    )
    Party(client, ["Ann"])
    client.get(path, headers=owner).raise_for_status()
    assert threads and client.portal.call(threading.get_ident) not in threads
