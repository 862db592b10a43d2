"""A live table: every change is saved, and only then announced."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from farkle.app.errors import Stale
from farkle.app.tables.match import Match, Undone
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import Setup, State
from farkle.engine.errors import FarkleError, NotFound
from farkle.language.messages import from_data, say, to_data
from farkle.store import games, tables
from farkle.store.database import Database, Sql, StoreError

P = ParamSpec("P")


class Table:
    """Changes are functions from one `State` to the next: see `lobby`, `moves` and `undo`."""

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
            current = tables.update_table(sql, row_of(new), old.seq)
            if current:
                _save_game(sql, old.match, new)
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
            self.state = load_state(sql, self.state.code)
        self.on_change()


def load_state(sql: Sql, code: str) -> State:
    row = tables.load_table(sql, code)
    if row is None:
        raise NotFound(say("There is no table with that code. Check the letters."), "no_such_table")
    record = games.load_game(sql, row.game) if row.game else None
    try:
        recent = tuple(news | {"text": from_data(news["text"])} for news in json.loads(row.recent))
        state = State(code, row.seq, Setup.from_json(row.setup), None, recent)
        redo = tuple(Undone(tuple(moves), mover) for moves, mover in json.loads(row.redo))
    except (ValueError, TypeError, LookupError, FarkleError):
        raise StoreError(say("The stored table {code} is damaged.", code=code), "damaged") from None
    return state.with_match(Match.of(record, redo)) if record else state


def row_of(state: State) -> tables.TableRow:
    match = state.match
    return tables.TableRow(
        state.code,
        state.seq,
        match.record.id if match else None,
        state.setup.json,
        json.dumps([{**news, "text": to_data(news["text"])} for news in state.recent]),
        json.dumps(match.redo) if match and match.redo else "[]",
    )


def _save_game(sql: Sql, old: Match | None, state: State) -> None:
    new = state.match
    if new is old:
        return
    if new and old and new.record.id == old.record.id:
        games.update_game(sql, old.record, new.record, finished=new.game.over)
        return
    if new:
        games.add_game(sql, new.record, finished=new.game.over)
    tables.put_game_on(sql, state.code, new.record.id if new else None)
