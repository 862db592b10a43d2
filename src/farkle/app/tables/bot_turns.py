"""Bots taking their turns at a table."""

from collections.abc import Callable

from farkle.app.tables.moves import apply, rolled
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import State
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.strategy.bots import BOTS

#: Seconds before a bot's move, long enough to follow the one before it.
_PAUSE = {"easy": 1.1, "fast": 0.25}


def bot_to_move(state: State) -> str | None:
    """The kind of bot whose turn it is, if it is a bot's."""
    if state.phase != "playing":
        return None
    seat = state.to_roll()
    kind = seat.bot or seat.stand_in
    # A record may name a bot of someone's own making.
    return kind if kind is None or kind in BOTS else "steady"


def has_expert(state: State) -> bool:
    kinds = (BOTS.get(seat.bot or seat.stand_in or "") for seat in state.setup.seats)
    return any(kind and kind.plays_to_win for kind in kinds)


def only_bots(state: State) -> bool:
    """Whether the game would go on with nobody there."""
    seats = (state.to_roll(player) for player in state.game.playing)
    return all(seat.bot or seat.stand_in for seat in seats)


def pause(state: State) -> float:
    after_farkle = any(news["kind"] == "farkle" for news in state.recent[-2:])
    longer = after_farkle and state.game.turn.stage == "start"
    return _PAUSE[state.setup.pace] * (2 if longer else 1)


def bot_move(state: State, choose: Callable[[str, Game], Move], roller: Roller) -> State:
    """One move by the bot whose turn it is. Bots roll screen dice at any table."""
    kind = bot_to_move(state)
    if kind is None:
        return state
    return apply(
        state, rolled(state, choose(kind, state.game), roller), by_stand_in=not state.to_roll().bot
    )
