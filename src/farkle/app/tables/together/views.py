"""What a player is told of their hand, and what the room is told of them all."""

from farkle.app.tables.setup import HandResult
from farkle.app.tables.shapes import HandGlance, HandView, PlayedHand
from farkle.app.tables.state import State
from farkle.app.tables.turn_view import turn_parts
from farkle.engine.play.hands import Hand, holders, may_be_last


def hand_view(state: State, player: int) -> HandView:
    """Somebody who has no hand in this round is shown one that is done."""
    seat, held = state.seat_of(player).id, player in holders(state.game)
    hand = state.hand_of(player).hand if held else Hand(state.game)
    done = player not in state.unfinished()
    last = next((result for result in state.setup.results if result.seat == seat), None)
    shown: HandView = {
        "seq": state.hand_seq(player),
        "seat": seat,
        "done": done,
        "faces": _faces(hand),
        "selected": (),
        "keeps": [],
        "turn_points": _points(hand),
        "dice_left": hand.game.turn.dice_left,
        "turn": None,
        "ending": hand.ending.kind if hand.ending else None,
        "last": played_hand(last) if last else None,
    }
    if not done:
        shown["selected"], shown["keeps"], shown["turn"] = turn_parts(state, hand.game, None)
    return shown


def glances(state: State) -> list[HandGlance]:
    hidden, unfinished = may_be_last(state.game), set(state.unfinished())
    found = []
    for player in holders(state.game):
        glance: HandGlance = {
            "seat": state.seat_of(player).id,
            "seq": state.hand_seq(player),
            "done": player not in unfinished,
        }
        if player in state.hands and not hidden:
            hand = state.hands[player].hand
            glance["faces"], glance["points"] = _faces(hand), _points(hand)
            glance["ending"] = hand.ending.kind if hand.ending else None
        found.append(glance)
    return found


def played_hand(result: HandResult) -> PlayedHand:
    return {
        "seat": result.seat,
        "ending": result.ending,
        "points": result.points,
        "faces": result.faces,
        "penalty": result.penalty,
    }


def _faces(hand: Hand) -> tuple[int, ...]:
    return next((event.dice for event in reversed(hand.events) if event.kind == "roll"), ())


def _points(hand: Hand) -> int:
    """At stake; or, once it is done, banked or lost."""
    return hand.ending.points if hand.ending else hand.game.turn.points
