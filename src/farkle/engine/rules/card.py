"""The rules in force, in words. Made from the settings, so it cannot disagree with the scoring."""

from typing import NamedTuple

from farkle.engine.dice import Dice
from farkle.engine.play.commentary import penalty_cost
from farkle.engine.rules.combinations import MULTIPLES
from farkle.engine.rules.presets import PRESETS
from farkle.engine.rules.rules import SETTINGS, Rules
from farkle.engine.text import counted


class Line(NamedTuple):
    """One line of the scoring table."""

    label: str
    example: Dice
    worth: str


def scoring_table(rules: Rules) -> list[Line]:
    """Everything that scores under these rules."""
    lines = []
    for key, setting in SETTINGS.items():
        if key == "triples":
            lines += [
                Line(label, (face,) * 3, f"{points:,}")
                for face, (label, points) in enumerate(
                    zip(setting.parts, rules.triples, strict=True), 1
                )
                if points
            ]
        elif key == "of_a_kind":
            lines += _of_a_kind(rules)
        elif setting.example and rules[key]:
            lines.append(Line(setting.label, setting.example, setting.show(rules[key])))
    return lines


def _of_a_kind(rules: Rules) -> list[Line]:
    bonus = rules.of_a_kind
    amounts, unit = (bonus, "") if isinstance(bonus, tuple) else (MULTIPLES[bonus], " x the triple")
    labels = SETTINGS["of_a_kind"].parts
    return [
        Line(label, (4,) * count, f"{amount:,}{unit}")
        for count, (label, amount) in enumerate(zip(labels, amounts, strict=True), 4)
        if amount
    ]


def how_to_play(rules: Rules) -> dict[str, list[str]]:
    """Enough for someone who has never played: sentences under their headings."""
    sections = {"A turn": _turn(rules), "At this table": _house(rules), "Winning": _winning(rules)}
    return {heading: lines for heading, lines in sections.items() if lines}


def _turn(rules: Rules) -> list[str]:
    hot = "you must roll" if rules.hot_dice == "must" else "bank, or roll"
    return [
        "Roll all six dice, and keep at least one that scores. Every die you keep must score,"
        " and dice from different rolls never combine.",
        "Then bank the turn's points, or roll the other dice to add to them.",
        "A roll in which nothing scores is a farkle: the turn ends and its points are lost.",
        f"Keep all six and you have hot dice: {hot} all six again with the points still at stake.",
    ]


def _house(rules: Rules) -> list[str]:
    lines = []
    if rules.min_bank:
        lines.append(f"You need at least {rules.min_bank:,} in a turn to bank it.")
    if rules.min_opening > rules.min_bank:
        lines.append(f"Your first bank must be at least {rules.min_opening:,}.")
    if rules.farkle_penalty:
        run = f"{rules.farkle_streak} farkles in a row cost"
        cost = penalty_cost(rules)
        lines.append(f"{run if rules.farkle_streak > 1 else 'Every farkle costs'} you {cost}.")
    if rules.piggyback:
        lines.append(
            "Piggyback: if the player before you banks with dice left over, you may adopt their"
            " points and roll just those dice instead of starting afresh."
            " They keep what they banked."
        )
    return lines


def _winning(rules: Rules) -> list[str]:
    then = _lowered(SETTINGS["final_round"].words[rules.final_round])
    return [
        f"When someone banks and reaches {rules.target:,}, {then}. The highest score wins.",
        f"In a tie, {_lowered(SETTINGS['tie'].words[rules.tie])}.",
    ]


def _lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def highlights(rules: Rules) -> list[str]:
    """A few words for each rule that a player must have in mind."""
    marks = [f"To {rules.target:,}"]
    if rules.min_bank:
        marks.append(f"Bank {rules.min_bank:,}+")
    if rules.min_opening > rules.min_bank:
        marks.append(f"Open with {rules.min_opening:,}")
    if rules.farkle_penalty:
        cost = "all" if rules.farkle_penalty == "all" else penalty_cost(rules)
        verb = "costs" if rules.farkle_streak == 1 else "cost"
        marks.append(f"{counted(rules.farkle_streak, 'farkle')} {verb} {cost}")
    if rules.piggyback:
        marks.append("Piggyback")
    if rules.hot_dice == "must":
        marks.append("Must roll hot dice")
    return marks


def title(rules: Rules) -> str:
    """The preset that these rules are, if they are one."""
    return next((p.label for p in PRESETS.values() if p.rules == rules), "Custom")
