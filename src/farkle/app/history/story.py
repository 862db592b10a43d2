"""One game as people look back on it: the result, the sheet and the race."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from farkle.engine.names import MAX_NAME
from farkle.engine.records.sheet import Entry
from farkle.engine.text import counted, listed
from farkle.store.summaries import Listed, Result, Summary


class Row(NamedTuple):
    round: int
    #: For each player in seat order, what was written down for them.
    cells: list[list[Entry]]


def ranked(results: Sequence[Result]) -> list[Result]:
    return sorted(results, key=lambda result: (not result.stayed, -result.score))


def headline(game: Summary | Listed, longest: int = MAX_NAME) -> str:
    """Ann won; Ann and Bo are level. A name is cut short at `longest`."""
    if game.state == "damaged":
        return "A damaged game"
    order = [result for result in ranked(game.results) if result.stayed]
    top = [result.name for result in order if result.score == order[0].score]
    top = [name if len(name) <= longest else f"{name[:longest].rstrip()}…" for name in top]
    names = listed(top) if len(top) <= 3 else f"{len(top)} players"
    if game.state == "finished":
        return f"{names} {'won' if len(top) == 1 else 'shared the win'}"
    if not any(result.score for result in order):
        return "No score yet"
    return f"{names} {'leads' if len(top) == 1 else 'are level'}"


def scoreline(game: Summary | Listed) -> str:
    """10,450 to 9,800, in 19 rounds."""
    top = [f"{result.score:,}" for result in ranked(game.results) if result.stayed][:2]
    if game.state == "finished":
        return f"{' to '.join(top)}, in {counted(game.rounds, 'round')}"
    return f"{' to '.join(top)}, in round {game.rounds:,}" if top else "It cannot be read"


def sheet_rows(summary: Summary) -> list[Row]:
    column = {result.player: seat for seat, result in enumerate(summary.results)}
    rows: list[Row] = []
    for entry in summary.sheet:
        if not rows or rows[-1].round != entry.round:
            rows.append(Row(entry.round, [[] for _ in column]))
        rows[-1].cells[column[entry.player]].append(entry)
    return rows


def race(summary: Summary) -> list[list[int]]:
    """For each player in seat order, their score at the start and after each round."""
    lines = [[0] for _ in summary.results]
    for row in sheet_rows(summary):
        for line, cell in zip(lines, row.cells, strict=True):
            line += [line[-1]] * (row.round - len(line))
            line.append(cell[-1].total if cell else line[-1])
    return lines


def local(started: str) -> datetime:
    """When a game began, by this machine's clock."""
    try:
        return datetime.fromisoformat(started).astimezone()
    except (ValueError, TypeError):
        return datetime(1970, 1, 1)


def day(started: str) -> str:
    moment = local(started)
    return f"{moment.day} {moment:%b %Y}"


def when(started: str) -> str:
    return f"{day(started)}, {local(started):%H:%M}"
