"""Sitting down, moving, and getting up again."""

from dataclasses import replace
from itertools import chain

from farkle.app.errors import NotYours, WrongPhase
from farkle.app.operations import operation
from farkle.app.roles import Host, Seated, Visitor
from farkle.app.tables import permissions, roster, turns
from farkle.app.tables.operations.teams import default_name
from farkle.app.tables.seating import Seat
from farkle.app.tables.state import Claim, State
from farkle.app.tables.view import head_starts
from farkle.app.tables.view_types import SeatToken, View
from farkle.app.tokens import digest, new_token, own_token
from farkle.engine.errors import BadName, FarkleError, IllegalMove
from farkle.engine.names import MAX_PLAYERS, read_name
from farkle.engine.play.moves import Adjust, Join, Leave, Reseat
from farkle.engine.play.play import play
from farkle.language.messages import say
from farkle.store import groups, people
from farkle.store.database import Sql
from farkle.store.people import Animal
from farkle.strategy.bots import bot_name

#: How many devices a seat or the hosts may have, and how many claims may wait. The oldest goes.
MAX_DEVICES = 8
_BOT_NAMES = ("Ace", "Bolt", "Chip", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Ivy", "Jinx")


@operation
def join(at: Visitor, name: str, token: str | None = None) -> SeatToken:
    """Take a seat. Someone who left returns under their name, once the host agrees.

    A member of the table's group needs no host to sit as themselves, on any of their devices.
    Anyone else who gives a member's name would play for their record, so the host is asked.
    A device may bring a random `token` of its own, so that asking twice seats it once.
    """
    token, state = own_token(token) if token else new_token(), at.state
    name, device = at.todays_name(state.group, read_name(name)), at.digest_in(state.group)
    theirs, asker = permissions.holder(state, token).seats, permissions.holder(state, at.call.token)
    own, someone_else = _whose(at, name)
    with at.app.database.reading() as sql:
        known = roster.seat_named(sql, state, name)
        present, waiting = known and not state.has_left(known), False
        if known and present and known.id in theirs:
            return {"token": token, "seat": known.id, "waiting": False}
        if not own or (known and known.removed):
            permissions.require_unlocked(state)
        if known is None and someone_else and not asker.host:
            state = _with_new_seat(sql, state, name)
            state = state.with_seat(known := replace(state.seating.seats[-1], away=True))
        trusted = asker.host or (
            known and (known.id in (*theirs, *asker.seats) or (own and not known.removed))
        )
        if known and present and own:
            state = on_new_device(state, known.id, digest(token))
        elif known and not (present or trusted or known.bot):
            state, waiting = claimed(state, known.id, token, rejoins=True), True
        else:
            # The first evening makes the roster. After that, a stranger's phone is a guest's.
            guest = bool(people.roster(sql, state.group))
            state = sit(sql, state, known.name if known else name, token=token, guest=guest)
    seats = at.table.do(lambda _: state.with_device(token, device)).seating.seats
    return {"token": token, "seat": (known or seats[-1]).id, "waiting": waiting}


def _whose(at: Visitor, name: str) -> tuple[bool, bool]:
    """Whether a name is the asker's own in the table's group, and whether another member's."""
    me, group = at.member and at.member.person, at.state.group
    with at.app.database.reading() as sql:
        if (person := people.find(sql, group, name)) is None:
            return False, False
        return person == me, person != me and groups.has_device(sql, person.id)


@operation
def add_seat(at: Host, name: str = "", bot: str | None = None, guest: bool = False) -> View:
    """A bot, or someone who plays on the host's device. A new `guest` stays off the roster."""
    if bot is not None and bot not in at.app.own_bots:
        spare = (*_BOT_NAMES, *(f"Bot {number}" for number in range(1, MAX_PLAYERS + 2)))
        name, bot = next(n for n in spare if not at.state.seating.named(n)), bot_name(bot)
    name = name if bot else at.todays_name(at.state.group, read_name(name))
    with at.app.database.reading() as sql:
        state = sit(sql, at.state, name, bot=bot, guest=guest)
    return at.do(lambda _: state)


def sit(
    sql: Sql,
    state: State,
    name: str,
    *,
    token: str | None = None,
    bot: str | None = None,
    guest: bool = False,
) -> State:
    """Seat someone: in the lobby, in the game under way, or for the next one if it is over."""
    name = read_name(name)
    known = state.seating.named(name) if bot else roster.seat_named(sql, state, name)
    if known and (known.bot or not state.has_left(known)):
        raise _taken(known)
    if known is None:
        state = _with_new_seat(sql, state, name, bot, guest=guest)
    seat = known or state.seating.seats[-1]
    if token and digest(token) not in seat.tokens:
        state = state.with_seat(replace(seat, tokens=(*seat.tokens, digest(token))[-MAX_DEVICES:]))
    return come_in(state, seat.id)


def _with_new_seat(
    sql: Sql, state: State, name: str, bot: str | None = None, *, guest: bool = False
) -> State:
    if len(state.seating.seats) >= MAX_PLAYERS:
        raise BadName(say("A table has at most {most} seats.", most=MAX_PLAYERS), "table_full")
    if bot:
        return replace(state, seating=state.seating.with_new_seat(name, bot))
    return roster.with_person(sql, state, name, guest=guest)


def on_new_device(state: State, seat_id: int, key: str) -> State:
    seat = state.seat(seat_id)
    tokens = (*(token for token in seat.tokens if token != key), key)[-MAX_DEVICES:]
    state = state.with_seat(replace(seat, tokens=tokens, stand_in=None, removed=False))
    return state.told("claim", say("{name} is on a new device.", name=seat.name), player=seat.id)


def claimed(state: State, seat_id: int, token: str, *, rejoins: bool = False) -> State:
    """With a request for this seat, for the host to answer."""
    seat, access = state.seat(seat_id), state.access
    if seat.bot:
        raise NotYours(say("{name} is a bot.", name=seat.name), "is_a_bot")
    if seat.members:
        raise NotYours(say("{name} is a team. Choose one of its members.", name=seat.name))
    if rejoins:
        come_in(state, seat_id)  # A trial, so that any refusal comes before the wait.
    others = (c for c in access.claims if (c.seat, c.token) != (seat.id, digest(token)))
    claims = (*others, Claim(access.next_id, seat.id, digest(token), rejoins))[-MAX_DEVICES:]
    return replace(state, access=replace(access, claims=claims, next_id=access.next_id + 1))


@operation
def rejoin(at: Seated, seat: int) -> View:
    """Come back after leaving: to the game under way, or else for the next."""
    permissions.require_may_return(at.who, at.state, seat)
    return at.do(come_in, seat)


def come_in(state: State, seat_id: int) -> State:
    seat, under_way = state.seat(seat_id), state.phase == "playing"
    side, player = state.side_of(seat), state.player_of(seat)
    stayed = player and player.playing and state.has_left(seat)  # No leaving was recorded.
    if under_way and not stayed:
        play(state.game, Join(side.name))  # Whatever the game would refuse is refused now.
    for person in map(state.seat, {seat.id, *seat.members}):
        away = None if under_way else False
        state = state.with_seat(replace(person, away=away, removed=False, stand_in=None))
    if stayed or not under_way:
        state = state.with_seat(replace(state.seat(side.id), away=state.seat(seat.id).away))
        return state.told("join", say("{name} joined.", name=seat.name), player=seat.id)
    if not state.mid_round:
        return turns.brought_in(state, side)
    text = say("{name} joins after this round.", name=side.name)
    state = state.with_seat(replace(state.seat(side.id), away=False))
    return state.told("notice", text, player=side.id)


@operation
def leave(at: Seated, seat: int) -> View:
    permissions.require_may_leave(at.who, at.state, seat)
    return at.do(get_up, seat, removed=at.who.host)


def get_up(state: State, seat_id: int, *, removed: bool = False) -> State:
    """Stop taking part. A score stays on the sheet, and a seat with wins waits for its holder."""
    seat = state.seat(seat_id)
    side, player = state.side_of(seat), state.player_of(seat)
    text = say("{name} left.", name=seat.name)
    if not (player or (seat.wins and not seat.bot and not seat.away)):
        state = signed_out(state, seat.id, tell=removed)
        state = state.with_only(other for other in state.seating.seats if other.id != seat.id)
        return state.told("leave", text, player=seat.id)
    for person in map(state.seat, {seat.id, *seat.members}):
        state = state.with_seat(replace(person, removed=removed))
    if not (player and state.phase == "playing"):
        for person in map(state.seat, {seat.id, *seat.members}):
            state = state.with_seat(replace(person, away=True))
        return state.told("leave", text, player=seat.id)
    if seat is not side:  # Members are fixed, so a bot takes a leaver's turns until the last goes.
        stand_in = seat.stand_in or "steady"
        state = state.with_seat(replace(state.seat(seat.id), away=True, stand_in=stand_in))
        if not all(state.seat(member).away for member in side.members):
            text = say("{name} left, and a bot takes their turns.", name=seat.name)
            return state.told("leave", text, player=seat.id)
    return _out_of_game(state, state.seat(side.id), player.id)


def _out_of_game(state: State, side: Seat, player: int) -> State:
    game, gone = state.game, replace(side, away=True)
    if side in turns.arrivals(state):  # They were only waiting to come back.
        text = say("{name} left.", name=side.name)
        return state.with_seat(replace(side, away=None)).told("leave", text, player=side.id)
    play(game, Leave(side.name))  # Whatever the game would refuse is refused now.
    if all(state.seat_of(other.id).away for other in game.playing if other.id != player):
        raise IllegalMove(
            str(Leave(side.name)), say("The last player cannot leave."), "last_player"
        )
    if state.mid_round:
        text = say("{name} leaves after this round.", name=side.name)
        return turns.settled(state.with_seat(gone).told("notice", text, player=side.id))
    if game.has_turn_left(player):
        return turns.settled(turns.taken_out(state, side))
    text = say("{name} has gone home. Their score stands.", name=side.name)
    return state.with_seat(gone).told("leave", text, player=side.id)


def signed_out(state: State, seat_id: int, *, tell: bool = True) -> State:
    """A seat with no device. Those that had it are remembered, if they are to be told."""
    seat, access = state.seat(seat_id), state.access
    others = tuple(token for token in access.removed if token not in seat.tokens)
    removed = (*others, *seat.tokens) if tell else others
    state = replace(state, access=replace(access, removed=removed[-MAX_DEVICES:]))
    return state.with_seat(replace(seat, tokens=()))


@operation
def stand_in(at: Seated, seat: int, bot: str | None) -> View:
    """The host puts a bot in for someone who has wandered off. They may send it away themselves."""
    if bot is None:
        permissions.require_seat(at.who, at.state, seat)
    else:
        permissions.require_host(at.who)
    return at.do(_with_stand_in, seat, bot)


def _with_stand_in(state: State, seat_id: int, kind: str | None) -> State:
    seat = state.seat(seat_id)
    if seat.bot:
        raise FarkleError(say("{name} is a bot already.", name=seat.name), "is_a_bot")
    bot, side = bot_name(kind) if kind else None, state.side_of(seat)
    # A member who had left is back in their team, and so in the next game too.
    back = not kind and state.phase == "playing" and side.members and not side.away
    for person in map(state.seat, seat.members or (seat.id,)):
        state = state.with_seat(replace(person, stand_in=bot, away=None if back else person.away))
    if kind:
        text = say("A bot is playing for {name}.", name=seat.name)
    else:
        text = say("{name} is playing again.", name=seat.name)
    return state.told("stand_in", text, player=seat.id)


@operation
def rename(at: Seated, seat: int, name: str) -> View:
    permissions.require_seat(at.who, at.state, seat)
    state, old = at.state, at.state.seat(seat)
    name = at.todays_name(state.group, read_name(name)) if old.is_person else read_name(name)
    team = state.side_of(old)
    follows = team is not old and team.name == default_name(state, team)
    state = _renamed(state, old, name)
    if follows:
        state = _renamed(state, team, default_name(state, team))
    _, someone_else = _whose(at, name)
    with at.app.database.reading() as sql:
        if roster.person_at(sql, state, old) != roster.person_at(sql, state, state.seat(seat)):
            if someone_else:
                permissions.require_host(at.who)
            if other := roster.seat_named(sql, at.state, name):
                roster.require_different_people(sql, state.group, (other, state.seat(seat)))
            state = roster.as_on_roster(sql, state, only=seat)
    text = say("{old} is now {new}.", old=old.name, new=name)
    return at.do(lambda _: state.told("rename", text, player=seat))


def _renamed(state: State, seat: Seat, name: str) -> State:
    other = state.seating.named(name)
    if other and other.id != seat.id:
        raise _taken(other)
    if other is None and state.match and state.match.undo_brings_back(name):
        raise _taken(replace(seat, name=name))
    state = state.with_seat(replace(seat, name=name))
    return state.with_match(state.match.renamed(seat.name, name)) if state.match else state


def _taken(seat: Seat) -> BadName:
    """It names the seat, so that a page can ask whether this is the same person."""
    why = say("{name} is taken. Add an initial, or try a nickname.", name=seat.name)
    error = BadName(why, "name_taken")
    error.details["seat"] = seat.id
    return error


@operation
def personalise(
    at: Seated,
    seat: int,
    avatar: Animal | None = None,
    colour: int | None = None,
    finds_dice: bool | None = None,
) -> View:
    """Change a seat's avatar or colour, or whether its player finds the scoring dice.

    Whatever is left out stays as it is. A team looks like the first of its members. The roster
    remembers a member's own choice, or an organiser's.
    """
    permissions.require_seat(at.who, at.state, seat)
    state, old = at.state, at.state.seat(seat)
    new = replace(
        old,
        avatar=avatar or old.avatar,
        colour=old.colour if colour is None else roster.read_colour(colour),
        finds_dice=old.finds_dice if finds_dice is None else finds_dice,
    )
    if (team := state.side_of(old)).members[:1] == (seat,):
        state = state.with_seat(replace(team, avatar=new.avatar, colour=new.colour))
    member = at.member
    with at.app.database.writing() as sql:
        person = roster.person_at(sql, state, old)
        if person and member and (member.organises or member.person == person):
            people.save(sql, replace(person, avatar=new.animal or person.avatar, colour=new.colour))
    return at.do(lambda _: state.with_seat(new))


@operation
def move_seat(at: Host, seat: int, place: int) -> View:
    """Slot a player in at a place, counted from 1. Their team goes with them."""
    state, moved = at.state, at.state.seat(seat)
    if state.match:
        return at.do(reseated, Reseat(place, state.side_of(moved).name))
    sides = state.line_up
    others = [side for side in sides if moved not in side]
    last = len(others) + 1
    if not 1 <= place <= last:
        raise FarkleError(say("The seats run from 1 to {last}.", last=last), "no_such_seat")
    partners = (s for side in sides if moved in side for s in side if s is not moved)
    others.insert(place - 1, [moved, *partners])
    sitting_out = (s for s in state.seating.seats if state.has_left(s) and s is not moved)
    return at.do(State.with_only, (*chain(*others), *sitting_out))


def reseated(state: State, move: Reseat) -> State:
    if state.together:
        raise IllegalMove(
            str(move), say("Seats play no part when everyone plays at once."), "together"
        )
    return turns.table_step(state, move)


@operation
def give_head_start(at: Host, seat: int, points: int) -> View:
    """Answer one of the view's `head_starts`, with no more than it offers by now, or with 0."""
    offers = {each["seat"]: each["points"] for each in head_starts(at.state)}
    if seat not in offers:
        raise WrongPhase(say("That has been answered already."), "answered")
    latecomer = at.state.seat(seat)
    if points:
        return at.do(turns.table_step, Adjust(min(points, offers[seat]), latecomer.name))
    return at.do(State.with_seat, replace(latecomer, late=False))
