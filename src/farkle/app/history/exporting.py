"""Writing games out, a piece at a time, so that any number fit in little memory."""

import json
from collections.abc import Iterator

from farkle.app.history import spreadsheet
from farkle.app.history.finding import stored_record
from farkle.app.history.summary import summarise
from farkle.engine.records.record import FORMAT
from farkle.store import catalogue, merges, summaries
from farkle.store.database import Sql


def as_records(sql: Sql, game_id: str | None = None) -> Iterator[str]:
    """One game as its record, or all of them with the merges, a game to a line."""
    if game_id:
        yield json.dumps(stored_record(sql, game_id).to_dict(), indent=1) + "\n"
        return
    yield f'{{"format": {FORMAT}, "merges": {json.dumps(merges.all_merges(sql))}, "games": ['
    for place, each in enumerate(_every_game(sql)):
        yield (",\n" if place else "\n") + json.dumps(stored_record(sql, each).to_dict())
    yield "\n]}\n"


def as_csv(sql: Sql, game_id: str | None = None, separator: str = ",") -> Iterator[str]:
    # Without the byte order mark, Excel misreads every accent.
    yield "\ufeff" + separator.join(spreadsheet.Row._fields) + "\r\n"
    for number, each in enumerate([game_id] if game_id else _every_game(sql), 1):
        record = stored_record(sql, each)
        summary = summaries.load_summary(sql, each) or summarise(record)
        yield spreadsheet.written(spreadsheet.rows_of(number, record, summary), separator)
    if not game_id and (merged := merges.all_merges(sql)):
        yield spreadsheet.written([spreadsheet.merges_row(merged)], separator)


def _every_game(sql: Sql) -> list[str]:
    # A game that cannot be read is named at the start, not halfway through a download.
    for game_id in catalogue.damaged_ids(sql):
        stored_record(sql, game_id)
    return catalogue.all_ids(sql)
