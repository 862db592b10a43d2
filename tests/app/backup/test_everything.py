"""A backup holds everything: what is stored is exported, or is declared a cache or a secret."""

import json
import shutil
from pathlib import Path

import pytest

from farkle.app.application import Application
from farkle.app.owner import new_owner_key
from farkle.store.database import Database
from tests.app.asking import Party, ask
from tests.app.fakes import FakeClock, FakeRunner
from tests.app.history.games import catch_up, exported, import_data
from tests.app.test_daily import PHONE, TODAY, YESTERDAY, Player, calendar  # noqa: F401

#: Worked out again from what is exported, or else from the file that was imported.
CACHES = {
    *("summaries", "sheets", "results", "judgements", "outdated", "daily.judged"),
    *("imports", "imported", "import_offers", "sqlite_sequence"),
}
#: What lets a device in.
SECRETS = {
    "owner_keys",
    "addresses",
    "table_devices",
    "invites",
    "devices",
    "games.table_code",
    "tables.code",
    "tables.access",
    "hands.code",
}
#: Counters and clocks that only this database reads, and a table's latest announcements.
BOOKKEEPING = {
    *("people.id", "people.lasting", "games.number", "games.revision", "moves.game"),
    *("tables.seq", "tables.touched", "tables.found_idle", "tables.recent", "tables.queued"),
}
#: Exported in another form, which `what_is_seen` compares.
CONVERTED = {
    *("games.played", "games.touched", "daily.touched"),
    *("tables.seating", "tables.round", "hands.hand"),
}


def rows(database):
    """Every other column of every table, so that a new one fails here until it is dealt with."""
    left_out, found = CACHES | SECRETS | BOOKKEEPING | CONVERTED, {}
    with database.reading() as sql:
        for (table,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            names = [row[1] for row in sql.execute(f"PRAGMA table_info({table})")]
            if columns := [name for name in names if not {table, f"{table}.{name}"} & left_out]:
                chosen = sql.execute(f"SELECT {', '.join(columns)} FROM {table}")
                found[table] = sorted((dict(zip(columns, r, strict=True)) for r in chosen), key=str)
    return found


def defaults(database):
    with database.reading() as sql:
        return {
            (table, column): default.strip("'") if default else None
            for (table,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            for _, column, _, _, default, _ in sql.execute(f"PRAGMA table_info({table})")
        }


@pytest.fixture
def lived_in(app, owner):
    """Some of everything. The last game is a round under way, which Cy has yet to play."""
    ask(app, "save_rule_set", owner, name="Fridays", rules={"target": 500}, line="No sulking.")
    ask(app, "rename_group", owner, name="The Lees")
    cabin = ask(app, "make_group", owner, name="Cabin")["id"]
    ask(app, "allow_groups", owner, anyone=False)
    ask(app, "save_rule_set", owner, group=cabin, name="Fridays", rules={"target": 700})
    ask(app, "save_rule_set", PHONE, name="Mine", rules={"target": 900})
    Party(app, ["Ann", "Uli"], by=None).play("bank 900")
    Party(app, ["Ann", "Uli", "Ueli"], by=owner, group=cabin).play("bank 800")
    guests = [each["id"] for each in ask(app, "group", owner, group=cabin)["people"][1:]]
    for person in guests:
        ask(app, "remove_person", owner, group=cabin, person=person)
    ask(app, "merge", owner, group=cabin, name="Ueli", into="Uli", warn=False)
    ask(app, "change_person", owner, group=cabin, person=guests[1], name="Ulrike")
    for names in (["Annie", "Zed"], ["Anna"]):
        gone = Party(app, names, by=owner).play("farkle")["game"]
    ask(app, "merge", owner, name="Anna", into="Annie")
    ask(app, "unmerge", owner, name="Anna")
    ask(app, "delete_game", owner, game=gone)
    Party(app, ["Ann", "Zed"], rules={"target": 500}).play("bank 500", "farkle")
    ask(app, "merge", owner, name="Annie", into="Ann")
    for player in (Player(app, owner, date=YESTERDAY), Player(app, owner), Player(app, PHONE)):
        player.finish()

    pad = Party(app, ["Bo", "Ann"], by=owner, start=False)
    pad.ask("personalise", seat=pad.seat("Bo"), avatar="dragon")
    pad.ask("move_seat", seat=pad.seat("Ann"), place=1)
    pad.ask("configure", line="Off the table is lost.", pace="fast")
    pad.ask("start")
    pad.play("roll 1 2 3 4 6 6", "keep 1; roll 5 2 3 4 4", "keep 5; bank", "bank 300", "bank 50")
    pad.ask("correct", entry=5, move="bank 350", consent=True)
    pad.play("bank 6000")
    pad.ask("undo")

    rules = {"min_bank": 300}
    hall = Party(app, phones=["Ann", "Bo", "Cy"], rules=rules, by=owner, together=True)
    hall.play_hand("Ann", "bank 400")
    hall.play_hand("Bo", "roll 1 1 1 2 3 4")
    return {"pad": pad.view()["game"], "hall": hall.view()["game"]}


def open_app(folder):
    database = Database(folder / "farkle.db", waits=False)
    return Application(database, FakeRunner(), FakeClock(), folder / "solved")


@pytest.fixture(params=["json", "csv"])
def new_device(request, app, lived_in, tmp_path):
    new = open_app(tmp_path / "new")
    with new.database:
        assert not import_data(
            new.database, exported(app.database, request.param).encode()
        ).problems
        yield new


class Resumed(Party):
    def __init__(self, app, game):
        table = ask(app, "carry_on", new_owner_key(app.database), game=game)
        self.app, self.code, self.host = app, table["code"], table["token"]

    def finish_hand(self, name, move):
        seat = self.seat(name)
        self.ask("play_hand", seat=seat, seq=self.ask("hand", seat=seat)["seq"], move=move)


def what_is_seen(app):
    owner = new_owner_key(app.database)
    seen = [ask(app, name, owner) for name in ("welcome", "choices", "past_games", "standings")]
    for group in seen[0]["groups"]:
        group["people"] = [person | {"id": None} for person in group["people"]]
    for token in (owner, PHONE):
        seen += [
            ask(app, name, token, date=TODAY, name="Ann") for name in ("daily_game", "puzzles")
        ]
        seen += [Player(app, token).streaks(), Player(app, token).progress()]
    return seen


def test_every_stored_column_arrives_on_a_new_device(app, new_device):
    stored, default = rows(app.database), defaults(app.database)
    for table, found in stored.items():
        assert found, f"Put something in {table} in `lived_in`, or declare it"
        for column in found[0]:
            used = {str(row[column]) for row in found} - {str(default[table, column])}
            assert used, f"Give {table}.{column} a value in `lived_in`, or declare it"
    assert rows(new_device.database) == stored


def test_a_new_device_has_the_same_start_page_history_and_daily_games(app, new_device):
    seen = what_is_seen(new_device)
    assert seen == what_is_seen(app)
    welcome, choices, *_ = seen
    assert welcome["unfinished"] and choices["last_rules"]["min_bank"] == 300
    assert (choices["last_people"], seen[6]) == (["Ann", "Bo"], {"Ann": 2})


def test_a_game_keeps_its_looks_its_line_and_its_undo_history(new_device, lived_in):
    pad = Resumed(new_device, lived_in["pad"])
    view = pad.view()
    assert [(p["name"], p["colour"]) for p in view["players"]] == [("Ann", 2), ("Bo", 0)]
    assert view["players"][1]["avatar"] == "dragon"
    assert "Off the table is lost." in json.dumps(view)
    scores = [pad.ask(step)["scores"] for step in ("redo", "undo", "undo", "undo")]
    assert scores == [[200, 6350], [200, 350], [200, 300], [150, 300]]


def test_a_round_under_way_goes_on_from_the_new_device(new_device, lived_in):
    hall = Resumed(new_device, lived_in["hall"])
    hall.finish_hand("Bo", "keep 1 1 1; bank")
    hall.finish_hand("Cy", "farkle")
    assert hall.view()["scores"] == [400, 1000, 0]


def test_later_hands_come_with_a_later_backup_but_not_over_one_that_was_undone(
    app, new_device, lived_in
):
    Resumed(app, lived_in["hall"]).finish_hand("Cy", "bank 350")
    assert import_data(new_device.database, backup := exported(app.database).encode()).updated == 1
    hall = Resumed(new_device, lived_in["hall"])
    assert hall.ask("hand", seat=hall.seat("Cy"))["done"]
    hall.finish_hand("Cy", "undo")
    assert import_data(new_device.database, backup).updated == 0
    assert not hall.ask("hand", seat=hall.seat("Cy"))["done"]


def test_no_key_or_its_digest_is_in_a_backup(app, lived_in):
    backup = exported(app.database)
    with app.database.reading() as sql:
        secrets = [digest for (digest,) in sql.execute("SELECT digest FROM owner_keys")]
        for access, seating in sql.execute("SELECT access, seating FROM tables"):
            secrets += json.loads(access)["hosts"]
            secrets += [token for seat in json.loads(seating)["seats"] for token in seat["tokens"]]
    assert len(secrets) > 5
    assert not [secret for secret in secrets if secret in backup]


def test_a_long_undo_history_fits_the_cells_of_a_spreadsheet(app, owner, tmp_path):
    pad = Party(app, ["Ann Lee", "Bo"], by=owner)
    pad.play("bank 50", "farkle")
    for points in range(100, 3100, 50):
        pad.ask("correct", entry=0, move=f"bank {points}", consent=True)
    text = exported(app.database, "csv")
    assert text.count('"details",') > 1
    with Database(tmp_path / "new.db") as new:
        assert import_data(new, text.encode()).added == 1
        assert rows(new) == rows(app.database)


@pytest.mark.parametrize(
    "old", sorted(Path(__file__).parents[2].glob("promises/*/*.db")), ids=lambda db: db.name
)
def test_what_an_earlier_version_stored_is_backed_up_whole(old, tmp_path):
    shutil.copy(old, tmp_path / "old.db")
    with Database(tmp_path / "old.db") as first, Database(tmp_path / "new.db") as new:
        catch_up(first)  # Which puts the people of its latest games on the roster.
        backup = exported(first)
        assert not import_data(new, backup.encode()).problems
        assert exported(new) == backup
        assert '"table":' in backup
