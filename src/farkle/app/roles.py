"""Who is asking. Making one of these checks its permission, or raises the refusal."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from farkle.app.application import Application
from farkle.app.errors import NoSuchTable, NoToken, NotYours, TooMany
from farkle.app.limits import GROUPS_OWN, WRONG_CODES, Limit, Payer, network_of
from farkle.app.services import Invitation
from farkle.app.tables.permissions import Who, device_holder, holder, identify, require_host
from farkle.app.tokens import digest, new_token
from farkle.engine.errors import FarkleError, NotFound
from farkle.language.messages import say
from farkle.store import groups, merges, people
from farkle.store.database import Sql
from farkle.store.groups import Device

if TYPE_CHECKING:
    from farkle.app.tables.live import LiveTable
    from farkle.app.tables.state import State
    from farkle.app.tables.table import Table
    from farkle.app.tables.view_types import View

P = ParamSpec("P")


@dataclass(frozen=True)
class Call:
    """What an adapter knows of a request, besides its arguments."""

    app: Application
    token: str | None = None
    #: The key of whoever runs the server, if the device keeps it apart from its token.
    owner_key: str | None = None
    #: Where it came from, and the site that it was sent to.
    address: str = ""
    site: str = ""
    #: It comes from the device that the application runs on, which needs no key.
    on_own_device: bool = False
    #: A browser's own key, which it sends with every request.
    device: str | None = None
    in_pocket: bool = False


class Anyone:
    #: The group that they ask as a member of, if any.
    group = ""

    def __init__(self, call: Call) -> None:
        self.call, self.app = call, call.app

    @cached_property
    def is_owner(self) -> bool:
        """Whether this is whoever runs the server."""
        if self.call.on_own_device:
            return True
        keys = [key for key in (self.call.owner_key, self.call.token) if key]
        with self.app.database.reading() as sql:
            return any(groups.is_owner_key(sql, digest(key)) for key in keys)

    def require_owner(self) -> None:
        if not self.is_owner:
            why = say(
                "This is for whoever runs the server:"
                " start Farkle again on its computer, and use the page or link that it gives."
            )
            raise (NotYours if self.call.token else NoToken)(why, "owner_only")

    @cached_property
    def devices(self) -> dict[str, Device]:
        """What the asker is in each of their groups, by its id."""
        keys = [digest(key) for key in (self.call.token, self.call.device) if key]
        with self.app.database.reading() as sql:
            return {device.group: device for device in groups.devices_with(sql, keys)}

    def group_or_own(self, group: str = "") -> str:
        """One of the asker's groups. Without one, the owner's own, or this device's loose id."""
        if group or self.is_owner:
            return Member(self.call, group).group
        return groups.loose_id(digest(self.call.device or self.call.token or new_token()))

    def digest_in(self, group: str) -> str | None:
        """The device that a table of this group should know the asker as."""
        if device := self.devices.get(group):
            return device.digest
        return digest(self.call.device) if self.call.device else None

    @property
    def payer(self) -> Payer:
        return None if self.is_owner else network_of(self.call.address)

    def using(self, limit: Limit, group: str = "") -> AbstractContextManager[None]:
        """Count a block that stores something, in a group or in none, against the asker's limit."""
        payer, limits, group = self.payer, self.app.limits, group or self.group
        in_group = bool(group) and not groups.is_loose(group)
        if payer is not None:
            if group != groups.HOME:
                limits.require_room(group if in_group else digest(payer))
            if in_group and limit.spares_groups and not limits.allows(limit, payer):
                return limits.using(GROUPS_OWN, group)
        return limits.using(limit, payer)

    def note_address(self, sql: Sql, group: str, *, new: bool = False) -> None:
        """What is kept under a loose id, or in a `new` group, takes up the address's room."""
        if self.payer is not None and (new or groups.is_loose(group)):
            groups.note_address(sql, group, digest(self.payer))

    def todays_name(self, group: str, name: str) -> str:
        """A page seats somebody as their group now calls them, so that a mix-up shows at once."""
        if not (self.call.device or self.call.in_pocket):
            return name  # A program will look for the name that it gave.
        with self.app.database.reading() as sql:
            return merges.counted_name(sql, group, name)

    def find_table(self, code: str) -> "LiveTable":
        """Guessing is stopped, and on a public server a short code is not enough by itself."""
        code, address = "".join(code.upper().split())[:32], network_of(self.call.address)
        app = self.app
        try:
            if (address, code) not in app.known_codes:
                guessing = not app.limits.allows(WRONG_CODES, address)
                if (guessing or len(code) < app.code_length) and not self._belongs_at(code):
                    raise TooMany(WRONG_CODES.why, WRONG_CODES.code) if guessing else NoSuchTable
            live = app.tables.find(code)
        except NotFound:
            app.limits.count(WRONG_CODES, address, code)
            raise
        app.known_codes[address, code], live.address = None, address
        return live

    def _belongs_at(self, code: str) -> bool:
        with suppress(FarkleError):
            state = self.app.tables.peek(code).table.state
            if state.group in self.devices or holder(state, self.call.token) != Who():
                return True
            if device_holder(state, self.digest_in(state.group)) != Who():
                return True
        return self.is_owner

    def invite(self, path: str, address: str | None = None) -> Invitation:
        if self.app.inviter is None:
            raise NotFound(say("No other device can join this one."), "no_network")
        return self.app.inviter.invitation(path, self.call.site, address)


class Owner(Anyone):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.require_owner()


class Member(Anyone):
    """A device that is in a group. The owner organises every one."""

    def __init__(self, call: Call, group: str = "") -> None:
        super().__init__(call)
        self.group = group or groups.HOME
        self.device = self.devices.get(self.group)
        if not (group or self.device):
            self.require_owner()
        if not (self.is_owner or self.device):
            why = say("This is for the group's members. Ask one of them for its link.")
            raise (NotYours if call.token else NoToken)(why, "members_only")
        self.organises = self.is_owner or bool(self.device and self.device.organiser)
        with self.app.database.reading() as sql:
            if groups.name_of(sql, self.group) is None:
                raise NotFound(say("There is no such group."), "no_such_group")
            self.person = people.by_id(sql, self.group, self.device.person if self.device else None)


class Organiser(Member):
    def __init__(self, call: Call, group: str = "") -> None:
        super().__init__(call, group)
        if not self.organises:
            raise NotYours(say("Only an organiser can do that."), "organiser_only")
        #: The group that a backup is of. If the owner names none, it is of them all.
        self.only = None if self.is_owner and not group else self.group


class Visitor(Anyone):
    """Anyone who has a table's code."""

    def __init__(self, call: Call, code: str) -> None:
        super().__init__(call)
        self.live = self.find_table(code)

    @property
    def table(self) -> "Table":
        return self.live.table

    @property
    def state(self) -> "State":
        return self.live.table.state

    @cached_property
    def member(self) -> Member | None:
        """The asker as a member of the table's group, if they are one."""
        with suppress(NoToken, NotYours, NotFound):
            return Member(self.call, self.state.group)
        return None

    def do(
        self, change: Callable[Concatenate["State", P], "State"], *args: P.args, **kwargs: P.kwargs
    ) -> "View":
        """Make a change to the table, and answer with the view."""
        self.table.do(change, *args, **kwargs)
        return self.live.view


class Seated(Visitor):
    """The holder of a seat's token, or of the host's."""

    def __init__(self, call: Call, code: str) -> None:
        super().__init__(call, code)
        self.who = Who(host=True) if call.on_own_device else identify(self.state, call.token)


class Host(Seated):
    def __init__(self, call: Call, code: str) -> None:
        super().__init__(call, code)
        require_host(self.who)
