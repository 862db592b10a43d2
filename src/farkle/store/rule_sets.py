"""Rules saved under a group's own name."""

from farkle.engine.errors import BadName
from farkle.engine.names import name_key, read_name
from farkle.engine.rules.presets import PRESETS, preset_key
from farkle.engine.rules.rules import Rules
from farkle.engine.text import printable
from farkle.store.database import Sql
from farkle.store.games import rules_json, stored_rules

MAX_RULE_SETS = 200


def saved_rules(sql: Sql) -> dict[str, Rules]:
    """Every saved set by its name, the newest first."""
    rows = sql.execute("SELECT name, rules FROM rule_sets ORDER BY rowid DESC")
    return {name: stored_rules(rules) for name, rules in rows}


def find_rules(sql: Sql, name: str) -> Rules | None:
    row = sql.execute("SELECT rules FROM rule_sets WHERE key = ?", (_key(name),)).fetchone()
    return stored_rules(row[0]) if row else None


def save_rules(sql: Sql, name: str, rules: Rules, *, overwrite: bool = False) -> str:
    """Save a set, and give back its name as stored."""
    name = read_name(name)
    existing = find_rules(sql, name)
    # A set saved before a preset took its name keeps the name.
    if (existing is None and preset_key(name) in PRESETS) or name.lower().endswith(".toml"):
        raise BadName(f"{name} is the name of a preset or a file. Choose another.", "name_taken")
    if existing not in (None, rules) and not overwrite:
        raise BadName(f"Other rules are already saved as {name}.", "name_taken")
    (count,) = sql.execute("SELECT count(*) FROM rule_sets").fetchone()
    if existing is None and count >= MAX_RULE_SETS:
        raise BadName(f"{MAX_RULE_SETS} rule sets are saved. Delete one first.", "too_many")
    sql.execute("REPLACE INTO rule_sets VALUES (?, ?, ?)", (_key(name), name, rules_json(rules)))
    return name


def delete_rules(sql: Sql, name: str) -> bool:
    return sql.execute("DELETE FROM rule_sets WHERE key = ?", (_key(name),)).rowcount > 0


def _key(name: str) -> str:
    return name_key(printable(name))
