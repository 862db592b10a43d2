"""What the lobby offers: settings, presets, saved rules, bots and last time's people."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from typing_extensions import TypedDict

from farkle.app import limits
from farkle.app.errors import NoToken
from farkle.app.last_time import last_game, people_of, regulars
from farkle.app.operations import operation
from farkle.app.roles import Anyone, Member, Organiser
from farkle.app.rule_names import as_saved
from farkle.app.tables.view_types import RuleValues
from farkle.engine.errors import NotFound
from farkle.engine.rules.presets import PRESETS, Question, questions, read_rules
from farkle.engine.rules.rule_set import RuleSet, read_line, read_shared_text, shared_text
from farkle.engine.rules.rules import CLASSIC, SETTINGS
from farkle.engine.rules.settings import GROUPS, Group, Setting
from farkle.language.messages import say
from farkle.store import rule_sets
from farkle.store.groups import is_loose
from farkle.strategy.bots import BOTS


@dataclass(frozen=True, kw_only=True)
class KeyedSetting(Setting):
    key: str


class RuleSetName(TypedDict):
    name: str


class SavedSet(RuleSetName):
    rules: RuleValues
    #: The group's own words for the card.
    line: str


class PresetView(RuleSetName):
    rules: RuleValues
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


@dataclass(frozen=True)
class Checked:
    rules: RuleValues
    #: What they are saved as here, or else called in the pasted text, if anything.
    name: str
    line: str
    saved: bool
    #: To lead with, ahead of the settings.
    questions: list[Question]
    #: The settings that make no difference under the others.
    moot: list[str]
    #: For another group to paste.
    text: str


@operation
async def choices(asker: Anyone, group: str = "") -> Offers:
    """The saved rules and last time are a group's, or else the asker's own."""
    group = asker.group_or_own(group)
    with asker.app.database.reading() as sql:
        saved = rule_sets.saved_sets(sql, group)
    last = last_game(asker.app.database, group)
    played = await asker.app.runner.run(people_of, last) if last else []
    return Offers(
        [KeyedSetting(key=key, **vars(setting)) for key, setting in SETTINGS.items()],
        [{"name": p.label, "about": p.about, "rules": p.rules.to_dict()} for p in PRESETS.values()],
        [{"name": s.name, "rules": s.rules.to_dict(), "line": s.line} for s in saved],
        (last.chosen_rules if last else CLASSIC).to_dict(),
        regulars(asker.app.database, group, played),
        [{"kind": kind, "name": bot.name, "about": bot.about} for kind, bot in BOTS.items()],
        dict(GROUPS),
    )


@operation
def check_rules(
    asker: Anyone,
    rules: Mapping[str, Any],
    line: str = "",
    pasted: str | None = None,
    group: str = "",
) -> Checked:
    """What an editor shows of some rules, or of those in a `pasted` text."""
    given, group = RuleSet(read_rules(rules), line=read_line(line)), asker.group_or_own(group)
    given = given if pasted is None else read_shared_text(pasted)
    with asker.app.database.reading() as sql:
        saved = [each for each in rule_sets.saved_sets(sql, group) if each.line == given.line]
    saved_as = as_saved(given.rules, saved).name
    named = RuleSet(given.rules, saved_as or given.name, given.line)
    return Checked(
        named.rules.to_dict(),
        named.name,
        named.line,
        bool(saved_as),
        list(questions(named.rules)),
        [key for key in SETTINGS if named.rules.is_moot(key)],
        shared_text(named),
    )


@operation
def save_rule_set(
    asker: Anyone,
    name: str,
    rules: Mapping[str, Any],
    line: str | None = None,
    replace: bool = False,
    group: str = "",
) -> RuleSetName:
    """Any member may add a set to a group's. Only an organiser may `replace` one."""
    read, group = read_rules(rules), asker.group_or_own(group)
    if not (asker.call.device or asker.call.token or asker.is_owner):
        raise NoToken(say("Rules are saved for a group or a browser. Allow cookies, and reload."))
    replace = replace and (is_loose(group) or Member(asker.call, group).organises)
    with asker.using(limits.RULE_SETS, group), asker.app.database.writing() as sql:
        name = rule_sets.save_rules(sql, group, name, read, line, overwrite=replace)
        asker.note_address(sql, group)
    asker.app.refresh_tables(group)
    return {"name": name}


@operation
def delete_rule_set(asker: Anyone, name: str, group: str = "") -> None:
    """A group's sets are its organisers' to delete."""
    if not is_loose(group := asker.group_or_own(group)):
        Organiser(asker.call, group)
    with asker.app.database.writing() as sql:
        if not rule_sets.delete_rules(sql, group, name):
            raise NotFound(say("No rules are saved under that name."), "no_such_rules")
    asker.app.refresh_tables(group)
