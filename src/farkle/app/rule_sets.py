"""What the lobby offers: settings, presets, saved rules, bots and last time's people."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from typing_extensions import TypedDict

from farkle.app.askers import Anyone, Owner
from farkle.app.operations import operation
from farkle.app.tables.last_time import last_game, people_of
from farkle.app.tables.shapes import RuleValues
from farkle.engine.errors import NotFound
from farkle.engine.rules.presets import PRESETS, read_rules
from farkle.engine.rules.rules import CLASSIC, SETTINGS, Rules
from farkle.engine.rules.settings import GROUPS, Group, Setting
from farkle.language.messages import say
from farkle.store import rule_sets
from farkle.store.database import Database
from farkle.strategy.bots import BOTS


@dataclass(frozen=True, kw_only=True)
class KeyedSetting(Setting):
    key: str


class RuleSetName(TypedDict):
    name: str


class SavedSet(RuleSetName):
    rules: RuleValues


class PresetView(SavedSet):
    about: str


class BotView(TypedDict):
    kind: str
    name: str
    about: str


@dataclass(frozen=True)
class Offers:
    settings: list[KeyedSetting]
    presets: list[PresetView]
    saved: list[SavedSet]
    last_rules: RuleValues
    last_people: list[str]
    bots: list[BotView]
    #: The heading of each group of settings.
    groups: dict[Group, str]


def saved_rules(database: Database) -> dict[str, Rules]:
    with database.reading() as sql:
        return rule_sets.saved_rules(sql)


@operation
async def choices(asker: Anyone) -> Offers:
    """Last time is the owner's. Any other device remembers its own."""
    saved = saved_rules(asker.app.database)
    last = last_game(asker.app.database) if asker.is_owner else None
    return Offers(
        [KeyedSetting(key=key, **vars(setting)) for key, setting in SETTINGS.items()],
        [{"name": p.label, "about": p.about, "rules": p.rules.to_dict()} for p in PRESETS.values()],
        [{"name": name, "rules": rules.to_dict()} for name, rules in saved.items()],
        (last.latest_rules if last else CLASSIC).to_dict(),
        await asker.app.runner.run(people_of, last) if last else [],
        [{"kind": kind, "name": bot.name, "about": bot.about} for kind, bot in BOTS.items()],
        dict(GROUPS),
    )


@operation
def save_rule_set(asker: Anyone, name: str, rules: Mapping[str, Any]) -> RuleSetName:
    """Anyone may add a set. Only whoever runs the server may replace one."""
    read, overwrite = read_rules(rules), asker.is_owner
    with asker.app.database.writing() as sql:
        return {"name": rule_sets.save_rules(sql, name, read, overwrite=overwrite)}


@operation
def delete_rule_set(owner: Owner, name: str) -> None:
    with owner.app.database.writing() as sql:
        if not rule_sets.delete_rules(sql, name):
            raise NotFound(say("No rules are saved under that name."), "no_such_rules")
