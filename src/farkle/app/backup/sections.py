"""What a backup holds besides games: each section, and how it is written, read and stored."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from farkle.app.daily.game import faces, read_date, record_of
from farkle.app.history.people import adopt_merge
from farkle.engine.errors import BadRecord
from farkle.engine.names import name_key, read_name
from farkle.engine.play.moves import Bank, KeepDice, Roll
from farkle.engine.records.record import transitions
from farkle.engine.rules.rule_set import RuleSet, read_rule_set
from farkle.engine.text import printable
from farkle.language.messages import say
from farkle.store import backups, daily, games, groups, merges, people, rule_sets
from farkle.store.database import Sql
from farkle.store.people import ANIMALS, COLOURS, Profile


class Holder(NamedTuple):
    """The group that a section is written from or stored in."""

    sql: Sql
    group: str
    #: It is the owner's, in a backup of everything, and so has what belongs to no group too.
    of_server: bool = False


class Section(NamedTuple):
    """A field of an export: a list, or an object whose entries are pairs of key and value."""

    example: dict[str, Any] | list[Any]
    #: Gives the entries. It adds a sentence to its list for any that cannot be read.
    write: Callable[[Holder, list[str]], Any]
    read: Callable[[Any], Any]
    #: Takes what `read` gave, and may have a sentence for the report.
    store: Callable[[Holder, Any], str | None]


def _write_people(at: Holder, _: list[str]) -> Iterator[object]:
    for each in people.for_backup(at.sql, at.group):
        yield {"name": each.name, "avatar": each.avatar, "colour": each.colour, "guest": each.guest}


def _read_person(entry: Any) -> Profile:
    avatar, colour = ANIMALS[ANIMALS.index(entry["avatar"])], range(COLOURS).index(entry["colour"])
    return Profile(0, read_name(entry["name"]), avatar, colour, entry.get("guest") is True)


def _store_person(at: Holder, new: Profile) -> None:
    if person := people.enrol(at.sql, at.group, new.name, new.avatar, new.colour, guest=new.guest):
        people.save(at.sql, person)


def _read_names(entry: Any) -> tuple[str, str]:
    name, other = entry
    return read_name(name), read_name(other)


def _store_merge(at: Holder, names: tuple[str, str]) -> str | None:
    merged = adopt_merge(at.sql, at.group, *names)
    return say("{name} now counts as {other}.", name=names[0], other=names[1]) if merged else None


def _store_unmerge(at: Holder, names: tuple[str, str]) -> None:
    if len({name_key(merges.counted_name(at.sql, at.group, name)) for name in names}) > 1:
        merges.keep_apart(at.sql, at.group, *names)


def _write_rules(at: Holder, left_out: list[str]) -> Iterator[tuple[str, object]]:
    readable = {saved.name: saved for saved in rule_sets.saved_sets(at.sql, at.group)}
    for name in rule_sets.names(at.sql, at.group):
        if name in readable:
            yield name, readable[name].to_dict()
        else:
            left_out.append(say("The rules {name} are damaged, and are left out.", name=name))


def _store_rules(at: Holder, saved: RuleSet) -> str | None:
    here = rule_sets.find_set(at.sql, at.group, saved.name)
    if here and (here.rules, here.line) == (saved.rules, saved.line):
        return None
    name = rule_sets.save_rules(
        at.sql, at.group, saved.name, saved.rules, saved.line, imported=True
    )
    return say("The rules {name} are saved.", name=name)


def _write_days(at: Holder, left_out: list[str]) -> Iterator[object]:
    keeper = daily.keeper_of(at.group)
    for device, name, date, moves, touched in backups.days(at.sql, keeper, guests=at.of_server):
        try:
            day = {"date": date, "name": name, "moves": json.loads(moves)}
            yield day | {"last_played": int(touched), "device": "" if device == keeper else device}
        except ValueError:
            why = say("{name}'s game of {date} is damaged, and is left out.", name=name, date=date)
            left_out.append(why)


def _read_day(entry: Any) -> daily.Day:
    name, date = read_name(entry["name"]), str(read_date(entry["date"]))
    played = list(transitions(record_of(name, entry["moves"])))
    for round_, turn in groupby(played, lambda each: each.before.round):
        others = (each for each in turn if not isinstance(each.move, KeepDice | Bank))
        for number, each in enumerate(others, 1):
            if each.move != Roll(faces(date, round_, number)[: each.before.turn.dice_left]):
                raise BadRecord(say("It was not played with the dice of {date}.", date=date))
    score = played[-1].after.current.score if played and played[-1].after.over else None
    moves, touched = tuple(str(each.move) for each in played), int(entry.get("last_played", 0))
    device = printable(entry.get("device", daily.OWNER))
    return daily.Day(device, name, date, moves, score, None, float(touched))


def _store_day(at: Holder, day: daily.Day) -> str | None:
    if (guests := bool(day.keeper)) and not at.of_server:
        return None
    day = day._replace(keeper=day.keeper or daily.keeper_of(at.group))
    here, note = daily.load(at.sql, day), None
    if day.replaces(here):
        daily.save(at.sql, day)
        note = say("{name}'s daily challenges are added.", name=day.name)
    elif here and here.moves[: len(day.moves)] != day.moves:
        note = say(
            "{name} played the daily challenge of {date} here too, and that game stands.",
            name=here.name,
            date=here.date,
        )
    return None if guests else note


def _write_server(at: Holder, _: list[str]) -> Iterator[tuple[str, bool]]:
    if at.of_server and not groups.anyone_may_make(at.sql):
        yield "anyone_makes_groups", False


def _store_server(at: Holder, setting: tuple[str, object]) -> None:
    """A file can close a server, but not open it."""
    if at.of_server and setting == ("anyone_makes_groups", False):
        groups.let_anyone_make(at.sql, False)


#: In the order that they are stored, which is before any game.
SECTIONS = {
    "people": Section(
        [{"name": "Ann", "avatar": "fox", "colour": 0, "guest": False}],
        _write_people,
        _read_person,
        _store_person,
    ),
    "merges": Section(
        {"Zoe": "Zoë"}, lambda at, _: merges.links(at.sql, at.group), _read_names, _store_merge
    ),
    "unmerged": Section(
        [["Zoe", "Zoë"]],
        lambda at, _: merges.unmerges(at.sql, at.group),
        _read_names,
        _store_unmerge,
    ),
    "rule_sets": Section(
        {"Fridays": {"target": 5000}},
        _write_rules,
        lambda entry: read_rule_set(entry[1], read_name(entry[0])),
        _store_rules,
    ),
    "daily": Section(
        [{"date": "2026-12-25", "name": "Ann", "moves": []}], _write_days, _read_day, _store_day
    ),
    "deleted": Section(
        ["3fa94c1b20de"],
        lambda at, _: games.deleted_ids(at.sql, at.group),
        printable,
        lambda at, file_id: games.note_deleted(at.sql, at.group, file_id),
    ),
    "server": Section({"anyone_makes_groups": False}, _write_server, tuple, _store_server),
}


def sections_of(group: str) -> dict[str, Section]:
    """A device that is in no group has only its rules."""
    return {"rule_sets": SECTIONS["rule_sets"]} if groups.is_loose(group) else SECTIONS
