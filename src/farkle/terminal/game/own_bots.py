"""People's own bots in a terminal game.

A stored game names no file, so opening one can run no code. Where its bot is not given again,
`steady` plays that seat.
"""

from collections.abc import Iterable
from itertools import count

from farkle.app.tables import seats
from farkle.app.tables.state import State
from farkle.strategy import own_bots
from farkle.strategy.bots import Bot, bot_name

#: Leaves room in a name for a number.
_LONGEST = 40


def read_bots(given: Iterable[str]) -> tuple[tuple[str, ...], dict[str, Bot]]:
    """The kind of each `--bot`, and by kind those that come from files."""
    kinds, own = [], dict[str, Bot]()
    loaded: dict[str, str] = {}
    for name in given:
        if not own_bots.names_a_file(name):
            kinds.append(bot_name(name))
            continue
        if name not in loaded:
            bot = own_bots.load(name)
            spare = _numbered(f"own {_name(bot).lower()}")
            loaded[name] = next(kind for kind in spare if kind not in own)
            own[loaded[name]] = bot
        kinds.append(loaded[name])
    return tuple(kinds), own


def seat(state: State, kind: str, bot: Bot) -> State:
    """It plays under the name of its class."""
    name = next(name for name in _numbered(_name(bot)) if not state.seat_named(name))
    return seats.sit(state, name, bot=kind)


def _name(bot: Bot) -> str:
    return type(bot).__name__[:_LONGEST]


def _numbered(name: str) -> Iterable[str]:
    yield name
    yield from (f"{name} {number}" for number in count(2))
