"""Playing at a table until the players stop: show, ask, do."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

from rich.text import Text

from farkle.app.coaching.advisor import Advisor
from farkle.app.errors import NeedsConsent, Stale
from farkle.app.rule_names import rules_in_force
from farkle.app.tables import bot_turns, moves
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import State
from farkle.app.tables.table import Table
from farkle.engine.errors import FarkleError, MoveError, NotFound
from farkle.engine.play.game import Game
from farkle.engine.play.moves import Move
from farkle.engine.rules.rule_set import RuleSet
from farkle.engine.text import quote
from farkle.store.home import solutions_folder
from farkle.strategy import jobs, own_bots
from farkle.terminal.card import card
from farkle.terminal.coaching.review import review_page
from farkle.terminal.console import console
from farkle.terminal.game import commands, pages, rewrites
from farkle.terminal.game.keyboard import Keyboard
from farkle.terminal.game.screen import Screen
from farkle.terminal.game.setup import Options
from farkle.terminal.game.shorthand import TABLE_MOVES, WORDS, moves_for

_SHORT = {"u": "undo", "h": "hint", "q": "quit", "exit": "quit", "?": "help"}
_AT_THE_END = {"y": "rematch", "yes": "rematch", "n": "quit", "no": "quit", "v": "review"}
_MOVED_ON = "This game was played on elsewhere, so that was not done. Here is how it stands now."


class Loop:
    def __init__(
        self,
        table: Table,
        screen: Screen,
        keyboard: Keyboard,
        advisor: Advisor,
        options: Options,
        saved: Sequence[RuleSet],
        repeatable: bool,
    ) -> None:
        self._table, self._screen, self._keyboard = table, screen, keyboard
        self._advisor, self._seed, self._own_bots = advisor, options.seed, options.own_bots
        self._repeatable = repeatable
        self._notes: list[Text] = []
        self._going = True
        #: After a failure, the bots wait for a person rather than try again for ever.
        self._halted = False
        self._actions: Mapping[str, Callable[[], None]] = {
            "help": lambda: screen.page(pages.help_page(table.state)),
            "rules": lambda: screen.page(card(rules_in_force(table.state, saved))),
            "scores": lambda: screen.page(pages.scores_page(table.state)),
            "sheet": lambda: screen.page(rewrites.sheet_page(table.state)),
            "hint": self._hint,
            "review": self._review,
            "rematch": self._rematch,
            "quit": self._quit,
        }
        self._commands = *self._actions, *commands.BARE, *commands.WITH_DETAILS, *rewrites.COMMANDS

    def run(self) -> None:
        """Returns when someone quits. The end of input is an `EOFError`."""
        while self._going:
            state = self._table.state
            if state.phase == "lobby":
                raise FarkleError("This game is over, and its table has moved on to a rematch.")
            self._screen.show(state, self._notes)
            self._notes = []
            try:
                self._step()
            except Stale:
                self._note(_MOVED_ON)
            except NotFound:
                raise FarkleError("This game has been deleted in the meantime.") from None
            except own_bots.BadBot:
                raise  # Its file is read again only by another run.
            except MoveError as refusal:
                self._note(self._explained(refusal))
            except FarkleError as refusal:
                self._note(str(refusal))

    def _step(self) -> None:
        state = self._table.state
        if state.phase == "over" and not self._keyboard.live:
            self._after_a_script()
        elif not bot_turns.bot_to_move(state):
            self._obey(self._keyboard.read())
        elif self._halted:
            self._halted = False
            self._obey(self._keyboard.read("Press Enter to try again. "))
        elif line := self._keyboard.pause(bot_turns.pause(state)):
            self._obey(line)
        else:
            self._move_bot()

    def _after_a_script(self) -> None:
        """A script cannot see that the game has ended, so its spare turns end the program."""
        state = self._table.state
        line = "" if all(seat.bot for seat in state.setup.seats) else self._keyboard.read()
        verb = self._word(line).partition(" ")[0]
        self._going = verb in (*self._commands, "join", "leave")
        if self._going:
            self._obey(line)

    def _move_bot(self) -> None:
        self._halted = True
        try:
            self._table.do(bot_turns.bot_move, self._choose, self._table.roller)
        except Stale:
            self._note("This game is being played elsewhere too. Here is how it stands now.")
        self._halted = False

    def _choose(self, kind: str, game: Game) -> Move:
        own = self._own_bots.get(self._table.state.to_roll().bot or "")
        if own is None:
            return self._advisor.move(kind, game, repeatable=self._repeatable)
        return own_bots.ask(own, game)

    def _word(self, line: str) -> str:
        short = _SHORT | _AT_THE_END if self._table.state.game.over else _SHORT
        return short.get(line.lower(), line.lower())

    def _obey(self, line: str) -> None:
        table, word = self._table, self._word(line)
        state = table.state
        verb, _, rest = line.partition(" ")
        if word in self._actions:
            self._actions[word]()
        elif word in commands.BARE:
            table.do(commands.BARE[word])
        elif verb.lower() in commands.WITH_DETAILS:
            table.do(commands.WITH_DETAILS[verb.lower()], rest.strip())
        elif verb.lower() in rewrites.COMMANDS:
            self._mend(rewrites.COMMANDS[verb.lower()], rest.strip())
        elif state.game.over or (
            verb.lower() in ("join", "leave") and commands.is_member(state, rest)
        ):
            table.do(commands.come_or_go, verb.lower(), rest)
        elif bot_turns.bot_to_move(state) and not word.startswith((*TABLE_MOVES, "last")):
            self._move_bot()  # nobody plays a bot's dice for it, but they can hurry it
        else:
            made = moves_for(line, state.game, real=state.setup.dice == "real")
            table.do(moves.make, made, table.roller)

    def _mend(self, command: Callable[[State, str, bool], State], rest: str) -> None:
        try:
            self._table.do(command, rest, False)
        except NeedsConsent as asked:
            for line in rewrites.consequences(self._table.state, asked):
                self._screen.say(line)
            if self._keyboard.read("Go ahead? [y/N] ").lower() not in ("y", "yes"):
                raise FarkleError("Nothing was changed.") from None
            self._table.do(command, rest, True)

    def _explained(self, refusal: MoveError) -> str:
        verb = refusal.move.strip().lower().partition(" ")[0]
        if refusal.code == "malformed_move" and verb not in WORDS:
            known = (*WORDS, *self._commands)
            guess = "".join(f" Did you mean {word}?" for word in get_close_matches(verb, known, 1))
            return f"{quote(refusal.move)} is not a move.{guess} Type ? for help."
        if refusal.code == "no_offer" and self._table.state.setup.dice == "real":
            tip = " A total offers them only with the dice left over, such as 650 2."
            return refusal.reason + tip * self._table.state.game.rules.piggyback
        return refusal.reason

    def _hint(self) -> None:
        state = self._table.state
        if not state.setup.coach:
            raise FarkleError("The coach is switched off for this game.")
        if state.game.over:
            raise FarkleError("The game is over, so there is nothing left to advise.")
        hint = self._advisor.hint(state.game)
        self._note(f"Hint ({'exact' if hint.exact else 'estimate'}): {hint.sentence}", "green")
        if hint.why:
            self._note(hint.why, "green")
        # A lone runner-up is in the sentence already.
        if hint.runners_up[1:]:
            self._note(f"{'. '.join(hint.runners_up)}.", "dim")

    def _review(self) -> None:
        state, out = self._table.state, console()
        if not state.setup.coach:
            raise FarkleError("The coach is switched off for this game.")
        if not state.game.over:
            raise FarkleError("The review is ready once this game is over.")
        self._screen.say("The coach is looking back over the game.")
        reviewed = jobs.review(state.begun.record, solutions_folder())
        self._screen.page(review_page(reviewed, out.width, out.encoding))

    def _rematch(self) -> None:
        self._table.do(commands.rematch)
        if self._seed is not None:
            self._seed += 1  # or the second game would have the dice of the first
            self._table.roller = Roller(self._seed)

    def _quit(self) -> None:
        self._going = False

    def _note(self, sentence: str, style: str = "bold yellow") -> None:
        self._notes.append(Text(sentence, style))
