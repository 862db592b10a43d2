"""The rules, the settings and the rule sets, laid out for a terminal."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from farkle.engine.dice import spell
from farkle.engine.rules.card import RulesCard, highlights
from farkle.engine.rules.presets import PRESETS
from farkle.engine.rules.rules import CLASSIC, SETTINGS, Rules
from farkle.engine.rules.settings import GROUPS
from farkle.language.catalogues import choose_language, in_words
from farkle.language.messages import say
from farkle.terminal.layout import columns, indented, section


def card(own: RulesCard) -> Group:
    """What scores and how to play, for someone who never has, in their language."""
    words = partial(in_words, language=_language())
    scoring = columns("", "dim", "bold", right=[2])
    for line in own.scoring:
        worth = words(line.worth).replace("×", "x")  # A console may lack that sign.
        scoring.add_row(words(line.label), spell(line.example), worth)
    parts: list[RenderableType] = [Text(f"Farkle: {words(own.title)}", "bold")]
    parts += section(words(say("What scores")), indented(scoring))
    for topic in own.sections:
        points = Table.grid(padding=(0, 1))
        for sentence in words(topic.lines):
            points.add_row("-", sentence)
        parts += section(words(topic.heading), indented(points))
    return Group(*parts)


def _language() -> str:
    """As gettext reads the environment: the first of these that is set, a list like `fr_CA:de`."""
    asked = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    locales = next(filter(None, asked), "").split(":")
    return choose_language(locale.partition(".")[0].partition("@")[0] for locale in locales)


def settings(rules: Rules) -> Group:
    """Every setting as `--set` takes it, with its value under these rules."""
    parts: list[RenderableType] = [Text("Change any of these with --set KEY=VALUE.")]
    for group, heading in GROUPS.items():
        entries: list[RenderableType] = []
        for key, setting in SETTINGS.items():
            if setting.group == group:
                about = [f"{setting.label}. {setting.help}", f"Takes {setting.accepts}."]
                about += [f"{word}: {meaning}." for word, meaning in setting.words.items()]
                about += ["It makes no difference under these rules."] * rules.is_moot(key)
                entries += [Text(_assignment(rules, key), "bold"), indented("\n".join(about))]
        parts += section(heading, indented(Group(*entries)))
    return Group(*parts)


def settings_json(rules: Rules) -> dict[str, Any]:
    return {
        key: {"value": rules[key], "label": s.label, "help": s.help, "accepts": s.accepts}
        for key, s in SETTINGS.items()
    }


def rule_sets(saved: Mapping[str, Rules]) -> Group:
    presets, own = columns("bold", ""), columns("bold", "")
    for key, preset in PRESETS.items():
        presets.add_row(key, Text.assemble(preset.about, "\n", (in_brief(preset.rules), "dim")))
    for name, rules in saved.items():
        changed = [_assignment(rules, key) for key in SETTINGS if rules[key] != CLASSIC[key]]
        own.add_row(Text(name), "  ".join(changed) or "The classic rules.")
    none = Text("None yet. Try: farkle rules house --set target=5000 --save Fridays")
    return Group(
        Text("Use any of these with --rules NAME."),
        *section("Presets", indented(presets)),
        *section("Saved", indented(own if saved else none)),
    )


def rule_sets_json(saved: Mapping[str, Rules]) -> dict[str, Any]:
    return {
        "presets": {key: preset.rules.to_dict() for key, preset in PRESETS.items()},
        "saved": {name: rules.to_dict() for name, rules in saved.items()},
    }


def in_brief(rules: Rules) -> str:
    return ", ".join(highlights(rules))


def _assignment(rules: Rules, key: str) -> str:
    value = rules[key]
    typed = ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
    return f"{key}={typed}"
