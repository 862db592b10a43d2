"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from farkle.engine.errors import BadRules
from farkle.engine.rules.presets import PRESETS, preset_key
from farkle.engine.rules.rule_set import RuleSet, is_shared_text, read_shared_text
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.engine.text import quote, slug, suggest
from farkle.terminal.console import warn

RulesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rules",
        metavar="NAME|FILE.toml",
        help="A preset, a saved rule set, a rules file or a shared text. Classic if left out.",
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change one setting; give it as often as you like. See: farkle rules --settings",
    ),
]
GroupOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="One of `farkle groups`. Your own if left out."),
]
YesOption = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]


def in_group(group: str | None) -> str:
    """For the end of a command that is suggested, so that it means the same group."""
    return f' --group "{group}"' if group else ""


def chosen_rules(names: list[str] | None, changes: list[str] | None) -> Rules:
    """The rules that `--rules` and `--set` describe."""
    return chosen_set(names, changes).rules


def chosen_set(
    names: list[str] | None, changes: list[str] | None, group: str | None = None
) -> RuleSet:
    """The same, with the group's own line, and its name for them unless `--set` changed them."""
    settings = read_changes(changes or [], "--set")
    if names and len(names) > 1:
        warn(f"--rules was given more than once: only the last, {quote(names[-1])}, counts.")
    base = _named_set(names[-1], group) if names else RuleSet(CLASSIC)
    rules = base.rules.changed(settings)
    return base if rules == base.rules else RuleSet(rules, line=base.line)


def read_changes(changes: list[str], command: str) -> dict[str, str]:
    settings = {}
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            raise BadRules(f"{command} takes KEY=VALUE, such as min_bank=300, not {quote(change)}.")
        settings[slug(key)] = value
    return settings


def _named_set(name: str, group: str | None) -> RuleSet:
    if is_shared_text(name):
        return read_shared_text(name)
    preset = PRESETS.get(preset_key(name))
    if preset and not preset.late:
        return RuleSet(preset.rules)

    from farkle.store.files import load_rules
    from farkle.terminal import stored

    if not name.lower().endswith(".toml"):
        if saved := stored.find_set(name, group):
            return saved
        if preset:
            return RuleSet(preset.rules)
        if not os.path.lexists(name):
            hint = suggest(name, [*PRESETS, *stored.saved_rules(group)])
            raise BadRules(f"There are no rules called {quote(name)}. {hint}")
    return RuleSet(load_rules(Path(name)))
