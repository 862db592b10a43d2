"""Opening a table: a new one, one by its code, or one for a game to be carried on."""

from collections.abc import Iterable
from dataclasses import replace

from farkle.app.errors import TooMany
from farkle.app.tables.codes import digest, new_code
from farkle.app.tables.match import Match
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import Setup, State
from farkle.app.tables.table import Table, load_state, row_of
from farkle.engine.names import read_names
from farkle.engine.records.record import DiceKind
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.store import games, tables
from farkle.store.database import Database, Sql

MAX_TABLES = 3000
IDLE_DAYS = 14
#: When the tables run out, those idle for this long make room.
_CROWDED_IDLE_SECONDS = 3600


def open_table(
    database: Database,
    rules: Rules,
    dice: DiceKind,
    players: Iterable[str] = (),
    *,
    host_token: str | None = None,
    roller: Roller | None = None,
) -> Table:
    """A table in its lobby. Without a host, as in the terminal, it is locked."""
    hosts = (digest(host_token),) if host_token else ()
    setup = Setup(rules, dice, hosts=hosts, locked=not hosts)
    for name in read_names(players):
        setup = setup.with_new_seat(name)
    with database.writing() as sql:
        state = _add(sql, State("", 0, setup))
    return Table(database, state, roller)


def find_table(database: Database, code: str) -> Table:
    with database.reading() as sql:
        return Table(database, load_state(sql, code))


def resume_game(database: Database, game_id: str, roller: Roller | None = None) -> Table:
    """The table that holds a stored game, or a new one if its code has expired."""
    with database.writing() as sql:
        if code := tables.table_holding(sql, game_id):
            return Table(database, load_state(sql, code), roller)
        record = games.load_game(sql, game_id)
        if record is None:
            raise games.NoSuchGame
        empty = State("", 0, Setup(record.rules, record.dice))
        state = _add(sql, empty.with_match(Match.of(record)))
    return Table(database, state, roller)


def _add(sql: Sql, state: State) -> State:
    crowded = tables.count_tables(sql) >= MAX_TABLES
    tables.expire_tables(sql, _CROWDED_IDLE_SECONDS if crowded else IDLE_DAYS * 86400)
    if crowded and tables.count_tables(sql) >= MAX_TABLES:
        raise TooMany(say("Too many tables are open. Try again later."), "too_many_tables")
    while tables.table_seq(sql, code := new_code()) is not None:
        pass
    state = replace(state, code=code)
    tables.add_table(sql, row_of(state))
    return state
