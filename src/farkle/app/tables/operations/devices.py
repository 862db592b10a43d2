"""Getting a device to the table: the QR code, "that's me", and more hosts."""

from collections.abc import Sequence
from contextlib import nullcontext

from typing_extensions import TypedDict

from farkle.app.askers import Host, Seated, Visitor
from farkle.app.invitations import Invitation
from farkle.app.operations import operation
from farkle.app.tables import claims, permissions
from farkle.app.tables.codes import digest, new_token, own_token
from farkle.app.tables.shapes import Hosting, Seating, View


class Me(TypedDict):
    host: bool
    seats: Sequence[int]
    #: For the host to answer "that's me".
    waiting: bool
    #: The host has taken this token's seat away.
    removed: bool
    owner: bool


@operation
def me(at: Visitor) -> Me:
    """What a token is good for here."""
    who = permissions.holder(at.state, at.call.token)
    waiting = permissions.is_waiting(at.state, at.call.token)
    removed = digest(at.call.token or "") in at.state.setup.removed
    return {
        "host": who.host,
        "seats": who.seats,
        "waiting": waiting,
        "removed": removed and not who.seats,
        "owner": at.is_owner,
    }


@operation
def invitation(at: Visitor, address: str | None = None) -> Invitation:
    return at.invite(f"/t/{at.state.code}", address)


@operation
def offer_pairing(at: Host, address: str | None = None) -> Invitation:
    """A link that makes one more device a host, good once and for two minutes."""
    return at.invite(f"/t/{at.state.code}#pair={at.live.offer_pairing()}", address)


@operation
def become_host(at: Visitor, secret: str | None = None) -> Hosting:
    """With a pairing's secret, or as whoever runs the server."""
    if secret is None:
        at.require_owner()
    token = new_token()
    with nullcontext() if secret is None else at.live.using_pairing(secret):
        at.table.do(claims.share_hosting, token, owner=at.is_owner)
    return {"code": at.state.code, "token": token}


@operation
def claim_seat(at: Visitor, seat: int, token: str | None = None) -> Seating:
    """The token works once the host approves. A seat's own token then plays both.

    As in `join`, a device may bring a `token` of its own.
    """
    own = at.call.token
    if own and permissions.holder(at.state, own).seats:
        token = own
    else:
        token = own_token(token) if token else new_token()
    at.table.do(claims.claim, seat, token)
    return {"token": token, "seat": seat, "waiting": True}


@operation
def withdraw_claim(at: Visitor) -> View:
    """Take back whatever this token is waiting for."""
    if permissions.is_waiting(at.state, at.call.token):
        at.table.do(claims.withdraw, at.call.token or "")
    return at.live.view


@operation
def stop_sharing(at: Seated, seat: int) -> View:
    """A phone that plays several seats gives one up."""
    permissions.require_seat(at.who, at.state, seat)
    at.table.do(claims.release, seat, at.call.token or "")
    return at.live.view


@operation
def answer_claim(at: Host, claim: int, approve: bool) -> View:
    at.table.do(claims.answer, claim, approve=approve)
    return at.live.view
