"""Pairing people into teams."""

import secrets
from collections.abc import Iterable, Sequence
from itertools import count

from farkle.app.tables.setup import Seat
from farkle.app.tables.state import State
from farkle.engine.errors import FarkleError
from farkle.engine.names import MAX_NAME, name_key
from farkle.engine.play.teams import team_name
from farkle.language.messages import say


def checked_teams(state: State, teams: Iterable[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    """Teams by seat id, as the host gave them. A team of one is somebody playing alone."""
    checked, paired = tuple(tuple(team) for team in teams if len(team) > 1), set()
    for seat in (state.seat(member) for team in checked for member in team):
        if seat.bot:
            raise FarkleError(say("{name} is a bot, and plays alone.", name=seat.name), "is_a_bot")
        if seat.id in paired:
            raise FarkleError(say("{name} can be in only one team.", name=seat.name), "bad_teams")
        paired.add(seat.id)
    return checked


def random_teams(state: State, size: int) -> list[list[int]]:
    """Teams of `size`. Those left over make some of them one larger."""
    people = [seat.id for seat in state.setup.seats if not (seat.bot or state.sits_out(seat))]
    if not 2 <= size <= len(people):
        raise FarkleError(say("There are not enough people for teams of that size."), "bad_teams")
    secrets.SystemRandom().shuffle(people)
    # Three people make a pair and an opponent, rather than one team with nobody to beat.
    teams = max(len(people) // size, 1 + (len(people) > size))
    return [people[first::teams] for first in range(teams)]


def line_up(state: State) -> list[list[Seat]]:
    """The sides of the next game in seat order. A team sits where the first of its members does."""
    team_of = {member: team for team in state.setup.teams for member in team}
    sides: dict[tuple[int, ...], list[Seat]] = {}
    for seat in state.setup.seats:
        if not state.sits_out(seat):
            sides.setdefault(team_of.get(seat.id, (seat.id,)), []).append(seat)
    return list(sides.values())


def default_name(state: State, team: Seat) -> str:
    """What a team in a game is called unless it has chosen a name."""
    others = (seat.name for seat in state.setup.seats if seat.id != team.id)
    return _free_name([state.seat(member).name for member in team.members], others)


def chosen_names(state: State) -> tuple[tuple[str, tuple[int, ...]], ...]:
    teams = (seat for seat in state.setup.seats if seat.members)
    return tuple((t.name, t.members) for t in teams if t.name != default_name(state, t))


def name_for(state: State, side: Sequence[Seat], taken: Sequence[str]) -> str:
    """A team keeps the name that it chose in the last game, as long as it has the same people."""
    for name, members in state.setup.team_names:
        if set(members) == {s.id for s in side} and name_key(name) not in map(name_key, taken):
            return name
    return _free_name([seat.name for seat in side], taken)


def _free_name(members: Sequence[str], taken: Iterable[str]) -> str:
    """Ann & Cy, numbered if somebody is called that."""
    name, keys = team_name(members), set(map(name_key, taken))
    spare = (name if number == 1 else f"{name[: MAX_NAME - 4]} {number}" for number in count(1))
    return next(name for name in spare if name_key(name) not in keys)
