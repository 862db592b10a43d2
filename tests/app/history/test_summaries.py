import shutil
from pathlib import Path

import pytest

from farkle import FarkleError, Record
from farkle.app.history import story
from farkle.app.history.finding import find_record
from farkle.app.history.summaries import fetch, save, summarise
from farkle.app.tables import turns
from farkle.app.tables.table import find_table
from farkle.store import rule_sets, summaries
from farkle.store.database import Database
from farkle.store.groups import HOME
from tests.app.history.games import QUICK, bring_in, catch_up, figures, players
from tests.tables import make, started_table


def enter(table, *texts):
    for text in texts:
        make(table, text)


@pytest.fixture
def table(database):
    return started_table(database, QUICK, ["Ann", "Bo"])


def test_a_database_from_before_history_opens_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("version-1.sqlite"), home / "farkle.db")
    with Database() as database:
        played = [(t.label, t.games, t.wins) for t in figures(database).players]
        assert played == [("Zoë", 3, 1), ("Ann", 2, 1), ("Ace (steady bot)", 1, 0)]
        with database.reading() as sql:
            assert rule_sets.find_set(sql, HOME, "Cabin").rules.min_bank == 350
        table = find_table(database, "QWRM")
        assert table.state.seq == 13
        assert table.do(lambda state: turns.rewritten(state, state.match.redone())).game.summary()[
            "scores"
        ] == [950, 400]


def test_summaries_made_by_version_1_0_come_to_what_they_would_now(home):
    """The file holds a game played alone, one with an adoption and a plain one, all summarised."""
    home.mkdir()
    shutil.copy(Path(__file__).with_name("version-2.sqlite"), home / "farkle.db")
    with Database() as database:
        assert [(t.name, t.games, t.wins) for t in figures(database).players] == [
            ("Bo", 2, 2),
            ("Ann", 3, 0),
        ]
        for game in ("alone", "adopted", "plain"):
            fresh = summarise(find_record(database, HOME, game))
            with database.reading() as sql:
                assert summaries.load_summary(sql, game) == fresh


def test_summaries_made_by_the_release_before_are_renewed_where_they_were_wrong(home):
    """It gave Bo a comeback in "together", counted "unplayed", and never summed up "unread"."""
    home.mkdir()
    shutil.copy(Path(__file__).with_name("version-3.sqlite"), home / "farkle.db")
    with Database() as database:
        with database.reading() as sql:
            assert {*summaries.out_of_date(sql, HOME)} == {
                "together",
                "unplayed",
                "helped",
                "unread",
            }
        assert {name: each["games"] for name, each in players(database).items()} == {
            "Ann": 5,
            "Bo": 5,
            "Ed": 1,
        }
        for game in ("together", "unplayed", "paper", "helped", "plain", "unread"):
            fresh = summarise(find_record(database, HOME, game))
            with database.reading() as sql:
                assert summaries.load_summary(sql, game) == fresh


def test_a_move_writes_no_summary_and_the_next_look_catches_up(database, table):
    catch_up(database)
    enter(table, "bank 500")
    with database.reading() as sql:
        assert summaries.out_of_date(sql, HOME) == [table.state.begun.record.id]
    assert players(database)["Ann"]["best_turn"] == 500
    table.do(lambda state: turns.rewritten(state, state.match.undone(state.match.undo)))
    table.do(lambda state: state.with_match(state.match.renamed("Ann", "Al")))
    enter(table, "bank 350")
    assert players(database)["Al"]["best_turn"] == 350


def test_a_move_made_while_a_game_is_being_summarised_is_not_missed(database, table):
    game_id = table.state.begun.record.id
    with database.reading() as sql:
        game = fetch(sql, game_id)
    enter(table, "bank 500")
    catch_up(database)  # Another program gets there first.
    with database.writing() as sql:
        save(sql, [(game, summarise(game.record))])
    assert players(database)["Ann"]["best_turn"] == 500


def test_a_game_is_found_by_its_id_the_start_of_it_or_as_last(database, table):
    old = "2020-01-01T20:00:00Z"
    bring_in(database, *(Record(("Cy",), id=id, started=old) for id in ("xy", "xyz1", "xyz2")))
    assert [find_record(database, HOME, id).id for id in ("xy", "XYZ1")] == ["xy", "xyz1"]
    assert find_record(database, HOME, "last") == table.state.begun.record
    with pytest.raises(FarkleError, match="could be xyz1 or xyz2"):
        find_record(database, HOME, "xyz")
    for unknown in ("", "%", "q"):
        with pytest.raises(FarkleError, match="no game"):
            find_record(database, HOME, unknown)


def test_the_race_follows_adjustments_latecomers_and_changes_of_seat():
    played = "adjust 100 Bo", "bank 300", "join Cy", "bank 400", "bank 500", "seat 1 Cy", "farkle"
    summary = summarise(record := Record(("Ann", "Bo"), moves=played))
    assert [result.name for result in summary.results] == ["Cy", "Ann", "Bo"]
    assert story.race(record, summary) == [[0, 500, 500], [0, 300, 300], [100, 500, 500]]
    assert story.headline(summary) == "Cy and Bo are level"
