"""What rewriting a record did to a later turn or move, in words."""

from collections.abc import Iterator, Sequence

from farkle.engine.play.events import Event, Kind
from farkle.engine.play.moves import Adopt
from farkle.engine.play.steps import Transition
from farkle.engine.play.turns import no_adoption
from farkle.engine.text import quote
from farkle.language.messages import say

Moves = Sequence[Transition]
#: A turn that still stands needs a note only if it had, or has, one of these.
_NOTED = ("adopt", "over", "gift")


def about_turn(old: Moves, new: Moves, why: str | None) -> tuple[list[str], list[str]]:
    """Notes on a turn whose adoption changed, and any others. `why` is why it was given up."""
    if not why and not any(e.kind in _NOTED for each in (*old, *new) for e in each.events):
        return [], []
    round_number = old[0].before.round
    adoption = list(_adoption(old, new, why)) if new else []
    others = [_given_up(old, new, why)] if why else list(_going_over(old, new))
    if isinstance(old[0].move, Adopt):
        adoption, others = adoption + others, []
    return (
        [_in_round(round_number, note) for note in adoption],
        [_in_round(round_number, note) for note in others] + gifts(old, new, round_number),
    )


def dropped_move(played: Transition, reason: str) -> str:
    note = say("{move} is dropped. {reason}", move=quote(played.move), reason=reason)
    return _in_round(played.before.round, note)


def gifts(old: Moves, new: Moves, round_number: int) -> list[str]:
    was, now = _gift(old), _gift(new)
    found = []
    if was and was != now:
        found.append(say("{name} is no longer given {points:,}.", name=was[0], points=was[1]))
    if now and was != now:
        found.append(say("{name} is now given {points:,}.", name=now[0], points=now[1]))
    return [_in_round(round_number, note) for note in found]


def _adoption(old: Moves, new: Moves, why: str | None) -> Iterator[str]:
    was, now = _event(old, "adopt"), _event(new, "adopt")
    if was is None:
        return
    name, banked, banks = new[0].before.current.name, _event(old, "bank"), _event(new, "bank")
    if new[0].before.turn.offer is None:
        reason = no_adoption(new[0].before).message
        yield say("{name} no longer adopts. {reason}", name=name, reason=reason)
        if banked and banks:
            yield say(
                "{name}'s turn of {old:,} becomes {new:,}, which their own dice added.",
                name=name,
                old=banked.points,
                new=banks.points,
            )
    elif why or now is None:
        return
    elif banked and banks and was.points != now.points:
        yield say(
            "{name}'s turn of {old:,} becomes {new:,}, as it was adopted.",
            name=name,
            old=banked.points,
            new=banks.points,
        )
    elif was.points != now.points:
        yield say(
            "{name} adopts {new:,} instead of {old:,}.", name=name, old=was.points, new=now.points
        )
    elif was.count != now.count:
        yield say("{name} adopts other dice, for the same result.", name=name)


def _going_over(old: Moves, new: Moves) -> Iterator[str]:
    was, now, name = _event(old, "over"), _event(new, "over"), new[0].before.current.name
    if now and not was:
        yield say("{name} now goes over with {points:,}, a farkle.", name=name, points=now.points)
    elif was and not now:
        yield say("{name} no longer goes over, and banks the turn.", name=name)
    elif now and len(new) < len(old):
        yield say("{name} now goes over sooner.", name=name)


def _given_up(old: Moves, new: Moves, why: str) -> str:
    """With what it banked, so that the host can see what is at stake."""
    name, bank = old[0].before.current.name, _event(old, "bank")
    if bank and new and (other := new[0].before.current.name) != name:
        return say(
            "{name}'s turn of {points:,} becomes {other}'s, and scores nothing. {why}",
            name=name,
            points=bank.points,
            other=other,
            why=why,
        )
    if bank and new:
        return say(
            "{name}'s turn of {points:,} scores nothing. {why}",
            name=name,
            points=bank.points,
            why=why,
        )
    if bank:
        return say(
            "{name}'s turn of {points:,} is dropped. {why}", name=name, points=bank.points, why=why
        )
    if new:
        return say("{name}'s turn scores nothing. {why}", name=name, why=why)
    return say("{name}'s turn is dropped. {why}", name=name, why=why)


def _in_round(round_number: int, note: str) -> str:
    return say("Round {round}: {note}", round=round_number, note=note)


def _gift(moves: Moves) -> tuple[str, int] | None:
    gift = _event(moves, "gift")
    return (moves[-1].after.players[gift.player].name, gift.points) if gift else None


def _event(moves: Moves, kind: Kind) -> Event | None:
    return next((event for each in moves for event in each.events if event.kind == kind), None)
