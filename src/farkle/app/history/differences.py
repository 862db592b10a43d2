"""How two copies of a game differ, as its players would see it on the sheet."""

from collections import Counter
from collections.abc import Iterator

from farkle.engine.names import name_key
from farkle.language.messages import joined, number, say, say_counted
from farkle.store.summaries import Summary

_MOST_TURNS = 5


def differences(here: Summary, copy: Summary) -> list[str]:
    """Names, the turns that both copies have, and then where each stands."""
    turns = list(_turns(here, copy))
    more = len(turns) - _MOST_TURNS
    rest = say_counted("{count:,} more turn differs.", "{count:,} more turns differ.", more)
    return [
        *_names(here, copy),
        *turns[:_MOST_TURNS],
        *([rest] if more > 0 else []),
        say("Here, in round {round:,}: {scores}.", round=here.rounds, scores=_scores(here)),
        say("In the file, in round {round:,}: {scores}.", round=copy.rounds, scores=_scores(copy)),
    ]


def _names(here: Summary, copy: Summary) -> Iterator[str]:
    theirs = {seat.player: seat.name for seat in copy.seats}
    for seat in here.seats:
        other = theirs.get(seat.player, seat.name)
        if name_key(other) != name_key(seat.name):
            yield say("{name} is called {other} in the file.", name=seat.name, other=other)


def _turns(here: Summary, copy: Summary) -> Iterator[str]:
    names, theirs = {seat.player: seat.name for seat in here.seats}, _cells(copy)
    for (round_, player), ours in _cells(here).items():
        if theirs.get((round_, player), ours) != ours:
            yield say(
                "Round {round:,}, {name}: {ours:,} here, and {theirs:,} in the file.",
                round=round_,
                name=names[player],
                ours=ours,
                theirs=theirs[round_, player],
            )


def _cells(summary: Summary) -> Counter[tuple[int, int]]:
    """What each round did to each player's score."""
    cells: Counter[tuple[int, int]] = Counter()
    for entry in summary.sheet:
        cells[entry.round, entry.player] += entry.change
    return cells


def _scores(summary: Summary) -> str:
    return joined((joined([seat.name, number(seat.score)]) for seat in summary.seats), ", ")
