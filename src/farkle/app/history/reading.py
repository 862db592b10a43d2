"""Reading a file to be imported. This is the slow half of an import, and needs no database."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from farkle.app.history import spreadsheet
from farkle.app.history.summary import summarise
from farkle.engine.errors import BadRecord, FarkleError
from farkle.engine.play.moves import read_move
from farkle.engine.records.record import FORMAT, Record, read_json, read_record, replay
from farkle.engine.text import decode, quote, slug, whole_number
from farkle.store.summaries import Summary

MAX_IMPORT_BYTES = 256 * 1024 * 1024
#: A long list of something else would otherwise get a sentence for each entry.
MAX_FAULTS = 1000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Arrival(NamedTuple):
    """A game that replays without fault. `where` is its place in a file of several."""

    where: str
    record: Record
    summary: Summary


class Merge(NamedTuple):
    name: str
    into: str


class Fault(NamedTuple):
    where: str
    cause: str


Item = Arrival | Merge | Fault


def read_items(data: bytes) -> Iterator[Item]:
    """What a record, a list of records or an export holds. A bad game spoils no other."""
    faults = 0
    for item in _items(data):
        faults += isinstance(item, Fault)
        if faults > MAX_FAULTS:
            yield Fault("", f"After {MAX_FAULTS:,} faults, the rest of it was not read.")
            return
        yield item


def _items(data: bytes) -> Iterator[Item]:
    try:
        if data.startswith(_WORKBOOKS):
            raise BadRecord("It is a workbook or an archive. Save it as CSV, or unpack it.")
        if data.startswith(b"SQLite format"):
            raise BadRecord("It is a database. Make a file from it with: farkle export")
        text = decode(data)
        if text[:1000].lstrip()[:1] in ("{", "[", ""):
            yield from _from_json(text)
        elif (table := spreadsheet.read_table(text)) is not None:
            yield from _from_table(table)
        else:
            raise BadRecord(
                "It is neither a record in JSON nor a CSV export with its game, line, moves and"
                " setup columns."
            )
    except FarkleError as error:
        yield Fault("", str(error))
    except MemoryError:
        yield Fault("", "It is too large for this computer's memory.")


def _from_json(text: str) -> Iterator[Item]:
    try:
        data = read_json(text)
    except BadRecord:
        lines = [line for line in text.split("\n") if line.strip()]
        if len(lines) < 2 or not _is_object(lines[0]):
            raise
        data = lines  # a record to a line
    fields = {slug(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    if "games" in fields and "moves" not in fields:
        if (whole_number(fields.get("format")) or FORMAT) > FORMAT:
            raise BadRecord("This export needs a newer Farkle.")
        data = fields["games"]
        if not isinstance(data, list):
            raise BadRecord('An export\'s "games" must be a list of records.')
        yield from _merges(fields.get("merges") or {})
    several = isinstance(data, list)
    sources: list[Any] = data if isinstance(data, list) else [data]
    for number, source in enumerate(sources, 1):
        where = f"game {number}" if several else ""
        try:
            yield _arrival(where, read_record(source))
        except FarkleError as error:
            yield Fault(where, str(error))


def _is_object(line: str) -> bool:
    try:
        return isinstance(read_json(line), dict)
    except BadRecord:
        return False


def _from_table(table: dict[str, spreadsheet.Lines]) -> Iterator[Item]:
    loose = table.pop("", [])
    for game in sorted(table, key=lambda game: (len(game), game)):
        where = f"game {game if game.isdecimal() else quote(game)}"
        try:
            arrival = _arrival(where, spreadsheet.read_game(table[game]))
            spreadsheet.check(table[game], arrival.record, arrival.summary)
            yield arrival
        except FarkleError as error:
            yield Fault(where, str(error))
    for merges in spreadsheet.read_merges(loose):
        yield from _merges(merges)


def _merges(given: object) -> Iterator[Item]:
    if isinstance(given, Mapping) and all(isinstance(into, str) for into in given.values()):
        yield from (Merge(name, into) for name, into in given.items())
    else:
        yield Fault("", 'Its merges must be like {"Zoe": "Zoë"}.')


def _arrival(where: str, record: Record) -> Arrival:
    try:
        # In our own spelling, so that two copies of a game can be compared.
        record = replace(record, moves=tuple(str(read_move(move)) for move in record.moves))
        summary = summarise(record)
        if summary.state != "damaged":
            return Arrival(where, record, summary)
    except FarkleError:
        pass
    _, played, error = replay(record)
    raise BadRecord(f"Move {played + 1:,} is refused, {error}")
