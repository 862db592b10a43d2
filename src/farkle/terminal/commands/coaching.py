"""`farkle hint`, `review`, `odds`, `simulate` and `solve`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from farkle.engine.errors import BadRecord, FarkleError
from farkle.engine.play.game import Game
from farkle.engine.records.record import Record, replay
from farkle.engine.text import printable
from farkle.terminal.console import progress_bar, report, warn
from farkle.terminal.options import GroupOption, JsonOption, RulesOption, SetOption, chosen_rules

if TYPE_CHECKING:
    from farkle.strategy.coach.coach import Coach

app = typer.Typer()

MOST_GAMES = 1_000_000_000

RecordArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A record in JSON, a stored game's id, or: last")
]
EstimateOption = Annotated[
    bool,
    typer.Option("--estimate", help="For two players, estimate rather than wait for the solver."),
]

HINT_EXAMPLES = """\b
Examples:
  farkle hint friday.json
  farkle hint friday.json --json
"""
REVIEW_EXAMPLES = """\b
Examples:
  farkle review last
  farkle review friday.json --estimate
"""
ODDS_EXAMPLES = """\b
Examples:
  farkle odds
  farkle odds --rules boxed --set min_bank=300
"""
SIMULATE_EXAMPLES = """\b
Examples:
  farkle simulate --bots expert,steady --games 100000 --seed 7
  farkle simulate --bots cautious,reckless,steady,steady --rules house
  farkle simulate --bots mybot.py:Bold,steady
"""


def named_record(name: str, group: str | None) -> Record:
    """The record in a file or, if there is no such file, the stored game of that id."""
    from farkle.app.history.finding import find_id
    from farkle.store.database import Database
    from farkle.store.files import load_record
    from farkle.store.games import stored_record
    from farkle.terminal.stored import opened

    if os.path.lexists(name) or Path(name).suffix or not Database.exists():
        return load_record(Path(name), warn)
    with opened(group) as (sql, group):
        return stored_record(sql, find_id(sql, group, name))


@app.command(epilog=HINT_EXAMPLES)
def hint(
    file: RecordArgument,
    estimate: EstimateOption = False,
    group: GroupOption = None,
    as_json: JsonOption = False,
) -> None:
    """The best move at the end of a record, and why."""
    from farkle.engine.records.turns import seen_game
    from farkle.terminal.coaching import hint_page

    record = named_record(file, group)
    if _played(file, record).over:
        raise FarkleError("That game is over, so there is no move to make. Try farkle review.")
    game = seen_game(record)
    with _coach(estimate) as (coach, _):
        advised = coach.hint(game)
    report({"player": game.current.name} | vars(advised) if as_json else hint_page(game, advised))


@app.command(epilog=REVIEW_EXAMPLES)
def review(
    file: RecordArgument,
    estimate: EstimateOption = False,
    group: GroupOption = None,
    as_json: JsonOption = False,
) -> None:
    """Look back on a game: chances, luck and choices."""
    from farkle.strategy.coach.review import review as review_record
    from farkle.terminal.coaching import review_page

    record = named_record(file, group)
    with _coach(estimate or len(_played(file, record).players) != 2) as (coach, _):
        reviewed = review_record(record, coach)
    report(vars(reviewed) if as_json else review_page(reviewed))


@app.command(epilog=ODDS_EXAMPLES)
def odds(rules: RulesOption = None, changes: SetOption = None, as_json: JsonOption = False) -> None:
    """The chances of a farkle, and when to bank."""
    from farkle.strategy.odds import odds as work_out
    from farkle.terminal.coaching import odds_page

    chosen = chosen_rules(rules, changes)
    report(vars(work_out(chosen)) if as_json else odds_page(chosen, work_out(chosen)))


@app.command(epilog=SIMULATE_EXAMPLES)
def simulate(
    bots: Annotated[
        str,
        typer.Option(
            metavar="BOT,BOT,...",
            help="One for each seat: cautious, reckless, steady, expert, or FILE.py:CLASS.",
        ),
    ] = "expert,steady",
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MOST_GAMES,
            help="How many to play: 10,000 if left out, or 1,000 with a bot of your own.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed gives the same dice.")
    ] = None,
    rules: RulesOption = None,
    changes: SetOption = None,
    estimate: EstimateOption = False,
    as_json: JsonOption = False,
) -> None:
    """Have bots play many games, and see who wins."""
    from farkle.strategy.simulation.run import play_line_up
    from farkle.terminal.coaching import simulation_page

    chosen = chosen_rules(rules, changes)
    # Whatever someone's own bot prints must not end up in the JSON.
    with redirect_stdout(sys.stderr), _coach(estimate) as (coach, bar):
        result = play_line_up(bots, chosen, coach, games, seed, partial(bar, "Playing"))
    report(vars(result) if as_json else simulation_page(chosen, result))


@app.command()
def solve(
    rules: RulesOption = None,
    changes: SetOption = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Solve afresh, and keep nothing.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Work out the best play for two players."""
    from farkle.store.home import solutions_folder
    from farkle.strategy import solver
    from farkle.strategy.forecast import first_player_win
    from farkle.strategy.one_turn import turn_mean
    from farkle.strategy.solver.budget import unsolved
    from farkle.strategy.solver.solo import Solo
    from farkle.terminal.coaching import solution_page

    chosen = chosen_rules(rules, changes)
    started, compiling = perf_counter(), 0.0
    answer: dict[str, Any] = {"turn_mean": turn_mean(chosen)}
    if solo := Solo(chosen) if chosen.rounds else None:
        answer["solo_mean"] = solo.mean
    solved = cached = None if no_cache else solver.load(chosen, solutions_folder())
    if not cached and solver.fits(chosen):
        with progress_bar() as show, suppress(solver.OverBudget):
            before = perf_counter()
            solver.warm_up()
            compiling = perf_counter() - before
            solved = solver.solve(chosen, partial(show, "Solving"))
    answer |= {
        "first_player_win": solved.first_player_win if solved else first_player_win(chosen),
        "exact": solved is not None and (solo is None or solo.exact),
        "cached": cached is not None,
        "seconds": round(perf_counter() - started - compiling, 3),
        "compile_seconds": round(compiling, 3),
    }
    if solved and not (no_cache or cached):
        solver.save(solved, solutions_folder())
    causes = None if solved else unsolved(chosen)
    report(answer if as_json else solution_page(chosen, answer, solo, causes))


def _played(name: str, record: Record) -> Game:
    game, played, error = replay(record)
    if error:
        raise BadRecord(f"{printable(name)}: Move {played + 1}, {error}")
    return game


@contextmanager
def _coach(estimate: bool) -> Iterator[tuple["Coach", Callable[[str, float], None]]]:
    """One that waits for the solver unless `estimate`, and the progress bar that it does so on."""
    from farkle.store.home import solutions_folder
    from farkle.strategy.coach.coach import Coach, Solutions

    with progress_bar() as show:
        solutions = Solutions(solutions_folder(), solve=True, progress=partial(show, "Solving"))
        yield Coach(None if estimate else solutions), show
