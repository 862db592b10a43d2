"""What the screens need to stage a move, beyond its events: see docs/show.md."""

from typing import Any

from farkle.app.errors import WrongPhase
from farkle.app.tables.state import State
from farkle.engine.dice import Dice
from farkle.engine.play.moves import Bank, KeepDice, Move, Roll, TurnMove, read_move
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.scoring import farkle_chance
from farkle.language.messages import say

#: Milliseconds that dice are in the air: for a fast bot, with nothing at stake, and at the most.
_HURRIED, _SHORTEST, _LONGEST = 450, 900, 2600


def big_turn(rules: Rules) -> int:
    """3,000 under classic scoring: rare enough to be worth a second look on the keypad."""
    return 20 * (rules.single_one + rules.single_five)


def news_details(before: State, move: Move) -> dict[str, Any]:
    """More fields for the news that a move starts with."""
    if not isinstance(move, TurnMove):
        return {}
    details: dict[str, Any] = {"roller": before.to_roll().id}
    if isinstance(move, Roll) and before.setup.dice == "screen":
        details["stake"] = before.game.turn.points
        details["risk"] = round(farkle_chance(len(move.faces), before.rules), 4)
        details["flight"] = _flight(before)
    if isinstance(move, Bank):
        details["kept"] = _kept(before)
    return details


def _flight(state: State) -> int:
    """A bigger stake gets a longer breath, and a last chance makes any stake count for more."""
    if state.setup.pace == "fast" and state.to_roll().bot_kind:
        return _HURRIED
    weight = 3 if state.game.ending else 1.5
    suspense = min(1, weight * state.game.turn.points / max(big_turn(state.rules), 1))
    return round(_SHORTEST + (_LONGEST - _SHORTEST) * suspense)


def _kept(state: State) -> list[Dice]:
    """Each keep of the turn under way, through any hot dice."""
    match = state.begun
    ended = next((e.move for e in reversed(match.sheet) if e.kind != "adjust"), -1)
    player = state.game.turn.player
    since = zip(match.record.moves[ended + 1 :], match.movers[ended + 1 :], strict=True)
    moves = (read_move(move) for move, mover in since if mover == player)
    return [move.faces for move in moves if isinstance(move, KeepDice)]


def skip(state: State) -> State:
    if state.phase != "over":
        raise WrongPhase(say("The game is not over yet."), "not_over")
    return state.told("show_skipped", say("The host skipped to the result."))
