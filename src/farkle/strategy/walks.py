"""A game as steps to walk through, and a choice as data that a screen can offer again."""

from dataclasses import dataclass

from farkle.engine.dice import Dice
from farkle.strategy.coach.margins import Measure, Verdict
from farkle.strategy.coach.options import Then


@dataclass(frozen=True)
class Play:
    """A keep and what follows it, which to a person is one move."""

    #: Empty unless a roll awaits its keep.
    keep: Dice
    then: Then
    #: The stake after the keep or the adoption, the dice then to roll, and their chance to farkle.
    points: int
    dice: int
    risk: float
    #: Why this keep cannot be banked, if it cannot.
    no_bank: str


@dataclass(frozen=True)
class RatedPlay(Play):
    #: Such as "Keep only the 1 and roll five".
    label: str
    #: Its worth, such as "41%".
    figure: str
    verdict: Verdict
    #: Why the best beats it; or if it is the best, why it beats the likeliest other.
    why: str


@dataclass(frozen=True)
class Choice:
    measure: Measure
    #: What the figures are, such as "chance to win".
    figures_are: str
    #: What bears on it that the dice and the scores do not show.
    circumstances: str
    #: The best first.
    plays: tuple[RatedPlay, ...]
    #: The place of the one that was made.
    made: int


@dataclass(frozen=True)
class Standing:
    player: int
    name: str
    score: int


@dataclass(frozen=True)
class WalkStep:
    """One roll of the player who is followed, or a whole turn of somebody else."""

    player: int
    round: int
    #: Before it: the followed player's, the roller's and the leaders'.
    scores: tuple[Standing, ...]
    stake: int
    #: The dice as they fell, if they are known, and those of them that were kept.
    faces: Dice
    kept: Dice
    farkled: bool
    sentence: str
    #: The followed player's prospects after it, for the chart.
    worth: float
    choice: Choice | None


@dataclass(frozen=True)
class Walk:
    #: Who is followed.
    player: int
    measure: Measure
    #: What each step's `worth` is, such as "Ann's chance to win".
    chart: str
    steps: tuple[WalkStep, ...]
    #: Why steps are missing, if any are.
    note: str


@dataclass(frozen=True)
class Judged:
    """How one player chose in one game."""

    choices: int
    best_choices: int
    #: The costliest slips first: the place of each in the record, and its cost by `in_slips`.
    slips: tuple[tuple[int, float], ...]
