"""A table's state as rows of the database, and back."""

import json
import operator
from dataclasses import replace
from functools import reduce
from itertools import takewhile
from typing import Any

from cattrs.errors import CattrsError
from cattrs.preconf.json import make_converter

from farkle.app.tables.match import Match, Rewrite, TableHand, Undone
from farkle.app.tables.setup import Setup
from farkle.app.tables.state import State
from farkle.engine.errors import FarkleError, NotFound
from farkle.engine.play.hands import Hand, fresh_hand
from farkle.engine.play.moves import read_move
from farkle.engine.records.reading import read_record
from farkle.engine.records.record import Record
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import Rules
from farkle.language.messages import from_data, say, to_data
from farkle.store import games, hands, rewrites, tables
from farkle.store.database import Sql, StoreError

_JSON = make_converter(detailed_validation=False)
_JSON.register_unstructure_hook(Rules, Rules.to_stored)
_JSON.register_structure_hook(Rules, lambda settings, _: read_rules(settings))
_JSON.register_unstructure_hook(Record, Record.to_dict)
_JSON.register_structure_hook(Record, lambda fields, _: read_record(fields))
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, CattrsError, FarkleError)


def load_state(sql: Sql, code: str) -> State:
    row = tables.load_table(sql, code)
    if row is None:
        raise NotFound(say("There is no table with that code. Check the letters."), "no_such_table")
    try:
        recent = tuple(news | {"text": from_data(news["text"])} for news in json.loads(row.recent))
        state = State(code, row.seq, _JSON.loads(row.setup, Setup), None, recent)
        redo = tuple(map(_step, json.loads(row.redo)))
    except _UNREADABLE:
        raise StoreError(say("The stored table {code} is damaged.", code=code), "damaged") from None
    if row.game is None:
        return state
    state = state.with_match(load_match(sql, row.game, redo))
    try:
        return replace(state, hands={p: _hand(state, p, text) for p, text in hands.load(sql, code)})
    except _UNREADABLE:
        raise games.damaged(row.game) from None


def load_match(sql: Sql, game_id: str, redo: tuple[Undone | Rewrite, ...] = ()) -> Match:
    record = games.load_game(sql, game_id)
    if record is None:
        raise games.NoSuchGame
    try:
        done = tuple(_JSON.loads(step, Rewrite) for step in rewrites.load(sql, game_id))
    except _UNREADABLE:
        raise games.damaged(game_id) from None
    return Match.of(record, done, redo)


def is_current(sql: Sql, state: State) -> bool:
    """False if another process has moved the table on, or played a hand, which leaves `seq`."""
    if tables.table_seq(sql, state.code) != state.seq:
        return False
    changes = sum(held.changes for held in state.hands.values())
    return not state.together or hands.count_changes(sql, state.code) == changes


def row_of(state: State) -> tables.TableRow:
    match = state.match
    return tables.TableRow(
        state.code,
        state.seq,
        match.record.id if match else None,
        _JSON.dumps(state.setup),
        json.dumps([{**news, "text": to_data(news["text"])} for news in state.recent]),
        json.dumps([_JSON.unstructure(step) for step in match.redo] if match else []),
    )


def save_game(sql: Sql, old: State, state: State) -> None:
    """Store whatever a change did to the table's game."""
    was, match = old.match, state.match
    if match is None:
        if was:
            tables.put_game_on(sql, state.code, None)
        return
    game_id = str(match.record.id)
    if was is None or was.record.id != game_id:
        was = None
        games.add_game(sql, match.record, finished=match.game.over)
        tables.put_game_on(sql, state.code, game_id)
    elif match is not was:
        games.update_game(sql, was.record, match.record, finished=match.game.over)
    if match is not was or state.setup.owners != old.setup.owners:
        games.mark_played(sql, game_id, by_owner=state.setup.owners)
    reseated = state.setup.seats is not old.setup.seats
    if was is None or reseated or len(match.game.players) != len(was.game.players):
        games.set_colours(sql, game_id, [state.seat_of(p.id).colour for p in match.game.players])
    stored = was.rewrites if was else ()
    if match.rewrites is not stored:
        same = sum(1 for _ in takewhile(bool, map(operator.is_, stored, match.rewrites)))
        rewrites.replace_from(sql, game_id, same, map(_JSON.dumps, match.rewrites[same:]))


def save_hands(sql: Sql, old: State, state: State) -> None:
    if old.hands.keys() - state.hands.keys():
        hands.clear(sql, state.code)
    for player, held in state.hands.items():
        if held is not old.hands.get(player):
            hands.save(
                sql, state.code, player, json.dumps([held.hand.moves, held.changes, held.stand_ins])
            )


def _hand(state: State, player: int, text: str) -> TableHand:
    moves, changes, stand_ins = json.loads(text)
    hand = reduce(Hand.after, map(read_move, moves), fresh_hand(state.game, player))
    return TableHand(hand, changes, tuple(stand_ins))


def _step(data: Any) -> Undone | Rewrite:
    if isinstance(data, dict):
        return _JSON.structure(data, Rewrite)
    moves, mover, *stand_ins = data
    return Undone(tuple(moves), mover, *map(tuple, stand_ins))
