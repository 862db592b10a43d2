"""Opening a table and getting a game going: its settings, its teams, the start and the rematch."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from typing_extensions import TypedDict

from farkle.app import limits
from farkle.app.operations import operation
from farkle.app.roles import Anyone, Host, Member, Organiser, Visitor
from farkle.app.tables import table as opening
from farkle.app.tables.match import Match
from farkle.app.tables.operations.corrections import Paper, carry_over
from farkle.app.tables.operations.devices import add_host, may_host
from farkle.app.tables.operations.teams import default_name, name_for
from farkle.app.tables.roster import require_different_people, with_person, with_todays_names
from farkle.app.tables.state import Pace, Settings, State
from farkle.app.tables.view_types import Hosting, View
from farkle.app.tokens import new_token
from farkle.engine.errors import FarkleError
from farkle.engine.names import read_names
from farkle.engine.records.record import DiceKind, Record
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rule_set import read_line
from farkle.language.messages import say
from farkle.store import games

CLOCK_SECONDS = range(10, 601)
#: Comes on with everyone at once and screen dice, so that a sleeping phone never holds the room.
TOGETHER_SECONDS = 60


@operation
def open_table(
    asker: Anyone,
    rules: Mapping[str, Any] = {},
    dice: DiceKind = "screen",
    players: Sequence[str] = (),
    together: bool = False,
    group: str = "",
) -> Hosting:
    """The token runs the table, and plays the seats named here."""
    app, token, group = asker.app, new_token(), asker.group_or_own(group)
    state = State("", 0, group, Settings(read_rules(rules), dice, together).checked())
    names = read_names(asker.todays_name(group, name) for name in read_names(players))
    with app.database.reading() as sql:
        for name in names:
            state = with_person(sql, state, name)
        require_different_people(sql, group, state.seating.seats)
    state = add_host(state, token, asker.digest_in(group))
    app.tables.tidy()
    with asker.using(limits.TABLES, group), app.database.writing() as sql:
        state = opening.add_table(sql, state, app.code_length)
        asker.note_address(sql, group)
    app.tables.add(opening.Table(app.database, state))
    return {"code": state.code, "token": token}


class CarriedOn(TypedDict):
    code: str
    #: The host's, unless somebody else hosts it.
    token: str | None


@operation
def carry_on(member: Member, game: str) -> CarriedOn:
    """Put a stored game on a table. Only an organiser may reopen one that is over."""
    app, token = member.app, new_token()
    with app.database.reading() as sql:
        if games.group_of(sql, game) != member.group:
            raise games.NoSuchGame
        unfinished = games.unfinished_games(sql, member.group, -1)
    if game not in unfinished:
        Organiser(member.call, member.group)
    code = opening.resume_game(app.database, game, app.code_length)
    at = Visitor(member.call, code)
    if not may_host(at):
        return {"code": code, "token": None}
    # The application's own device needs no token, and one for each run would push out a browser's.
    if member.call.on_own_device:
        at.table.do(lambda state: state)  # Whoever else has the table sees that it is in use.
    else:
        at.table.do(add_host, token, member.digest_in(member.group))
    return {"code": code, "token": token}


@operation
def configure(
    at: Host,
    rules: Mapping[str, Any] | None = None,
    dice: DiceKind | None = None,
    locked: bool | None = None,
    coach: bool | None = None,
    show_chances: bool | None = None,
    pace: Pace | None = None,
    line: str | None = None,
    together: bool | None = None,
    clock: int | None = None,
    clock_paused: bool | None = None,
    calls: bool | None = None,
    reactions: bool | None = None,
) -> View:
    """Whatever is left out stays as it is. Once a game starts, it has its own rules and dice."""
    if (rules, dice, together) != (None, None, None):
        at.state.require_lobby()
    if clock and clock not in CLOCK_SECONDS:
        low, high = CLOCK_SECONDS[0], CLOCK_SECONDS[-1]
        why = say("A turn clock runs for {low} to {high} seconds.", low=low, high=high)
        raise FarkleError(why, "bad_clock")
    old = at.state.settings
    new = Settings(
        rules=old.rules if rules is None else read_rules(rules),
        dice=dice or old.dice,
        together=old.together if together is None else together,
        line=old.line if line is None else read_line(line),
        locked=old.locked if locked is None else locked,
        coach=old.coach if coach is None else coach,
        show_chances=old.show_chances if show_chances is None else show_chances,
        pace=pace or old.pace,
        clock=old.clock if clock is None else clock,
        clock_paused=old.clock_paused if clock_paused is None else clock_paused,
        calls=old.calls if calls is None else calls,
        reactions=old.reactions if reactions is None else reactions,
    )
    if clock is None and old.clock == _usual_clock(old):  # The host's own choice stands.
        new = replace(new, clock=_usual_clock(new))
    return at.do(lambda state: at.live.keeping_line(replace(state, settings=new.checked())))


def _usual_clock(settings: Settings) -> int:
    return TOGETHER_SECONDS if settings.together and settings.dice == "screen" else 0


@operation
def shuffle(at: Host) -> View:
    at.state.require_lobby()
    seats = at.state.seating.seats
    return at.do(State.with_only, secrets.SystemRandom().sample(seats, len(seats)))


@operation
def start(at: Host, paper: Paper | None = None) -> View:
    """A game may be carried over from `paper`."""
    at.state.require_lobby()
    with at.app.database.reading() as sql:  # Two may have been merged since they sat down.
        require_different_people(sql, at.state.group, chain(*at.state.line_up))
    with at.using(limits.GAMES, at.state.group):
        return at.do(started, paper)


def started(state: State, paper: Paper | None = None) -> State:
    settings, seats, members = state.settings, state.seating.seats, {}
    names: list[str] = []
    for side in state.line_up:
        people = tuple(seat.name for seat in side)
        taken = (*(seat.name for seat in seats), *names)
        names.append(name_for(state, side, taken) if side[1:] else people[0])
        if side[1:]:
            members[names[-1]] = people
    record = Record(
        tuple(names),
        state.rules,
        dice=settings.dice,
        bots={seat.name: seat.bot for seat in seats if seat.bot},
        teams=members,
        together=settings.together,
    )
    if settings.together:
        record = replace(record, chosen_final_round=settings.rules.final_round)
    state = state.with_only(replace(seat, away=seat.away or None) for seat in seats)
    state = replace(state, callers=(), calls=(0, {}), open_round=state.open_round.following())
    state = state.with_match(Match.of(games.stamped(record)))
    if paper:
        state = carry_over(state, paper)
    if state.game.over:
        return state.told("start", say("The game is in the history."))
    if settings.together:
        return state.told("start", say("The game is on. Everyone plays at once."))
    first = state.roller(state.game.current).name
    return state.told("start", say("The game is on. {name} goes first.", name=first))


@operation
def rematch(at: Host) -> View:
    """Back to the lobby, with the next player first. Leavers wait, and keep their wins."""
    state = at.state
    state.require_over()
    game, seats = state.game, {}
    for player in (*game.seated[1:], game.seated[0]):
        side = state.seat_of(player.id)
        for seat in map(state.seat, side.members or (side.id,)):
            won = player.id in game.winners
            seats[seat.id] = replace(seat, wins=seat.wins + won, away=state.has_left(seat))
    seats |= {s.id: s for s in state.seating.seats if s.id not in seats and not s.members}
    teams = [seat for seat in state.seating.seats if seat.members]
    seating = replace(
        state.seating,
        players=(),
        teams=tuple(team.members for team in teams),
        team_names=tuple((t.name, t.members) for t in teams if t.name != default_name(state, t)),
    )
    settings = replace(state.settings, rules=state.chosen_rules, clock_paused=False)
    lobby = replace(state, settings=settings, seating=seating, match=None)
    staying = (seat for seat in seats.values() if not (seat.bot and seat.away))
    lobby = lobby.with_only(replace(seat, late=False, stand_in=None) for seat in staying)
    with at.app.database.reading() as sql:
        lobby = with_todays_names(sql, lobby)
    return at.do(lambda _: lobby)
