import random
from collections import Counter

import pytest

from farkle import FarkleError, IllegalMove, Record, Rules, replay
from farkle.engine.play.moves import Skip, TurnMove, read_move
from farkle.engine.records.corrections import correct
from farkle.engine.records.record import steps
from farkle.engine.records.sheet import sheet
from tests.engine.random_games import random_game, total


def record_of(moves, **rules):
    return Record(("Ann", "Bo", "Cy"), Rules(**rules), tuple(moves.split(", ")), dice="real")


def corrected(record, place, *moves):
    return correct(record, place, [read_move(move) for move in moves])


def random_corrections():
    """A record, one of its entries, and that entry corrected."""
    for seed in range(100):
        chance = random.Random(seed)
        record, _ = random_game(seed, 60)
        entries = [entry for entry in sheet(record) if entry.kind != "adjust"]
        for entry in chance.sample(entries, min(3, len(entries))):
            move = chance.choice(("farkle", "skip", total(chance), "bank 3000"))
            try:
                yield record, entry, move, corrected(record, entry.move, move)
            except IllegalMove:  # below a minimum
                continue


@pytest.fixture(scope="module")
def cases():
    return list(random_corrections())


def turn_moves(record, first=0):
    """What each player did with the dice."""
    later = list(steps(record))[first:]
    return Counter(
        (step.before.current.name, step.move) for step in later if isinstance(step.move, TurnMove)
    )


def played_that_way(record, entry, move):
    """The record with that one turn swapped, and nothing else touched."""
    history = list(steps(record))
    first = entry.move
    while first and not any(
        event.kind in ("bank", "farkle", "skip")
        or (event.kind == "leave" and event.player == history[first - 1].before.turn.player)
        for event in history[first - 1].events
    ):
        first -= 1
    between = (
        s.move for s in history[first : entry.move] if not isinstance(s.move, TurnMove | Skip)
    )
    moves = (*record.moves[:first], *map(str, between), move, *record.moves[entry.move + 1 :])
    return Record(record.players, record.rules, moves)


def test_a_corrected_game_equals_the_one_played_that_way_from_the_start(cases):
    quiet = [case for case in cases if not case[-1].consequences]
    assert len(quiet) > 50
    for record, entry, move, correction in quiet:
        expected = replay(played_that_way(record, entry, move))
        assert expected.error is None
        assert replay(correction.record).game == expected.game
        assert correction.was == entry
        assert correction.now in sheet(correction.record)


def test_later_turns_never_shift_to_another_player(cases):
    for record, _, _, correction in cases:
        assert replay(correction.record).error is None
        now = turn_moves(correction.record, correction.now.move + 1)
        assert not now - turn_moves(record, correction.was.move + 1)


def test_whatever_no_longer_fits_is_reported(cases):
    lossy = 0
    for record, _, _, correction in cases:
        was = turn_moves(record, correction.was.move + 1)
        if lost := was - turn_moves(correction.record, correction.now.move + 1):
            lossy += 1
            for name, _ in lost:
                assert any(name in sentence for sentence in correction.consequences)
    assert lossy > 20


def test_an_adoption_of_what_is_now_a_farkle_is_given_up():
    record = record_of("bank 500 left 2, adopt, roll 1 2, keep 1, bank, bank 200", piggyback=True)
    correction = corrected(record, 0, "farkle")
    assert replay(correction.record).game.summary()["scores"] == [0, 0, 200]
    assert correction.consequences[0] == "Round 1: Bo no longer adopts. There are no dice to adopt."


def test_a_change_of_winner_is_reported():
    record = record_of("bank 1000, bank 950, farkle", target=1000)
    assert corrected(record, 1, "bank 1050").consequences == ("The win goes to Bo instead of Ann.",)
    assert "not over after all" in corrected(record, 0, "bank 100").consequences[0]


def test_an_adjustment_is_corrected_by_another():
    record = record_of("bank 100, adjust 500 Cy, bank 200")
    game = replay(corrected(record, 1, "adjust 50 Cy").record).game
    assert game.summary()["scores"] == [100, 200, 50]


@pytest.mark.parametrize(
    ("place", "moves"),
    [(0, ["bank 100", "bank 100"]), (0, []), (0, ["join Di"]), (1, ["farkle"]), (9, ["farkle"])],
)
def test_an_entry_is_replaced_by_exactly_one_of_its_own_kind(place, moves):
    with pytest.raises(FarkleError):
        corrected(record_of("bank 100, adjust 500 Cy"), place, *moves)
