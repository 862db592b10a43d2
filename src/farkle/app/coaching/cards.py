"""The rules card as data."""

from dataclasses import dataclass

from farkle.engine.rules import card
from farkle.engine.rules.rule_set import RuleSet
from farkle.language.messages import say


@dataclass(frozen=True)
class CardSection:
    heading: str
    lines: list[str]


@dataclass(frozen=True)
class ScoringLine:
    label: str
    example: list[int]
    worth: str


@dataclass(frozen=True)
class RulesCard:
    #: A saved set's name, or such as "Classic rules".
    title: str
    highlights: list[str]
    sections: list[CardSection]
    scoring: list[ScoringLine]
    #: How many rounds a game has, if that is fixed.
    rounds: int | None


def card_of(rule_set: RuleSet) -> RulesCard:
    rules = rule_set.rules
    sections = card.how_to_play(rules, rule_set.line)
    return RulesCard(
        rule_set.name or say("{title} rules", title=card.title(rules)),
        card.highlights(rules),
        [CardSection(heading, lines) for heading, lines in sections.items()],
        [ScoringLine(s.label, list(s.example), s.worth) for s in card.scoring_table(rules, "×")],
        rules.rounds or None,
    )
