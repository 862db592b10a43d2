"""Opening a table: a new one, one by its code, or one for a game to be carried on."""

from collections.abc import Iterable
from dataclasses import replace

from farkle.app.errors import TooMany
from farkle.app.tables.codes import digest, new_code
from farkle.app.tables.roller import Roller
from farkle.app.tables.setup import Setup
from farkle.app.tables.state import State
from farkle.app.tables.storing import load_match, load_state, row_of
from farkle.app.tables.table import Table
from farkle.engine.names import read_names
from farkle.engine.play.hands import together_rules
from farkle.engine.records.record import DiceKind
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say
from farkle.store import games, tables
from farkle.store.database import Database, Sql

MAX_TABLES = 3000
IDLE_DAYS = 14
_DAY = 86400
#: When the tables run out, one that has been idle for this long makes room.
_CROWDED_IDLE_SECONDS = 3600


def open_table(
    database: Database,
    rules: Rules,
    dice: DiceKind,
    players: Iterable[str] = (),
    *,
    host_token: str | None = None,
    by_owner: bool = True,
    together: bool = False,
    roller: Roller | None = None,
) -> Table:
    """A table in its lobby. Without a host, as in the terminal, it is locked."""
    hosts = (digest(host_token),) if host_token else ()
    if together:
        together_rules(rules)  # To be refused now, rather than at the start.
    setup = Setup(
        rules, dice=dice, hosts=hosts, locked=not hosts, owners=by_owner, together=together
    )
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
        match = load_match(sql, game_id)
        record = match.record
        setup = Setup(match.game.rules, dice=record.dice, owners=True, together=record.together)
        state = State("", 0, setup).with_match(match)
        for player, colour in zip(match.game.players, games.colours(sql, game_id), strict=False):
            state = state.with_seat(replace(state.seat_of(player.id), colour=colour))
        state = _add(sql, state)
    return Table(database, state, roller)


def _add(sql: Sql, state: State) -> State:
    tables.expire_tables(sql, IDLE_DAYS * _DAY, _DAY)
    if tables.count_tables(sql) >= MAX_TABLES:
        tables.drop_idlest_table(sql, _CROWDED_IDLE_SECONDS)
    if tables.count_tables(sql) >= MAX_TABLES:
        raise TooMany(say("Too many tables are open. Try again later."), "too_many_tables")
    while tables.table_seq(sql, code := new_code()) is not None:
        pass
    state = replace(state, code=code)
    tables.add_table(sql, row_of(state))
    return state
