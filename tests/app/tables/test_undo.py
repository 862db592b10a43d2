from dataclasses import replace

import pytest

from farkle import FarkleError, Record, replay
from farkle.app.errors import NeedsConsent
from farkle.app.tables import rewriting, undo
from farkle.app.tables.match import Match
from farkle.app.tables.moves import apply
from farkle.app.tables.setup import Setup
from farkle.app.tables.state import State
from farkle.engine.play.moves import read_move
from tests.engine.random_games import random_game


def state_of(record):
    return State("TEST", 0, Setup(record.rules, dice=record.dice)).with_match(Match.of(record))


def played(moves, **fields):
    return state_of(Record(("Ann", "Bo"), moves=tuple(moves.split(", ")), **fields))


@pytest.mark.parametrize("bots", [{}, {"Bo": "steady"}])
def test_undo_then_redo_restores_the_game(bots):
    for seed in range(40):
        record, _ = random_game(seed, 25)
        states = [state_of(replace(record, bots=bots))]
        while undo.last_step(states[-1]):
            states.append(undo.undo(states[-1]))
            assert states[-1].game == replay(states[-1].match.record).game
        assert bots or states[-1].match.record.moves == ()
        state = states.pop()
        for expected in reversed(states):
            state = undo.redo(state)
            assert state.match == expected.match
            assert {(s.name, s.bot) for s in state.setup.seats} == {
                (s.name, s.bot) for s in expected.setup.seats
            }


def test_a_keep_and_its_bank_are_undone_together():
    state = undo.undo(played("roll 1 1 1 2 3 4, keep 1 1 1, bank", dice="screen"))
    assert (state.game.current.name, state.game.turn.stage) == ("Ann", "rolled")


def test_a_roll_of_the_screen_dice_is_never_undone():
    with pytest.raises(FarkleError, match="cannot be undone"):
        undo.undo(played("roll 2 2 3 3 4 6", dice="screen"))


def test_a_bots_turn_goes_back_with_the_entry_before_it():
    state = played("bank 500, roll 1 2 2 3 3 4, keep 1, bank", dice="real", bots={"Bo": "steady"})
    assert undo.undo(state).match.record.moves == ()


def test_a_new_move_leaves_nothing_to_redo():
    state = apply(undo.undo(played("bank 500", dice="real")), read_move("farkle"))
    with pytest.raises(FarkleError, match="Nothing to redo"):
        undo.redo(state)


def test_a_correction_that_changes_the_result_needs_consent():
    state, less = played("bank 10000, farkle", dice="real"), [read_move("bank 1000")]
    with pytest.raises(NeedsConsent):
        rewriting.correct(state, 0, less, consent=False)
    assert rewriting.correct(state, 0, less, consent=True).game.summary()["scores"] == [1000, 0]
