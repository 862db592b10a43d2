"""The rules in force, in words. Made from the settings, so it cannot disagree with the scoring."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from farkle.engine.dice import Dice
from farkle.engine.rules.presets import PRESETS
from farkle.engine.rules.rule_set import RuleSet
from farkle.engine.rules.rules import SETTINGS, Rules
from farkle.engine.rules.scoring import MULTIPLES
from farkle.engine.rules.settings import Value
from farkle.language.messages import joined, number, say, say_as, say_counted


@dataclass(frozen=True)
class ScoringLine:
    label: str
    example: Dice
    worth: str


@dataclass(frozen=True)
class CardSection:
    heading: str
    lines: list[str]


@dataclass(frozen=True)
class RulesCard:
    #: A saved set's name, or such as "Classic rules".
    title: str
    highlights: list[str]
    sections: list[CardSection]
    scoring: list[ScoringLine]
    #: How many rounds a game has, if that is fixed.
    rounds: int | None


def full_title(rules: Rules) -> str:
    return say("{title} rules", title=title(rules))


def card_of(rule_set: RuleSet) -> RulesCard:
    rules = rule_set.rules
    return RulesCard(
        rule_set.name or full_title(rules),
        highlights(rules),
        [CardSection(*section) for section in how_to_play(rules, rule_set.line).items()],
        scoring_table(rules),
        rules.rounds or None,
    )


def scoring_table(rules: Rules) -> list[ScoringLine]:
    """Everything that scores under these rules."""
    lines = []
    for key, setting in SETTINGS.items():
        if key == "triples":
            lines += [
                ScoringLine(label, (face,) * 3, number(points))
                for face, (label, points) in enumerate(
                    zip(setting.parts, rules.triples, strict=True), 1
                )
                if points
            ]
        elif key == "of_a_kind":
            lines += _of_a_kind(rules)
        elif setting.example and rules[key] and not rules.is_moot(key):
            example = setting.example[: rules.dice_count]
            lines.append(ScoringLine(setting.label, example, setting.show(rules[key])))
    return lines


def _of_a_kind(rules: Rules) -> Iterator[ScoringLine]:
    bonus = rules.of_a_kind
    amounts = bonus if isinstance(bonus, tuple) else MULTIPLES[bonus]
    labels = SETTINGS["of_a_kind"].parts
    for count, (label, amount) in enumerate(zip(labels, amounts, strict=True), 4):
        if amount and count <= rules.dice_count:
            times = say("{times} {sign} three of a kind", times=amount, sign="×")
            yield ScoringLine(
                label, (4,) * count, number(amount) if isinstance(bonus, tuple) else times
            )


def how_to_play(rules: Rules, own_line: str = "") -> dict[str, list[str]]:
    """Enough for someone who has never played: sentences under their headings."""
    sections: dict[str, list[str]] = {
        say("A turn"): [*_turn(rules)],
        say("At this table"): [*house_rules(rules), *filter(None, [own_line])],
        say("Winning"): [*_winning(rules)],
    }
    return {heading: lines for heading, lines in sections.items() if lines}


def _turn(rules: Rules) -> Iterator[str]:
    five = rules.dice_count == 5
    roll = say("Roll five dice.") if five else say("Roll six dice.")
    keep = say("Keep at least one that scores.")
    if rules.must_keep_all:
        keep = say("Keep every one that scores.")
    yield joined([roll, keep, say("Each roll is scored on its own.")])
    yield say("Then roll the rest for more, or stop and bank: your points go on your score.")
    yield say("If nothing scores, that's a farkle. You lose this turn's points and pass the dice.")
    if rules.hot_dice == "must":
        yield say("If every die has scored, you have hot dice, and must roll them all again.")
    else:
        yield say("If every die has scored, you have hot dice, and can roll them all again.")


def house_rules(rules: Rules) -> Iterator[str]:
    if rules.min_bank:
        yield say("You need {points:,} in a turn before you can bank.", points=rules.min_bank)
    if rules.min_opening > rules.min_bank:
        yield say("You need {points:,} in one turn to get on the board.", points=rules.min_opening)
    if rules.toxic_twos:
        yield say("Toxic twos: four or more 2s are a farkle, whatever else you rolled.")
    if rules.farkle_penalty == "all":
        yield say_counted(
            "Every farkle costs you everything.",
            "{count} farkles in a row cost you everything.",
            rules.farkle_streak,
        )
    elif rules.farkle_penalty:
        cost = say_counted(
            "Every farkle costs you {points:,}.",
            "{count} farkles in a row cost you {points:,}.",
            rules.farkle_streak,
            points=rules.farkle_penalty,
        )
        yield cost if rules.below_zero else joined([cost, say("That never takes you below zero.")])
    if rules.piggyback:
        offer = say(
            "Piggyback: when the player before you banks, you may adopt their points and "
            "roll the dice they left. They still keep their points."
        )
        only = say("You must be on the board to adopt.")
        yield joined([offer, only]) if rules.adopt_once_open else offer


def _winning(rules: Rules) -> Iterator[str]:
    length: str
    if rules.rounds:
        length = say_counted(
            "The game lasts one round.", "The game lasts {count} rounds.", rules.rounds
        )
    else:
        length = _final_round(rules)
    yield joined([length, say("The highest score wins.")])
    if _is_exact(rules):
        yield say(
            "You must land on {target:,} exactly. A turn that goes past it is a farkle,"
            " and one that lands on it can always be banked.",
            target=rules.target,
        )
    if _is_exact(rules) and rules.finish == "welfare":
        yield say(
            "If you go past, the turn's points go to the opponent with the lowest score, "
            "unless that would take them to the target."
        )
    if rules.instant_win == "any":
        yield say("If you roll all the dice and they all match, you win on the spot.")
    elif rules.instant_win == "ones":
        yield say("If you roll all the dice and they are all 1s, you win on the spot.")
    if rules.tie == "playoff":
        yield say("In a tie, the leaders play on, a turn each, until one is ahead.")
    else:
        yield say("In a tie, the leaders share the win.")


def _final_round(rules: Rules) -> str:
    target = rules.target
    return {
        "others": say(
            "When someone's score reaches {target:,}, everyone else gets one more turn.",
            target=target,
        ),
        "everyone": say(
            "When someone's score reaches {target:,}, everyone gets one more turn, the "
            "leader last.",
            target=target,
        ),
        "finish-round": say(
            "When someone's score reaches {target:,}, you finish the round.",
            target=target,
        ),
        "none": say("When someone's score reaches {target:,}, the game is over.", target=target),
    }[rules.final_round]


def _is_exact(rules: Rules) -> bool:
    return rules.finish != "reach" and not rules.is_moot("finish")


def highlights(rules: Rules) -> list[str]:
    """A few words for each rule that a player must have in mind. The first is the goal."""
    if rules.rounds:
        goal = say_counted("{count} round", "{count} rounds", rules.rounds)
    elif _is_exact(rules):
        goal = say("To exactly {target:,}", target=rules.target)
    else:
        goal = say("To {target:,}", target=rules.target)
    streak = rules.farkle_streak
    if rules.farkle_penalty == "all":
        penalty = say_counted("{count} farkle costs all", "{count} farkles cost all", streak)
    else:
        penalty = say_counted(
            "{count} farkle costs {points:,}",
            "{count} farkles cost {points:,}",
            streak,
            points=rules.farkle_penalty,
        )
    marks = (
        (rules.dice_count == 5, say("Five dice")),
        (_is_exact(rules) and rules.finish == "welfare", say("Going over helps last place")),
        (rules.min_bank, say("{points:,} to bank", points=rules.min_bank)),
        (
            rules.min_opening > rules.min_bank,
            say("{points:,} to get on the board", points=rules.min_opening),
        ),
        (rules.farkle_penalty, penalty),
        (rules.piggyback, say("Piggyback")),
        (rules.hot_dice == "must", say("Must roll hot dice")),
        (rules.must_keep_all, say("Keep all that score")),
        (rules.toxic_twos, say("Toxic twos")),
        (rules.instant_win == "any", say("All alike wins")),
        (rules.instant_win == "ones", say("All 1s win")),
    )
    return [goal, *(mark for applies, mark in marks if applies)]


def title(rules: Rules) -> str:
    """The preset that these rules are, if they are one."""
    return next((p.label for p in PRESETS.values() if p.rules == rules), say_as("rules", "Custom"))


def differences(old: Rules, new: Rules) -> tuple[str, ...]:
    """A line for each setting that differs, or for each of its amounts that does."""
    lines = []
    for key, setting in SETTINGS.items():
        was, now = old[key], new[key]
        pairs: Iterable[tuple[str, Value, Value]] = [(setting.label, was, now)]
        if isinstance(was, tuple) and isinstance(now, tuple):
            pairs = zip(setting.parts, was, now, strict=True)
        lines += [
            say(
                "{setting}: {new} (was: {old})",
                setting=label,
                new=setting.show(b),
                old=setting.show(a),
            )
            for label, a, b in pairs
            if a != b
        ]
    return tuple(lines)
