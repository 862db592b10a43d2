"""Reading a file to be imported. This is the slow half of an import, and needs no database."""

import io
import json
import marshal
import pickle
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from farkle.app.backup import spreadsheet
from farkle.app.backup.dates import DateOrder
from farkle.app.backup.details import Details, read_details
from farkle.app.backup.results import NO_RESULTS, Results, read_results
from farkle.app.backup.sections import SECTIONS
from farkle.app.history.summaries import summarise
from farkle.encoding import decode, encoding_of, guess_warning
from farkle.engine.errors import BadRecord, FarkleError
from farkle.engine.names import read_name
from farkle.engine.play.moves import read_move
from farkle.engine.records.reading import read_json, read_record
from farkle.engine.records.record import FORMAT, Record, replay
from farkle.engine.text import quote, slug, whole_number
from farkle.language.messages import say
from farkle.store.summaries import Summary

if TYPE_CHECKING:
    from farkle.app.tables.state import State

MAX_IMPORT_BYTES = 256 * 1024 * 1024
_HEAD_BYTES, _NOT_ASCII = 1024 * 1024, bytes(range(128, 256))
_MAX_RESULTS_BYTES = 8 * 1024 * 1024
_GROUP_ID = re.compile(r"[a-z0-9]{1,32}")
_MAX_PREFERENCES_BYTES = 64 * 1024
#: Each batch is stored in one transaction, for which a live table waits.
_ENTRIES_AT_ONCE = 10
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
#: Even under a stray line, so that the refusal names that line.
_JSON = re.compile(r'\A(?:[{[]|\Z)|^\[?\s*\{\s*"', re.MULTILINE)
_MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


class Entry(NamedTuple):
    """A game, or an entry of a section."""

    field: str
    #: Its place in the file, for a problem to be put under.
    where: str
    #: As the file has it. Once checked, a game's `Copy` or what its section stores.
    value: Any
    fault: str | None = None
    #: The id that its group has in the file, unless that is the file's main one.
    group: str | None = None
    #: Of a game's text, by which it is known without being read when it is imported again.
    digest: bytes = b""


class Batch(NamedTuple):
    """Entries for `check_batch`. Unpacking them all at once would stop the tables."""

    digests: list[bytes]
    packed: bytes


class Contents(NamedTuple):
    games: int
    batches: list[Batch]
    #: The names of its groups, by their ids.
    groups: dict[str, str]
    #: What the device that wrote the file kept for itself.
    preferences: dict[str, Any]
    warning: str | None = None


class Copy(NamedTuple):
    """A file's copy of a game, which replays without fault."""

    record: Record
    details: Details
    summary: Summary
    table: "State | None"


def size_of(file: bytes | Path) -> int:
    return file.stat().st_size if isinstance(file, Path) else len(file)


def read_file(file: bytes | Path, dates: DateOrder | None = None) -> Contents | Results:
    """What a record, a list of records, an export or a sheet of results holds, still unchecked."""
    try:
        with file.open("rb") if isinstance(file, Path) else io.BytesIO(file) as opened:
            return _read(opened, size_of(file), dates)
    except MemoryError:
        raise BadRecord(say("It is too large for this computer's memory.")) from None


def _read(file: BinaryIO, size: int, dates: DateOrder | None) -> Contents | Results:
    # Judging all of a large export would take twice its size, and our own cells are ASCII.
    head = file.read(_HEAD_BYTES).rstrip(_NOT_ASCII if size > _HEAD_BYTES else b"")
    if head.startswith(_WORKBOOKS):
        raise BadRecord(say("It is a workbook or an archive. Save it as CSV, or unpack it."))
    if head.startswith(b"SQLite format"):
        raise BadRecord(say("It is a database. Export the games from it, and import that file."))
    file.seek(0)
    with io.TextIOWrapper(file, encoding_of(head), "replace") as lines:
        is_json = _JSON.search(lines.read(4000).lstrip("\ufeff").lstrip())
        lines.seek(0)
        if not is_json and (table := spreadsheet.read_table(lines)) is not None:
            return _from_csv(table)
        if not is_json and size > _MAX_RESULTS_BYTES:
            raise BadRecord(NO_RESULTS)
        file.seek(0)
        data = file.read()
    text = decode(data, encoding := encoding_of(data))
    if is_json:
        return _from_json(text)._replace(warning=guess_warning(text, encoding))
    results = read_results(text, dates)
    names = " ".join(name for game in results.games for name in game.scores)
    results.notes += filter(None, [guess_warning(names, encoding)])
    return results


def _from_json(text: str) -> Contents:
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
            raise BadRecord(say("This export needs a newer Farkle."))
        data = fields["games"]
        if not isinstance(data, list):
            raise BadRecord(say('An export\'s "games" must be a list of records.'))
    elif isinstance(data, list):
        fields = {}
    else:
        return _contents(1, [_game("", data, in_export=False)], [])
    games = (
        _game(say("game {number}", number=number), source, in_export=bool(fields))
        for number, source in enumerate(data, 1)
    )
    others = fields.get("groups")
    return _contents(len(data), games, [fields, *(others if isinstance(others, list) else ())])


def _game(where: str, source: Any, *, in_export: bool) -> Entry:
    packed = marshal.dumps((source, in_export), 2)  # Later versions differ from run to run.
    return Entry("games", where, packed, digest=sha256(packed).digest())


def from_rows(records: list[tuple[int, dict[str, Any]]]) -> Contents:
    """The games of a sheet of results, each with its line."""
    games = (
        _game(say("line {line}", line=line), record, in_export=False) for line, record in records
    )
    return _contents(len(records), games, [])


def _is_object(line: str) -> bool:
    try:
        return isinstance(read_json(line), dict)
    except BadRecord:
        return False


def _from_csv(table: dict[str, bytearray]) -> Contents:
    parts, stray = spreadsheet.read_fields(table.pop("", b""))

    def entries() -> Iterator[Entry]:
        for game in sorted(table, key=lambda game: (len(game), game)):
            where = say("game {number}", number=game if game.isdecimal() else quote(game))
            rows = table.pop(game)
            yield Entry("games", where, rows, digest=sha256(rows).digest())
        yield from (Entry("", "", None, fault) for fault in stray)

    return _contents(len(table), entries(), parts)


def _contents(count: int, games: Iterable[Entry], parts: list[Any]) -> Contents:
    spreadsheet.require_few_enough(count)
    parts, groups, batches = [part for part in parts if isinstance(part, dict)], {}, []
    for part in parts:
        with suppress(*_MISSHAPEN, FarkleError):
            if _GROUP_ID.fullmatch(part["group"]):
                groups[part["group"]] = read_name(part["name"])
    # People come before their games, which would otherwise give them other looks.
    sections = (_entries(part, field) for field in SECTIONS for part in parts)
    entries = chain(chain.from_iterable(sections), games)
    while batch := list(islice(entries, _ENTRIES_AT_ONCE)):
        batches.append(
            Batch([each.digest for each in batch], zlib.compress(pickle.dumps(batch), 1))
        )
    preferences: dict[str, Any] = {}
    with suppress(*_MISSHAPEN):  # They are not worth a refusal.
        given = {key: v for each in parts for key, v in each.get("preferences", {}).items()}
        preferences = _sound(given, _MAX_PREFERENCES_BYTES)
    return Contents(count, batches, groups, preferences)


def _sound(given: Any, most_bytes: int = MAX_IMPORT_BYTES) -> Any:
    """Raises `ValueError` for JSON that could be stored but not sent on, such as NaN."""
    if len(json.dumps(given, ensure_ascii=False, allow_nan=False).encode()) > most_bytes:
        raise ValueError(most_bytes)
    return given


def _entries(part: dict[str, Any], field: str) -> Iterator[Entry]:
    given, example = part.get(field), SECTIONS[field].example
    through, group = part.get("merged_through"), str(part.get("group", "")) or None
    if field == "merges" and isinstance(given, dict) and isinstance(through, dict):
        given = given | through  # Before version 2.0, `merges` had only the end of each chain.
    if isinstance(given, dict) and isinstance(example, dict):
        for pair in given.items():
            yield Entry(field, f"{field} {quote(pair[0])}", pair, group=group)
    elif isinstance(given, list) and isinstance(example, list):
        yield from (Entry(field, field, each, group=group) for each in given)
    elif given:
        yield Entry(field, field, None, group=group)


def check_batch(packed: bytes, known: list[bytes]) -> list[Entry]:
    """All but the games with `known` digests. A bad game or entry spoils no other."""
    checked = []
    for entry in pickle.loads(zlib.decompress(packed)):
        if entry.digest not in known:
            try:
                checked.append(entry if entry.fault else _checked(entry))
            except FarkleError as error:
                checked.append(entry._replace(value=None, fault=error.for_file))
    return checked


def _checked(entry: Entry) -> Entry:
    if section := SECTIONS.get(entry.field):
        try:
            return entry._replace(where="", value=section.read(entry.value))
        except _MISSHAPEN:
            example = json.dumps(section.example, ensure_ascii=False)
            raise BadRecord(say("It must be like {example}.", example=example)) from None
    if isinstance(entry.value, bytearray):
        rows, source = spreadsheet.read_game(entry.value)
        copy = read_copy(source, in_export=True)
        spreadsheet.check(rows, copy.record, copy.summary)
    else:
        copy = read_copy(*marshal.loads(entry.value))
    return entry._replace(value=copy, group=copy.details.group)


def read_copy(source: Any, in_export: bool) -> Copy:
    """Replays the game, which is the slowest part of an import."""
    record = _respelled(read_record(source))
    changed = BadRecord(say('Its "details" were changed. Remove them to import it.'))
    given = source.get("details", {}) if in_export and isinstance(source, dict) else {}
    try:
        record, details = read_details(record, _sound(given))
    except (*_MISSHAPEN, FarkleError):
        raise changed from None
    summary = summarise(record, details.colours)
    if summary.state == "damaged":
        _, played, error = replay(record)
        cause = error.message if error else ""
        raise BadRecord(say("Move {move:,} is refused, {cause}", move=played + 1, cause=cause))
    if not (details.rewrites or details.table):
        return Copy(record, details, summary, None)
    from farkle.app.backup import saved_tables

    try:
        rewrites, table = saved_tables.read(record, details.rewrites, details.table)
        return Copy(record, details._replace(rewrites=rewrites), summary, table)
    except (*_MISSHAPEN, FarkleError):
        raise changed from None


def _respelled(record: Record) -> Record:
    """With its moves in our own spelling, so that two copies of a game can be compared."""
    if tuple(map(_spelled, record.moves)) == record.moves:
        return record
    steps = (step._replace(moves=tuple(map(_spelled, step.moves))) for step in record.steps)
    return replace(record, steps=tuple(steps))


@lru_cache(maxsize=2**16)
def _spelled(move: str) -> str:
    try:
        return str(read_move(move))
    except FarkleError:
        return move  # The replay says what is wrong with it.
