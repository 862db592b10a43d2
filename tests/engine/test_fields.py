"""What is made or taken apart by position, for speed, against the same made by name.

Neighbouring fields have different values, so a field that is added or moved fails here.
"""

import pickle

from farkle import Event, Game, Record, Rules, new_game, play
from farkle.engine.play.events import Played
from farkle.engine.play.game import Offer, Player, Turn, fresh_turn
from farkle.engine.play.moves import read_move
from farkle.engine.play.outcomes import with_player
from farkle.engine.play.steps import Step, Transition, take_step
from farkle.engine.records.corrections import correct
from farkle.engine.records.record import first_game, transitions

GAME = new_game(["Ann", "Bo"])._replace(round=7, together=True)


def labelled(kind):
    """Each field holds its own name."""
    return kind(*kind._fields)


def test_a_copy_changes_only_the_fields_that_it_names():
    game, player = labelled(Game), labelled(Player)
    assert game.with_turn("new") == game._replace(turn="new")
    assert player.after_turn(1, 2, 3) == player._replace(score=1, streak=2, opened=3)
    game, player = game._replace(players=("old",)), player._replace(id=0)
    assert with_player(game, player) == game._replace(players=(player,))


def test_a_fresh_turn():
    offer = Offer(points=500, dice=2)
    turn = Turn(player=1, stage="start", points=0, dice_left=6, offer=offer)
    assert fresh_turn(Rules(), GAME.players[1], offer) == turn


def test_a_roll_and_a_keep():
    turn = Turn(player=1, stage="kept", points=700, dice_left=3, aside=(5,), adopted=650)
    turn_rolled = turn._replace(stage="rolled", faces=(2, 1, 3))
    rolled = play(GAME._replace(turn=turn), "roll 2 1 3")
    assert rolled == Played(
        game=GAME._replace(turn=turn_rolled), events=(Event(kind="roll", player=1, dice=(2, 1, 3)),)
    )
    turn_kept = turn_rolled._replace(stage="kept", points=800, dice_left=2, aside=(5, 1))
    assert play(rolled.game, "keep 1") == Played(
        game=GAME._replace(turn=turn_kept),
        events=(Event(kind="keep", player=1, points=100, dice=(1,)),),
    )


def test_the_dice_pass_on():
    last = GAME._replace(turn=GAME.turn._replace(player=1))
    assert play(last, "skip") == Played(
        game=GAME._replace(round=8), events=(Event(kind="skip", player=1),)
    )


def test_a_step_and_its_transition():
    record, move = Record(("Ann", "Bo"), moves=["skip"], dice="real"), read_move("skip")
    assert record.steps == (Step(moves=("skip",), author="person"),)
    assert pickle.loads(pickle.dumps(record)) == record
    before, step = first_game(record), Step(moves=("skip",), author="person", player=0)
    after, events = play(before, move)
    named = Transition(before=before, move=move, after=after, events=events, step=step, place=0)
    assert tuple(transitions(record)) == take_step(before, [move]) == (named,)
    assert tuple(transitions(record, known={0: named})) == (named,)
    assert correct(record, 0, [move]).played == {0: named}
