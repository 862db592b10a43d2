"""Playing at a table until the players stop: show, ask, do."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Literal

from rich.text import Text

from farkle.app.coaching.cards import how_to_play
from farkle.app.coaching.operations import hint, table_review
from farkle.app.errors import NeedsConsent, Stale
from farkle.app.history.at_table import table_history
from farkle.app.tables.operations import lobby, play
from farkle.engine.errors import FarkleError, MoveError, NotFound
from farkle.engine.text import quote
from farkle.strategy.own_bots import BadBot
from farkle.terminal.card import card
from farkle.terminal.coaching import figure_lines, review_page
from farkle.terminal.console import Keyboard
from farkle.terminal.game import commands
from farkle.terminal.game.prompts import TABLE_MOVES, WORDS
from farkle.terminal.game.screen import Screen
from farkle.terminal.game.table import Table, bot_to_move, seats

_SHORT = {"u": "undo", "h": "hint", "q": "quit", "exit": "quit", "?": "help"}
_AT_THE_END = {"y": "rematch", "yes": "rematch", "n": "quit", "no": "quit", "v": "review"}
_TABLE_MOVES = (*TABLE_MOVES, "last")
_MOVED_ON = "This game was played on elsewhere, so that was not done. Here is how it stands now."


class Loop:
    def __init__(self, table: Table, screen: Screen, keyboard: Keyboard) -> None:
        self._table, self._screen, self._keyboard = table, screen, keyboard
        self._notes: list[Text] = []
        #: After a failure, the bots wait for a person rather than try again for ever.
        self._halted = False
        #: Words that stand alone on their line.
        self._actions: Mapping[str, Callable[[], None]] = {
            "help": lambda: screen.page(commands.help_page(table.view)),
            "rules": lambda: screen.page(card(table.app.ask(how_to_play, table.app.code).card)),
            "scores": lambda: screen.page(commands.scores_page(table.view)),
            "sheet": lambda: screen.page(commands.sheet_page(table)),
            "hint": self._hint,
            "review": self._review,
            "undo": lambda: table.change(play.undo, table.view["seq"]),
            "redo": lambda: table.change(play.redo, table.view["seq"]),
            "fast": lambda: self._set_pace("fast", "The bots will hurry."),
            "slow": lambda: self._set_pace("easy", "The bots will take their time."),
            "rematch": lambda: commands.rematch(table),
        }
        self._commands = *self._actions, "quit", *commands.VERBS

    def run(self) -> None:
        """Raises `EOFError` at the end of the input, or when someone quits."""
        ended = None
        while True:
            view = self._table.view
            if view["phase"] == "lobby":
                raise FarkleError("This game is over, and its table has moved on to a rematch.")
            if view["together"]:
                raise FarkleError("Everyone plays that game at once: carry it on in the browser.")
            if view["phase"] == "over" and ended != (view["game"], view["entries"]):
                ended = view["game"], view["entries"]
                self._note_records()
            self._screen.show(view, self._notes)
            self._notes = []
            try:
                self._step()
            except Stale:
                self._table.refresh()
                self._note(_MOVED_ON)
            except NotFound:
                raise FarkleError("This game has been deleted in the meantime.") from None
            except BadBot:
                raise  # Its file is read again only by another run.
            except MoveError as refusal:
                self._note(self._explained(refusal))
            except FarkleError as refusal:
                self._halted = refusal.code == "bot_stopped"
                self._note(str(refusal))

    def _step(self) -> None:
        view = self._table.view
        if view["phase"] == "over" and not self._keyboard.live:
            self._after_a_script()
        elif not bot_to_move(view):
            self._obey(self._keyboard.read())
        elif self._halted:
            self._halted = False
            self._obey(self._keyboard.read("Press Enter to try again. "))
        elif (line := self._table.wait_for_bot(self._keyboard.pause)) is not None:
            self._obey(line)

    def _after_a_script(self) -> None:
        """A script cannot see that the game has ended, so its spare turns end the program."""
        line = "" if all(seat["bot"] for seat in seats(self._table.view)) else self._keyboard.read()
        if self._word(line).partition(" ")[0] not in (*self._commands, "join", "leave"):
            raise EOFError
        self._obey(line)

    def _word(self, line: str) -> str:
        short = _SHORT | _AT_THE_END if self._table.view["phase"] == "over" else _SHORT
        return short.get(line.lower(), line.lower())

    def _obey(self, line: str) -> None:
        table, word = self._table, self._word(line)
        for_the_table = word.partition(" ")[0] in commands.VERBS or word.startswith(_TABLE_MOVES)
        if word == "quit":
            raise EOFError
        if table.refresh():
            raise Stale
        if word in self._actions:
            self._actions[word]()
        elif bot_to_move(table.view) and not for_the_table:
            table.wait_for_bot()  # Nobody plays a bot's dice for it, but they can hurry it.
        else:
            self._change(line)

    def _change(self, line: str) -> None:
        try:
            commands.change(self._table, line)
        except NeedsConsent as asked:
            for consequence in commands.consequences(self._table.view, asked):
                self._screen.say(consequence)
            if not self._keyboard.agrees("Go ahead?"):
                raise FarkleError("Nothing was changed.") from None
            commands.change(self._table, line, consent=True)

    def _explained(self, refusal: MoveError) -> str:
        verb, view = refusal.move.strip().lower().partition(" ")[0], self._table.view
        if refusal.code == "malformed_move" and verb not in WORDS:
            known = (*WORDS, *self._commands)
            guess = "".join(f" Did you mean {word}?" for word in get_close_matches(verb, known, 1))
            return f"{quote(refusal.move)} is not a move.{guess} Type ? for help."
        if refusal.code == "no_offer" and view["dice"] == "real" and view["rules"]["piggyback"]:
            tip = "A total offers them only with the dice left over, such as 650 2."
            return f"{refusal.reason} {tip}"
        return refusal.reason

    def _note_records(self) -> None:
        history = self._table.app.ask(table_history)
        for record in history.broken if history else ():
            self._note(f"New record: {record.text}.", "bold green")

    def _hint(self) -> None:
        advice = self._table.app.ask(hint)
        self._note(f"Hint ({'exact' if advice.exact else 'estimate'}): {advice.sentence}", "green")
        if advice.why:
            self._note(advice.why, "green")
        if lines := figure_lines(advice):
            self._note("\n".join([f"{advice.figures_are.capitalize()}:", *lines]), "dim")

    def _review(self) -> None:
        if self._table.view["coach"] and self._table.view["phase"] == "over":
            self._screen.say("The coach is looking back over the game.")
        self._screen.page(review_page(self._table.app.ask(table_review).review))

    def _set_pace(self, pace: Literal["easy", "fast"], sentence: str) -> None:
        self._table.change(lobby.configure, pace=pace)
        self._note(sentence, "")

    def _note(self, sentence: str, style: str = "bold yellow") -> None:
        self._notes.append(Text(sentence, style))
