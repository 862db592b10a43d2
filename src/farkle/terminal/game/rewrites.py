"""Typed words that mend the sheet or change the rules, and what is asked before they do."""

import re
from collections.abc import Callable, Mapping
from typing import cast

from rich.console import Group
from rich.text import Text

from farkle.app.errors import NeedsConsent
from farkle.app.tables import rewriting
from farkle.app.tables.shapes import SheetEntry, Shifted
from farkle.app.tables.state import State
from farkle.app.tables.view import sheet_of
from farkle.engine.errors import FarkleError
from farkle.engine.play.moves import Move
from farkle.terminal.card import columns
from farkle.terminal.game.shorthand import whole_turn
from farkle.terminal.options import read_changes


def sheet_page(state: State) -> Group:
    """The entries, by the numbers that name them in a correction."""
    table = columns("cyan", "dim", "", "bold", "dim")
    for column in (0, 3, 4):
        table.columns[column].justify = "right"
    for number, entry in enumerate(_entries(state), 1):
        name, total = Text(state.seat(entry["seat"]).name), f"{entry['total']:,}"
        table.add_row(str(number), f"round {entry['round']}", name, _worded(entry), total)
    real = state.setup.dice == "real"
    tip = "To mend one: correct 3 650, insert 3 650 (ahead of it) or remove 3." if real else ""
    return Group(table if table.rows else Text("Nothing is on the sheet yet."), Text(tip, "dim"))


def consequences(state: State, asked: NeedsConsent) -> list[str]:
    """What a change would do besides, a line for each."""
    lines = list(cast(tuple[str, ...], asked.details.get("settings", ())))
    for shift in cast(list[Shifted], asked.details.get("later", ())):
        was, now = shift["was"], shift["now"]
        fate = f"becomes {state.seat(now['seat']).name}'s" if now else "is dropped"
        lines.append(
            f"Round {was['round']}: {state.seat(was['seat']).name}'s {_worded(was)} {fate}."
        )
    return [*lines, *asked.consequences]


def _correct(state: State, rest: str, consent: bool) -> State:
    return rewriting.correct(state, *_entry_and_turn(state, "correct", rest), consent=consent)


def _insert(state: State, rest: str, consent: bool) -> State:
    return rewriting.insert(state, *_entry_and_turn(state, "insert", rest), consent=consent)


def _remove(state: State, rest: str, consent: bool) -> State:
    return rewriting.remove(state, _entry(state, rest, "remove 3"), consent=consent)


def _set(state: State, rest: str, consent: bool) -> State:
    changes = read_changes(re.split(r"\s+(?=\S+=)", rest), "set")
    return rewriting.change_rules(state, state.rules.changed(changes), consent=consent)


def _entry_and_turn(state: State, verb: str, rest: str) -> tuple[int, tuple[Move, ...]]:
    number, _, turn = rest.partition(" ")
    return _entry(state, number if turn else "", f"{verb} 3 650"), whole_turn(turn)


def _entry(state: State, number: str, example: str) -> int:
    entries = _entries(state)
    if not (number.isdecimal() and 1 <= int(number[:9]) <= len(entries)):
        raise FarkleError(f"Write it like this: {example}. Type sheet for the entries' numbers.")
    return entries[int(number) - 1]["move"]


def _entries(state: State) -> list[SheetEntry]:
    # A gift follows from the turn before it, and cannot be mended by itself.
    return [entry for entry in sheet_of(state)["entries"] if entry["kind"] != "gift"]


def _worded(entry: SheetEntry) -> str:
    if entry["kind"] not in ("bank", "adjust"):
        return entry["kind"].replace("_", " ")
    points = f"{entry['points']:{'+' if entry['kind'] == 'adjust' else ''},}"
    return points + (f" ({entry['adopted']:,} adopted)" if entry["adopted"] else "")


#: Each is given the rest of the line, and whether its consequences have been agreed to.
COMMANDS: Mapping[str, Callable[[State, str, bool], State]] = {
    "correct": _correct,
    "insert": _insert,
    "remove": _remove,
    "set": _set,
}
