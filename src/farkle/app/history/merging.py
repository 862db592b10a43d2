"""Counting two spellings as one person, and parting them again."""

from dataclasses import dataclass

from farkle.app.groups.roster import show_at_tables
from farkle.app.history.people import did_you_mean, find_person, spellings
from farkle.app.operations import operation
from farkle.app.roles import Organiser
from farkle.engine.errors import FarkleError
from farkle.engine.text import printable, quote
from farkle.language.messages import joined, say, say_counted
from farkle.store import merges, tallies
from farkle.store.database import Sql
from farkle.store.summaries import Person


@dataclass(frozen=True)
class Merged:
    """The two names of a merge that was made or taken back, as they are stored."""

    name: str
    into: str
    #: Who each spelling now counts as.
    merges: dict[str, str]


@operation
async def merge(organiser: Organiser, name: str, into: str, warn: bool = True) -> Merged:
    """Count one person's games as another's. With `warn`, not if they have played each other."""
    group = organiser.group

    def change(sql: Sql) -> Merged:
        old, new = find_person(sql, group, name), find_person(sql, group, into)
        _check(old, new)
        if warn and (games := tallies.games_together(sql, group, old, new)):
            warning = say_counted(
                "{name} and {other} played in the same game, so they may be two people.",
                "{name} and {other} played in the same game {count:,} times,"
                " so they may be two people.",
                games,
                name=old.name,
                other=new.name,
            )
            raise FarkleError(warning, "played_together")
        merges.add_merge(sql, group, old.name, new.name)
        show_at_tables(sql, group)
        return Merged(old.name, new.name, merges.all_merges(sql, group))

    await organiser.app.summaries.catch_up(organiser.group)
    merged = await organiser.app.write(change)
    organiser.app.refresh_tables(group)
    return merged


def _check(old: Person, new: Person) -> None:
    if old.bot or new.bot:
        bot = (old if old.bot else new).label
        raise FarkleError(say("{name} cannot be merged: only people can.", name=bot), "is_bot")
    if old.key == new.key:
        raise FarkleError(say("Both names already count as {name}.", name=new.name), "same_person")


@operation
def unmerge(organiser: Organiser, name: str) -> Merged:
    """Make a spelling its own person again."""
    name, group = printable(name), organiser.group
    with organiser.app.database.writing() as sql:
        if (into := merges.counted_as(sql, group, name)) is None:
            apart = say("{name} is not merged into anyone.", name=quote(name))
            hint = did_you_mean(spellings(sql, group, Person(name)))
            raise FarkleError(joined([apart, hint]), "not_merged")
        merges.remove_merge(sql, group, name)
        return Merged(name, into, merges.all_merges(sql, group))
