"""One run of `farkle play`: from the command line to a table with a game on it, and goodbye."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from farkle.app.history.games import delete_game
from farkle.app.last_time import unfinished_games
from farkle.app.roles import Member
from farkle.app.rule_sets import choices
from farkle.app.tables.operations import lobby, teams
from farkle.app.tables.operations.play import record as record_of
from farkle.app.tables.operations.seats import add_seat
from farkle.engine.errors import FarkleError
from farkle.engine.names import name_key
from farkle.engine.records.record import DiceKind, Record
from farkle.engine.rules.presets import read_rules
from farkle.engine.rules.rules import CLASSIC, Rules
from farkle.strategy import own_bots
from farkle.strategy.bots import BOTS, Bot, bot_name
from farkle.terminal.console import BadScript, Keyboard, console
from farkle.terminal.game.loop import Loop
from farkle.terminal.game.questions import Questions
from farkle.terminal.game.screen import screen_for
from farkle.terminal.game.table import Table, local_table, seat_named, seats
from farkle.terminal.options import in_group

#: Leaves room in a bot's name for a number.
_LONGEST_NAME = 40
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
    #: Its name or id.
    group: str | None = None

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


def read_bots(given: Iterable[str]) -> tuple[tuple[str, ...], dict[str, Bot]]:
    """The kind of each `--bot`, and by kind those that come from files.

    A stored game names only the kind, so opening one can run no code.
    """
    kinds, own = [], dict[str, Bot]()
    loaded: dict[str, str] = {}
    for name in given:
        if own_bots.names_a_file(name) and name not in loaded:
            bot = own_bots.load(name)
            spare = (f"own {name.lower()}" for name in _names_for(bot))
            loaded[name] = next(kind for kind in spare if kind not in own)
            own[loaded[name]] = bot
        kinds.append(loaded.get(name) or bot_name(name))
    return tuple(kinds), own


def _names_for(bot: Bot) -> Iterator[str]:
    name = type(bot).__name__[:_LONGEST_NAME]
    yield name
    yield from (f"{name} {number}" for number in count(2))


def play(options: Options, *, plain: bool) -> None:
    out, keyboard = console(), Keyboard()
    ask, screen = Questions(out, keyboard), screen_for(out, keyboard, plain=plain)
    with local_table(
        options.seed, options.own_bots, watched=keyboard.live, group=options.group
    ) as table:
        try:
            resumed = options.game or _to_carry_on(table, options, ask, keyboard.live)
            if resumed:
                _carry_on(table, resumed, options)
            else:
                _begin(table, options, ask)
        except EOFError:
            print("No game was started. To skip the questions: farkle play Ann Bo")
            return
        try:
            with suppress(EOFError):
                Loop(table, screen, keyboard).run()
        except (KeyboardInterrupt, BadScript):
            screen.say(_goodbye(table, resumed, options.group))
            raise
        screen.say(_goodbye(table, resumed, options.group))


def _to_carry_on(table: Table, options: Options, ask: Questions, live: bool) -> str | None:
    # A script that names its players must find the same prompts whatever is stored.
    scripted = options.has_players and not live
    if options.resume is False or (scripted and not options.resume):
        return None
    unfinished = unfinished_games(Member(table.app.call, table.app.group))
    games = list(filter(options.fit, unfinished))[:_GAMES_OFFERED]
    if not options.resume:
        chosen = ask.carry_on(games) if games else None
        return chosen.id if chosen else None
    if not games:
        such = options.has_players or options.rules or options.dice
        raise FarkleError(f"There is no {'such ' if such else ''}unfinished game to carry on.")
    return games[0].id


def _carry_on(table: Table, game: str, options: Options) -> None:
    table.host(table.app.ask(lobby.carry_on, game)["code"])
    _configure(table, options)
    for seat in seats(table.view):
        if seat["bot"] and seat["bot"] not in (*BOTS, *options.own_bots):
            print(f"A steady bot plays for {seat['name']}, whose file was not given with --bot.")


def _begin(table: Table, options: Options, ask: Questions) -> None:
    names, rules, dice = options.names, options.rules, options.dice
    if not options.has_players:
        offers = table.app.ask(choices)
        saved = {each["name"]: read_rules(each["rules"]) for each in offers.saved}
        names = ask.names(offers.last_people)
        rules = rules or ask.rules(saved, read_rules(offers.last_rules))
        dice = dice or ask.dice()
    opened = table.app.ask(lobby.open_table, (rules or CLASSIC).to_dict(), dice or "screen", names)
    table.host(opened["code"])
    _configure(table, options, locked=True)
    for kind in options.bots:
        spare = _names_for(options.own_bots[kind]) if kind in options.own_bots else ()
        table.change(add_seat, next((n for n in spare if not seat_named(table.view, n)), ""), kind)
    if options.teams:
        ids = {name_key(seat["name"]): seat["id"] for seat in seats(table.view)}
        sides = [[ids[name_key(name)] for name in team] for team in options.teams]
        table.change(teams.set_teams, sides)
    table.change(lobby.start)


def _configure(table: Table, options: Options, locked: bool | None = None) -> None:
    coach, line = options.coach, options.line or None
    pace: Literal["fast"] | None = "fast" if options.fast else None
    table.change(lobby.configure, locked=locked, coach=coach, pace=pace, line=line)


def _goodbye(table: Table, resumed: str | None, group: str | None) -> str:
    view, option = table.view, in_group(group)
    if view["phase"] != "playing":
        return f"Thanks for playing. To look back on the game: farkle review last{option}"
    with suppress(FarkleError):
        only_ours = view["game"] != resumed and not table.refresh()
        if only_ours and not (view["redo"] or table.app.ask(record_of)["moves"]):
            table.app.ask(delete_game, str(view["game"]))  # It would only clutter the history.
            return "No move was made, so there is nothing to carry on."
    return f"The game is saved. To carry on: farkle play{option}"
