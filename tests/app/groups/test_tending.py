"""Keeping groups apart, tending one, and deleting it."""

import asyncio
from dataclasses import replace

import pytest

from farkle.app.backup.importing import Import
from farkle.app.roles import Call, Organiser
from farkle.language.messages import Message
from tests.app.asking import Party, answer_to, ask, refusal
from tests.app.groups.family import SHORT, Family, browser, sit
from tests.app.test_daily import PHONE, TODAY, calendar  # noqa: F401


def wins(family):
    return {
        each["name"]: (each["games"], each["wins"]) for each in family.ask("standings")["players"]
    }


def test_a_strangers_rules_are_seen_by_nobody_else(app, owner):
    stranger, ours = browser(app, "stranger"), Party(app, ["Ann"])
    ask(app, "save_rule_set", stranger, name="Rude", rules={}, line="A rude line.")
    assert Party(app, ["Me"], by=stranger).view()["line"] == "A rude line."
    for other in (owner, None, browser(app, "another")):
        seen = [ask(app, name, other) for name in ("choices", "how_to_play")]
        assert "ude" not in str([seen, ask(app, "check_rules", other, rules={})]).replace(
            "clude", ""
        )
    assert "Rude" not in str([ours.view(), ask(app, "past_game", owner, game="last")])
    assert ours.view()["line"] == ""


def test_a_strangers_game_is_none_of_the_owners(app, owner):
    ours = Party(app, ["Ann", "Bo"]).play("bank 500")["game"]
    before = [ask(app, name, owner) for name in ("standings", "past_games", "choices", "welcome")]
    Party(app, ["Stranger", "ann"], by=None).play("bank 999950")
    assert [
        ask(app, name, owner) for name in ("standings", "past_games", "choices", "welcome")
    ] == before
    assert ask(app, "past_game", owner, game="last")["id"] == ours


def test_a_group_reaches_nothing_of_anothers_by_its_id(app, family):
    game, others = family.win("Gran", "Dad"), Family(app, "Others")
    family.ask("save_rule_set", name="Ours", rules=SHORT)
    person, device = family.people()["Gran"]["id"], family.device("Gran")
    for name, arguments in [
        *(
            (name, {"game": game})
            for name in ("past_game", "game_review", "delete_game", "carry_on")
        ),
        ("move_game", {"game": game, "to": others.id}),
        ("change_person", {"person": person, "name": "Mine"}),
        ("remove_person", {"person": person}),
        ("remove_device", {"device": device}),
        ("set_organiser", {"device": device, "organises": True}),
        ("delete_rule_set", {"name": "Ours"}),
    ]:
        assert refusal(others.ask, name, **arguments).code.startswith("no_such"), name
    assert refusal(others.ask, "join_group", invite=family.invite, name="X").code == "bad_invite"
    others.win("Gran", "Granny")
    others.ask("merge", name="Gran", into="Granny", warn=False)
    assert wins(family) == {"Gran": (1, 1), "Dad": (1, 0)}


def test_a_member_reads_the_groups_rules_without_naming_it(app, family):
    family.ask("save_rule_set", name="Ours", rules=SHORT)
    family.win("Gran", "Dad")
    assert ask(app, "how_to_play", family.dad)["chosen"] == "Ours"


def test_a_renamed_person_keeps_their_past_their_looks_and_their_phone(family):
    family.win("Gran", "Dad")
    gran = family.people()["Gran"]
    for games, name in enumerate(("Nana", "NANA", "Oma", "Gran"), 2):
        assert family.ask("change_person", person=gran["id"], name=name) == gran | {"name": name}
        assert family.ask("choices")["last_people"] == [name, "Dad"]
        family.win(name, "Dad")
        assert wins(family) == {name: (games, games), "Dad": (games, 0)}
        assert family.ask("group", family.gran)["me"]["name"] == name
    assert family.ask("roster")["merges"] == {"NANA": "Gran", "Oma": "Gran"}
    assert refusal(family.ask, "change_person", person=gran["id"], name="dad").code == "name_taken"


def test_merging_joins_two_people_and_their_devices_even_before_one_has_played(family):
    family.win("Granny", "Dad")
    family.ask("merge", name="Gran", into="Granny")
    assert (family.roster(), family.ask("group", family.gran)["me"]["name"]) == (
        ["Dad", "Granny"],
        "Granny",
    )
    family.ask("unmerge", name="Gran")
    assert family.roster() == ["Dad", "Gran", "Granny"]


def merged_guest(family):
    family.win("Late", "Gran")
    family.ask("remove_person", person=family.people()["Late"]["id"])
    late = family.people()["Late"]
    family.ask("merge", name="Late", into="Dad")
    assert late["guest"] and list(family.people()) == ["Dad", "Gran"]
    return late


def test_an_unmerge_gives_a_guest_back_as_they_were(family):
    late = merged_guest(family)
    family.ask("delete_game", game=family.ask("past_games")["games"][0]["id"])
    family.ask("unmerge", name="Late")
    assert family.people()["Late"] == late


def test_somebody_may_take_the_name_of_a_guest_who_was_merged_into_them(family):
    merged_guest(family)
    dad = family.people()["Dad"]
    family.ask("change_person", person=dad["id"], name="Late")
    assert family.people()["Late"] == dad | {"name": "Late"}
    assert family.roster() == ["Gran", "Late"]


def test_somebody_who_is_removed_leaves_their_games_and_loses_their_devices(family):
    family.win("Gran", "Noor")
    for name in ("Gran", "Dad"):
        family.ask("remove_person", person=family.people()[name]["id"])
    assert {name: each["guest"] for name, each in family.people().items()} == {
        "Gran": True,
        "Noor": False,
    }
    assert refusal(family.ask, "group", family.gran).code == "members_only"
    family.ask("add_person", name="gran")
    assert wins(family)["Gran"] == (1, 1)


def test_a_group_is_never_left_without_an_organiser(family):
    assert refusal(family.ask, "leave_group").code == "last_organiser"
    family.ask("set_organiser", device=family.device("Dad"), organises=True)
    family.ask("leave_group")
    assert refusal(family.ask, "group").code == "members_only"


def test_a_moved_game_takes_its_table_its_figures_and_its_people_along(app, owner, family):
    party = Party(app, ["Gran", "Noor"], rules=SHORT)
    game = party.play("bank 500", "farkle")["game"]
    assert ask(app, "standings", owner)["players"]
    ask(app, "move_game", owner, game=game, to=family.id)
    assert (wins(family), party.view()["group"]) == ({"Gran": (1, 1), "Noor": (1, 0)}, family.id)
    assert ask(app, "standings", owner)["players"] == ask(app, "group", owner)["people"] == []
    assert refusal(family.ask, "move_game", game=game, to="home").code == "members_only"


def test_a_new_look_reaches_stored_tables_without_a_replay_and_redo_stays(family, monkeypatch):
    party = family.table("Gran", "Dad")
    party.play("bank 100")
    party.ask("undo")
    gran = family.people()["Gran"]["id"]
    party.restart()
    with monkeypatch.context() as patch:
        patch.delattr("farkle.app.tables.match.Match.of")
        family.ask("change_person", person=gran, name="Nan", avatar="crab")
    shown = party.ask("redo")["players"][0]
    assert (shown["name"], shown["avatar"], shown["score"]) == ("Gran", "crab", 100)


def test_a_game_that_finds_a_group_meanwhile_is_not_deleted_as_loose(app, owner, monkeypatch):
    parties = [Party(app, [name, "Bo"], by=None) for name in ("Ann", "Cy")]

    async def remember_the_last(_):
        await answer_to(Call(app, on_own_device=True), "remember", code=parties[1].code)

    monkeypatch.setattr("farkle.app.application._BATCH", 1)
    monkeypatch.setattr("farkle.store.groups.loose_game_ids", lambda *_: games)
    monkeypatch.setattr(app.clock, "sleep", remember_the_last)
    games = [party.view()["game"] for party in parties]
    ask(app, "delete_loose_games", owner)
    assert refusal(parties[0].view).code == "no_such_table"
    assert parties[1].view()["game"] == games[1]


def test_a_renamed_person_is_the_same_in_the_group_that_their_game_moves_to(app, owner, family):
    games = [family.win("Gran", "Dad")]
    family.ask("change_person", person=family.people()["Gran"]["id"], name="Nana")
    for game in (*games, family.win("Nana", "Dad")):
        family.ask("move_game", owner, game=game, to="home")
    players = ask(app, "standings", owner)["players"]
    assert [(each["name"], each["wins"]) for each in players] == [("Nana", 2), ("Dad", 0)]


def test_the_owner_moves_and_deletes_games_that_have_no_group(app, owner, family):
    kept = family.win("Gran", "Dad")
    parties = [Party(app, [name, "Bo"], rules=SHORT, by=None) for name in ("Ann", "Cy", "Di")]
    first, *_ = (party.play("bank 500", "farkle")["game"] for party in parties)
    assert [game["players"][0] for game in ask(app, "holdings", owner)["loose"]] == [
        "Di",
        "Cy",
        "Ann",
    ]
    assert ask(app, "move_loose_games", owner, to="home", ids=[first, kept]) == 1
    assert ask(app, "delete_loose_games", owner) == 2
    held = ask(app, "holdings", owner)
    assert ([each["games"] for each in held["groups"]], held["loose"]) == ([1, 1], [])
    assert refusal(parties[1].view).code == "no_such_table"


@pytest.mark.parametrize(
    ("name", "arguments"), [("delete_loose_games", {}), ("move_loose_games", {"to": "home"})]
)
def test_all_the_loose_games_are_those_of_the_list(app, owner, monkeypatch, name, arguments):
    monkeypatch.setattr("farkle.app.groups.moving._LOOSE_SHOWN", 1)
    first, *_ = [Party(app, ["Ann"], by=None) for _ in range(3)]
    first.play("bank 500")
    newest = ask(app, "holdings", owner)["newest_loose"]
    later = Party(app, ["Bo"], by=None).view()["game"]
    assert ask(app, name, owner, newest=newest, **arguments) == 3
    held = ask(app, "holdings", owner)
    assert (held["loose_count"], held["newest_loose"]) == (1, later)


def test_a_list_whose_newest_game_is_gone_deletes_nothing(app, owner):
    gone = Party(app, ["Ann"], by=None).view()["game"]
    ask(app, "delete_loose_games", owner)
    later = Party(app, ["Bo"], by=None)
    assert refusal(ask, app, "delete_loose_games", owner, newest=gone).code == "no_such_game"
    assert later.view()


def test_moving_a_loose_game_takes_no_longer_in_a_large_group(app, owner, family):
    def steps():
        Party(app, ["Ann"], by=None)
        counted = []
        with app.database.reading() as sql:
            sql.set_progress_handler(lambda: counted.append(1), 1)
        ask(app, "move_loose_games", owner, to=family.id)
        sql.set_progress_handler(None, 1)
        return len(counted)

    usual = steps()
    for number in range(50):
        family.join(f"Cousin {number}")
    assert steps() < usual + 200


def test_the_owner_can_stop_others_making_groups(app, owner):
    ask(app, "allow_groups", owner, anyone=False)
    party = Party(app, ["Ann", "Bo"], by=None)
    assert (
        refusal(ask, app, "make_group", name="Ours").code
        == party.refused("remember")
        == "owner_only"
    )
    assert not (ask(app, "welcome")["may_make_group"] or party.ask("unremembered")["seats"])
    assert ask(app, "make_group", owner, name="Ours")["id"]


async def imported(organiser, sheet):
    report = await Import(organiser, sheet).begin("Quixote.csv")
    await organiser.app.imports[report.id]


#: Every other table must hold something of the group's before it is deleted.
UNTOUCHED = {"server", "owner_keys", "judgements", "outdated"}


def rows(database):
    with database.reading() as sql:
        names = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        found = {name: sql.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}
    del found["sqlite_sequence"]
    return found


@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize("large", [False, True])
def test_a_deleted_group_leaves_nothing_in_any_table_or_in_the_files(
    app, owner, monkeypatch, large
):
    Party(app, ["Ann", "Bo"], rules=SHORT).play("bank 500", "farkle")
    ask(app, "standings", owner)
    before, family = rows(app.database), Family(app, "Quixote's")
    names = [f"Quixote {number}" for number in range(12)]
    family.ask("save_rule_set", name="Quixote rules", rules=SHORT, line="Quixote's line")
    games = [family.win(*names[first:]) for first in range(11)]
    family.ask("merge", name=names[0], into=names[1], warn=False)
    family.ask("unmerge", name=names[0])
    family.ask("change_person", person=family.people()[names[2]]["id"], name="Don Quixote")
    family.ask("delete_game", game=games[0])
    pad = family.table(*names[:2])
    pad.play("bank 100", "bank 200", "farkle")
    pad.ask("correct", entry=0, move="bank 150", consent=True)
    pad.play("farkle")
    pad.ask("undo")
    hall, phone = family.table(names[0], together=True, start=False), family.join("Quixote 3")
    seat = sit(hall, phone, "Quixote 3")
    hall.ask("start")
    hall.ask("play_hand", seat, seq=hall.ask("hand", seat)["seq"], move="bank 100")
    ask(
        app,
        "daily_move",
        replace(phone, token=PHONE),
        date=TODAY,
        name="Quixote 3",
        played=0,
        move="roll",
    )
    family.ask("standings")
    for scores in (b"600;100", b"600;200"):  # The second differs, and is offered.
        sheet = b"Date;Quixote 1;Quixote 20\n2025-04-13;" + scores
        asyncio.run(imported(Organiser(family.organiser, family.id), sheet))
    assert {name for name, now in rows(app.database).items() if now == before[name]} == UNTOUCHED

    if large:
        monkeypatch.setattr("farkle.store.database._REWRITTEN_BYTES", 0)
    family.ask("delete_group")
    assert rows(app.database) == before
    assert refusal(pad.view).code == "no_such_table"
    assert refusal(ask, app, "delete_group", owner).code == "home_group"
    if large:
        app.database.close()
    for file in app.database.path.parent.glob("farkle.db*"):
        stored = file.read_bytes().lower()
        assert not [word for word in ("quixote", family.id, *games) if word.encode() in stored], (
            file
        )


def test_the_owners_group_is_named_in_the_readers_language_until_it_is_renamed(app, owner):
    def names():
        seen = [ask(app, "group", owner), *ask(app, "holdings", owner)["groups"]]
        return {(each["name"], isinstance(each["name"], Message)) for each in seen}

    assert names() == {("Home", True)}
    ask(app, "rename_group", owner, name="Ours")
    assert names() == {("Ours", False)}


def test_past_games_show_todays_names_unless_two_would_be_alike(family):
    game = family.win("Gran", "Dad", "Pa")
    family.ask("change_person", person=family.people()["Gran"]["id"], name="Nana")
    family.ask("merge", name="Pa", into="Dad", warn=False)
    for shown in (family.ask("past_game", game=game), *family.ask("past_games")["games"]):
        assert shown["headline"] == "Nana won"
        assert [seat["name"] for seat in shown["seats"]] == ["Nana", "Dad", "Pa"]
    assert family.ask("game_review", game=game)["review"]["title"] == "Nana wins"


def test_a_newcomer_does_not_take_over_a_renamed_persons_games_unawares(app, family):
    family.win("Gran", "Dad")
    family.ask("change_person", person=family.people()["Gran"]["id"], name="Nana")
    for name, arguments in [
        ("add_person", {}),
        ("join_group", {"invite": family.invite}),
        ("change_person", {"person": family.people()["Dad"]["id"]}),
    ]:
        assert "now called Nana" in refusal(family.ask, name, name="gran", **arguments).message
    typed, added = family.table("Gran", start=False), family.table(start=False)
    added.ask("add_seat", replace(family.organiser, token=added.host), name="Gran")
    assert [party.view()["players"][0]["name"] for party in (typed, added)] == ["Nana", "Nana"]


def test_nobody_plays_against_their_own_old_name(family):
    playing = family.table("Gran", "Dad")
    playing.play("bank 100")
    family.ask("change_person", person=family.people()["Gran"]["id"], name="Nana")
    host, dad = replace(family.organiser, token=playing.host), playing.view()["players"][1]["id"]
    why = refusal(playing.ask, "rename", host, seat=dad, name="Nana").message
    assert why.startswith("Gran and Nana are one person")
    playing.ask("rename", host, seat=playing.view()["players"][0]["id"], name="Nana")
    assert [seat["name"] for seat in playing.view()["players"]] == ["Nana", "Dad"]


def test_two_who_were_merged_in_the_lobby_do_not_start_against_each_other(family):
    lobby = family.table("Gran", "Dad", start=False)
    family.ask("merge", name="Dad", into="Gran")
    host = replace(family.organiser, token=lobby.host)
    assert "are one person" in refusal(lobby.ask, "start", host).message


def test_a_rematch_is_listed_once_somebody_has_played_in_it(family):
    party = family.table("Gran", "Dad")
    party.play("bank 500", "farkle")
    party.ask("rematch")
    party.ask("start")
    for headlines in (["Gran won"], ["Dad leads", "Gran won"]):
        listed = family.ask("past_games")
        assert [game["headline"] for game in listed["games"]] == headlines
        assert listed["total"] == len(headlines)
        party.play("bank 100")


def test_only_an_organiser_is_offered_to_correct_a_finished_game(family):
    game = family.win("Gran", "Dad")
    assert family.ask("past_game", game=game)["can_carry_on"]
    assert not family.ask("past_game", family.gran, game=game)["can_carry_on"]
