"""Filling a solution's tables. Everything here imports Numba."""

from collections.abc import Callable

from farkle.engine.rules.rules import Rules
from farkle.strategy.model.settings import model_of
from farkle.strategy.solver.layout import Layout, Tables
from farkle.strategy.solver.solving.by_rounds import solve_rounds
from farkle.strategy.solver.solving.to_target import TargetSolver


def solved_tables(rules: Rules, layout: Layout, progress: Callable[[float], object]) -> Tables:
    progress(0.0)
    if rules.rounds:
        tables = solve_rounds(rules, layout, progress)
    else:
        tables = TargetSolver(rules, model_of(rules), layout, progress).run()
    progress(1.0)
    return tables
