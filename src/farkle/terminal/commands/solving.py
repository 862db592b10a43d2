"""`farkle solve`."""

from contextlib import suppress
from time import perf_counter
from typing import Annotated, NamedTuple

import typer

from farkle.engine.rules.rules import Rules
from farkle.terminal.console import print_json
from farkle.terminal.options import JsonOption, RulesOption, SetOption, chosen_rules

app = typer.Typer()


class Answer(NamedTuple):
    turn_mean: float
    first_player_win: float
    exact: bool
    cached: bool
    seconds: float
    compile_seconds: float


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
    chosen = chosen_rules(rules, changes)
    answer = _answer(chosen, use_cache=not no_cache)
    if as_json:
        print_json(answer._asdict())
    else:
        print(_in_words(chosen, answer))


def _answer(rules: Rules, *, use_cache: bool) -> Answer:
    from farkle.store.home import solutions_folder
    from farkle.strategy import solver as duel
    from farkle.strategy.estimate import first_player_win
    from farkle.strategy.turn import turn_mean
    from farkle.terminal.coaching.progress import progress_bar

    started, compiling = perf_counter(), 0.0
    mean = turn_mean(rules)
    solved = duel.load(rules, solutions_folder()) if use_cache else None
    cached = solved is not None
    if not cached and duel.fits(rules):
        with progress_bar("Solving") as show, suppress(duel.OverBudget):
            before = perf_counter()
            duel.warm_up()
            compiling = perf_counter() - before
            solved = duel.solve(rules, show)
    chance = solved.first_player_win if solved else first_player_win(rules)
    seconds = perf_counter() - started - compiling
    if solved and use_cache and not cached:
        duel.save(solved, solutions_folder())
    return Answer(mean, chance, solved is not None, cached, round(seconds, 3), round(compiling, 3))


def _in_words(rules: Rules, answer: Answer) -> str:
    from farkle.engine.rules.card import title

    chance = answer.first_player_win
    lines = [
        title(rules),
        f"A turn played for points averages {answer.turn_mean:,.2f}.",
    ]
    if not answer.exact:
        lines += [
            f"Of two good players, the first wins about {chance:.1%} of games (an estimate).",
            "These rules are too large to solve exactly.",
        ]
        return "\n".join(lines)
    lines.append(f"Of two perfect players, the first wins {chance:.3%} of games (exact).")
    if answer.cached:
        lines.append("Solved earlier. To solve afresh, add --no-cache.")
    else:
        lines.append(
            f"Solved in {answer.seconds:.2f} s,"
            f" after {answer.compile_seconds:.1f} s to get the solver ready."
        )
    return "\n".join(lines)
