from collections import Counter
from dataclasses import replace

import pytest

from farkle import FarkleError, Record, Rules
from farkle.engine.records.record import replay
from farkle.strategy.answers import Judged
from farkle.strategy.coach import walk as walks
from farkle.strategy.coach.habits import judge
from farkle.strategy.coach.review import review
from farkle.strategy.coach.walk import puzzle, walk
from tests.engine.random_games import format_2_game
from tests.records import filed
from tests.strategy.positions import COACH, MIXES, SHORT_HOUSE, bot_record

GAME = Record(
    ("Ann", "Bo", "Cy"),
    Rules(),
    (
        *("roll 1 5 2 3 3 6", "keep 1 5", "roll 1 2 3 4", "keep 1", "adjust 50 Cy", "bank"),
        *("roll 1 1 1 5 2 3", "keep 1 1 1 5", "roll 2 3"),
        "bank 400",
        "roll 2 3 4 6 6 4",
    ),
)


def made(step):
    return step.choice.plays[step.choice.made]


def test_a_walk_has_each_own_roll_and_each_turn_of_the_others():
    first, second, bos, cys, farkle = walk(GAME, COACH, 0).steps
    assert (first.faces, first.kept, first.stake) == ((1, 5, 2, 3, 3, 6), (1, 5), 0)
    assert first.choice.plays[0].label == "Keep just the 1. Roll five."
    assert (made(first).keep, made(first).then, made(first).verdict) == ((1, 5), "roll", "slip")
    assert made(first).why == "Rolling five dice cuts the chance of a farkle from 16% to 8%."
    assert (second.stake, made(second).label) == (150, "Keep the 1. Bank 250.")
    assert (bos.player, bos.faces, bos.stake, bos.farkled) == (1, (2, 3), 1050, True)
    assert cys.sentence == "Cy banked 400, for a total of 450."
    assert [(s.name, s.score) for s in farkle.scores] == [("Cy", 450), ("Ann", 250), ("Bo", 0)]
    assert (farkle.round, farkle.farkled, farkle.choice) == (2, True, None)
    assert farkle.worth == pytest.approx(COACH.chances(replay(GAME).game).by_player[0], abs=1e-5)
    with pytest.raises(FarkleError, match="not in this game"):
        walk(GAME, COACH, 3)


@pytest.mark.parametrize("rules", [SHORT_HOUSE, *MIXES[:5]])
@pytest.mark.parametrize("together", [False, True])
def test_the_walk_the_trend_and_the_review_count_the_same_choices(rules, together):
    if together:
        rules = rules.changed({"piggyback": False})
    record = bot_record(rules, ["reckless", "cautious", "steady"], 0)
    record = replace(record.up_to(120), together=together and rules.finish == "reach")
    steps, judged = walk(record, COACH, 0).steps, judge(record, COACH, 0)
    verdicts = [made(step).verdict for step in steps if step.choice]
    reviewed = review(record, COACH).players[0]
    counts = len(verdicts), verdicts.count("best")
    assert (
        counts == (judged.choices, judged.best_choices) == (reviewed.choices, reviewed.best_choices)
    )
    assert all(0 <= step.worth <= 1 for step in steps)
    for (place, _), *_ in judged.slips.values():
        assert puzzle(record, COACH, place).choice in [step.choice for step in steps]


def test_different_dice_that_come_to_the_same_can_each_be_tried():
    rules = Rules(triples=(300, 200, 300, 400, 500, 600))
    record = Record(("Ann", "Bo"), rules, ("roll 1 1 1 3 3 3", "keep 3 3 3", "bank"))
    (step,) = walk(record, COACH, 0).steps
    assert {(1, 1, 1), (3, 3, 3)} < {play.keep for play in step.choice.plays}
    assert (made(step).keep, made(step).then) == ((3, 3, 3), "bank")


def test_a_stand_ins_choice_is_nobodys_and_a_bot_gets_no_award():
    record = filed(GAME, stand_ins=(2,))
    assert [bool(step.choice) for step in walk(record, COACH, 0).steps[:2]] == [False, True]
    alone = filed(Record(("Ann",), Rules(), GAME.moves[:3]), stand_ins=[1])
    assert review(alone, COACH).headlines == ()
    assert len(review(filed(alone, stand_ins=()), COACH).headlines) == 2

    record = bot_record(Rules(), ["expert", "reckless", "steady"], 1)
    reviewed = review(replace(record, bots={"Seat 1": "expert"}), COACH)
    assert "Sharpest: Seat 3" in [headline.title for headline in reviewed.headlines]


@pytest.mark.parametrize("timed_out", [[1], [2], [1, 2]], ids=["keep", "bank", "both"])
@pytest.mark.parametrize("players", [("Ann",), ("Ann", "Bo")])
def test_what_the_clock_keeps_or_banks_is_nobodys_choice(players, timed_out):
    own = Record(players, Rules(), ("roll 1 2 2 3 4 6", "keep 1", "bank"))
    assert judge(own, COACH, 0).slips
    assert "Costliest choice: Ann" in [each.title for each in review(own, COACH).headlines]

    record = filed(own, timed_out=timed_out)
    assert judge(record, COACH, 0) == Judged(0, 0, {})
    assert not [each for each in review(record, COACH).headlines if "hoice" in each.title]
    (step,) = walk(record, COACH, 0).steps
    assert (step.sentence, step.choice) == ("Keep the 1. Bank 100. Time ran out.", None)


def test_nobody_is_said_to_adopt_the_games_last_bank():
    turn = ("roll 1 1 1 5 2 3", "keep 1 1 1", "bank")
    record = Record(("Ann", "Bo"), Rules(target=1000, piggyback=True), (*turn, "skip"))
    last = Record(("Bo", "Ann"), record.rules, ("bank 1000", *turn))
    for game, seat, said in ((record, 0, True), (last, 1, False)):
        (choice,) = (step.choice for step in walk(game, COACH, seat).steps if step.choice)
        assert ("adopted" in choice.circumstances) == said


def test_a_long_walk_is_bounded_and_keeps_its_costliest_slip_and_its_end(monkeypatch):
    record = bot_record(Rules(), ["reckless", "steady"], 0)
    whole = walk(record, COACH, 0)
    monkeypatch.setattr(walks, "MOST_STEPS", 20)
    short = walk(record, COACH, 0)
    assert len(short.steps) <= 20 < len(whole.steps) and short.note and not whole.note
    assert short.steps[short.costliest.step] == whole.steps[whole.costliest.step]
    assert short.habit == whole.habit
    assert short.steps[-1] == whole.steps[-1]


@pytest.mark.parametrize("seed", range(4))
def test_a_game_with_party_life_and_changes_of_rules_can_be_walked(seed):
    record, game = format_2_game(seed)
    for player in game.players:
        for step in walk(record, COACH, player.id).steps:
            assert step.sentence and not Counter(step.kept) - Counter(step.faces)
            assert not step.choice or made(step).keep == step.kept
