"""What a group is asked before a game. A wrong answer is explained, and asked for again."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from farkle.engine.errors import BadName, FarkleError
from farkle.engine.names import name_key, read_names
from farkle.engine.records.record import DiceKind, Record, replay
from farkle.engine.rules.card import title
from farkle.engine.rules.presets import PRESETS, preset_key
from farkle.engine.rules.rules import CLASSIC, SETTINGS, Rules
from farkle.language.messages import listed
from farkle.terminal.card import in_brief
from farkle.terminal.console import Keyboard, counted
from farkle.terminal.layout import columns, indented

T = TypeVar("T")

_YES, _NO = ("y", "yes"), ("n", "no")
_NAMES_SHOWN = 4


class Questions:
    def __init__(self, console: Console, keyboard: Keyboard) -> None:
        self._console, self._keyboard = console, keyboard

    def carry_on(self, games: Sequence[Record]) -> Record | None:
        """The unfinished game to carry on with, if any."""
        one = len(games) == 1
        self._heading("There is an unfinished game:" if one else "There are unfinished games:")
        self._menu([(_when(record), _in_brief(record)) for record in games])
        answers: dict[str, Record | None] = {str(n): game for n, game in enumerate(games, 1)}
        answers |= dict.fromkeys(("", *_YES), games[0]) | dict.fromkeys((*_NO, "new"))
        prompt = "Carry on? [Y/n] " if one else "Carry on? A number, or n for a new game [1]: "
        return self._choose(prompt, answers, "Press Enter to carry on, or type n for a new game.")

    def names(self, last_time: Sequence[str]) -> tuple[str, ...]:
        self._heading("Who is playing?")
        self._console.print("Type a name on each line, or several with commas between them.")
        if last_time:
            self._console.print(f"Or just press Enter for {listed(last_time)} again.")
        names: tuple[str, ...] = ()

        def more(line: str) -> tuple[str, ...]:
            if not (line or names or last_time):
                raise BadName("A game needs at least one player. Type a name.")
            return read_names((*names, *filter(str.strip, re.split("[,，、]", line))))

        while True:
            prompt = f"Player {len(names) + 1}{' (Enter if that is all)' if names else ''}: "
            longer = self._ask(prompt, more)
            if longer == names and (names or last_time):
                return names or tuple(last_time)
            names = longer

    def rules(self, saved: Mapping[str, Rules], last_time: Rules) -> Rules:
        sets = [(key, preset.about, preset.rules) for key, preset in PRESETS.items()]
        sets += [(name, in_brief(rules), rules) for name, rules in saved.items()]
        if all(rules != last_time for *_, rules in sets):
            sets.append(("last time", in_brief(last_time), last_time))
        usual = next(n for n, (*_, rules) in enumerate(sets, 1) if rules == last_time)
        self._heading("Which rules?")
        self._menu([(name, about) for name, about, _ in sets])
        answers = {"": sets[usual - 1][2]}
        answers |= {_key(name): rules for name, _, rules in sets}
        answers |= {str(number): rules for number, (*_, rules) in enumerate(sets, 1)}
        chosen = self._choose(f"Rules [{usual}]: ", answers, f"Type 1 to {len(sets)}, or a name.")
        return self._house_rules(chosen) if chosen == CLASSIC else chosen

    def dice(self) -> DiceKind:
        self._heading("Which dice?")
        self._menu([("screen", "Rolled here."), ("real", "You roll your own; this keeps score.")])
        answers: dict[str, DiceKind] = {"": "screen", "1": "screen", "screen": "screen"}
        answers |= {"2": "real", "real": "real"}
        return self._choose("Dice [1]: ", answers, "Type 1 or 2.")

    def _house_rules(self, rules: Rules) -> Rules:
        self._heading("Any house rules?")
        changes = {}
        for key, question, extra in (
            ("min_bank", "Need {:,} in a turn to bank? [y/N] ", {}),
            (
                "farkle_penalty",
                "Three farkles in a row cost {:,}, or all your points? [y/all/N] ",
                {"all": "all", "a": "all", "everything": "all"},
            ),
            ("piggyback", "Piggyback: carry on with the last player's points and dice? [y/N] ", {}),
        ):
            usual = SETTINGS[key].usual
            answers: dict[str, object] = dict.fromkeys(("", *_NO), rules[key])
            answers |= dict.fromkeys((*_YES, _key(str(usual))), usual) | extra
            changes[key] = self._choose(question.format(usual), answers, "Type y or n.")
        return rules.changed(changes)

    def _choose(self, prompt: str, answers: Mapping[str, T], otherwise: str) -> T:
        def understand(line: str) -> T:
            if _key(line) not in answers:
                raise FarkleError(otherwise)
            return answers[_key(line)]

        return self._ask(prompt, understand)

    def _ask(self, prompt: str, understand: Callable[[str], T]) -> T:
        while True:
            try:
                return understand(self._keyboard.read(prompt))
            except FarkleError as mistake:
                self._console.print(Text(str(mistake), "yellow"))

    def _heading(self, words: str) -> None:
        self._console.print(Text(f"\n{words}", "bold cyan"))

    def _menu(self, entries: Sequence[tuple[str, str]]) -> None:
        table = columns("cyan", "bold", "")
        for number, (name, about) in enumerate(entries, 1):
            table.add_row(str(number), Text(name), Text(about))
        self._console.print(indented(table, 1))


def _key(answer: str) -> str:
    return preset_key(name_key(answer))


def _when(record: Record) -> str:
    started = record.started and datetime.fromisoformat(record.started).astimezone()
    return f"{started:%d %b %H:%M}" if started else ""


def _in_brief(record: Record) -> str:
    game = replay(record).game
    scores = [f"{player.name} {player.score:,}" for player in game.playing]
    if len(scores) > _NAMES_SHOWN:
        scores[_NAMES_SHOWN - 1 :] = [counted(len(scores) - _NAMES_SHOWN + 1, "other")]
    return f"{listed(scores)}; round {game.round}, {title(game.rules)} rules, {record.dice} dice"
