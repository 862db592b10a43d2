"""What the coach answers with. Chances run from 0 to 1; `dataclasses.asdict` gives JSON."""

from dataclasses import dataclass

from farkle.engine.dice import Dice


@dataclass(frozen=True)
class Hint:
    #: The next move for the engine; a roll has no faces.
    move: str
    #: Empty unless a roll awaits its keep.
    keep: Dice
    #: "roll", "bank" or "adopt"; or "farkle", if the best keep goes over an exact finish.
    then: str
    sentence: str
    #: None for a lone player, and while the advice goes by points.
    win_chance: float | None
    exact: bool
    runners_up: tuple[str, ...]
    #: The principle behind the figures. It may be empty.
    why: str = ""


@dataclass(frozen=True)
class Chances:
    #: By player id. Leavers have 0.
    by_player: tuple[float, ...]
    exact: bool


@dataclass(frozen=True)
class Point:
    """Everyone's chance, by player id, after so many turns."""

    turn: int
    round: int
    #: Whose turn had just ended; None at the start, and where everyone played at once.
    player: int | None
    chances: tuple[float, ...]


@dataclass(frozen=True)
class Moment:
    """A turn, a roll or a choice, and what it did to that player's chance."""

    player: int
    turn: int
    round: int
    change: float
    sentence: str


@dataclass(frozen=True)
class PlayerReview:
    id: int
    name: str
    score: int
    #: What their own rolls added to their chance, against average rolls.
    luck: float
    #: What their choices took from it, against the best choices.
    cost: float
    #: How many choices they had, and how many of them were as good as the best.
    choices: int
    best_choices: int
    costliest: tuple[Moment, ...]
    sentence: str


@dataclass(frozen=True)
class Headline:
    #: Such as "Luckiest: Zoë".
    title: str
    sentence: str
    player: int


@dataclass(frozen=True)
class Review:
    #: By player id.
    names: tuple[str, ...]
    #: Ids; empty if the game is unfinished.
    winners: tuple[int, ...]
    #: Such as "Zoë wins", and "10,450 to 9,800, in 19 rounds".
    title: str
    summary: str
    #: The start, then one point for each turn (fewer for a huge game), or for each round if
    #: everyone played at once. Empty for a lone player.
    series: tuple[Point, ...]
    #: These three are empty for a game entered by totals. A lone player has only headlines.
    turning_points: tuple[Moment, ...]
    players: tuple[PlayerReview, ...]
    headlines: tuple[Headline, ...]
    exact: bool
    #: Why parts are missing, if any are.
    note: str = ""


@dataclass(frozen=True)
class Forecast:
    players: int
    #: The mean. These three are None if games under these rules hardly ever end.
    rounds: float | None
    minutes: int | None
    #: The first seat's share of the wins, less a fair share.
    first_seat_edge: float | None
    #: The pace assumed, in words.
    pace: str
    #: How many were simulated; none if the figures are read from the estimate.
    games: int
    sentence: str
    #: With everyone at once, at the same pace. None where the rules do not allow that.
    together_minutes: int | None = None


@dataclass(frozen=True)
class DiceOdds:
    dice: int
    farkle: float
    #: The least stake that is worth more points banked than rolled, or that makes the whole
    #: target. None if the player should always roll, or must.
    bank_from: int | None


@dataclass(frozen=True)
class Odds:
    #: From one die up to all of them.
    by_dice: tuple[DiceOdds, ...]
    #: The expected points of a turn played for points, with no regard to an ordinary target.
    turn_mean: float
    exact: bool
    #: What these figures assume, in sentences.
    notes: tuple[str, ...]
