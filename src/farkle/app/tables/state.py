"""Everything that is true of a table at one moment, in parts that change and are stored apart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from farkle.app.errors import WrongPhase
from farkle.app.tables.match import Edit, Match
from farkle.app.tables.news import NoticeKind, Told
from farkle.app.tables.seating import Seat, Seating
from farkle.app.tokens import digest
from farkle.engine.errors import NotFound
from farkle.engine.names import MAX_PLAYERS
from farkle.engine.play.commentary import describe
from farkle.engine.play.events import Event, Kind
from farkle.engine.play.game import Game, Player
from farkle.engine.play.hands import Hand, Round, together_rules
from farkle.engine.play.moves import Skip, TurnMove, read_move
from farkle.engine.records.record import DiceKind
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.language.messages import say

RECENT = 12
Pace = Literal["easy", "fast"]
Phase = Literal["lobby", "playing", "over"]
#: How a roll is called to go.
Outcome = Literal["scores", "farkle"]


@dataclass(frozen=True)
class Settings:
    #: These three are for the next game. One under way has its own.
    rules: Rules = CLASSIC
    dice: DiceKind = "screen"
    together: bool = False
    #: The group's own words for the card. If they have given none here, a saved set's are shown.
    line: str | None = None
    locked: bool = False
    coach: bool = True
    show_chances: bool = False
    pace: Pace = "easy"
    #: The seconds that a turn may take, or 0 for no limit.
    clock: int = 0
    clock_paused: bool = False
    calls: bool = True
    reactions: bool = True

    def checked(self) -> "Settings":
        """Refused if the rules cannot be played in this way."""
        if self.together:
            together_rules(self.rules)
        return self


@dataclass(frozen=True)
class Claim:
    """Someone says "that's me"; their token works once the host agrees."""

    id: int
    seat: int
    token: str
    #: The seat is a leaver's, who is back in the game if the host agrees.
    rejoins: bool = False


@dataclass(frozen=True)
class Access:
    """Who may ask things of a table, besides its seats. Tokens are kept as digests."""

    hosts: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()
    #: Tokens that the host has taken a seat from, so that their devices can be told.
    removed: tuple[str, ...] = ()
    #: The next claim's.
    next_id: int = 0
    #: The device that each token was given to, so that a group can let it in or shut it out.
    devices: Mapping[str, str] = field(default_factory=dict)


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
class OpenRound:
    """With everyone at once, what the record does not hold until the round ends."""

    #: A hand's `seq` counts from here, which is above any that a hand has had.
    first_seq: int = 0
    #: The host has made the next round the last.
    last_called: bool = False
    #: By player id: those that are begun, and how often each has changed.
    hands: Mapping[int, Hand] = field(default_factory=dict)
    changes: Mapping[int, int] = field(default_factory=dict)

    def following(self) -> "OpenRound":
        """The next round, in which a move that was meant for a hand of this one is out of date."""
        return OpenRound(self.first_seq + max(self.changes.values(), default=0) + 1)


@dataclass(frozen=True)
class State:
    code: str
    seq: int
    #: Whose table it is: a group's id, or a device's loose one.
    group: str
    settings: Settings = field(default_factory=Settings)
    seating: Seating = field(default_factory=Seating)
    access: Access = field(default_factory=Access)
    match: Match | None = None
    recent: tuple[Told, ...] = ()
    callers: tuple[Caller, ...] = ()
    #: These two change without `seq`, so that they never make a move out of date.
    open_round: OpenRound = field(default_factory=OpenRound)
    #: A roll's place in the record, and the calls that wait for it. They are not stored.
    calls: tuple[int, Mapping[Caller, Outcome]] = (0, {})

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "lobby"
        return "over" if self.match.game.over else "playing"

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        if self.match:
            return self.match.game.rules
        return together_rules(self.settings.rules) if self.together else self.settings.rules

    @cached_property
    def chosen_rules(self) -> Rules:
        """The same, without what playing at once imposes."""
        if self.match is None:
            return self.settings.rules
        return self.match.record.chosen_rules if self.together else self.rules

    @property
    def begun(self) -> Match:
        """The match, for anything that needs there to be one."""
        if self.match is None:
            raise WrongPhase(say("The game has not started yet."), "not_started")
        return self.match

    def require_lobby(self) -> None:
        if self.match:
            raise WrongPhase(say("The game has already started."), "already_started")

    def require_over(self) -> None:
        if self.phase != "over":
            raise WrongPhase(say("The game is not over yet."), "not_over")

    @property
    def game(self) -> Game:
        return self.begun.game

    @property
    def together(self) -> bool:
        return self.match.record.together if self.match else self.settings.together

    @cached_property
    def round(self) -> Round:
        return Round(self.game, self.open_round.hands)

    @property
    def mid_round(self) -> bool:
        """Whether any hand is begun."""
        return bool(self.open_round.hands)

    @cached_property
    def to_play(self) -> tuple[int, ...]:
        """The players who are waited for: one, or all whose hands are unfinished."""
        if self.phase != "playing":
            return ()
        if not self.together:
            return (self.game.turn.player,)
        hands, ids = self.open_round.hands, self.seating.players
        done = {player for player, hand in hands.items() if hand.ending}
        gone = {seat.id for seat in self.seating.seats if seat.away} if hands else ()
        return tuple(p for p in self.round.players if p not in done and ids[p] not in gone)

    def game_for(self, player: int) -> Game:
        """The game in which a player makes their next move."""
        if not self.together or self.game.over:
            return self.game
        if self.round.is_done(player):
            raise WrongPhase(say("Your hand is played. Wait for the others."), "hand_done")
        if player not in self.to_play:
            raise WrongPhase(say("You have no hand in this round."), "no_hand")
        return self.round.hand(player).game

    def hand_seq(self, player: int) -> int:
        """No two hands share one, so a move that is sent again cannot fall on the next hand."""
        changes = self.open_round.changes.get(player, 0)
        return (self.open_round.first_seq + changes) * MAX_PLAYERS + player

    def offers(self, edit: Edit | None) -> Edit | None:
        """This undo or redo, if it is to be offered. While a hand is begun, a turn's is not."""
        step = self.begun.step_of(edit) if edit and self.mid_round else None
        of_turn = step and step.moves and isinstance(read_move(step.moves[0]), TurnMove | Skip)
        return None if of_turn else edit

    def seat(self, seat_id: int) -> Seat:
        if seat_id not in self.seating.by_id:
            raise NotFound(say("That player is no longer at the table."), "no_such_seat")
        return self.seating.by_id[seat_id]

    def seat_of(self, player: int) -> Seat:
        """The seat of one of the game's players."""
        return self.seating.by_id[self.seating.players[player]]

    def player_of(self, seat: Seat) -> Player | None:
        """Who a seat is in the game, if it has a part in one."""
        player = self.seating.player_ids.get(seat.id)
        return None if player is None else self.game.players[player]

    def side_of(self, seat: Seat) -> Seat:
        """The team that a seat plays in, or else the seat itself."""
        player = self.player_of(seat)
        return self.seat_of(player.id) if player else seat

    def roller(self, player: Player) -> Seat:
        """Whoever takes this player's present or next turn."""
        seat = self.seat_of(player.id)
        return self.seat(seat.members[player.rotation]) if seat.members else seat

    def has_left(self, seat: Seat) -> bool:
        """Whether a seat has no part in the rest of this game, or else in the next."""
        player = self.player_of(seat)
        away = self.side_of(seat).away if seat.away is None else seat.away
        return bool(player and not player.playing) if away is None else away

    @property
    def line_up(self) -> list[list[Seat]]:
        """The sides of the next game in seat order. A team sits where its first member does."""
        team_of = {member: team for team in self.seating.teams for member in team}
        sides: dict[tuple[int, ...], list[Seat]] = {}
        for seat in self.seating.seats:
            if not self.has_left(seat):
                sides.setdefault(team_of.get(seat.id, (seat.id,)), []).append(seat)
        return list(sides.values())

    def with_seat(self, seat: Seat) -> "State":
        seats = tuple(seat if other.id == seat.id else other for other in self.seating.seats)
        return replace(self, seating=replace(self.seating, seats=seats))

    def with_only(self, seats: Iterable[Seat]) -> "State":
        """These seats in this order. The others are gone, and so are any claims to them."""
        seating = self.seating.with_only(seats)
        claims = tuple(claim for claim in self.access.claims if claim.seat in seating.by_id)
        return replace(self, seating=seating, access=replace(self.access, claims=claims))

    def with_device(self, token: str, device: str | None) -> "State":
        """Noting which device a token was given to, and forgetting tokens that are not in use."""
        access, seated = self.access, (key for seat in self.seating.seats for key in seat.tokens)
        in_use = {*access.hosts, *(claim.token for claim in access.claims), *seated}
        devices = {**access.devices, digest(token): device}
        kept = {key: each for key, each in devices.items() if each and key in in_use}
        return replace(self, access=replace(access, devices=kept))

    def with_hand(self, player: int, hand: Hand) -> "State":
        old = self.open_round
        hands = {each: h for each, h in {**old.hands, player: hand}.items() if h.played}
        changes = {**old.changes, player: old.changes.get(player, 0) + 1}
        return replace(self, open_round=replace(old, hands=hands, changes=changes))

    def with_match(self, match: Match) -> "State":
        """This match on the table. Refused if a hand that is begun would not stand in it."""
        seating, open_round, game = self.seating, self.open_round, match.game
        if self.match is None or game.seats is not self.game.seats:
            seating = seating.seated_for(match.record, game)
        if self.mid_round:
            open_round = replace(open_round, hands=self.round.under(game).begun)
        elif match.record.together and self.match and _moment(self.game) != _moment(game):
            open_round = open_round.following()
        return replace(self, seating=seating, match=match, open_round=open_round)

    def told(self, kind: NoticeKind | Kind, text: str, **details: object) -> "State":
        """With news for every screen."""
        return self._with_news([{"kind": kind, "text": text, **details}])

    def told_of(self, events: Iterable[Event], **more: object) -> "State":
        """`more` are further fields for the first of them."""
        news = []
        for event in events:
            details = {"points": event.points, "dice": event.dice, "count": event.count}
            text, seat = describe(event, self.game), self.seat_of(event.player)
            given = {key: value for key, value in details.items() if value}
            news.append({"kind": event.kind, "text": text, "player": seat.id, **given, **more})
            more = {}
        return self._with_news(news)

    def _with_news(self, news: Iterable[dict[str, object]]) -> "State":
        first = self.recent[-1].news["n"] + 1 if self.recent else 1
        told = [Told.of({"n": n, **each}) for n, each in enumerate(news, first)]
        return replace(self, recent=(*self.recent, *told)[-RECENT:]) if told else self


def _moment(game: Game) -> object:
    """While this stays the same, so does every hand that is not begun."""
    return game.round, game.over, game.turn.stage != "start" and game.turn
