"""Sitting down, moving, and getting up again."""

from farkle.app.askers import Host, Seated, Visitor
from farkle.app.operations import operation
from farkle.app.tables import lobby, permissions
from farkle.app.tables.codes import new_token
from farkle.app.tables.shapes import Seating, View


@operation
def join(at: Visitor, name: str) -> Seating:
    """Take a seat. Someone who left returns under their name."""
    permissions.require_unlocked(at.state)
    token = new_token()
    at.table.do(lobby.sit, name, token=token)
    return {"token": token, "seat": permissions.identify(at.state, token).seats[0]}


@operation
def add_seat(at: Host, name: str = "", bot: str | None = None) -> View:
    """A bot, or someone who plays on the host's device."""
    if bot is None:
        at.table.do(lobby.sit, name)
    else:
        at.table.do(lobby.add_bot, bot)
    return at.live.view


@operation
def leave(at: Seated, seat: int) -> View:
    permissions.require_may_leave(at.who, at.state, seat)
    at.table.do(lobby.remove, seat)
    return at.live.view


@operation
def rename(at: Seated, seat: int, name: str) -> View:
    permissions.require_seat(at.who, seat)
    at.table.do(lobby.rename, seat, name)
    return at.live.view


@operation
def move_seat(at: Host, seat: int, place: int) -> View:
    at.table.do(lobby.move_seat, seat, place)
    return at.live.view


@operation
def stand_in(at: Seated, seat: int, bot: str | None) -> View:
    """The host puts a bot in for someone; they may send it away themselves."""
    if bot is None:
        permissions.require_seat(at.who, seat)
    else:
        permissions.require_host(at.who)
    at.table.do(lobby.stand_in, seat, bot)
    return at.live.view


@operation
def shuffle(at: Host) -> View:
    at.table.do(lobby.shuffle)
    return at.live.view
