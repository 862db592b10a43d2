"""Every rule that a group can change, each declared once."""

from dataclasses import dataclass
from typing import Literal

from farkle.engine.rules.settings import POINTS, STEP, Bounds, Setting, When
from farkle.language.messages import say

_FIVE_DICE = When("dice_count", (5,))
_ROUNDS = When("rounds", (0,), among=False)


def _combination(
    classic: int, label: str, example: str, explanation: str, moot: When | None = None
) -> int:
    dice = tuple(map(int, example))
    setting = Setting("scoring", label, explanation, POINTS, example=dice, moot=moot, scores=True)
    return setting.as_field(classic)


@dataclass(frozen=True, kw_only=True)
class Declared:
    """Each setting with its classic value. Their order is the order in a record."""

    target: int = Setting(
        "ending",
        say("Target"),
        say("The score you play to."),
        Bounds(low=STEP),
        moot=_ROUNDS,
    ).as_field(classic=10_000)
    single_one: int = _combination(100, say("Each 1"), "1", say("A 1 on its own."))
    single_five: int = _combination(50, say("Each 5"), "5", say("A 5 on its own."))
    triples: tuple[int, ...] = Setting(
        "scoring",
        say("Three of a kind"),
        say("Three dice with the same number."),
        POINTS,
        parts=tuple(say("Three {face}s", face=face) for face in range(1, 7)),
        scores=True,
    ).as_field(classic=(1000, 200, 300, 400, 500, 600))
    of_a_kind: Literal["none", "double", "add"] | tuple[int, ...] = Setting(
        "scoring",
        say("Four, five or six of a kind"),
        say("Is there a bonus for more than three?"),
        POINTS,
        parts=(say("Four of a kind"), say("Five of a kind"), say("Six of a kind")),
        words={
            "none": say("No bonus"),
            "double": say("Each extra die doubles it"),
            "add": say("Each extra die adds it again"),
        },
        scores=True,
    ).as_field(classic="none")
    three_pairs: int = _combination(
        750, say("Three pairs"), "223366", say("Such as 2, 2, 3, 3, 6, 6."), _FIVE_DICE
    )
    straight: int = _combination(
        1500, say("Straight"), "123456", say("1, 2, 3, 4, 5 and 6."), _FIVE_DICE
    )
    four_and_pair: int = _combination(
        0,
        say("Four of a kind and a pair"),
        "333344",
        say("Such as 3, 3, 3, 3, 4, 4."),
        _FIVE_DICE,
    )
    two_triples: int = _combination(
        0, say("Two triples"), "222444", say("Such as 2, 2, 2, 4, 4, 4."), _FIVE_DICE
    )
    full_house: int = _combination(
        0, say("Full house"), "33344", say("Three of a kind and a pair.")
    )
    low_straight: int = _combination(0, say("Low straight"), "12345", say("1, 2, 3, 4 and 5."))
    high_straight: int = _combination(0, say("High straight"), "23456", say("2, 3, 4, 5 and 6."))
    no_score: int = _combination(
        0,
        say("Nothing at all"),
        "223466",
        say("You roll all the dice, and none of them scores."),
    )
    min_bank: int = Setting(
        "house",
        say("Minimum to bank"),
        say("With less, you have to roll on."),
        POINTS,
        usual=300,
    ).as_field(classic=0)
    min_opening: int = Setting(
        "play",
        say("Minimum to get on the board"),
        say("You need this much in one turn to start scoring."),
        POINTS,
    ).as_field(classic=0)
    farkle_penalty: int | Literal["all"] = Setting(
        "house",
        say("Farkle penalty"),
        say("Too many farkles in a row, and you lose points."),
        POINTS,
        words={"all": say("You go back to 0")},
        usual=500,
    ).as_field(classic=0)
    farkle_streak: int = Setting(
        "house",
        say("Farkles in a row"),
        say("How many it takes to get the penalty."),
        Bounds(1, 10, step=1),
        moot=When("farkle_penalty", (0,)),
    ).as_field(classic=3)
    below_zero: bool = Setting(
        "house",
        say("Scores below zero"),
        say("A penalty can take you below zero."),
        moot=When("farkle_penalty", (0, "all")),
    ).as_field(classic=True)
    piggyback: bool = Setting(
        "house",
        say("Piggyback"),
        say("Start with the last player's points, and roll the dice they left."),
        usual=True,
        ties_turns={True: say("You have to take turns to play with piggyback.")},
    ).as_field(classic=False)
    adopt_once_open: bool = Setting(
        "house",
        say("Get on the board first"),
        say("You can't piggyback until you have scored."),
        moot=When("piggyback", (False,)),
    ).as_field(classic=False)
    dice_count: int = Setting(
        "play",
        say("Number of dice"),
        say("Five or six."),
        Bounds(5, 6, step=1),
        scores=True,
    ).as_field(classic=6)
    hot_dice: Literal["may", "must"] = Setting(
        "play",
        say("Hot dice"),
        say("What happens when all the dice have scored."),
        words={
            "may": say("Bank, or roll them all again"),
            "must": say("You must roll them all again"),
        },
    ).as_field(classic="may")
    must_keep_all: bool = Setting(
        "play",
        say("Keep every scoring die"),
        say("If a die scores, you have to keep it."),
        scores=True,
    ).as_field(classic=False)
    toxic_twos: bool = Setting(
        "play",
        say("Toxic twos"),
        say("Four or more 2s are always a farkle."),
        scores=True,
    ).as_field(classic=False)
    rounds: int = Setting(
        "ending",
        say("Number of rounds"),
        say("Put 0 to play to the target instead."),
        Bounds(0, 100, step=1),
    ).as_field(classic=0)
    finish: Literal["reach", "exact", "welfare"] = Setting(
        "ending",
        say("The finish"),
        say("Can you go past the target?"),
        words={
            "reach": say("Reach it or pass it"),
            "exact": say("Exactly, or it's a farkle"),
            "welfare": say("Exactly, or last place gets it"),
        },
        moot=_ROUNDS,
        ties_turns={"welfare": say("You have to take turns to give points to last place.")},
    ).as_field(classic="reach")
    final_round: Literal["others", "everyone", "finish-round", "none"] = Setting(
        "ending",
        say("Final round"),
        say("Who gets one more turn when someone reaches the target?"),
        words={
            "others": say("Everyone else"),
            "everyone": say("Everyone, the leader last"),
            "finish-round": say("The rest of the round"),
            "none": say("Nobody"),
        },
        moot=_ROUNDS,
    ).as_field(classic="others")
    tie: Literal["shared", "playoff"] = Setting(
        "ending",
        say("A tie"),
        say("What if the top scores are the same?"),
        words={
            "shared": say("They share the win"),
            "playoff": say("They have a playoff"),
        },
    ).as_field(classic="shared")
    instant_win: Literal["none", "any", "ones"] = Setting(
        "ending",
        say("Instant win"),
        say("Can one roll win the game?"),
        words={
            "none": say("No"),
            "any": say("Yes, all the dice alike"),
            "ones": say("Yes, all 1s"),
        },
        ties_turns=dict.fromkeys(
            ("any", "ones"), say("You have to take turns to play with an instant win.")
        ),
    ).as_field(classic="none")
