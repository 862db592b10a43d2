"""One game as people look back on it: the result, the sheet and the race."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from farkle.engine.records.record import Record, first_game
from farkle.engine.records.sheet import Entry
from farkle.engine.rules.card import differences
from farkle.engine.rules.rules import Rules
from farkle.language.messages import joined, listed, number, say, say_counted
from farkle.store.summaries import Listed, Result, Summary

_MOST_NAMED = 3


class Row(NamedTuple):
    round: int
    #: For each player in seat order, what was written down for them.
    cells: list[list[Entry]]


class Change(NamedTuple):
    """A change of rules, made once so many moves had been played."""

    after: int
    round: int
    sentence: str


def ranked(seats: Sequence[Result]) -> list[Result]:
    return sorted(seats, key=lambda seat: (not seat.won, not seat.stayed, -seat.score))


def headline(game: Summary | Listed) -> str:
    """Ann won; Ann and Bo are level."""
    if game.state == "damaged":
        return say("A damaged game")
    order = [seat for seat in ranked(game.seats) if seat.stayed]
    if game.state == "finished":
        winners = [seat.name for seat in order if seat.won]
        if order[0].alone:
            return say("{name} played alone", name=order[0].name)
        if len(winners) == 1:
            return say("{name} won", name=winners[0])
        return say("{names} shared the win", names=_several(winners))
    if not any(seat.score for seat in order):
        return say("No score yet")
    top = [seat.name for seat in order if seat.score == order[0].score]
    if len(top) == 1:
        return say("{name} leads", name=top[0])
    return say("{names} are level", names=_several(top))


def _several(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return say_counted("{count:,} player", "{count:,} players", len(names))


def scoreline(game: Summary) -> str:
    """10,450 to 9,800, in 19 rounds."""
    top = [seat.score for seat in ranked(game.seats) if seat.stayed]
    if not top:
        return say("It cannot be read")
    if any(entry.kind == "instant_win" for entry in game.sheet[-1:]):
        return say("With a roll of all one face, in round {round:,}", round=game.rounds)
    scores = say("{best:,} to {next:,}", best=top[0], next=top[1]) if top[1:] else number(top[0])
    if game.state != "finished":
        return say("{scores}, in round {round:,}", scores=scores, round=game.rounds)
    if not game.rounds:
        return say("{scores}, kept on paper", scores=scores)
    return say_counted(
        "{scores}, in {count:,} round", "{scores}, in {count:,} rounds", game.rounds, scores=scores
    )


def sheet_rows(summary: Summary) -> list[Row]:
    column = {result.player: seat for seat, result in enumerate(summary.seats)}
    rows: list[Row] = []
    for entry in summary.sheet:
        if not rows or rows[-1].round != entry.round:
            rows.append(Row(entry.round, [[] for _ in column]))
        rows[-1].cells[column[entry.player]].append(entry)
    return rows


def race(record: Record, summary: Summary) -> list[list[int]]:
    """For each player in seat order, their score at the start and after each round since."""
    earlier = first_game(record).round - 1
    lines = [[score] for score in carried_over(record, summary) or [0] * len(summary.seats)]
    for row in sheet_rows(summary):
        for line, cell in zip(lines, row.cells, strict=True):
            line += [line[-1]] * (row.round - earlier - len(line))
            line.append(cell[-1].total if cell else line[-1])
    return lines


def carried_over(record: Record, summary: Summary) -> list[int] | None:
    """For a game that began on paper, the score that each seat brought from there."""
    if record.carried_over is None:
        return None
    scores = {player.id: player.score for player in first_game(record).players}
    return [scores.get(seat.player, 0) for seat in summary.seats]


def rule_changes(record: Record, summary: Summary) -> list[Change]:
    names = {seat.player: seat.name for seat in summary.seats}
    turns = [entry for entry in summary.sheet if entry.kind not in ("adjust", "gift")]
    changes, rules = [], record.rules
    for change in record.rule_changes:
        settings, rules = joined(differences(rules, change.rules), "; "), change.rules
        if turn := next((entry for entry in turns if entry.move >= change.after), None):
            told = say(
                "New rules from {name}'s turn in round {round:,}. {settings}.",
                name=names[turn.player],
                round=turn.round,
                settings=settings,
            )
        else:
            told = say("New rules from here on. {settings}.", settings=settings)
        changes.append(Change(change.after, turn.round if turn else summary.rounds, told))
    return changes


def goal(rules: Rules) -> int | None:
    """The score that the race is to, if it is to one."""
    return None if rules.is_moot("target") else rules.target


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
