"""From the command line to a table with a game on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from farkle.app.tables import lobby, seats
from farkle.app.tables.last_time import last_game, people_of, unfinished
from farkle.app.tables.opening import open_table, resume_game
from farkle.app.tables.roller import Roller
from farkle.app.tables.state import State
from farkle.app.tables.table import Table
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key
from farkle.engine.records.record import DiceKind, Record
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.store.database import Database
from farkle.store.rule_sets import saved_rules
from farkle.strategy.bots import Bot
from farkle.terminal.game import own_bots
from farkle.terminal.game.questions import Questions

_GAMES_OFFERED = 5


@dataclass(frozen=True)
class Options:
    """What the command line asked for. Whatever it left open is empty or None."""

    names: tuple[str, ...] = ()
    #: Their members are among the `names` too.
    teams: tuple[tuple[str, ...], ...] = ()
    bots: tuple[str, ...] = ()
    #: Those of the `bots` that come from files.
    own_bots: Mapping[str, Bot] = field(default_factory=dict)
    rules: Rules | None = None
    #: The group's own words for the card.
    line: str = ""
    dice: DiceKind | None = None
    seed: int | None = None
    #: Whether to carry on with an unfinished game; None to ask.
    resume: bool | None = None
    #: The id of the very game to carry on with.
    game: str | None = None
    coach: bool | None = None
    fast: bool = False

    @property
    def has_players(self) -> bool:
        return bool(self.names or self.bots)

    def fit(self, record: Record) -> bool:
        """Whether the same command could have begun this game."""
        people = {name_key(name) for name in record.players if name not in record.bots}
        bots = sorted(kind for name, kind in record.bots.items() if name in record.players)
        alone = people - set(map(name_key, record.teams))
        same_players = _sides(record.teams.values(), alone) == _sides(
            self.teams, self.names
        ) and bots == sorted(self.bots)
        return (
            (same_players or not self.has_players)
            and not record.together
            and self.rules in (None, record.latest_rules)
            and self.dice in (None, record.dice)
        )


def _sides(teams: Iterable[Sequence[str]], names: Iterable[str]) -> set[frozenset[str]]:
    sides = {frozenset(map(name_key, team)) for team in teams}
    return sides | {frozenset([key]) for key in set(map(name_key, names)).difference(*sides)}


def seat_everyone(database: Database, options: Options, ask: Questions, *, live: bool) -> Table:
    """The table of a game to carry on with, or of a new one."""
    roller = Roller(options.seed)
    if game := options.game or _to_carry_on(database, options, ask, live):
        table = resume_game(database, game, roller)
        if table.state.together:
            raise FarkleError("Everyone plays that game at once, so carry it on in the browser.")
        if _with_options(table.state, options).setup != table.state.setup:
            table.do(_with_options, options)
        return table
    names, rules, dice = options.names, options.rules, options.dice
    if not options.has_players:
        last = last_game(database)
        with database.reading() as sql:
            saved = saved_rules(sql)
        names = ask.names(people_of(last) if last else ())
        rules = rules or ask.rules(saved, last.latest_rules if last else None)
        dice = dice or ask.dice()
    table = open_table(database, rules or CLASSIC, dice or "screen", names, roller=roller)
    table.do(_begin, options)
    return table


def _to_carry_on(database: Database, options: Options, ask: Questions, live: bool) -> str | None:
    # A script that names its players must find the same prompts whatever is stored.
    scripted = options.has_players and not live
    if options.resume is False or (scripted and not options.resume):
        return None
    games = unfinished(database, options.fit)[:_GAMES_OFFERED]
    if not options.resume:
        chosen = ask.carry_on(games) if games else None
        return chosen.id if chosen else None
    if not games:
        such = options.has_players or options.rules or options.dice
        raise FarkleError(f"There is no {'such ' if such else ''}unfinished game to carry on.")
    return games[0].id


def _begin(state: State, options: Options) -> State:
    for kind in options.bots:
        own = options.own_bots.get(kind)
        state = seats.add_bot(state, kind) if own is None else own_bots.seat(state, kind, own)
    ids = [[state.setup.by_name[name_key(name)].id for name in team] for team in options.teams]
    state = lobby.set_teams(state, ids)
    return lobby.start(_with_options(state, options))


def _with_options(state: State, options: Options) -> State:
    coach = state.setup.coach if options.coach is None else options.coach
    pace = "fast" if options.fast else state.setup.pace
    return state.changed(owners=True, coach=coach, pace=pace, line=options.line or state.setup.line)
