"""Every rule that a group can change, each declared once."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from farkle.engine.dice import Dice
from farkle.engine.errors import BadRules
from farkle.engine.rules.settings import POINTS, STEP, Bounds, Setting, Value, When
from farkle.engine.text import quote, slug, suggest

T = TypeVar("T")

_FIVE_DICE = When("dice_count", (5,))
_ROUNDS = When("rounds", (0,), among=False)


def _rule(classic: T, setting: Setting) -> T:
    return field(default=classic, metadata={"setting": setting})


def _combination(
    classic: int, label: str, example: str, explanation: str, moot: When | None = None
) -> int:
    dice = tuple(map(int, example))
    return _rule(
        classic,
        Setting("scoring", label, explanation, POINTS, example=dice, moot=moot, scores=True),
    )


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A group's rules. Whatever is left out is classic."""

    target: int = _rule(
        10_000,
        Setting(
            "ending",
            "Target",
            "The score that brings the game to its end.",
            Bounds(low=STEP),
            moot=_ROUNDS,
        ),
    )
    single_one: int = _combination(100, "Each 1", "1", "A 1 on its own.")
    single_five: int = _combination(50, "Each 5", "5", "A 5 on its own.")
    triples: tuple[int, ...] = _rule(
        (1000, 200, 300, 400, 500, 600),
        Setting(
            "scoring",
            "Three of a kind",
            "Three dice showing the same face.",
            POINTS,
            parts=tuple(f"Three {face}s" for face in range(1, 7)),
            scores=True,
        ),
    )
    of_a_kind: Literal["none", "double", "add"] | tuple[int, ...] = _rule(
        "none",
        Setting(
            "scoring",
            "Four, five or six of a kind",
            "What more than three of one face is worth.",
            POINTS,
            parts=("Four of a kind", "Five of a kind", "Six of a kind"),
            words={
                "none": "No bonus beyond triples and single dice",
                "double": "Each extra die doubles the triple",
                "add": "Each extra die adds the triple again",
            },
            scores=True,
        ),
    )
    three_pairs: int = _combination(
        750, "Three pairs", "223366", "Two each of three different faces.", _FIVE_DICE
    )
    straight: int = _combination(1500, "Straight", "123456", "One of every face.", _FIVE_DICE)
    four_and_pair: int = _combination(
        0,
        "Four of a kind and a pair",
        "333344",
        "Four of one face with two of another.",
        _FIVE_DICE,
    )
    two_triples: int = _combination(
        0, "Two triples", "222444", "Three each of two faces.", _FIVE_DICE
    )
    full_house: int = _combination(
        0, "Full house", "33344", "Three of one face with two of another."
    )
    low_straight: int = _combination(0, "Low straight", "12345", "Five dice running from 1 to 5.")
    high_straight: int = _combination(0, "High straight", "23456", "Five dice running from 2 to 6.")
    no_score: int = _combination(
        0,
        "A whole roll with no score",
        "223466",
        "A roll of all the dice in which nothing else scores.",
    )
    min_bank: int = _rule(
        0,
        Setting("house", "Minimum to bank", "Every bank must be at least this.", POINTS, usual=300),
    )
    min_opening: int = _rule(
        0,
        Setting(
            "play",
            "Minimum to get on the board",
            "A player's first bank must be at least this.",
            POINTS,
        ),
    )
    farkle_penalty: int | Literal["all"] = _rule(
        0,
        Setting(
            "house",
            "Farkle penalty",
            "What a run of farkles costs a player.",
            POINTS,
            words={"all": "The score goes back to 0"},
            usual=500,
        ),
    )
    farkle_streak: int = _rule(
        3,
        Setting(
            "house",
            "Farkles in a row",
            "How many farkles in a row bring the penalty.",
            Bounds(1, 10, step=1),
            moot=When("farkle_penalty", (0,)),
        ),
    )
    below_zero: bool = _rule(
        True,
        Setting(
            "house",
            "Scores below zero",
            "A penalty can take a score below zero. Otherwise it stops there.",
            moot=When("farkle_penalty", (0, "all")),
            since=2,
        ),
    )
    piggyback: bool = _rule(
        False,
        Setting(
            "house",
            "Piggyback",
            "The next player may adopt a banked turn's points and roll its leftover dice.",
            usual=True,
        ),
    )
    adopt_once_open: bool = _rule(
        False,
        Setting(
            "house",
            "Adopt only once on the board",
            "Only a player who has banked, or been given points, may adopt.",
            moot=When("piggyback", (False,)),
            since=2,
        ),
    )
    dice_count: int = _rule(
        6,
        Setting(
            "play",
            "Number of dice",
            "How many dice a turn starts with.",
            Bounds(5, 6, step=1),
            scores=True,
            since=2,
        ),
    )
    hot_dice: Literal["may", "must"] = _rule(
        "may",
        Setting(
            "play",
            "Hot dice",
            "What happens when all the dice have scored.",
            words={"may": "Bank, or roll them all again", "must": "You must roll them all again"},
        ),
    )
    must_keep_all: bool = _rule(
        False,
        Setting(
            "play",
            "Keep every scoring die",
            "A player must keep as many dice as can score.",
            scores=True,
            since=2,
        ),
    )
    toxic_twos: bool = _rule(
        False,
        Setting(
            "play",
            "Toxic twos",
            "A roll with four or more 2s is a farkle, whatever else it holds.",
            scores=True,
            since=2,
        ),
    )
    rounds: int = _rule(
        0,
        Setting(
            "ending",
            "Number of rounds",
            "The game lasts so many rounds. With 0 it is played to the target.",
            Bounds(0, 100, step=1),
            since=2,
        ),
    )
    finish: Literal["reach", "exact", "welfare"] = _rule(
        "reach",
        Setting(
            "ending",
            "The finish",
            "Whether the target may be passed.",
            words={
                "reach": "Reach the target or pass it",
                "exact": "Land on it exactly: going over is a farkle",
                "welfare": "Land on it exactly: points that go over are given to the lowest rival",
            },
            moot=_ROUNDS,
            since=2,
        ),
    )
    final_round: Literal["others", "everyone", "finish-round", "none"] = _rule(
        "others",
        Setting(
            "ending",
            "Final round",
            "Who still plays once someone has reached the target.",
            words={
                "others": "Everyone else gets one more turn",
                "everyone": "Everyone gets one more turn, the leader last",
                "finish-round": "The round is finished, so that all have had as many turns",
                "none": "The game ends at once",
            },
            moot=_ROUNDS,
        ),
    )
    tie: Literal["shared", "playoff"] = _rule(
        "shared",
        Setting(
            "ending",
            "A tie",
            "What happens when the leaders finish level.",
            words={
                "shared": "The leaders share the win",
                "playoff": "The leaders take one more turn each until it is settled",
            },
        ),
    )
    instant_win: Literal["none", "any", "ones"] = _rule(
        "none",
        Setting(
            "ending",
            "Instant win",
            "A roll of all the dice that wins the game on the spot.",
            words={
                "none": "No roll wins on the spot",
                "any": "All the dice show the same face",
                "ones": "All the dice show 1",
            },
            since=2,
        ),
    )

    def __post_init__(self) -> None:
        for key, setting in SETTINGS.items():
            object.__setattr__(self, key, setting.read(key, self[key]))
        if not (self.single_one or self.single_five):
            raise BadRules("single_one or single_five must score, or a game might never end.")
        if self.finish != "reach" and STEP not in (self.single_one, self.single_five):
            raise BadRules(
                "finish needs single_one or single_five to be 50, or the target might be missed."
            )

    def __getitem__(self, key: str) -> Value:
        value: Value = getattr(self, key)
        return value

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        """These rules with some settings changed. Keys and values may be as people type them."""
        known: dict[str, Any] = {}
        for given, value in changes.items():
            key = slug(str(given))
            if key not in SETTINGS:
                raise BadRules(f"There is no setting {quote(given)}. {suggest(key, SETTINGS)}")
            if key in known:
                raise BadRules(f"{key} is given twice.")
            known[key] = value
        return replace(self, **known)

    def to_dict(self) -> dict[str, Any]:
        """Every setting, ready for JSON."""
        values = {key: self[key] for key in SETTINGS}
        return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items()}

    def to_stored(self, record_format: int = 1) -> dict[str, Any]:
        """Only the settings of that format, or of the oldest later one that holds these rules."""
        newest = max(record_format, self.format)
        return {key: v for key, v in self.to_dict().items() if SETTINGS[key].since <= newest}

    @property
    def format(self) -> int:
        """The oldest format of record that holds these rules."""
        return max((SETTINGS[key].since for key in self.departures()), default=1)

    def is_moot(self, key: str) -> bool:
        """Whether the other settings leave this one without effect."""
        when = SETTINGS[key].moot
        return when is not None and (self[when.key] in when.values) == when.among

    def wins_at_once(self, roll: Dice) -> bool:
        if self.instant_win == "none" or roll != roll[:1] * self.dice_count:
            return False
        return self.instant_win == "any" or roll[0] == 1

    def is_toxic(self, roll: Dice) -> bool:
        return self.toxic_twos and roll.count(2) >= 4

    def departures(self) -> dict[str, Any]:
        """The settings that are not classic. A new setting leaves this as it was."""
        return {key: value for key, value in self.to_dict().items() if self[key] != CLASSIC[key]}

    @cached_property
    def scoring(self) -> "Rules":
        """Only what decides a roll's keeps, so that rule sets which score alike can share work."""
        kept = {key: self[key] for key, setting in SETTINGS.items() if setting.scores}
        return CLASSIC.changed(kept)


SETTINGS: Mapping[str, Setting] = {rule.name: rule.metadata["setting"] for rule in fields(Rules)}
CLASSIC = Rules()
