"""A file's copy of a game that was corrected, or whose players were renamed, on one side."""

import asyncio
import json
from dataclasses import replace

import pytest

from farkle import Record
from farkle.app.backup.importing import Import
from farkle.app.history.finding import find_record
from farkle.app.roles import Call, Organiser
from farkle.store.database import Database
from farkle.store.groups import HOME
from tests.app.asking import Party, ask, refusal
from tests.app.history.games import Report, exported, import_data

MOVES = ("bank 500", "bank 300", "farkle", "bank 1000")
GAME = Record(
    ("Ann", "Bo"), moves=MOVES, id="one", started="2025-03-01T20:00:00+01:00", dice="real"
)


def as_file(record):
    return json.dumps(record.to_dict()).encode()


@pytest.fixture
def offer(app, owner):
    """Import a record as a page does, and answer with how that ended."""

    async def bring(record):
        begun = await Import(Organiser(Call(app, owner)), as_file(record)).begin()
        await app.imports[begun.id]
        return begun.id

    return lambda record: ask(app, "import_progress", owner, id=asyncio.run(bring(record)))


def test_names_turns_and_scores_that_differ_are_shown_and_nothing_changes(app, offer):
    offer(GAME)
    copy = replace(
        GAME, players=("Ann", "Bob"), moves=(*MOVES[:2], "bank 250", *MOVES[3:], "farkle")
    )
    ended = offer(copy)
    assert (ended["told"], ended["problems"]) == ("", [])
    assert ended["differing"][0]["differences"] == [
        "The stored game one has other players.",
        "Bo is called Bob in the file.",
        "Round 2, Ann: 0 here, and 250 in the file.",
        "Here, in round 3: Ann 500, Bo 1,300.",
        "In the file, in round 3: Ann 750, Bob 1,300.",
    ]
    assert find_record(app.database, HOME, "one") == GAME


def test_a_replaced_game_leaves_its_table_and_carries_on_as_the_copy(app, owner, offer):
    party = Party(app, ["Ann", "Bo"], by=owner)
    party.play(*MOVES)
    played = find_record(app.database, HOME, party.view()["game"])
    copy = replace(played, players=("Anne", "Bo"), moves=("bank 550", *MOVES[1:]))
    ask(app, "replace_game", owner, id=offer(copy)["id"], game=played.id)

    assert refusal(party.view).code == "no_such_table"
    assert ask(app, "past_games", owner)["total"] == 1
    assert offer(copy)["told"] == "1 game already here."
    code = ask(app, "carry_on", owner, game=played.id)["code"]
    players = ask(app, "view", code=code)["players"]
    assert [(p["name"], p["score"]) for p in players] == [("Anne", 550), ("Bo", 1300)]


def test_a_game_that_was_played_on_since_the_comparison_is_not_replaced(app, owner, offer):
    party = Party(app, ["Ann", "Bo"])
    game = party.play("bank 500")["game"]
    ended = offer(replace(find_record(app.database, HOME, game), moves=("bank 550",)))
    party.play("bank 300")
    assert refusal(ask, app, "replace_game", owner, id=ended["id"], game=game).code == "changed"
    assert party.view()["scores"] == [500, 300]


def test_replacing_takes_a_differing_copy_but_never_a_merely_shorter_one(database):
    corrected = replace(GAME, moves=("bank 550", *MOVES[1:]))
    import_data(database, as_file(GAME))
    (problem,) = import_data(database, as_file(corrected)).problems
    assert "Round 1, Ann: 500 here, and 550 in the file." in problem
    shorter = replace(GAME, moves=MOVES[:1])
    assert import_data(database, as_file(shorter), replace=True) == Report(known=1)
    assert import_data(database, as_file(corrected), replace=True) == Report(updated=1)
    assert find_record(database, HOME, "one") == corrected


@pytest.fixture
def party(app, owner):
    return Party(app, ["Ann", "Bo"], by=owner)


def recorded(party):
    return find_record(party.app.database, HOME, party.view()["game"])


def test_an_undone_step_returns_only_if_the_owner_agrees(app, owner, party, offer):
    party.play("bank 500", "bank 6000")
    backup = recorded(party)
    party.ask("undo")
    ended = offer(backup)
    assert party.view()["scores"] == [500, 0]
    assert ended["differing"][0]["differences"][0].startswith('"bank 6000" was undone')
    ask(app, "replace_game", owner, id=ended["id"], game=backup.id)
    assert party.view()["scores"] == [500, 6000]


def test_an_undone_step_is_remembered_after_its_table_has_gone_and_on_a_new_device(
    app, party, tmp_path
):
    party.play("bank 500", "bank 6000", "bank 50")
    backup = as_file(recorded(party))
    for step in ("undo", "undo", "redo"):
        party.ask(step)
    with Database(tmp_path / "new.db") as new:
        import_data(new, exported(app.database).encode())
        assert '"bank 50" was undone' in import_data(new, backup).problems[0]
        assert import_data(new, backup, replace=True) == Report(updated=1)


def test_an_undone_change_of_rules_is_asked_about(app, party):
    party.play("bank 100", "farkle")
    party.ask("change_rules", rules={"min_bank": 300}, consent=True)
    backup = as_file(recorded(party))
    party.ask("undo")
    assert "A change of rules was undone" in import_data(app.database, backup).problems[0]


def test_a_copy_that_goes_on_otherwise_after_an_undo_is_taken_unasked(party, offer):
    party.play("bank 500", "bank 6000")
    party.ask("undo")
    assert offer(replace(recorded(party), moves=("bank 500", "bank 600")))["differing"] == []
    assert party.view()["scores"] == [500, 600]


def test_a_deleted_game_returns_only_if_the_owner_agrees(app, owner, offer):
    offer(GAME)
    ask(app, "delete_game", owner, game="one")
    declined, agreed = offer(GAME), offer(GAME)
    assert (declined["told"], declined["differing"][0]["deleted"]) == ("", True)
    ask(app, "decline_copy", owner, id=declined["id"], game="one")
    assert ask(app, "past_games", owner)["total"] == 0
    ask(app, "replace_game", owner, id=agreed["id"], game="one")
    assert find_record(app.database, HOME, "one") == GAME
    assert offer(GAME)["told"] == "1 game already here."
    assert [report["differing"] for report in ask(app, "import_reports", owner)] == [[]] * 4


def test_a_backup_mends_a_damaged_game(database):
    import_data(database, as_file(GAME))
    with database.writing() as sql:
        sql.execute("UPDATE games SET rules = '{'")
    assert "one is damaged" in import_data(database, as_file(GAME)).problems[0]
    assert import_data(database, as_file(GAME), replace=True) == Report(added=1)
    assert find_record(database, HOME, "one") == GAME


def test_an_offer_outlasts_a_restart_until_it_is_dismissed(app, owner, offer):
    offer(GAME)
    ended = offer(replace(GAME, moves=("bank 550",)))
    app.imports.clear()
    assert ask(app, "import_reports", owner)[-1] == ended
    ask(app, "dismiss_import", owner, id=ended["id"])
    assert len(ask(app, "import_reports", owner)) == 1
    assert (
        refusal(ask, app, "replace_game", owner, id=ended["id"], game="one").code
        == "no_such_import"
    )
