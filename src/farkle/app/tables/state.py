"""Everything that is true of a table at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from cattrs.preconf.json import make_converter

from farkle.app.errors import WrongPhase
from farkle.app.tables.match import Match
from farkle.app.tables.shapes import News, Pace, Phase
from farkle.engine.errors import NotFound
from farkle.engine.names import name_key
from farkle.engine.play.commentary import describe
from farkle.engine.play.events import Event
from farkle.engine.play.game import Game
from farkle.engine.records.record import DiceKind
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.language.messages import say

COLOURS = 10
RECENT = 12
#: How many devices a seat or the hosts may have, and how many claims may wait. The oldest goes.
MAX_DEVICES = 8

#: Turns a table's parts into JSON and back.
STORED = make_converter(detailed_validation=False)
STORED.register_unstructure_hook(Rules, Rules.to_stored)
STORED.register_structure_hook(Rules, lambda settings, _: read_rules(settings))


@dataclass(frozen=True)
class Seat:
    """A person or a bot at the table. It outlasts a game, and plays in one by its name."""

    id: int
    name: str
    colour: int = 0
    #: Digests. Without any, the seat is played from the host's device.
    tokens: tuple[str, ...] = ()
    bot: str | None = None
    #: The kind of bot that plays while this person is away.
    stand_in: str | None = None
    #: The place in the record from which its moves are the stand-in's.
    stand_in_from: int = 0
    #: In earlier games at this table.
    wins: int = 0

    def on_device(self, token: str) -> "Seat":
        """With one more device, whose holder takes over from any stand-in."""
        return replace(self, tokens=(*self.tokens, token)[-MAX_DEVICES:], stand_in=None)


@dataclass(frozen=True)
class Claim:
    """Someone says "that's me"; their token works once the host agrees."""

    id: int
    seat: int
    token: str


@dataclass(frozen=True)
class Setup:
    rules: Rules = CLASSIC
    dice: DiceKind = "screen"
    #: In the lobby, their order is the seat order. In a game, the game's order counts.
    seats: tuple[Seat, ...] = ()
    hosts: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()
    #: Seats and claims never share or reuse an id, so a late tap cannot land on a newcomer.
    next_id: int = 0
    locked: bool = False
    coach: bool = True
    show_chances: bool = False
    pace: Pace = "easy"

    @cached_property
    def json(self) -> str:
        return STORED.dumps(self)

    @classmethod
    def from_json(cls, text: str) -> "Setup":
        return STORED.loads(text, cls)

    @cached_property
    def by_name(self) -> dict[str, Seat]:
        return {name_key(seat.name): seat for seat in self.seats}

    def with_new_seat(self, name: str, bot: str | None = None) -> "Setup":
        taken = [seat.colour for seat in self.seats]
        seat = Seat(self.next_id, name, min(range(COLOURS), key=taken.count), bot=bot)
        return replace(self, seats=(*self.seats, seat), next_id=self.next_id + 1)


@dataclass(frozen=True)
class State:
    code: str
    seq: int
    setup: Setup
    match: Match | None = None
    recent: tuple[News, ...] = ()

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "lobby"
        return "over" if self.match.game.over else "playing"

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.match.game.rules if self.match else self.setup.rules

    @property
    def begun(self) -> Match:
        """The match, for anything that needs there to be one."""
        if self.match is None:
            raise WrongPhase(say("The game has not started yet."), "not_started")
        return self.match

    @property
    def game(self) -> Game:
        return self.begun.game

    def seat(self, seat_id: int) -> Seat:
        for seat in self.setup.seats:
            if seat.id == seat_id:
                return seat
        raise NotFound(say("That player is no longer at the table."), "no_such_seat")

    def seat_named(self, name: str) -> Seat | None:
        return self.setup.by_name.get(name_key(name))

    def seat_of(self, player: int) -> Seat:
        """The seat of one of the game's players."""
        return self.setup.by_name[name_key(self.game.players[player].name)]

    def changed(self, **setup: Any) -> "State":
        return replace(self, setup=replace(self.setup, **setup))

    def with_seat(self, seat: Seat) -> "State":
        return self.changed(seats=tuple(seat if s.id == seat.id else s for s in self.setup.seats))

    def with_only(self, seats: Iterable[Seat]) -> "State":
        """The other seats are gone, and so are any claims to them."""
        kept = {seat.id: seat for seat in seats}
        claims = tuple(claim for claim in self.setup.claims if claim.seat in kept)
        return self.changed(seats=tuple(kept.values()), claims=claims)

    def with_match(self, match: Match) -> "State":
        """This match on the table, with a seat for each of its players."""
        setup = self.setup
        if self.match is None or match.game.seats is not self.game.seats:
            bots = {name_key(name): kind for name, kind in match.record.bots.items()}
            for player in match.game.seated:
                if name_key(player.name) not in setup.by_name:
                    setup = setup.with_new_seat(player.name, bots.get(name_key(player.name)))
        return State(self.code, self.seq, setup, match, self.recent)

    def told(self, kind: str, text: str, **details: Any) -> "State":
        """With a notice for every screen."""
        number = self.recent[-1]["n"] + 1 if self.recent else 1
        news = cast(News, {"n": number, "kind": kind, "text": text, **details})
        return State(self.code, self.seq, self.setup, self.match, (*self.recent, news)[-RECENT:])

    def told_of(self, events: Iterable[Event]) -> "State":
        state = self
        for event in events:
            details = {"points": event.points, "dice": event.dice, "count": event.count}
            state = state.told(
                event.kind,
                describe(event, self.game),
                player=self.seat_of(event.player).id,
                **{key: value for key, value in details.items() if value},
            )
        return state
