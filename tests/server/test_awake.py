import queue
from contextlib import contextmanager

import pytest

from farkle.app.application import Application
from farkle.app.tables.registry import FORGOTTEN_SECONDS
from farkle.server.awake import GRACE_SECONDS, Awake
from farkle.store.database import Database
from tests.app.asking import Party
from tests.app.fakes import FakeClock, FakeRunner


@pytest.fixture
def app(home):
    with Database() as database:
        yield Application(database, FakeRunner(), FakeClock(), home / "solved")


@pytest.fixture
def desktop(monkeypatch):
    """What the desktop is told, in order."""
    told = queue.Queue()

    @contextmanager
    def presenting(on_fail):
        told.put("stay awake")
        yield
        told.put("sleep")

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    return told


def test_a_game_is_watched_while_it_is_on_and_a_screen_listens(app):
    party = Party(app, ["Ann"], rules={"target": 500}, start=False)
    with app.tables.find(party.code).listening(lambda: None):
        assert not app.tables.has_watched_game()
        party.ask("start")
        assert app.tables.has_watched_game()
        party.play("bank 500")
        assert not app.tables.has_watched_game()
        party.ask("undo")
        assert app.tables.has_watched_game()
    assert not app.tables.has_watched_game()


def test_a_screen_that_was_left_on_does_not_count(app):
    party = Party(app, ["Ann"])
    with app.tables.find(party.code).listening(lambda: None):
        app.clock.time += FORGOTTEN_SECONDS + 1
        assert not app.tables.has_watched_game()
        party.play("farkle")
        assert app.tables.has_watched_game()


def test_the_computer_stays_awake_through_a_short_break_and_no_longer(desktop):
    clock, watched = FakeClock(), False
    awake = Awake(lambda: watched, clock)
    for watched, seconds in ((False, 60), (True, 60), (False, GRACE_SECONDS - 10), (True, 60)):  # noqa: B007
        clock.advance(seconds)
    assert desktop.get(timeout=30) == "stay awake"
    with pytest.raises(queue.Empty):
        desktop.get(timeout=0.1)
    watched = False
    clock.advance(GRACE_SECONDS)
    assert desktop.get(timeout=30) == "sleep"
    watched = True
    clock.advance(10)
    awake.close()
    assert [desktop.get(timeout=30) for _ in range(2)] == ["stay awake", "sleep"]


@pytest.mark.filterwarnings("error")
def test_nothing_is_said_where_the_computer_cannot_be_kept_awake(monkeypatch, capfd, caplog):
    class AtOnce:
        def __init__(self, target, args, daemon):
            args[0].set()
            self.start = lambda: target(*args)

    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    monkeypatch.setattr("threading.Thread", AtOnce)
    Awake(lambda: True, FakeClock()).close()
    assert (capfd.readouterr(), caplog.records) == (("", ""), [])
