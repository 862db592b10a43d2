"""Reading a line-up such as `expert,steady,mybot.py:Bold`."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from farkle.engine.errors import FarkleError
from farkle.engine.names import MAX_PLAYERS
from farkle.engine.text import printable, quote
from farkle.strategy.bots import Bot, BotKind, bot_kind
from farkle.strategy.simulation.engine_games import failure


def read_line_up(text: str) -> tuple[list[str], list[BotKind | Bot]]:
    """The names as given, and the bots. This runs the files that are named."""
    names = [printable(name).strip() for name in text.split(",") if name.strip()]
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise FarkleError(f"List 1 to {MAX_PLAYERS} bots, such as expert,steady.", "bad_bot")
    modules: dict[Path, ModuleType] = {}
    return names, [
        _own_bot(name, modules) if ":" in name or ".py" in name else bot_kind(name)
        for name in names
    ]


def _own_bot(given: str, modules: dict[Path, ModuleType]) -> Bot:
    file, _, name = given.rpartition(":")
    if not file.lower().endswith(".py") or not name.isidentifier():
        raise FarkleError(f"Name your own bot like mybot.py:Bold, not {quote(given)}.", "bad_bot")
    path = Path(file).expanduser()
    if path not in modules:
        modules[path] = _run(path, f"_farkle_bot_{len(modules)}")
    kind = getattr(modules[path], name, None)
    if not isinstance(kind, type) or not callable(getattr(kind, "move", None)):
        raise FarkleError(f"{file} has no class {name} with a method move(self, game).", "bad_bot")
    try:
        bot: Bot = kind()
    except Exception as error:
        raise failure(f"{name}() failed", error) from error
    return bot


def _run(path: Path, name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise FarkleError(f"{path}: There is no such file.", "bad_bot")
    # As for a script, the files beside it can be imported.
    sys.path.append(str(path.resolve().parent))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise failure(f"{path} failed", error) from error
    return module
