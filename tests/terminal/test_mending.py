"""Teams, family rules and mending the sheet, in the terminal."""

import pytest

from farkle import Record, replay
from farkle.app.last_time import last_game
from farkle.app.tables.turns import Roller
from farkle.store.database import Database
from farkle.store.groups import HOME

REAL = ("play", "Ann", "Bo", "--dice", "real")


def latest():
    with Database() as database:
        return last_game(database, HOME)


def scores():
    return replay(latest()).game.summary()["scores"]


def test_an_old_entry_is_corrected_by_its_number_and_undone_in_a_later_run(run):
    ran = run(*REAL, typed=["500", "400", "600", "sheet", "correct 1 1500", "correct 9 50"])
    assert "1 round 1 Ann 500 500 2 round 1 Bo 400 400" in ran.said
    assert "Type sheet for the entries' numbers." in ran.said
    assert scores() == [2100, 400]
    assert "Undone: the correction." in run("play", "--resume", typed=["u"]).said
    assert scores() == [1100, 400]


@pytest.mark.parametrize("number", ["0000000019", "0", "-1", "²x", "9" * 5000])
def test_a_number_that_names_no_entry_is_explained(run, number):
    ran = run(*REAL, typed=["500", f"remove {number}", "y"])
    assert "Type sheet for the entries' numbers." in ran.said
    assert scores() == [500, 0]


def test_an_insertion_shows_whose_each_turn_becomes_and_waits_for_a_yes(run):
    ran = run(*REAL, typed=["500", "600", "insert 2 f", "n"])
    assert "Round 1: Bo's 600 becomes Ann's." in ran.said
    assert scores() == [500, 600]
    run("play", "--resume", typed=["insert 2 f", "y"])
    assert scores() == [1100, 0]
    run("play", "--resume", typed=["remove 1", "y"])
    assert scores() == [0, 600]


def test_the_rules_change_in_mid_game(run):
    ran = run(*REAL, typed=["100", "set min_bank=300 target=5,000", "y", "100"])
    assert "The scores carry over" in ran.said and "200 more needed" in ran.said
    assert (latest().latest_rules.min_bank, latest().latest_rules.target) == (300, 5000)


def test_a_script_that_misses_a_question_stops_before_a_turn_goes_astray(run):
    ran = run(*REAL, typed=["500", "300", "set target=5000", "1000", "400"])
    assert ran.status == 1 and 'needs y or n, not "1000"' in ran.err
    assert scores() == [500, 300]


def test_teams_roll_in_rotation_and_are_found_again(run):
    words = ("play", "--team", "Ann, Cy", "--team", "Bo,Di", "Ed", "--dice", "real")
    assert "Cy's turn for Ann & Cy" in run(*words, typed=["100", "200", "300"]).said
    assert latest().teams == {"Ann & Cy": ("Ann", "Cy"), "Bo & Di": ("Bo", "Di")}
    run(*words, "--resume", typed=["400"])
    assert scores() == [500, 200, 300]
    assert run("play", "--team", "Ann").status == 1
    assert "Two players are called Cy" in run("play", "--team", "Ann,Cy", "--team", "Bo,Cy").err


def test_under_an_exact_finish_enter_keeps_what_fits_and_the_rest_is_warned_of(run):
    words = (*REAL, "--set", "finish=exact", "--set", "target=1000", "--set", "dice_count=5")
    ran = run(*words, typed=["750", "f", "11153", "", "b"])
    assert "exactly 250 to go" in ran.said
    assert "Keeping three 1s and a 5 would go over" in ran.said
    assert scores() == [1000, 0]


def test_a_keep_that_goes_over_does_not_roll_for_the_next_player(run, monkeypatch):
    monkeypatch.setattr(Roller, "roll", lambda *_: (1, 1, 1, 2, 3, 4))
    run("play", "Ann", "Bo", "--set", "finish=exact", "--set", "target=500", typed=["r", "111r"])
    assert latest().moves == ("roll 1 1 1 2 3 4", "keep 1 1 1")


def test_rounds_are_counted_out(run):
    assert "Round 2 of 10" in run(*REAL, "--rules", "ten-rounds", typed=["300", "f"]).said


TEAMS = ("play", "--team", "Ann,Cy", "Bo", "--dice", "real", "--set", "target=500")


@pytest.mark.parametrize("word", ["join", "back"])
def test_a_member_leaves_and_returns_and_the_teams_win_is_kept_for_the_rematch(run, word):
    ran = run(*TEAMS, typed=["leave Cy", f"{word} Cy", "500", "f", "y", "scores"])
    assert "Cy left, and a bot takes their turns." in ran.said
    assert "Ann & Cy games won: 1" in ran.said


def test_a_member_is_told_to_name_the_team_and_never_gets_a_second_seat(run):
    ran = run(*TEAMS, typed=["adjust 50 Ann"])
    assert "Ann plays for Ann & Cy. Name the team instead." in ran.said
    record = Record(("Reds", "Bo"), moves=("leave Reds", "join cy"), teams={"Reds": ("Ann", "Cy")})
    assert replay(record).error.code == "in_a_team"


def test_the_card_in_a_game_has_the_groups_name_and_line(run):
    run("rules", "house", "--set", "target=500", "--line", "Loser pours.", "--save", "Fridays")
    said = run(*REAL, "--rules", "fridays", typed=["rules"]).said
    assert "Farkle: Fridays" in said and "Loser pours." in said
    pasted = 'Farkle rules [line="No cheating."]'
    assert "No cheating." in run(*REAL, "--rules", pasted, typed=["rules"]).said
