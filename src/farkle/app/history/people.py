"""Who is who: finding a player by name, and merging two spellings of one."""

import re

from farkle.engine.errors import FarkleError, NotFound
from farkle.engine.names import name_key, read_name
from farkle.engine.text import listed, printable, quote, suggest
from farkle.store import merges, tallies
from farkle.store.database import Sql
from farkle.store.summaries import Person

_BOT_LABEL = re.compile(r"(.+?) *\((?:(.+) )?bot\)", re.IGNORECASE)


class NoSuchPlayer(NotFound):
    code = "no_such_player"


def find_person(sql: Sql, name: str, bot: str | None = None) -> Person:
    """A person by any of their spellings, or else a bot: `Ace`, or `Ace (expert bot)`."""
    name = printable(name).strip()
    meant = Person(name, printable(bot)) if bot else Person(merges.counted_as(sql, name) or name)
    if person := tallies.known_as(sql, meant.key):
        return person
    label = _BOT_LABEL.fullmatch(name)
    plain, kind = (label[1], label[2]) if label else (name, bot)
    bots = [b for b in tallies.bots_called(sql, plain) if not kind or b.bot == kind.lower()]
    if len(bots) > 1:
        choices = listed([f'"{bot}"' for bot in bots], "or")
        raise NoSuchPlayer(f"Several bots are called {plain}. Say {choices}.")
    if bots:
        return bots[0]
    known = [person.name for person in tallies.people(sql, 500)]
    hint = suggest(name, known) if known else ""
    raise NoSuchPlayer(f"Nobody called {quote(name)} has played. {hint[:200]}".strip())


def spellings(sql: Sql, person: Person) -> list[str]:
    """The other names that count as this person."""
    return [name for name, into in merges.all_merges(sql).items() if name_key(into) == person.key]


def merge(sql: Sql, name: str, into: str) -> tuple[Person, Person]:
    """Count `name`'s games as `into`'s, now and in future."""
    old, new = find_person(sql, name), find_person(sql, into)
    if old.bot or new.bot:
        raise FarkleError(f"{old if old.bot else new} cannot be merged: only people can.", "is_bot")
    if old.key == new.key:
        raise FarkleError(f"Both names already count as {new}.", "same_person")
    merges.add_merge(sql, old.name, new.name)
    return old, new


def unmerge(sql: Sql, name: str) -> str:
    """Make a spelling its own person again. Gives the name that it was counted as."""
    name = printable(name)
    into = merges.counted_as(sql, name)
    if into is None:
        others = spellings(sql, Person(name))
        hint = f" Did you mean {listed(others, 'or')}?" if others else ""
        raise FarkleError(f"{quote(name)} is not merged into anyone.{hint}", "not_merged")
    merges.remove_merge(sql, name)
    return into


def adopt_merge(sql: Sql, name: str, into: str) -> None:
    """Take on a merge from an export, unless this history says otherwise."""
    name, into = read_name(name), read_name(into)
    here, target = merges.counted_as(sql, name), merges.counted_as(sql, into) or into
    if name_key(here or name) == name_key(target):
        return
    if here:
        raise FarkleError(f"{name} counts as {here} here, so was not merged into {into}.")
    merges.add_merge(sql, name, target)
