"""Groups in a backup: an organiser carries their own, and nobody else's."""

import asyncio
import json
from dataclasses import replace

import pytest

from farkle import Record
from farkle.app.backup.exporting import export
from farkle.app.backup.importing import Import
from farkle.app.roles import Call, Organiser
from farkle.engine.errors import NotFound
from farkle.store import daily, games, groups
from farkle.store.database import Database
from tests.app.asking import Party, ask, refusal
from tests.app.history.games import exported, import_data

GAME = Record(("Ann", "Bo"), moves=("bank 500",), id="one", dice="real")


class Group:
    """As its organiser, who is not the owner."""

    def __init__(self, app, name):
        made = ask(app, "make_group", name=name)
        self.app, self.id, self.token = app, made["id"], made["token"]
        self.role = Organiser(Call(app, self.token), self.id)

    def ask(self, operation, /, **arguments):
        return ask(self.app, operation, self.token, group=self.id, **arguments)

    def export(self, kind="json", **how):
        return "".join(export(self.role, kind, **how).pieces)

    def bring(self, file):
        text = json.dumps(file.to_dict()) if isinstance(file, Record) else file
        return asyncio.run(Import(self.role, text.encode()).whole())

    def games(self):
        return [(game["id"], game["moves"]) for game in json.loads(self.export())["games"]]

    def stored_id(self):
        (game,) = self.ask("past_games")["games"]
        return game["id"]


@pytest.fixture
def cabin(app):
    return Group(app, "Cabin")


@pytest.fixture
def pub(app):
    return Group(app, "Pub")


def test_one_id_in_two_groups_is_two_games_and_neither_group_can_tell(app, cabin, pub):
    longer = replace(GAME, moves=("bank 500", "bank 300"))
    assert cabin.bring(GAME) == pub.bring(longer)
    assert "one" not in (cabin.stored_id(), pub.stored_id())
    assert pub.bring(replace(longer, id=cabin.stored_id())).added == 1
    assert (cabin.bring(GAME).known, cabin.games()) == (1, [("one", ["bank 500"])])
    assert pub.games()[0] == ("one", ["bank 500", "bank 300"])
    with pytest.raises(NotFound):
        pub.export(game=cabin.stored_id())


def test_a_game_without_an_id_is_known_only_in_its_own_group(cabin, pub):
    bare = replace(GAME, id=None)
    assert [group.bring(bare).added for group in (cabin, pub, cabin, pub)] == [1, 1, 0, 0]


def test_a_deleted_or_moved_game_is_remembered_by_the_id_that_its_file_has(app, owner, cabin, pub):
    for group in (cabin, pub):
        group.bring(GAME)
    ask(app, "move_game", owner, group=cabin.id, game=cabin.stored_id(), to=pub.id)
    assert "deleted here" in cabin.bring(GAME).problems[0]
    assert len({game for game, _ in pub.games()}) == 2


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_group_moves_to_another_with_its_people_rules_and_undo_history(app, cabin, pub, kind):
    Party(app, ["Secret"]).play("bank 350")
    cabin.ask("save_rule_set", name="Ours", rules={"target": 700})
    pad = Party(app, ["Ann", "Bo"], by=cabin.token, group=cabin.id)
    pad.ask("personalise", seat=pad.seat("Bo"), avatar="dragon")
    pad.play("bank 500")
    pad.ask("correct", entry=0, move="bank 550", consent=True)
    with app.database.writing() as sql:
        daily.save(sql, daily.Day(cabin.id, "Ann", "2026-12-25"))
        daily.save(sql, daily.Day("a stranger's phone", "Secret", "2026-12-25"))
    backup = cabin.export(kind)
    assert "Secret" not in backup and "Pub" not in backup
    assert not pub.bring(backup).problems

    def held(group):
        return json.loads(group.export()) | {"group": None, "name": None}

    assert held(pub) == held(cabin) and held(pub)["daily"]
    table = pub.ask("carry_on", game=pub.stored_id())
    seq = ask(app, "view", code=table["code"])["seq"]
    assert ask(app, "undo", table["token"], code=table["code"], seq=seq)["scores"] == [500, 0]
    assert [group.games()[0][1] for group in (cabin, pub)] == [["bank 550"], ["bank 500"]]


def test_an_organiser_takes_one_group_of_a_whole_backup_and_changes_no_other(app, cabin, pub):
    Party(app, ["Ann"]).play("bank 350")
    cabin.bring(GAME)
    backup = json.loads(exported(app.database)) | {"server": {"anyone_makes_groups": False}}
    namesake, stranger = Group(app, "cabin"), Group(app, "Club")
    report = namesake.bring(json.dumps(backup))
    assert namesake.games() == cabin.games()
    assert [note.split()[2] for note in report.notes] == ["Home", "Pub"]
    stranger.bring(json.dumps(backup))
    assert [moves for _, moves in stranger.games()] == [["bank 350"]]
    assert pub.games() == []
    with app.database.reading() as sql:
        assert groups.anyone_may_make(sql)


def test_the_owner_restores_a_groups_export_as_that_group(cabin, tmp_path):
    cabin.bring(GAME)
    with Database(tmp_path / "new.db") as new:
        assert import_data(new, cabin.export().encode()).notes == ("The group Cabin is added.",)
        with new.reading() as sql:
            assert games.group_of(sql, "one") == cabin.id


def test_an_imports_report_is_its_groups_alone(app, cabin, pub):
    async def begin():
        begun = await Import(cabin.role, b"[]").begin()
        await app.imports[begun.id]
        return begun.id

    number = asyncio.run(begin())
    assert (len(cabin.ask("import_reports")), pub.ask("import_reports")) == (1, [])
    for name in ("import_progress", "dismiss_import"):
        assert refusal(pub.ask, name, id=number).code == "no_such_import"
    for name in ("decline_copy", "replace_game"):
        assert refusal(pub.ask, name, id=number, game="one").code == "no_such_import"


@pytest.mark.parametrize(
    ("damage", "named"),
    [("tables SET seating", "The table of"), ("rewrites SET step", "The undo history of")],
)
def test_a_damaged_table_or_undo_history_is_named_and_its_game_is_kept(app, damage, named):
    pad = Party(app, ["Ann", "Bo"])
    pad.play("bank 500")
    pad.ask("correct", entry=0, move="bank 550", consent=True)
    with app.database.writing() as sql:
        sql.execute(f"UPDATE {damage} = '?'")
    backup = json.loads(exported(app.database))
    assert backup["games"][0]["moves"] == ["bank 550"]
    assert backup["left_out"][0].startswith(named)
