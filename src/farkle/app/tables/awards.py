"""The awards at the end of a game. Each states a fact of its record."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cachetools import LRUCache, cached
from typing_extensions import TypedDict

from farkle.app.errors import WrongPhase
from farkle.app.tables.feats import Feats, feats_of
from farkle.app.tables.setup import Seat
from farkle.app.tables.state import State
from farkle.language.messages import say, say_counted

#: At a small table somebody may be the best at everything, and the rest would only watch.
_MOST_EACH = 2


class Award(TypedDict):
    seat: int
    emoji: str
    title: str
    text: str


class _Kind(NamedTuple):
    emoji: str
    title: str
    measure: Callable[[Feats], float]
    #: Less than this is not worth an award.
    least: float
    text: Callable[[str, Feats], str]
    #: It is for luck, so a bot may have it.
    for_luck: bool = False


def _bold_roll(name: str, feats: Feats) -> str:
    _, stake, dice = feats.boldest
    return say_counted(
        "{name} risked {stake:,} on {count} die, and it worked",
        "{name} risked {stake:,} on {count} dice, and it worked",
        dice,
        name=name,
        stake=stake,
    )


def _lucky_number(name: str, feats: Feats) -> str:
    ((face, times),) = feats.faces.most_common(1)
    return say_counted(
        "{name} kept rolling {face}s: {count} of them",
        "{name} kept rolling {face}s: {count} of them",
        times,
        name=name,
        face=face,
    )


#: Each goes to whoever did the most, or to nobody.
_RECORDS = (
    _Kind(
        "🔥",
        say("Nerves of steel"),
        lambda f: f.boldest[0],
        100,
        _bold_roll,
    ),
    _Kind(
        "💔",
        say("Heartbreak"),
        lambda f: f.worst_loss,
        300,
        lambda name, f: say("{name} lost {points:,} on one roll", name=name, points=f.worst_loss),
        for_luck=True,
    ),
    _Kind(
        "💰",
        say("Jackpot"),
        lambda f: f.best_bank[0],
        500,
        lambda name, f: say(
            "{name} banked {points:,} in one turn", name=name, points=f.best_bank[0]
        ),
    ),
    _Kind(
        "🐢",
        say("Slow and steady"),
        lambda f: f.longest_run,
        3,
        lambda name, f: say_counted(
            "{name} banked {count} turn in a row",
            "{name} banked {count} turns in a row",
            f.longest_run,
            name=name,
        ),
    ),
    _Kind(
        "🌶️",
        say("Hot hands"),
        lambda f: f.hot_dice,
        2,
        lambda name, f: say_counted(
            "{name} had hot dice {count} time",
            "{name} had hot dice {count} times",
            f.hot_dice,
            name=name,
        ),
        for_luck=True,
    ),
    _Kind(
        "🐷",
        say("Piggyback ride"),
        lambda f: f.best_adoption,
        1,
        lambda name, f: say(
            "{name} adopted {points:,} and banked even more", name=name, points=f.best_adoption
        ),
    ),
    _Kind(
        "🌟",
        say("Golden roll"),
        lambda f: f.best_keep,
        1000,
        lambda name, f: say("{name} got {points:,} from one roll", name=name, points=f.best_keep),
        for_luck=True,
    ),
    _Kind(
        "🚀",
        say("Overtaker"),
        lambda f: f.leads,
        2,
        lambda name, f: say_counted(
            "{name} took the lead {count} time",
            "{name} took the lead {count} times",
            f.leads,
            name=name,
        ),
    ),
)

#: For everybody else. These compare them with nobody.
_PERSONAL = (
    _Kind(
        "🎈",
        say("Good sport"),
        lambda f: f.farkles,
        2,
        lambda name, f: say_counted(
            "{name} put up with {count} farkle",
            "{name} put up with {count} farkles",
            f.farkles,
            name=name,
        ),
    ),
    _Kind(
        "🎯",
        say("Personal best"),
        lambda f: f.best_bank[0],
        1,
        lambda name, f: say(
            "{name}'s best turn was {points:,}, in round {round}",
            name=name,
            points=f.best_bank[0],
            round=f.best_bank[1],
        ),
    ),
    _Kind("🍀", say("Lucky number"), lambda f: max(f.faces.values(), default=0), 3, _lucky_number),
    _Kind(
        "🐿️",
        say("Busy saver"),
        lambda f: f.banks,
        2,
        lambda name, f: say_counted(
            "{name} banked {count} time", "{name} banked {count} times", f.banks, name=name
        ),
    ),
)
_TOOK_PART = _Kind(
    "🎲",
    say("Had a go"),
    lambda f: f.turns,
    1,
    lambda name, f: say_counted(
        "{name} played {count} turn", "{name} played {count} turns", f.turns, name=name
    ),
)


# Every screen asks at the same moment, and the answer takes a replay.
@cached(LRUCache(maxsize=8), key=lambda state: (state.begun.record.id, state.code, state.seq))
def awards_of(state: State) -> list[Award]:
    """In the order of giving. Every person who played a turn has one."""
    if state.phase != "over":
        raise WrongPhase(say("The game is not over yet."), "not_over")
    everyone = {state.seat(seat): feats for seat, feats in feats_of(state).items()}
    awards = list(_best_caller(state))

    def held(seat: Seat) -> int:
        return sum(award["seat"] == seat.id for award in awards)

    def give(kind: _Kind, seat: Seat) -> None:
        text = kind.text(seat.name, everyone[seat])
        awards.append({"seat": seat.id, "emoji": kind.emoji, "title": kind.title, "text": text})

    for kind in _RECORDS:
        scores = {s: kind.measure(f) for s, f in everyone.items() if kind.for_luck or not s.bot}
        best = max([kind.least, *scores.values()])
        seat = min((s for s, score in scores.items() if score == best), key=held, default=None)
        if seat and held(seat) < _MOST_EACH:
            give(kind, seat)

    given: Counter[_Kind] = Counter()
    for seat, feats in everyone.items():
        if feats.turns and not (seat.bot or held(seat)):
            earned = (kind for kind in _PERSONAL if kind.measure(feats) >= kind.least)
            kind = min(earned, key=given.__getitem__, default=_TOOK_PART)
            given[kind] += 1
            give(kind, seat)
    return awards


def _best_caller(state: State) -> Iterator[Award]:
    """Of those with a seat, since a spectator has no name."""
    callers = [c for c in state.setup.callers if c.right and c.seat in state.setup.by_id]
    best = max(callers, key=lambda caller: caller.points, default=None)
    if best and best.seat is not None:
        text = say_counted(
            "{name} guessed {right} of {count} roll",
            "{name} guessed {right} of {count} rolls",
            best.made,
            name=state.seat(best.seat).name,
            right=best.right,
        )
        yield {"seat": best.seat, "emoji": "🔮", "title": say("Fortune teller"), "text": text}
