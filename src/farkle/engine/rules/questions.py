"""The few plain questions that lead most groups to their own rules, ahead of every setting."""

from collections.abc import Mapping
from dataclasses import dataclass

from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP, Value
from farkle.language.messages import number, say

_USUAL_ROUNDS = 10


@dataclass(frozen=True)
class Answer:
    label: str
    #: The settings to change in order to give this answer.
    changes: Mapping[str, Value]
    #: Whether the rules are so already.
    chosen: bool


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[Answer, ...]
    #: The setting in which any other amount can be typed, and which of its `parts`.
    key: str | None = None
    part: int | None = None


def questions(rules: Rules) -> tuple[Question, ...]:
    """Each question, with its usual answers as changes to these rules."""

    def answer(label: str, **changes: Value) -> Answer:
        return Answer(label, changes, all(rules[key] == value for key, value in changes.items()))

    dice = (answer(say("Six"), dice_count=6), answer(say("Five"), dice_count=5))
    ones = (answer(number(n), triples=(n, *rules.triples[1:])) for n in (1000, 300))
    openings = (answer(number(n), min_opening=n) for n in (300, 500, 1000))
    exact: dict[str, Value] = {"finish": "exact" if rules.finish == "reach" else rules.finish}
    if STEP not in (rules.single_one, rules.single_five):
        exact["single_five"] = STEP
    endings = (
        answer(say("At a target"), rounds=0, finish="reach"),
        answer(say("Exactly on a target"), rounds=0, **exact),
        answer(say("After so many rounds"), rounds=rules.rounds or _USUAL_ROUNDS),
    )
    return (
        Question(say("How many dice?"), dice),
        Question(say("What are three 1s worth?"), tuple(ones), "triples", 0),
        Question(
            say("What do you need to get on the board?"),
            (answer(say("Any score"), min_opening=0), *openings),
            "min_opening",
        ),
        Question(say("How does it end?"), endings, "rounds" if rules.rounds else "target"),
    )
