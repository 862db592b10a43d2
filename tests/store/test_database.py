import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from farkle import Record, Rules
from farkle.app.errors import Stale
from farkle.app.tables.table import find_table
from farkle.store import database as database_module
from farkle.store import games
from farkle.store.database import Database, StoreError
from farkle.store.groups import HOME
from farkle.store.schema import MIGRATIONS
from tests.tables import make, started_table

RECORD = games.stamped(Record(("Zoë", "Bo"), Rules(min_bank=300), ("bank 500",), dice="real"))


@pytest.fixture
def path(home):
    """A closed database with one game in it."""
    with Database() as database, database.writing() as sql:
        games.add_game(sql, HOME, RECORD, finished=False)
    return home / "farkle.db"


def run(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        return sql.execute(statement).fetchall()


def stored():
    with Database() as database, database.reading() as sql:
        return games.load_game(sql, RECORD.id)


def make_newer(path):
    run(path, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")


def make_foreign(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xa5" * 8192 + data[12288:])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (make_newer, "newer Farkle"),
        (make_foreign, "not a Farkle database"),
        (scribble, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_text("A shopping list. " * 100), "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_left_untouched(path, spoil, said):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=said):
        Database()
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_an_older_database_takes_the_steps_that_it_lacks_once(path, monkeypatch):
    step = ("ALTER TABLE games ADD COLUMN place TEXT DEFAULT 'home'",)
    monkeypatch.setattr(database_module, "MIGRATIONS", (*MIGRATIONS, step))
    assert stored() == stored() == RECORD
    assert run(path, "SELECT place FROM games") == [("home",)]
    assert run(path, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(database_module, "MIGRATIONS", (*MIGRATIONS, ("DELETE FROM moves", "oops")))
        Database()
    assert stored() == RECORD


def test_a_write_that_is_interrupted_changes_nothing(path):
    with Database() as database, pytest.raises(KeyboardInterrupt), database.writing() as sql:
        games.delete_game(sql, HOME, RECORD.id)
        raise KeyboardInterrupt
    assert stored() == RECORD


def test_a_full_disk_refuses_the_write_and_a_later_one_works(path):
    long_game = games.stamped(Record(("Ann",), moves=("farkle",) * 5000))
    with Database() as database:
        with pytest.raises(StoreError, match="disk is full"), database.writing() as sql:
            sql.execute("PRAGMA max_page_count = 1")
            games.add_game(sql, HOME, long_game, finished=False)
        with database.writing() as sql:
            assert games.unfinished_games(sql, HOME, 9) == [RECORD.id]
            sql.execute("PRAGMA max_page_count = 100000")
            games.add_game(sql, HOME, long_game, finished=False)
            assert games.load_game(sql, long_game.id) == long_game


def test_a_data_folder_that_cannot_be_made_is_explained(home):
    home.write_text("A file is in the way.")
    with pytest.raises(StoreError, match="FARKLE_HOME"):
        Database()


def test_the_second_of_two_writers_is_refused_and_reloads():
    with Database() as one, Database() as other:
        first = started_table(one, Rules(), ["Ann", "Bo"])
        second = find_table(other, first.state.code)
        make(first, "bank 500")
        with pytest.raises(Stale):
            make(second, "bank 100")
        make(second, "bank 200")
        first.refresh()
        assert first.state.game.summary()["scores"] == [500, 200]


def test_writers_that_start_together_on_a_new_file_lose_nothing(home):
    def write(number):
        with Database() as database:
            for _ in range(5):
                with database.writing() as sql:
                    games.add_game(sql, HOME, games.stamped(Record((str(number),))), finished=True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert run(home / "farkle.db", "SELECT count(*) FROM games") == [(20,)]


def modes(*paths):
    return [stat.S_IMODE(path.stat().st_mode) for path in paths]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o775, 0o700), (0o1777, 0o1777)])
def test_only_its_user_can_read_the_data_but_a_shared_folder_stays_open(home, before, after):
    if before:
        Database().close()
        (home / "farkle.db").chmod(0o644)
        home.chmod(before)
    with Database() as database, database.writing() as sql:
        sql.execute("DELETE FROM owner_keys")
        assert modes(home, *home.iterdir()) == [after, 0o600, 0o600, 0o600]


def test_a_new_file_that_another_program_builds_meanwhile_is_not_taken_for_damaged(tmp_path):
    path, looks = tmp_path / "new.db", []

    def overtake(statement):
        if "sqlite_master" in statement:
            looks.append(statement)
            if len(looks) == 2:
                Database(path).close()

    class Slow(Database):
        def _connect(self):
            sql = super()._connect()
            sql.set_trace_callback(overtake)
            return sql

    Slow(path).close()
    assert len(looks) >= 2
