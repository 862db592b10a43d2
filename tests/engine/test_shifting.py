"""Putting in a forgotten turn and taking out a doubled one, and rewriting records of any kind."""

import cProfile
import json
import random

import pytest

from farkle import FarkleError, Record, Rules, read_record, replay
from farkle.engine.play.commentary import new_result
from farkle.engine.play.moves import BankTotal, Farkle, Join, Skip
from farkle.engine.records.corrections import correct, insert, remove
from farkle.engine.records.record import transitions
from farkle.engine.records.sheet import sheet
from farkle.engine.records.turns import recorded_turns
from farkle.language.messages import Message
from tests.engine.random_games import format_2_game
from tests.engine.test_corrections import record_of, scores


def preview(shift):
    names = [player.name for player in replay(shift.record).game.players]
    return [
        (each.was.points, names[each.was.player], each.now and names[each.now.player], each.why)
        for each in shift.later
    ]


def test_a_forgotten_turn_moves_the_later_ones_on_a_seat():
    record = record_of("bank 100, bank 300, adjust 50 Bo, farkle, bank 500")
    shift = insert(record, 1, [BankTotal(200)])
    assert (shift.entry.player, scores(shift.record)) == (1, [100, 750, 300])
    assert preview(shift) == [
        (300, "Bo", "Cy", None),
        (50, "Bo", "Bo", None),
        (0, "Cy", "Ann", None),
        (500, "Ann", "Bo", None),
    ]
    assert shift.consequences == ()


def test_a_persons_spare_entry_is_dropped_when_only_bots_are_left_to_play_off():
    bots_turn = ["roll 1 2 3 4 6 6", "keep 1", "bank"]
    record = read_record(
        {
            "players": ["Ann", "Ace", "Bolt"],
            "bots": {"Ace": "steady", "Bolt": "steady"},
            "rules": {"rounds": 1, "tie": "playoff"},
            "moves": ["bank 500", *bots_turn, *bots_turn],
        }
    )
    shift = insert(record, 0, [Farkle()])
    assert (scores(shift.record), replay(shift.record).game.ending) == ([0, 100, 100], "playoff")
    assert preview(shift)[-1] == (500, "Ann", None, "It is not their turn.")


def test_taking_out_a_doubled_turn_moves_the_later_ones_back_a_seat():
    shift = remove(record_of("bank 100, bank 100, bank 200, bank 300"), 1)
    assert scores(shift.record) == [100, 200, 300]
    assert preview(shift) == [(200, "Cy", "Bo", None), (300, "Ann", "Cy", None)]


def test_taking_out_an_adjustment_moves_no_turn():
    shift = remove(record_of("bank 100, adjust 500 Cy, bank 200"), 1)
    assert (scores(shift.record), preview(shift)) == ([100, 200, 0], [(200, "Bo", "Bo", None)])


def test_a_turn_pushed_past_the_end_is_dropped_with_the_reason():
    shift = insert(record_of("bank 100, bank 200, bank 300", rounds=1), 0, [Farkle()])
    assert preview(shift)[-1] == (300, "Cy", None, "The game is over by then.")
    assert shift.consequences == (
        "Round 1: Cy's turn of 300 is dropped. The game is over by then.",
    )


def test_a_turn_too_small_for_its_new_player_scores_nothing_but_keeps_its_place():
    record = record_of("bank 500, farkle, farkle, bank 100, bank 600", min_opening=500)
    shift = insert(record, 1, [Farkle()])
    assert scores(shift.record) == [500, 0, 600]
    assert preview(shift)[2] == (100, "Ann", "Bo", "400 more needed to get on the board.")
    assert "Ann's turn of 100 becomes Bo's, and scores nothing. 400 more" in shift.consequences[0]


@pytest.mark.parametrize("turn", [[], [Farkle(), Farkle()], [Join("Di")]])
def test_only_one_whole_turn_can_be_put_in(turn):
    with pytest.raises(FarkleError, match="one whole turn"):
        insert(record_of("bank 100"), 0, turn)


def test_the_calls_of_a_removal_grow_with_the_later_entries_and_not_with_the_seats():
    def calls(seats, turns):
        names = tuple(f"P{seat}" for seat in range(seats))
        profile = cProfile.Profile()
        profile.runcall(remove, Record(names, Rules(), ["farkle"] * turns, dice="real"), 0)
        return sum(each.callcount for each in profile.getstats())

    assert calls(4, 1000) < 11 * calls(4, 100)
    assert calls(40, 1000) < 1.2 * calls(4, 1000)


@pytest.fixture(scope="module")
def entries():
    """Records with family rules, teams, starts and changes of rules, each with an entry."""
    found = []
    for seed in range(120):
        record, _ = format_2_game(seed, 40)
        own = [entry for entry in sheet(record) if entry.kind not in ("gift", "adjust")]
        found += [(record, entry) for entry in random.Random(seed).sample(own, min(2, len(own)))]
    return found


@pytest.fixture(scope="module")
def shifts(entries):
    found = []
    for record, entry in entries:
        found.append((record, entry.move + 1, remove(record, entry.move)))
        found.append((record, entry.move, insert(record, entry.move, [Farkle()])))
    return found


def test_a_rewritten_record_can_be_played_saved_and_read(entries, shifts):
    rewritten = [shift for *_, shift in shifts]
    for record, entry in entries:
        for move in (Farkle(), BankTotal(entry.adopted + 2000, 1)):
            rewritten.append(correct(record, entry.move, [move]))
    for each in rewritten:
        assert replay(each.record).error is None
        assert read_record(json.dumps(each.record.to_dict())).to_dict() == each.record.to_dict()
        assert all(isinstance(sentence, Message) for sentence in each.consequences)


def test_the_preview_lists_every_later_entry_and_is_what_the_sheet_then_shows(shifts):
    for record, first, shift in shifts:
        old, new = ([e for e in sheet(r) if e.kind != "gift"] for r in (record, shift.record))
        assert [each.was for each in shift.later if each.was.move >= first] == [
            entry for entry in old if entry.move >= first
        ]
        stay = [each.now for each in shift.later if each.now]
        assert all(entry in new for entry in stay)
        assert [entry.move for entry in stay] == sorted(entry.move for entry in stay)
        assert all(each.now or each.why for each in shift.later)


def test_no_later_entry_changes_its_worth_unannounced(shifts):
    quiet = [shift for *_, shift in shifts if not shift.consequences]
    assert len(quiet) > 50
    for each in (each for shift in quiet for each in shift.later):
        assert (each.now.kind, each.now.points) == (each.was.kind, each.was.points)


def test_taking_out_what_was_put_in_gives_the_game_back(entries):
    quiet = 0
    for record, entry in entries:
        shift = insert(record, entry.move, [Skip()])
        back = remove(shift.record, shift.entry.move)
        if not shift.consequences and not back.consequences:
            quiet += 1
            assert sheet(back.record) == sheet(record)
    assert quiet > 30


def test_a_turn_corrected_to_itself_changes_nothing(entries):
    for record, entry in entries:
        turn = next(each for each in recorded_turns(record) if each[-1].place >= entry.move)
        if all(each.of_turn for each in turn):
            correction = correct(record, entry.move, [each.move for each in turn])
            assert correction.consequences == ()
            assert [e[:4] for e in transitions(correction.record)] == [
                e[:4] for e in transitions(record)
            ]


def test_an_adopter_is_the_first_consequence_after_any_new_result(entries):
    adopted = 0
    for record, entry in entries:
        turns = [e for e in sheet(record) if e.move > entry.move and e.kind != "adjust"]
        if entry.kind == "bank" and turns and turns[0].adopted:
            adopted += 1
            name = replay(record).game.players[turns[0].player].name
            for move in (Farkle(), BankTotal(entry.points + 50)):
                done = correct(record, entry.move, [move])
                result = new_result(replay(record).game, replay(done.record).game)
                assert name in done.consequences[len(list(result))]
    assert adopted > 5
