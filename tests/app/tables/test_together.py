"""Everyone at once."""

import random
from copy import copy

import pytest

import farkle
from farkle import FarkleError, read_record, replay
from farkle.app.application import Application
from farkle.app.history.summaries import summarise
from farkle.store.database import Database
from tests.app.asking import Party, ask, refusal
from tests.app.history.games import bring_in

PEOPLE = ["Ann", "Bo", "Cy"]


def together(app, rules=None, phones=PEOPLE, **options):
    return Party(app, phones=phones, rules=rules, together=True, **options)


def play_round(party, *moves):
    for name, move in zip(PEOPLE, moves, strict=False):
        party.play_hand(name, move)
    return party.view()


def test_hands_played_in_any_order_go_into_the_record_in_seat_order(app):
    party = together(app)
    before, anns = party.view(), party.hand("Ann")
    party.play_hand("Cy", "roll 1 1 1 2 3 4", "keep 1 1 1; bank")
    assert party.play_hand("Bo", "farkle")["done"]
    assert (party.view()["seq"], party.view()["scores"]) == (before["seq"], [0, 0, 0])
    assert party.hand("Ann") == anns
    cys, after = party.hand("Cy"), party.play_hand("Ann", "bank 300")
    assert (after["done"], after["last"]["points"]) == (False, 300)
    assert party.hand("Cy")["seq"] > cys["seq"]
    record = party.ask("record")
    assert record["moves"] == ["bank 300", "farkle", "roll 1 1 1 2 3 4", "keep 1 1 1", "bank"]
    assert (record["together"], record["rules"]["final_round"]) == (True, "finish-round")
    assert [news["text"] for news in party.view()["recent"][-2:]] == [
        "Round 1 is over.",
        "Cy took the lead.",
    ]


def test_a_hand_is_refused_as_a_move_would_be(app):
    party = together(app, {"min_bank": 300})
    ann, seq = party.tokens["Ann"], party.hand("Ann")["seq"]
    assert party.refused("move", ann, move="bank 500") == "together"
    assert party.refused("hand", None) == "no_token"
    assert party.refused("hand", ann, seat=1) == "not_yours"
    for move, code in {
        "bank 50": "below_minimum",
        "skip": "host_only",
        "leave Bo": "malformed_move",
    }.items():
        assert party.refused("play_hand", ann, seq=seq, move=move) == code
    party.play_hand("Ann", "bank 500")
    stale = refusal(party.ask, "play_hand", ann, seq=seq, move="bank 500")
    assert (stale.code, stale.details["hand"]["done"]) == ("stale", True)
    assert refusal(party.play_hand, "Ann", "farkle").code == "hand_done"
    assert Party(app, ["Ann"]).refused("hand") == "not_together"


@pytest.mark.parametrize(
    "rules", [{"piggyback": True}, {"finish": "welfare"}, {"instant_win": "any"}]
)
def test_rules_that_tie_one_turn_to_another_are_refused(app, rules):
    assert refusal(together, app, rules).code == "bad_rules"
    assert together(app, start=False).refused("configure", rules=rules) == "bad_rules"
    assert together(app).refused("change_rules", rules=rules, consent=True) == "bad_rules"
    assert Party(app, rules=rules, start=False).refused("configure", together=True) == "bad_rules"


def test_a_record_written_by_hand_is_not_carried_on_under_such_rules(app, owner):
    rules = farkle.preset("house")
    bring_in(app.database, farkle.Record(("Ann", "Bo"), rules, id="by-hand", together=True))
    assert refusal(ask, app, "carry_on", owner, game="by-hand").code == "bad_rules"


def test_a_restart_or_a_rename_in_mid_round_leaves_every_hand_as_it_was(app):
    party = together(app)
    party.play_hand("Ann", "roll 1 5 2 3 4 4")
    party.play_hand("Bo", "bank 500", "undo", "bank 600")
    hands = [party.hand(name) for name in PEOPLE]
    party.ask("rename", seat=0, name="Annie")
    assert [party.hand(name) for name in PEOPLE] == hands
    party.restart()
    assert [party.hand(name) for name in PEOPLE] == hands


def test_only_joining_leaving_and_the_last_round_wait_for_the_rounds_end(app):
    party = together(app)
    play_round(party, "bank 100", "bank 200", "bank 300")
    party.play_hand("Ann", "bank 50")
    hands = [party.hand(name)["seq"] for name in PEOPLE]
    party.tokens["Di"] = party.join("Di")
    party.play("adjust 1000 Bo", "last-round")
    assert party.ask("correct", entry=0, move="bank 150")["scores"] == [150, 1200, 300]
    assert party.ask("undo")["scores"] == [100, 1200, 300]
    assert party.ask("redo")["joining"] == [party.seat("Di")]
    assert party.refused("hand", party.tokens["Di"]) == "no_hand"
    assert [party.hand(name)["seq"] for name in PEOPLE] == hands
    party.restart()
    party.play_hand("Bo", "farkle"), party.play_hand("Cy", "farkle")
    view = party.view()
    assert (view["scores"], view["final_round"]) == ([200, 1200, 300, 0], True)
    assert [hand["seat"] for hand in view["hands"]] == [0, 1, 2, party.seat("Di")]


def test_a_change_that_would_alter_a_begun_hand_is_refused_with_whose_it_is(app):
    party = together(app)
    play_round(party, "bank 100", "bank 200", "bank 300")
    party.play_hand("Bo", "roll 1 1 1 2 3 4", "keep 1 1 1")
    cheaper = {"triples": [500, 200, 300, 400, 500, 600]}
    for name, arguments in {
        "change_rules": {"rules": cheaper, "consent": True},
        "correct": {"entry": 0, "move": "bank 10000", "consent": True},
        "undo": {},
    }.items():
        refused = refusal(party.ask, name, **arguments)
        assert (refused.code, "Bo" in refused.message) == ("mid_round", True)
    assert party.view()["undo"] is None
    party.ask("change_rules", rules={"min_bank": 100}, consent=True)
    assert party.play_hand("Bo", "bank")["turn_points"] == 1000
    assert refusal(party.play_hand, "Ann", "bank 50").code == "below_minimum"


def test_seats_cannot_be_changed_once_it_has_begun(app):
    party = together(app)
    assert party.refused("move_seat", seat=0, place=3) == "together"
    assert party.refused("move", move="seat 1 Cy") == "together"
    assert len(party.view()["hands"]) == 3


@pytest.mark.parametrize("in_mid_round", [False, True])
@pytest.mark.parametrize("name", PEOPLE)
def test_whoever_leaves_and_rejoins_has_a_hand_at_once_or_in_the_next_round(
    app, name, in_mid_round
):
    party, seat = together(app), PEOPLE.index(name)
    first, second = (other for other in PEOPLE if other != name)
    party.ask("leave", party.tokens[name], seat=seat)
    if in_mid_round:
        party.play_hand(first, "bank 100")
    party.ask("rejoin", party.tokens[name], seat=seat)
    if in_mid_round:
        assert party.view()["joining"] == [seat]
        party.play_hand(second, "bank 100")
    assert sorted(hand["seat"] for hand in party.view()["hands"]) == [0, 1, 2]
    assert party.view()["round"] == 1 + in_mid_round


def test_a_team_stays_if_one_comes_back_before_the_round_ends(app):
    party = together(app, phones=[*PEOPLE, "Di"], start=False)
    party.ask("set_teams", teams=[[0, 2]])
    party.ask("start")
    party.play_hand("Bo", "bank 100")
    for name, seat in (("Ann", 0), ("Cy", 2)):
        party.ask("leave", party.tokens[name], seat=seat)
    party.ask("rejoin", party.tokens["Ann"], seat=0)
    party.play_hand("Di", "bank 200"), party.play_hand("Ann", "bank 300")
    view = party.view()
    assert (view["scores"], len(view["hands"])) == ([300, 100, 200], 3)


def test_a_latecomer_in_the_last_round_but_one_has_a_hand_in_the_last(app):
    party = together(app, {"rounds": 2})
    party.play_hand("Ann", "bank 100")
    party.tokens["Di"] = party.join("Di")
    party.play_hand("Bo", "farkle"), party.play_hand("Cy", "farkle")
    party.play_hand("Di", "bank 900")
    assert play_round(party, "farkle", "farkle", "farkle")["winners"] == ["Di"]


def test_a_latecomer_whom_the_game_ends_before_is_told_by_name(app):
    party = together(app)
    party.play_hand("Ann", "bank 10000")
    party.join("Di")
    party.play_hand("Bo", "farkle"), party.play_hand("Cy", "farkle")
    assert party.view()["recent"][-1]["text"] == "Di will join the next game."
    assert "Di" in [player["name"] for player in party.ask("rematch")["players"]]


def test_removing_an_entry_changes_only_that_hand_and_none_can_be_put_in(app):
    party = together(app)
    play_round(party, "bank 100", "bank 200", "bank 300")
    play_round(party, "bank 1000", "bank 2000", "bank 3000")
    assert party.refused("insert_entry", entry=1, move="farkle", consent=True) == "together"
    view = party.ask("remove_entry", entry=1, consent=True)
    assert (view["scores"], len(view["hands"])) == ([1100, 2000, 3300], 3)


@pytest.mark.parametrize("preset", ["classic", "facebook"])
def test_the_rules_offered_again_are_those_that_were_chosen(app, owner, preset):
    chosen = farkle.preset(preset).to_dict()
    party = together(app, {"preset": preset}, by=owner)
    assert party.view()["rules"] == chosen
    assert party.view()["rules_title"] == f"{preset.title()} rules"
    play_round(party, "bank 10000", "farkle", "farkle")
    assert ask(app, "choices", owner)["last_rules"] == chosen
    assert read_record(party.ask("record")).chosen_rules.to_dict() == chosen


@pytest.mark.parametrize("leaver", PEOPLE)
def test_a_leavers_unfinished_hand_is_a_skip_and_they_cannot_win(app, leaver):
    party = together(app, {"rounds": 2})
    play_round(party, *("bank 900" if name == leaver else "bank 100" for name in PEOPLE))
    party.play_hand(leaver, "roll 1 1 1 2 3 4")
    others = [name for name in PEOPLE if name != leaver]
    party.play_hand(others[0], "bank 50")
    party.ask("leave", party.tokens[leaver], seat=PEOPLE.index(leaver))
    party.play_hand(others[1], "farkle")
    assert party.view()["winners"] == [others[0]]


def test_hands_are_hidden_in_a_round_that_may_be_the_last_and_only_the_tied_play_off(app):
    party = together(app, {"target": 1000, "tie": "playoff"})
    party.play_hand("Ann", "bank 750")
    assert party.view()["hands"][0]["points"] == 750
    party.play_hand("Bo", "bank 800"), party.play_hand("Cy", "farkle")
    party.play_hand("Ann", "bank 350")
    assert set(party.view()["hands"][0]) == {"seat", "seq", "done"}
    party.play_hand("Cy", "farkle"), party.play_hand("Bo", "bank 300")
    assert (party.view()["rolling"], party.hand("Cy")["done"]) == (2, True)
    assert play_round(party, "farkle", "bank 50")["winners"] == ["Bo"]
    assert party.ask("rematch")["together"]
    assert party.ask("configure", together=False)["rules"]["final_round"] == "others"


def test_the_host_plays_seats_without_a_phone_and_skips_sleepers(app):
    party = Party(app, ["Gran", "Pop"], ["Ann"], together=True)
    for seat in (0, 1):
        hand = party.ask("hand")
        assert hand["seat"] == seat
        party.ask("play_hand", seq=hand["seq"], move="bank 100")
    assert party.play("skip")["scores"] == [100, 100, 0]
    party.ask("undo")
    assert [hand["seat"] for hand in party.view()["hands"]] == [2]


def test_a_move_sent_twice_by_a_token_with_two_seats_is_played_once(app):
    party = Party(app, ["Gran", "Pop"], together=True)
    seq = party.ask("hand")["seq"]
    party.ask("play_hand", seq=seq, move="bank 100")
    assert party.refused("play_hand", seq=seq, move="bank 100") == "stale"
    assert [hand["done"] for hand in party.view()["hands"]] == [True, False]


def test_a_team_has_one_hand_which_its_members_play_in_rotation(app):
    party = together(app, start=False)
    party.ask("set_teams", teams=[[0, 2]])
    party.ask("start")
    assert refusal(party.play_hand, "Cy", "farkle").code == "not_your_turn"
    play_round(party, "bank 100", "farkle")
    assert party.play_hand("Cy", "bank 200")["done"] and party.hand("Ann")["done"]


def test_bots_begin_when_a_person_has_and_the_clock_ends_the_round(app):
    party = together(app, {"min_bank": 300}, start=False)
    party.ask("add_seat", bot="steady")
    party.ask("configure", clock=50)
    party.ask("start")
    app.clock.advance(5)
    assert (party.view()["rolling"], party.view()["clock_left"]) == (4, 45)
    party.play_hand("Ann", "roll 1 1 1 5 3 4")
    party.play_hand("Bo", "roll 1 2 3 4 6 6")
    assert party.ask("hint", party.tokens["Bo"])["move"] == "keep 1"
    app.clock.advance(46)
    results = party.view()["results"]
    assert [(hand["ending"], hand["points"]) for hand in results[:3]] == [
        ("bank", 1050),
        ("skip", 100),
        ("skip", 0),
    ]
    assert results[3]["faces"]
    assert [hand["timed_out"] for hand in results] == [True, True, True, False]


def test_bots_finish_their_hands_when_the_host_skips_the_rest(app):
    party = together(app, start=False)
    party.ask("add_seat", bot="steady")
    party.ask("start")
    *people, bot = party.play("skip")["results"]
    assert {hand["ending"] for hand in people} == {"skip"}
    assert bot["ending"] in ("bank", "farkle")


def test_only_thirty_bots_think_at_once_and_the_rest_follow(app):
    party = together(app, start=False)
    for _ in range(70):
        party.ask("add_seat", bot="steady")
    party.ask("start")
    assert party.play("skip")["rolling"] == 40
    app.clock.advance(1)
    assert sum(bool(hand.get("rolls")) for hand in party.view()["hands"]) == 60
    app.clock.advance(50)
    view = party.view()
    assert view["round"] == 2
    assert {hand["ending"] for hand in view["results"][3:]} <= {"bank", "farkle"}


def test_the_clock_comes_on_with_screen_dice_and_allows_for_a_device_with_several_hands(app):
    party = Party(app, ["Gran", "Pop"], ["Ann"], dice="screen", start=False)
    changes = [{"together": True}, {"dice": "real"}, {"dice": "screen"}, {"clock": 0}]
    changes += [{"locked": True}, {"clock": 30}, {"together": False}, {"together": True}]
    clocks = [party.ask("configure", **change)["clock"] for change in changes]
    assert clocks == [60, 0, 60, 0, 0, 30, 30, 30]
    assert party.ask("start")["clock_left"] == 60


def test_the_room_sees_a_hands_dice_and_stake(app):
    party = together(app)
    party.play_hand("Ann", "roll 2 1 3 5 4 4", "keep 1", "roll 3 3 5 2 6")
    seen = party.view()["hands"][0]
    assert (seen["selected"], seen["rolls"], seen["points"]) == ((2,), 2, 150)


def test_changes_to_hands_reach_screens_together(app):
    party, heard = together(app), []
    live = app.tables.find(party.code)
    with (
        live.listening(lambda: heard.append("TV")),
        live.listening(lambda: heard.append("phone"), brief=True),
    ):
        play_round(party, "bank 100", "bank 200")
        app.clock.advance(0.15)
        assert heard == ["TV"]
        app.clock.advance(1)
        assert heard == ["TV", "phone"]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_in_whatever_order_the_record_replays_to_the_table(app, owner, seed):
    chance, seqs = random.Random(seed), {}
    rules = chance.choice([{}, {"finish": "exact"}, {"rounds": 4, "farkle_penalty": 500}])
    party = together(app, rules | {"target": 1500, "tie": "playoff"})
    hands = ["bank 300", "bank 600", "farkle", "roll 1 5 2 3 4 4", "keep 1 5; bank", "undo"]
    table = [
        f"{verb} {name}" for verb in ("join", "leave", "seat 1", "adjust 100") for name in PEOPLE
    ]
    for _ in range(200):
        name, action = chance.choice(PEOPLE), chance.random()
        try:
            if action < 0.75:
                party.play_hand(name, chance.choice(hands))
            elif action < 0.9:
                party.play(chance.choice([*table, "skip"]))
            elif action < 0.95:
                party.ask(chance.choice(["undo", "redo"]))
            else:
                party.restart()
        except FarkleError as error:
            assert error.code != "damaged"
        assert party.hand(name)["seq"] >= seqs.get(name, 0)
        seqs[name] = party.hand(name)["seq"]
    game, _, error = replay(read_record(party.ask("record")))
    assert (error, game.summary()["scores"]) == (None, party.view()["scores"])
    assert ask(app, "carry_on", owner, game=party.view()["game"])["code"] == party.code


def test_a_leavers_unfinished_hand_is_on_the_sheet_as_a_skip(app):
    party = together(app)
    party.play_hand("Ann", "bank 50")
    party.ask("leave", party.tokens["Bo"], seat=1)
    party.play_hand("Cy", "farkle")
    assert party.ask("record")["moves"] == ["bank 50", "skip", "leave Bo", "farkle"]


@pytest.mark.parametrize("leaver", PEOPLE)
@pytest.mark.parametrize("rules", [{"rounds": 1}, {"target": 900}])
def test_a_leavers_last_hand_and_their_win_stand_from_any_seat(app, leaver, rules):
    party = together(app, rules)
    party.play_hand(leaver, "bank 900")
    party.ask("leave", party.tokens[leaver], seat=PEOPLE.index(leaver))
    party.restart()
    best, worst = (name for name in PEOPLE if name != leaver)
    party.play_hand(best, "bank 100"), party.play_hand(worst, "farkle")
    assert party.view()["winners"] == [leaver]
    assert refusal(party.play_hand, best, "farkle").code == "game_over"
    assert [player["name"] for player in party.ask("rematch")["waiting"]] == [leaver]


def test_a_leavers_finished_hand_stands_and_they_have_none_in_the_next_round(app):
    party = together(app)
    party.play_hand("Ann", "bank 900")
    party.ask("leave", party.tokens["Ann"], seat=0)
    party.play_hand("Bo", "bank 100"), party.play_hand("Cy", "farkle")
    view = party.view()
    assert (view["scores"], [hand["seat"] for hand in view["hands"]]) == ([900, 100, 0], [1, 2])


def test_two_programs_on_one_folder_see_each_others_hands_and_overwrite_none(app, home):
    here = together(app)
    with Database(waits=False) as database:
        there = copy(here)
        there.app = Application(database, app.runner, app.clock, home / "solved")
        unaware = there.app.tables.find(here.code).table
        here.play_hand("Ann", "bank 300")
        assert refusal(unaware.do, lambda state: state).code == "stale"
        assert there.hand("Ann")["done"]
        there.play_hand("Bo", "bank 400")
        here.play_hand("Cy", "bank 500")
        assert there.view()["scores"] == here.view()["scores"] == [300, 400, 500]


@pytest.mark.parametrize("restart", [False, True])
def test_a_turn_that_an_undo_leaves_half_played_goes_on_as_that_players_hand(app, restart):
    party = together(app)
    party.play_hand("Cy", "roll 1 1 1 2 3 4", "keep 1 1 1; roll 5 2 3", "keep 5; bank")
    play_round(party, "bank 300", "farkle")
    party.ask("undo")
    if restart:
        party.restart()
    hand = party.hand("Cy")
    assert (hand["faces"], hand["turn_points"], hand["rolls"]) == ((5, 2, 3), 1000, 1)
    assert party.play_hand("Cy", "keep 5; roll 1 2")["turn_points"] == 1050
    assert party.play_hand("Cy", "keep 1; bank")["last"]["points"] == 1150
    assert party.view()["scores"] == [300, 0, 1150]


def test_a_team_that_is_waiting_to_come_back_is_in_the_next_game(app):
    party = together(app, {"target": 1000}, [*PEOPLE, "Di"], start=False)
    party.ask("set_teams", teams=[[0, 2]])
    party.ask("start")
    party.ask("leave", seat=party.seat("Ann & Cy"))
    party.play_hand("Bo", "bank 1000")
    party.ask("rejoin", seat=0)
    party.play_hand("Di", "farkle")
    assert party.ask("rematch")["waiting"] == []


def test_a_team_that_went_home_after_its_last_hand_is_not_in_the_next_game(app):
    party = together(app, {"rounds": 1}, start=False)
    party.ask("set_teams", teams=[[0, 2]])
    party.ask("start")
    party.play_hand("Ann", "bank 1000")
    party.ask("leave", seat=party.seat("Ann & Cy"))
    party.play_hand("Bo", "farkle")
    assert [(p["name"], p["wins"]) for p in party.ask("rematch")["waiting"]] == [
        ("Ann", 1),
        ("Cy", 1),
    ]


def test_a_member_brings_back_a_team_that_is_about_to_leave(app):
    party = together(app, phones=[*PEOPLE, "Di"], start=False)
    party.ask("set_teams", teams=[[0, 2]])
    party.ask("start")
    party.play_hand("Bo", "farkle")
    party.ask("leave", party.tokens["Ann"], seat=party.seat("Ann & Cy"))
    party.ask("rejoin", party.tokens["Cy"], seat=2)
    assert party.play_hand("Ann", "bank 300")["done"]


def test_a_game_is_summed_up_though_somebody_joined_in_the_midst_of_a_recorded_hand(app):
    party = together(app, phones=["Ann", "Bo"])
    party.play_hand("Ann", "farkle")
    party.play_hand("Bo", "roll 1 1 1 2 3 4", "keep 1 1 1; bank")
    party.ask("undo")
    party.tokens["Cy"] = party.join("Cy")
    party.play_hand("Bo", "keep 1; bank")
    party.play_hand("Cy", "bank 900")
    results = summarise(read_record(party.ask("record"))).results
    assert [result.figures["best_turn"] for result in results] == [0, 100, 900]


def test_the_last_rounds_results_do_not_change_while_the_next_is_played(app):
    party = Party(app, phones=["Ann", "Bo"], together=True)
    party.play_hand("Ann", "bank 300")
    party.play_hand("Bo", "bank 500")
    results = party.view()["results"]
    party.play_hand("Ann", "bank 400")
    assert [hand["points"] for hand in results] == [300, 500]
    assert party.view()["results"] == results
