"""Records that say more than their moves: teams, paper, changes of rules and stand-ins."""

import json
from dataclasses import replace

import pytest

from farkle import Record, Rules
from farkle.app.history.finding import find_record
from farkle.engine.play.start import Start
from farkle.store.database import Database
from farkle.store.groups import HOME
from tests.app.asking import Party, ask
from tests.app.history.games import (
    Report,
    bring_in,
    csv_rows,
    exported,
    figures,
    import_data,
    players,
    records,
    some,
)
from tests.records import filed, with_change

SHORT = Rules(target=1000, final_round="none")
PAIR = ("Ann", "Bo")
TEAMS = Record(
    ("Ann & Cy", "Bo"),
    SHORT,
    ("bank 300", "bank 100", "farkle", "skip", "bank 800"),
    dice="real",
    teams={"Ann & Cy": ("Ann", "Cy")},
)
CARRIED = Record(
    PAIR,
    SHORT,
    ("bank 100", "bank 700"),
    dice="real",
    carried_over=Start((300, 600), turn=1, round=5),
)
PAPER = Record(PAIR, SHORT, dice="real", carried_over=Start((400, 1200), to_play=()))
UNCHANGED = Record(PAIR, SHORT, ("bank 100", "bank 400", "farkle"), dice="real")
CHANGED = with_change(UNCHANGED, 1, SHORT.changed({"min_bank": 300}))
HELPED = filed(Record(PAIR, SHORT, ("bank 100", "farkle", "bank 900"), dice="real"), stand_ins=[2])
TOGETHER = Record(PAIR, Rules(final_round="finish-round"), ("farkle",) * 2, together=True)
TIMED = filed(Record(PAIR, SHORT, ("bank 50", "skip", "farkle")), timed_out=[1], stand_ins=[2])
GAMES = [
    TIMED,
    replace(TOGETHER, players=("Cy", "Di"), chosen_final_round="none"),
    TEAMS,
    CARRIED,
    PAPER,
    CHANGED,
    HELPED,
    TOGETHER,
]


@pytest.fixture
def shown(app, owner):
    def show(record):
        bring_in(app.database, replace(record, id="g"))
        return ask(app, "past_game", owner, game="g")

    return show


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_every_kind_of_record_makes_the_round_trip_once(database, tmp_path, kind):
    assert bring_in(database, *GAMES, *GAMES) == Report(added=len(GAMES), known=len(GAMES))
    data = exported(database, kind).encode()
    with Database(tmp_path / "other.db") as other:
        assert import_data(other, data) == Report(added=len(GAMES))
        assert import_data(other, data) == Report(known=len(GAMES))
        assert exported(other) == exported(database)
        assert figures(other) == figures(database)
        arrived = json.loads(exported(other))["games"]
    assert [(g["timed_out"], g["stand_ins"]) for g in arrived if "timed_out" in g] == [([1], [2])]
    assert [g["chosen_final_round"] for g in arrived if "chosen_final_round" in g] == ["none"]


def test_a_teams_win_is_every_members_and_a_turn_is_its_rollers(app, owner, shown):
    team, _ = shown(TEAMS)["seats"]
    assert [member["name"] for member in team["members"]] == ["Ann", "Cy"]
    assert {n: some(t, "wins turns points_a_turn") for n, t in players(app.database).items()} == {
        "Ann": (1, 2, 550),
        "Cy": (1, 1, 0),
        "Bo": (0, 1, 100),
    }
    (rival,) = ask(app, "player_statistics", owner, name="Cy")["rivals"]
    assert (rival["rival"]["name"], rival["ahead"]) == ("Bo", 1)
    assert ask(app, "past_games", owner)["games"][0]["headline"] == "Ann & Cy won"
    assert records(app.database)["score"] == (100, "Bo")
    assert [row[0] for row in csv_rows(app.database, "roller")] == ["Ann", "", "Cy", "", "Ann"]


def test_teammates_who_are_merged_have_one_game_and_one_win(app, owner, shown):
    shown(TEAMS)
    ask(app, "merge", owner, name="Cy", into="Ann", warn=False)
    assert some(players(app.database)["Ann"], "games finished wins turns") == (1, 1, 1, 3)


def test_a_game_carried_over_starts_from_its_paper_and_invents_no_turns(app, shown):
    game = shown(CARRIED)
    assert (game["carried_over"], game["first_round"]) == ([300, 600], 5)
    assert game["race"] == [[300, 300, 1000], [600, 700, 700]]
    assert [row["round"] for row in game["sheet"]] == [5, 6]
    counted = [some(each, "turns best_turn") for each in players(app.database).values()]
    assert counted == [(1, 700), (1, 100)]


def test_a_finished_paper_game_is_a_game_and_a_win_with_no_turn_records(app, shown):
    game = shown(PAPER)
    assert (game["headline"], game["scoreline"]) == ("Bo won", "1,200 to 400, kept on paper")
    assert not (game["sheet"] or game["can_review"])
    assert game["can_carry_on"]  # To have a score corrected.
    assert some(players(app.database)["Bo"], "games finished wins turns") == (1, 1, 1, 0)
    assert records(app.database) == {"score": (1200, "Bo"), "margin": (800, "Bo")}


def test_paper_games_of_the_same_people_are_told_apart_by_their_scores(database):
    other = replace(PAPER, carried_over=Start((1500, 50), to_play=()))
    assert bring_in(database, PAPER, other, Record(PAIR, SHORT)) == Report(added=3)


def test_a_change_of_rules_is_on_the_sheet_and_the_game_goes_by_the_latest(app, owner, shown):
    ask(app, "save_rule_set", owner, name="Strict", rules=CHANGED.latest_rules.to_dict())
    game = shown(CHANGED)
    (change,) = game["rule_changes"]
    assert change["sentence"].startswith("New rules from Bo's turn in round 1. ")
    assert "300" in change["sentence"]
    assert game["card"]["title"] == "Strict"
    assert csv_rows(app.database, "event") == [("bank",), ("new_rules",), ("bank",), ("farkle",)]


def test_a_copy_that_goes_on_past_a_change_of_rules_updates_the_game(database):
    whole = replace(CHANGED, id="g", started="2025-03-01T20:00:00+00:00")
    copies = replace(whole, steps=whole.steps[:1]), whole.up_to(1), whole, whole.up_to(1)
    assert bring_in(database, *copies) == Report(added=1, updated=2, known=1)
    assert find_record(database, HOME, "g") == whole


@pytest.mark.parametrize(
    ("record", "change", "cause"),
    [
        (TEAMS, {"teams": {"Ann & Cy": ("Cy", "Ann")}}, "has other teams"),
        (PAPER, {"carried_over": Start((450, 1200), to_play=())}, "Its result differs"),
        (
            Record(("A", "B"), carried_over=Start((400,))),
            {"carried_over": None},
            "another position",
        ),
        (CHANGED, {"steps": UNCHANGED.steps}, "has other changes of rules"),
        (TOGETHER, {"together": False}, "everyone played at once"),
    ],
)
def test_a_copy_that_differs_in_these_is_named_and_refused(database, record, change, cause):
    record = replace(record, id="g")
    (problem,) = bring_in(database, record, replace(record, **change)).problems
    assert cause in problem


def test_a_stand_ins_turns_set_no_records_for_the_absent_person(database):
    bring_in(database, HELPED)
    assert some(players(database)["Ann"], "wins turns best_turn") == (1, 1, 100)
    assert records(database) == {"best_turn": (100, "Ann"), "farkle_run": (1, "Bo")}


@pytest.mark.parametrize("place", ["2", 2.0])
def test_a_stand_ins_moves_are_read_however_their_numbers_are_written(database, place):
    import_data(database, json.dumps(HELPED.to_dict() | {"stand_ins": [place]}).encode())
    assert find_record(database, HOME, "last").steps == HELPED.steps


def test_a_turn_that_a_stand_in_began_is_not_the_persons_own(database):
    moves = "roll 1 1 1 2 3 4", "keep 1 1 1", "adjust 50 Bo", "bank", "farkle", "bank 50"
    bring_in(database, filed(Record(PAIR, moves=moves), stand_ins=[0, 1]))
    assert records(database)["best_turn"] == (50, "Ann")


def test_a_stand_in_who_leaves_in_mid_turn_spoils_nobody_elses_turn(database):
    moves = "roll 1 1 1 2 3 4", "leave Ann", "bank 300"
    bring_in(database, filed(Record(PAIR, moves=moves), stand_ins=[0]))
    assert records(database)["best_turn"] == (300, "Bo")


def test_players_have_the_colours_that_they_had_at_the_table(app, owner):
    party = Party(app, ["Ann", "Bo", "Cy"], rules={"target": 500}, start=False)
    party.ask("move_seat", seat=party.seat("Cy"), place=1)
    party.ask("start")
    view = party.play("bank 500", "farkle", "farkle")
    at_table = {player["name"]: player["colour"] for player in view["players"]}
    assert list(at_table.values()) == [2, 0, 1]

    def colours(shown):
        return {each["name"]: each["colour"] for each in shown}

    assert colours(ask(app, "past_game", owner, game="last")["seats"]) == at_table
    assert colours(ask(app, "past_games", owner)["games"][0]["seats"]) == at_table
    assert colours(ask(app, "standings", owner)["players"]) == at_table
    assert ask(app, "game_review", owner, game="last")["colours"] == [2, 0, 1]


def test_the_last_game_is_the_one_played_last_whatever_the_clock_says(app, monkeypatch):
    Party(app, ["Ann"]).play("farkle")
    monkeypatch.setattr("time.time", lambda: 1e9)
    latest = Party(app, ["Bo"]).play("farkle")["game"]
    monkeypatch.undo()
    bring_in(app.database, Record(PAIR, started="2019-01-01T20:00:00Z"), Record(("Undated",)))
    assert find_record(app.database, HOME, "last").id == latest
