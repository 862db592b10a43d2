"""The group that `--group` means, and its rule sets: without the application, which is slow to
import and would add only checks that the owner passes."""

from collections.abc import Iterator
from contextlib import contextmanager

from farkle.engine.errors import BadRules, FarkleError, NotFound
from farkle.engine.names import name_key
from farkle.engine.rules.presets import PRESETS, preset_key
from farkle.engine.rules.rule_set import RuleSet
from farkle.engine.rules.rules import Rules
from farkle.engine.text import printable, quote, suggest
from farkle.store import rule_sets
from farkle.store.database import Database, Sql
from farkle.store.groups import HOME, all_groups


def named_group(sql: Sql, name: str | None) -> str:
    """The id of the group with this id or name, or else of the owner's own."""
    if name is None:
        return HOME
    groups, key = all_groups(sql), name_key(name)
    found = [key] if key in groups else [id for id in groups if name_key(groups[id]) == key]
    if not found:
        hint = suggest(name, list(groups.values()))
        raise NotFound(f"There is no group called {quote(name)}. {hint}", "no_such_group")
    if found[1:]:
        why = f"Several groups are called {quote(name)}. Give an id: {', '.join(found)}"
        raise NotFound(why, "which_group")
    return found[0]


@contextmanager
def opened(group: str | None, *, to_write: bool = False) -> Iterator[tuple[Sql, str]]:
    """A transaction, and the id of the group of this name."""
    with Database() as database, database.writing() if to_write else database.reading() as sql:
        yield sql, named_group(sql, group)


def saved_rules(group: str | None) -> dict[str, Rules]:
    if not Database.exists():
        return {}
    with opened(group) as (sql, group):
        return rule_sets.saved_rules(sql, group)


def find_set(name: str, group: str | None) -> RuleSet | None:
    if not Database.exists():
        return None
    with opened(group) as (sql, group):
        return rule_sets.find_set(sql, group, name)


def save_set(name: str, own: RuleSet, overwrite: bool, group: str | None) -> str:
    with opened(group, to_write=True) as (sql, group):
        try:
            return rule_sets.save_rules(sql, group, name, own.rules, own.line, overwrite=overwrite)
        except FarkleError as refusal:
            if "saved_as" in refusal.details:
                raise BadRules(f"{refusal} Add --overwrite to replace them.") from None
            raise


def delete_set(name: str, group: str | None) -> str:
    if saved := saved_rules(group):
        with opened(group, to_write=True) as (sql, group):
            if rule_sets.delete_rules(sql, group, name):
                return printable(name).strip()
    if preset_key(name) in PRESETS:
        raise BadRules(f"{quote(name)} is a preset, which cannot be deleted.")
    others = f" {suggest(name, saved)}" if saved else ""
    raise BadRules(f"No rules are saved as {quote(name)}.{others}")
