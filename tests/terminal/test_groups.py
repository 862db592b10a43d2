import json

from tests.app.asking import Party
from tests.app.conftest import app  # noqa: F401

WIN = ("--dice", "real", "--set", "target=500")


def games(run):
    return {
        each["name"]: each["games"] for each in json.loads(run("groups", "--json").out)["groups"]
    }


def test_a_group_is_made_played_in_tended_and_deleted(run):
    run("groups", "new", "Sundays", "Gran", "Dad")
    assert "already" in run("groups", "new", "sundays").err
    run("rules", "--set", "target=500", "--save", "Quick", "--group", "sundays")
    assert "no rules called" in run("play", "Ann", "--rules", "Quick").err
    playing = ("play", "--group", "Sundays")
    left = run(*playing, "gran", "Noor", "--rules", "Quick", "--dice", "real", typed=["bank 500"])
    assert 'farkle play --group "Sundays"' in left.said
    assert "no unfinished game" in run("play", "--resume").err
    assert "Gran won" in run(*playing, "--resume", typed=["farkle"]).said
    changes = ("--rename", "noor", "Noor K", "--add", "Zoë", "--remove", "Gran", "--remove", "Dad")
    assert (
        run("groups", "people", "--group", "Sundays", *changes).out == "Gran (guest)\nNoor K\nZoë\n"
    )
    assert games(run) == {"Home": 0, "Sundays": 1}
    run("groups", "move", "last", "home", "--group", "Sundays")
    run("groups", "rename", "Sundays", "Mondays")
    assert games(run) == {"Home": 1, "Mondays": 0}
    assert "Did you mean" in run("play", "Ann", "--group", "Monday").err
    assert run("groups", "delete", "Mondays", typed=["n"]).status == 1
    run("groups", "delete", "Mondays", typed=["y"])
    assert games(run) == {"Home": 1}


def test_a_renamed_person_is_not_seated_under_both_names(run):
    run("play", "Ann", "Bo", *WIN, typed=["500", "f"])
    run("groups", "people", "--rename", "Ann", "Anne")
    for names in (["Ann", "anne"], ["Anne", "Bo", "ANN"]):
        ran = run("play", *names, *WIN, typed=["500", "f", "f"])
        assert ran.status == 1 and "are one person in this group" in ran.err
    assert games(run) == {"Home": 1}


def test_a_strangers_game_is_neither_resumed_nor_exported_until_the_owner_takes_it(run, app):  # noqa: F811
    run("play", "Ann", "Bo", *WIN, typed=["bank 100"])
    theirs = Party(app, ["Stranger", "ann"], by=None).play("bank 999950")["game"]
    assert json.loads(run("export", "last").out)["players"] == ["Ann", "Bo"]
    assert "Stranger" not in run("play", "--resume").out
    assert theirs in run("groups", "loose").out
    assert run("groups", "loose", "--move-to", "Home").said == "Moved 1 game."
    assert games(run) == {"Home": 2}


def test_the_commands_that_are_suggested_stay_in_the_group(run):
    run("groups", "new", "Us", "Gran", "Dad")
    us = ("--group", "Us")
    run("play", "--team", "gran,dad", "Noor", *WIN, *us, typed=["bank 500"])
    for command in (
        ["history"],
        ["history", "last"],
        ["stats"],
        ["stats", "Noor", "--merge-into", "Dad"],
        ["rules", "--save", "Ours"],
    ):
        assert '--group "Us"' in run(*command, *us).said
    assert "Gran & Dad won" in run("history", "last", "--resume", *us, typed=["farkle"]).said


def test_a_record_is_announced_once_at_the_end_of_the_game(run):
    assert "record" not in run("play", "Ann", "Bo", *WIN, typed=["bank 500", "farkle"]).said
    said = run("play", "Ann", "Bo", *WIN, typed=["bank 900", "farkle", "scores"]).said
    assert said.count("New record: Ann banked 900 in one turn.") == 1
