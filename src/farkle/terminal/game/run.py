"""One run of `farkle play`, from the first question to goodbye."""

from contextlib import suppress

from farkle.app.clock import Clock
from farkle.app.coaching.advisor import Advisor
from farkle.app.tables import bot_turns
from farkle.app.tables.last_time import discard_if_unplayed
from farkle.app.tables.table import Table
from farkle.processes import ProcessRunner
from farkle.store.database import Database
from farkle.store.home import solutions_folder
from farkle.store.listing import readable_sets
from farkle.strategy.bots import BOTS
from farkle.terminal.console import console
from farkle.terminal.game.keyboard import Keyboard
from farkle.terminal.game.loop import Loop
from farkle.terminal.game.questions import Questions
from farkle.terminal.game.screen import screen_for
from farkle.terminal.game.setup import Options, seat_everyone


def play(options: Options, *, plain: bool) -> None:
    out, keyboard = console(), Keyboard()
    # Without pauses, bots would be done before the background tables had arrived.
    repeatable = options.seed is not None or not keyboard.live
    with Database() as database:
        try:
            table = seat_everyone(database, options, Questions(out, keyboard), live=keyboard.live)
        except EOFError:
            print("No game was started. To skip the questions: farkle play Ann Bo")
            return
        with database.reading() as sql:
            saved = readable_sets(sql)
        screen = screen_for(out, keyboard, plain=plain)
        for seat in table.state.setup.seats:
            if seat.bot and seat.bot not in (*BOTS, *options.own_bots):
                print(f"A steady bot plays for {seat.name}, whose file was not given with --bot.")
        with ProcessRunner() as runner:
            advisor = Advisor(solutions_folder(), runner, Clock(), patient=True)
            if not repeatable and bot_turns.has_expert(table.state):
                advisor.prepare(table.state.rules, len(table.state.game.playing))
            try:
                with suppress(EOFError):
                    Loop(table, screen, keyboard, advisor, options, saved, repeatable).run()
            except KeyboardInterrupt:
                screen.say(_goodbye(database, table))
                raise
        screen.say(_goodbye(database, table))


def _goodbye(database: Database, table: Table) -> str:
    state = table.state
    if state.phase != "playing":
        return "Thanks for playing. To look back on the game: farkle review last"
    if discard_if_unplayed(database, state):
        return "No move was made, so there is nothing to carry on."
    return "The game is saved. To carry on: farkle play"
