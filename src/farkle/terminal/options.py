"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from farkle.engine.errors import BadRules
from farkle.engine.rules.presets import PRESETS, preset_key
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.engine.text import quote, slug, suggest

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="NAME|FILE.toml",
        help="A preset, a saved rule set or a rules file. Classic if left out.",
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
JsonOption = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]


def chosen_rules(name: str | None, changes: list[str] | None) -> Rules:
    """The rules that `--rules` and `--set` describe."""
    settings: dict[str, str] = {}
    for change in changes or ():
        key, equals, value = change.partition("=")
        if not equals:
            raise BadRules(f"--set takes KEY=VALUE, such as min_bank=300, not {quote(change)}.")
        settings[slug(key)] = value
    return (CLASSIC if name is None else _named_rules(name)).changed(settings)


def _named_rules(name: str) -> Rules:
    preset = PRESETS.get(preset_key(name))
    if preset and not preset.late:
        return preset.rules

    from farkle.store.database import Database
    from farkle.store.files import load_rules
    from farkle.store.rule_sets import find_rules, saved_rules

    names = list(PRESETS)
    if not name.lower().endswith(".toml"):
        if Database.exists():
            with Database() as database, database.reading() as sql:
                if saved := find_rules(sql, name):
                    return saved
                names += saved_rules(sql)
        if preset:
            return preset.rules
        if not os.path.lexists(name):
            raise BadRules(f"There are no rules called {quote(name)}. {suggest(name, names)}")
    return load_rules(Path(name))
