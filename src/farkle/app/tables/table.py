"""A live table: every change is saved, and only then announced."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from farkle.app.errors import Stale
from farkle.app.tables import storing
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import State
from farkle.store import tables
from farkle.store.database import Database

P = ParamSpec("P")


class Table:
    """Changes are functions from one `State` to the next: see `lobby`, `seats` and `moves`."""

    def __init__(self, database: Database, state: State, roller: Roller | None = None) -> None:
        self._database = database
        self.state = state
        self.roller = roller or Roller()
        #: Called after each change, once it is on disk.
        self.on_change: Callable[[], None] = lambda: None

    def do(
        self, change: Callable[Concatenate[State, P], State], *args: P.args, **kwargs: P.kwargs
    ) -> State:
        """Make a change. If it is refused or cannot be saved, the table stays as it was."""
        old = self.state
        new = change(old, *args, **kwargs)
        same = new.setup is old.setup and new.match is old.match and new.recent is old.recent
        # Hands and calls leave `seq` alone, so that they never make a move out of date.
        if not same or new is old:
            new = replace(new, seq=old.seq + 1)
        if (new.seq != old.seq or new.hands is not old.hands) and not self._saved(old, new):
            self.refresh()
            raise Stale
        self.state = new
        self.on_change()
        return new

    def _saved(self, old: State, new: State) -> bool:
        """False if another process has moved the table on."""
        with self._database.writing() as sql:
            if not storing.is_current(sql, old):
                return False
            if new.seq != old.seq:
                tables.update_table(sql, storing.row_of(new))
            storing.save_game(sql, old, new)
            storing.save_hands(sql, old, new)
        return True

    def at(self, seq: int) -> "Table":
        """This table, provided that it is still as it was at `seq`."""
        if seq != self.state.seq:
            raise Stale
        return self

    def refresh(self) -> None:
        """Catch up with whatever another process has done to this table."""
        with self._database.reading() as sql:
            if storing.is_current(sql, self.state):
                return
            self.state = storing.load_state(sql, self.state.code)
        self.on_change()
