"""Bots that people write themselves: loading one from its file, and checking what it answers."""

import importlib.util
import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType

from farkle.engine.errors import FarkleError, MoveError
from farkle.engine.play import moves
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move, read_move
from farkle.engine.play.play import legal_moves
from farkle.engine.text import quote
from farkle.language.messages import listed
from farkle.strategy.bots import Bot


class BadBot(FarkleError):
    """Where the bot's own code failed, the first of `__notes__` is its traceback."""

    code = "bad_bot"


def names_a_file(given: str) -> bool:
    return ":" in given or ".py" in given


def load(given: str) -> Bot:
    """A new bot from a name such as `mybot.py:Bold`. This runs the file."""
    file, _, name = given.strip().rpartition(":")
    if not file.lower().endswith(".py") or not name.isidentifier():
        raise BadBot(f"Name your own bot like mybot.py:Bold, not {quote(given)}.")
    path = Path(file).expanduser()
    if not path.is_file():
        raise BadBot(f"{path}: There is no such file.")
    kind = getattr(_module(path.resolve()), name, None)
    if not isinstance(kind, type) or not callable(getattr(kind, "move", None)):
        raise BadBot(f"{file} has no class {name} with a method move(self, game).")
    try:
        bot: Bot = kind()
    except Exception as error:
        raise _failure(f"{name}() failed", error) from error
    return bot


def ask(bot: Bot, game: Game) -> Move:
    """Only what a player may do with screen dice: no totals, and no faces of one's own."""
    name = type(bot).__name__
    try:
        answer = bot.move(game)
    except Exception as error:
        raise _failure(f"{name}.move failed", error) from error
    try:
        move = read_move(answer) if isinstance(answer, str) else answer
    except MoveError:
        move = None
    if isinstance(move, moves.KeepDice):
        move = moves.KeepDice(tuple(sorted(move.faces)))
    legal = legal_moves(game)
    if move is None or move not in legal:
        choices = listed([quote(choice) for choice in legal], "or")
        raise BadBot(f"{name} answered {quote(answer)} where it could {choices}.")
    return move


@cache
def _module(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"_farkle_bot_{len(sys.modules)}", path)
    if spec is None or spec.loader is None:
        raise BadBot(f"Name your own bot like mybot.py:Bold, not {quote(path.name)}.")
    # As for a script, the files beside it can be imported.
    sys.path.append(str(path.parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise _failure(f"{path.name} failed", error) from error
    return module


def _failure(what: str, error: Exception) -> BadBot:
    """The traceback begins in the bot's own file, without our frame or the importer's."""
    own = error.__traceback__.tb_next if error.__traceback__ else None
    while own and own.tb_frame.f_code.co_filename.startswith("<"):
        own = own.tb_next
    where = f" at line {own.tb_lineno}" if own else ""
    failure = BadBot(f"{what}{where}: {type(error).__name__}: {error}")
    failure.add_note("".join(traceback.format_exception(type(error), error, own)).rstrip())
    return failure
