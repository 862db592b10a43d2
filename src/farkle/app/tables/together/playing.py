"""Playing hands. None of it changes the table's `seq`, until the last hand ends the round."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from farkle.app.errors import WrongPhase
from farkle.app.tables import moves as table_moves
from farkle.app.tables.match import TableHand
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import State
from farkle.app.tables.together.round_end import settle
from farkle.engine.errors import FarkleError, IllegalMove, MalformedMove
from farkle.engine.play.game import Game
from farkle.engine.play.hands import fresh_hand, holders
from farkle.engine.play.moves import Move, Skip, TurnMove
from farkle.language.messages import say

#: So many bots think in one change, since every other table waits meanwhile. The rest follow.
MOST_BOTS_AT_ONCE = 30


def make(state: State, player: int, moves: Sequence[Move], roller: Roller) -> State:
    """A person's moves in their hand, all or nothing."""
    if state.game.over:
        raise IllegalMove(str(moves[0]), say("The game is over."), "game_over")
    _require_hand(state, player)
    for move in moves:
        if not isinstance(move, TurnMove | Skip):
            raise MalformedMove(str(move), say("That is not a move of a hand."))
        table_moves.require_right_dice(state, move)
        if state.setup.dice == "screen":
            move = _rolled(state, player, move, roller)
        state = _after(state, player, move)
        if state.hands[player].hand.ending:
            break
    return settle(state)


def take_back(state: State, player: int) -> State:
    """Begin a hand again."""
    _require_hand(state, player)
    held = state.hand_of(player)
    if state.setup.dice == "screen":
        raise FarkleError(say("A roll of the screen dice cannot be undone."), "nothing_to_undo")
    if not held.hand.moves:
        raise FarkleError(say("Nothing to undo."), "nothing_to_undo")
    again = TableHand(fresh_hand(state.game, player), held.changes + 1)
    return settle(replace(state, hands={**state.hands, player: again}))


def move_bots(state: State, choose: Callable[[str, Game], Move], roller: Roller) -> State:
    """One move in each hand that a bot is playing."""
    for player in unfinished_bots(state)[:MOST_BOTS_AT_ONCE]:
        state = _after_bot(state, player, choose, roller)
    return settle(state)


def finish_all(
    state: State,
    closing: Callable[[Game], Move],
    choose: Callable[[str, Game], Move],
    roller: Roller,
) -> State:
    """End the round now. `closing` gives the moves that bring a person's hand to its end.

    Bots play theirs out, since they were slow only to be watched.
    """
    bots = unfinished_bots(state)
    for player in [player for player in state.unfinished() if player not in bots]:
        while not (hand := state.hand_of(player).hand).ending:
            state = _after(state, player, closing(hand.game))
    for player in bots[:MOST_BOTS_AT_ONCE]:
        while not state.hand_of(player).hand.ending:
            state = _after_bot(state, player, choose, roller)
    return settle(state)


def unfinished_bots(state: State) -> list[int]:
    return [p for p in state.unfinished() if state.to_roll(state.game.players[p]).bot_kind]


def _after_bot(
    state: State, player: int, choose: Callable[[str, Game], Move], roller: Roller
) -> State:
    seat = state.to_roll(state.game.players[player])
    move = choose(str(seat.bot_kind), state.hand_of(player).hand.game)
    return _after(state, player, _rolled(state, player, move, roller), by_stand_in=not seat.bot)


def _after(state: State, player: int, move: Move, *, by_stand_in: bool = False) -> State:
    held = state.hand_of(player)
    stand_ins = (*held.stand_ins, len(held.hand.moves)) if by_stand_in else held.stand_ins
    played = TableHand(held.hand.after(move), held.changes + 1, stand_ins)
    return replace(state, hands={**state.hands, player: played})


def _rolled(state: State, player: int, move: Move, roller: Roller) -> Move:
    held = state.hand_of(player)
    if held.hand.ending:
        return move
    place = f"{player}/{state.setup.first_hand_seq + held.changes}"
    return table_moves.rolled(held.hand.game, move, roller, place)


def _require_hand(state: State, player: int) -> None:
    if player not in holders(state.game) or state.is_leaving(player):
        raise WrongPhase(say("You have no hand in this round."), "no_hand")
