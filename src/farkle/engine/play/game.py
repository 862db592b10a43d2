"""The state of a game at one moment.

Every move makes these anew, and a named tuple is made several times sooner than a frozen dataclass.
"""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from farkle.engine.dice import Dice
from farkle.engine.errors import BadName
from farkle.engine.names import name_key, read_names
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.engine.rules.scoring import Keep, scorer
from farkle.language.messages import say

#: What last happened in a turn. A roll awaits its keep while it is "rolled".
Stage = Literal["start", "adopted", "rolled", "kept"]

#: Makes a named tuple of all its fields in half the time that its class takes. For every move.
#: It checks neither their number nor their order, so each use needs a line in `test_fields.py`.
make = tuple.__new__
_IS_PLAYING = attrgetter("playing")


class Player(NamedTuple):
    #: The place in `Game.players`; it outlasts reseating, leaving and renaming.
    id: int
    name: str
    score: int = 0
    streak: int = 0
    #: Whether `min_opening` has been met.
    opened: bool = False
    playing: bool = True
    #: For a team, its members, and the place among them of whoever takes its present or next turn.
    members: tuple[str, ...] = ()
    rotation: int = 0

    @property
    def roller(self) -> str:
        """Who takes this player's present or next turn."""
        return self.members[self.rotation] if self.members else self.name

    def after_turn(self, score: int, streak: int, opened: bool) -> "Player":
        return make(Player, (self.id, self.name, score, streak, opened, *self[5:]))


class Offer(NamedTuple):
    """A banked turn that the next player may adopt."""

    points: int
    dice: int


class Turn(NamedTuple):
    player: int
    stage: Stage
    #: Kept or adopted so far.
    points: int
    #: Awaiting a keep, or next to roll.
    dice_left: int
    #: The turn's latest roll, as it fell.
    faces: Dice = ()
    #: The dice kept since all of them were last rolled.
    aside: Dice = ()
    #: How much of `points` was adopted.
    adopted: int = 0
    #: What the player may adopt.
    offer: Offer | None = None
    #: What they could adopt if they had opened, under `adopt_once_open`.
    withheld: Offer | None = None


def fresh_turn(rules: Rules, player: Player, offer: Offer | None = None) -> Turn:
    """A turn in which nothing has happened yet."""
    if rules.adopt_once_open and not player.opened:
        return Turn(player.id, "start", 0, rules.dice_count, withheld=offer)
    return make(Turn, (player.id, "start", 0, rules.dice_count, (), (), 0, offer, None))


class Game(NamedTuple):
    rules: Rules
    #: By id, leavers included.
    players: tuple[Player, ...]
    #: Ids in seat order.
    seats: tuple[int, ...]
    turn: Turn
    round: int = 1
    #: The kind of round after which the result will be judged, if this is one.
    ending: Literal["final", "playoff"] | None = None
    #: Who plays after this turn in that round.
    to_play: tuple[int, ...] = ()
    #: Whether `last-round` was called, or the last of `rounds` has begun.
    last_round: bool = False
    #: Ids in seat order; empty until the end.
    winners: tuple[int, ...] = ()
    #: Whether each round's turns are played all at once. It changes no move, but it does the odds.
    together: bool = False

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def current(self) -> Player:
        """Whose turn it is; once the game is over, who played last."""
        return self.players[self.turn.player]

    @property
    def seated(self) -> tuple[Player, ...]:
        """Everyone in seat order, leavers included."""
        return tuple(self.players[player] for player in self.seats)

    @property
    def playing(self) -> tuple[Player, ...]:
        """Those still in the game, in seat order."""
        return tuple([player for seat in self.seats if (player := self.players[seat]).playing])

    @property
    def playing_count(self) -> int:
        return sum(map(_IS_PLAYING, self.players))

    @property
    def keeps(self) -> tuple[Keep, ...]:
        """The legal keeps, the best first; empty unless a roll awaits its keep."""
        return scorer(self.rules).keeps(self.turn.faces) if self.turn.stage == "rolled" else ()

    @property
    def minimum(self) -> int:
        """The least that the current player may bank."""
        return max(self.rules.min_bank, 0 if self.current.opened else self.rules.min_opening)

    @property
    def hot(self) -> bool:
        """Whether the current player has hot dice."""
        return self.turn.stage == "kept" and self.turn.dice_left == self.rules.dice_count

    @property
    def target(self) -> int | None:
        """The score that ends the game, unless it plays no part."""
        return None if self.last_round or self.rules.rounds else self.rules.target

    @property
    def limit(self) -> int | None:
        """Under an exact finish, what this whole turn must be worth to land on the target."""
        if self.rules.finish == "reach" or self.target is None or self.ending == "playoff":
            return None
        short = self.target - self.current.score
        return short if short > 0 and not self.over else None

    @property
    def to_go(self) -> int | None:
        """What the turn's points still lack of `limit`; below zero if they are past it."""
        limit = self.limit
        return None if limit is None else limit - self.turn.points

    def goes_over(self, points: int) -> bool:
        """Whether a turn worth `points` in all would pass `limit`, and so be a farkle."""
        # Most rules have no limit, and the first test spares every keep of theirs a call.
        return self.rules.finish != "reach" and (limit := self.limit) is not None and points > limit

    @property
    def rounds_left(self) -> int | None:
        """Under `rounds`, how many are to come after this one."""
        if not self.rules.rounds:
            return None
        return 0 if self.last_round else max(self.rules.rounds - self.round, 0)

    @property
    def to_beat(self) -> int | None:
        """In a final or playoff round, the best score among the current player's rivals."""
        if self.ending is None:
            return None
        rivals = (player.score for player in self.playing if player.id != self.turn.player)
        return max(rivals, default=None)

    @property
    def up_next(self) -> Player | None:
        """Who follows this turn as things stand; nobody if the result is judged first."""
        if self.winners:
            return None
        if self.ending:
            return self.players[self.to_play[0]] if self.to_play else None
        after = self.seats.index(self.turn.player) + 1
        for seat in self.seats[after:] + self.seats[:after]:
            if self.players[seat].playing:
                return self.players[seat]
        return None

    @property
    def later_seats(self) -> tuple[int, ...]:
        """Those playing in the seats after the current player's."""
        later = self.seats[self.seats.index(self.turn.player) + 1 :]
        return tuple(player for player in later if self.players[player].playing)

    def has_turn_left(self, player: int) -> bool:
        """Whether a player is to play again, as things stand."""
        if self.over or not self.players[player].playing:
            return False
        return not self.ending or player == self.turn.player or player in self.to_play

    def with_turn(self, turn: Turn) -> "Game":
        """What `_replace` would give, but faster: most moves change only the turn."""
        return make(Game, (self.rules, self.players, self.seats, turn, *self[4:]))

    def in_last_round(self) -> "Game":
        """The game with this turn and the later seats as its final round."""
        return self._replace(ending="final", to_play=self.later_seats, last_round=True)

    def find(self, name: str) -> Player | None:
        key = name_key(name)
        return next((player for player in self.players if name_key(player.name) == key), None)

    def summary(self) -> dict[str, Any]:
        """The position in brief, ready for JSON."""
        brief: dict[str, Any] = {
            "scores": [player.score for player in self.seated],
            "winners": [self.players[winner].name for winner in self.winners],
            "current": None if self.over else self.current.name,
        }
        if not self.over:
            brief["turn_points"] = self.turn.points
            brief["dice_left"] = self.turn.dice_left
            brief["final_round"] = self.ending is not None
        return brief


def new_game(players: Iterable[str], rules: Rules = CLASSIC) -> Game:
    """A game about to begin, with the players in seat order."""
    names = read_names(players)
    if not names:
        raise BadName(say("A game needs at least one player."), "no_players")
    seated = tuple(Player(seat, name) for seat, name in enumerate(names))
    game = Game(rules, seated, tuple(range(len(seated))), fresh_turn(rules, seated[0]))
    return game.in_last_round() if rules.rounds == 1 else game
