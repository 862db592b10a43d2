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
        new = replace(change(old, *args, **kwargs), seq=old.seq + 1)
        with self._database.writing() as sql:
            current = tables.update_table(sql, storing.row_of(new), old.seq)
            if current:
                storing.save_game(sql, old, new)
        if not current:
            self.refresh()
            raise Stale
        self.state = new
        self.on_change()
        return new

    def at(self, seq: int) -> "Table":
        """This table, provided that it is still as it was at `seq`."""
        if seq != self.state.seq:
            raise Stale
        return self

    def refresh(self) -> None:
        """Catch up with whatever another process has done to this table."""
        with self._database.reading() as sql:
            if tables.table_seq(sql, self.state.code) == self.state.seq:
                return
            self.state = storing.load_state(sql, self.state.code)
        self.on_change()
