"""What outlasts a game at a table: its seats, its hosts and its settings."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

from farkle.app.colours import COLOURS
from farkle.app.tables.shapes import Animal, Pace
from farkle.engine.names import name_key
from farkle.engine.records.record import DiceKind
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.strategy.bots import BOTS

#: How many devices a seat or the hosts may have, and how many claims may wait. The oldest goes.
MAX_DEVICES = 8
ANIMALS: tuple[Animal, ...] = get_args(Animal)


@dataclass(frozen=True)
class Seat:
    """A person, a bot or a team. It plays in a game by its name."""

    id: int
    name: str
    colour: int = 0
    #: Digests. Without any, the seat is played from the host's device.
    tokens: tuple[str, ...] = ()
    bot: str | None = None
    #: The kind of bot that plays while this person has wandered off.
    stand_in: str | None = None
    #: In earlier games at this table.
    wins: int = 0
    #: Whether they sit out the next game. If they have not said, they do if they left the last.
    away: bool | None = None
    #: They joined in mid-game, and the host has yet to say whether they get a head start.
    late: bool = False
    #: A team's people, by their seats' ids. A team's own seat lasts for one game.
    members: tuple[int, ...] = ()
    avatar: Animal | None = None
    #: They would rather find the scoring dice than have them picked.
    finds_dice: bool = False

    @property
    def animal(self) -> Animal | None:
        """The avatar that is shown. A seat from before there were any gets one by its id."""
        return None if self.bot else self.avatar or ANIMALS[self.id % len(ANIMALS)]

    @property
    def bot_kind(self) -> str | None:
        """The kind of bot that plays this seat, if one does."""
        kind = self.bot or self.stand_in
        # A record may name a bot of someone's own making.
        return kind if kind is None or kind in BOTS else "steady"

    def on_device(self, token: str) -> "Seat":
        """With one more device, whose holder takes over from any stand-in."""
        others = (other for other in self.tokens if other != token)
        return replace(self, tokens=(*others, token)[-MAX_DEVICES:], stand_in=None)


@dataclass(frozen=True)
class Claim:
    """Someone says "that's me"; their token works once the host agrees."""

    id: int
    seat: int
    token: str
    #: The seat is a leaver's, who is back in the game if the host agrees.
    rejoins: bool = False


@dataclass(frozen=True)
class Caller:
    """Somebody who calls rolls, and how they have done in this game."""

    id: str
    #: None for a spectator.
    seat: int | None
    made: int = 0
    right: int = 0
    points: int = 0
    #: The place in the record of the last roll that they called rightly.
    last_right: int | None = None


@dataclass(frozen=True)
class Waiting:
    """Something to be done when the round ends."""

    kind: Literal[
        "join",
        "leave",
        "reseat",
        "adjust",
        "last_round",
        "correction",
        "insertion",
        "removal",
        "rules",
    ]
    seat: int = -1
    #: A place, some points, or an entry of the sheet.
    number: int = 0
    move: str = ""
    rules: Rules | None = None


@dataclass(frozen=True)
class HandResult:
    seat: int
    ending: str
    points: int
    faces: tuple[int, ...]
    penalty: int | None
    selected: tuple[int, ...] = ()
    rolls: int = 0


@dataclass(frozen=True)
class Setup:
    #: For the next game. A game under way has its own.
    rules: Rules = CLASSIC
    #: The group's own words for the card. If they have given none here, a saved set's are shown.
    line: str | None = None
    dice: DiceKind = "screen"
    #: In the lobby, their order is the seat order. In a game, the game's order counts.
    seats: tuple[Seat, ...] = ()
    #: Who plays together in the next game, by seat id. Anyone else plays alone.
    teams: tuple[tuple[int, ...], ...] = ()
    #: Names that teams have given themselves, each with its members.
    team_names: tuple[tuple[str, tuple[int, ...]], ...] = ()
    hosts: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()
    #: The tokens of those whom the host has removed, so that they can be told.
    removed: tuple[str, ...] = ()
    #: Seats and claims never share or reuse an id, so a late tap cannot land on a newcomer.
    next_id: int = 0
    #: Whether whoever runs the server plays here, so that its games are their "last time".
    owners: bool = False
    locked: bool = False
    coach: bool = True
    show_chances: bool = False
    pace: Pace = "easy"
    #: The seconds that a turn may take, or 0 for no limit.
    clock: int = 0
    calls: bool = True
    reactions: bool = True
    callers: tuple[Caller, ...] = ()
    #: Whether everyone is to play at once in the next game.
    together: bool = False
    #: A hand's `seq` at the start of this round, which is above any that a hand has had.
    first_hand_seq: int = 0
    waiting: tuple[Waiting, ...] = ()
    #: The hands of the round before.
    results: tuple[HandResult, ...] = ()

    @cached_property
    def by_name(self) -> dict[str, Seat]:
        return {name_key(seat.name): seat for seat in self.seats}

    @cached_property
    def by_id(self) -> dict[int, Seat]:
        return {seat.id: seat for seat in self.seats}

    def with_new_seat(
        self, name: str, bot: str | None = None, members: tuple[int, ...] = ()
    ) -> "Setup":
        taken = [seat.colour for seat in self.seats]
        colour = self.by_id[members[0]].colour if members else min(range(COLOURS), key=taken.count)
        animals = [seat.animal for seat in self.seats if not seat.members]
        avatar = self.by_id[members[0]].animal if members else min(ANIMALS, key=animals.count)
        seat = Seat(self.next_id, name, colour, bot=bot, members=members, avatar=avatar)
        return replace(self, seats=(*self.seats, seat), next_id=self.next_id + 1)
