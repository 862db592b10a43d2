"""The exact chance to win a game between two players.

Only `solve`, `warm_up` and the `playbook` module import Numba. The method is in docs/solver.md.
"""

from collections.abc import Callable

from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.strategy.solver.answers import Duel
from farkle.strategy.solver.budget import OverBudget, fits, plan_for
from farkle.strategy.solver.cache import load, save

__all__ = ["Duel", "OverBudget", "fits", "load", "save", "solve", "warm_up"]


def solve(rules: Rules, progress: Callable[[float], object] | None = None) -> Duel:
    """Solve these rules, telling `progress` the fraction done.

    Raises `OverBudget` unless `fits(rules)`, or if the chances fail to settle within the budget.
    """
    from farkle.strategy.solver.solver import Solver

    return Duel(rules, Solver(rules, plan_for(rules), progress).run())


def warm_up() -> None:
    """Compile the solver, or load what was compiled before, so that it can be timed apart."""
    solve(Rules(target=STEP, tie="playoff"))  # the smallest game that uses every loop
