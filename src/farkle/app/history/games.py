"""Past games: the list of them, and one in full."""

from dataclasses import dataclass
from typing import Any

from farkle.app.history import story
from farkle.app.history.dice import FacesRolled, faces_rolled
from farkle.app.history.finding import find_id
from farkle.app.history.people import find_person
from farkle.app.history.seasons import season
from farkle.app.history.story import ChangeOfRules, GameLine, SheetRound
from farkle.app.history.summaries import WAITED_FOR, fetch
from farkle.app.operations import operation
from farkle.app.roles import Member, Organiser
from farkle.app.rule_names import as_saved
from farkle.engine.records.record import Record, first_game
from farkle.engine.records.sheet import scoreline
from farkle.engine.rules.card import RulesCard, card_of
from farkle.language.messages import say
from farkle.store import games, listing, rule_sets
from farkle.store.database import Sql
from farkle.store.summaries import Summary

#: A `size` at which `past_games` lists every game.
EVERYTHING = 10**9


@dataclass(frozen=True)
class GameList:
    games: list[GameLine]
    total: int


@dataclass(frozen=True)
class PastGame(GameLine):
    scoreline: str
    #: None for a game too damaged to be read.
    card: RulesCard | None
    #: The group's own line, if its rules are saved with one.
    line: str
    #: The rules that it began under, and its record's optional fields.
    setup: dict[str, Any]
    #: For each seat, the score that it brought from paper, if the game began there.
    carried_over: list[int] | None
    sheet: list[SheetRound]
    rule_changes: list[ChangeOfRules]
    #: For each seat, its score before `first_round` and after each round since.
    race: list[list[int]]
    first_round: int
    #: The score that the race is to, if it is to one.
    goal: int | None
    faces: FacesRolled
    #: Whether the asker may export it, move it or delete it.
    can_manage: bool
    can_review: bool
    #: Whether it can go back on a table: to be finished, or to have its sheet corrected.
    can_carry_on: bool


@operation
async def past_games(
    member: Member,
    size: int = 20,
    since: str = "",
    until: str = "",
    name: str = "",
    bot: str = "",
    as_recorded: bool = False,
) -> GameList:
    """The latest games of a season, or of one player in it. Names are today's, or `as_recorded`."""
    scope = season(member.group, since, until)
    await member.app.summaries.catch_up(member.group, WAITED_FOR)

    def read(sql: Sql) -> GameList:
        person = find_person(sql, scope.group, name, bot).key if name else None
        chosen = scope._replace(person=person)
        lines = story.game_lines(
            sql, chosen, min(max(size, 1), EVERYTHING), as_recorded=as_recorded
        )
        return GameList(lines, listing.count_games(sql, chosen))

    return await member.app.read(read)


@operation
async def past_game(member: Member, game: str, as_recorded: bool = False) -> PastGame:
    """A game by its id, the start of that, or "last"."""
    group, organises = member.group, member.organises
    with member.app.database.reading() as sql:
        game_id = find_id(sql, group, game)
    summary = await member.app.summaries.of(game_id)
    with member.app.database.reading() as sql:
        summary = summary if as_recorded else story.renamed(sql, group, summary)
    return await member.app.read(lambda sql: _past_game(sql, group, game_id, summary, organises))


@operation
def delete_game(organiser: Organiser, game: str) -> None:
    """A table that holds it closes."""
    with organiser.app.database.writing() as sql:
        if not games.delete_game(sql, organiser.group, game):
            raise games.NoSuchGame
    organiser.app.refresh_tables(organiser.group)


def _past_game(sql: Sql, group: str, game_id: str, summary: Summary, organises: bool) -> PastGame:
    readable = fetch(sql, game_id).record
    record, saved = readable or Record(("?",)), rule_sets.saved_sets(sql, group)
    rules, finished = record.chosen_rules, summary.state == "finished"
    scores = [seat.score for seat in summary.seats if seat.stayed]
    correctable = finished and bool(
        record.carried_over or (record.dice == "real" and summary.sheet)
    )
    return PastGame(
        id=game_id,
        started=story.readable_start(record.started or ""),
        dice=record.dice,
        state=summary.state,
        rounds=summary.rounds,
        headline=story.headline(summary),
        seats=story.pictured(sql, group, summary.seats, as_played=bool(summary.sheet)),
        scoreline=scoreline(scores, summary.rounds, summary.sheet, over=finished)
        if scores
        else say("It cannot be read"),
        card=card_of(as_saved(rules, saved)) if readable else None,
        line=as_saved(rules, saved).line,
        setup={"rules": record.rules.to_dict(), **record.extras()},
        carried_over=story.carried_over(record, summary),
        sheet=story.sheet_rounds(summary),
        rule_changes=story.rule_changes(record, summary),
        race=story.race(record, summary),
        first_round=first_game(record).round,
        goal=None if rules.is_moot("target") else rules.target,
        faces=faces_rolled([result.figures for result in summary.results]),
        scores_only=summary.scores_only,
        can_manage=organises,
        can_review=bool(summary.sheet) and summary.state != "damaged",
        can_carry_on=summary.state == "unfinished" or (correctable and organises),
    )
