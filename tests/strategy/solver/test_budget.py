import numpy as np
import pytest

from farkle import Rules, preset
from farkle.engine.rules.presets import PRESETS
from farkle.engine.rules.rules import SETTINGS
from farkle.strategy import solver as duel
from farkle.strategy.solver import budget
from farkle.strategy.solver.settling import Settling
from farkle.strategy.solver.solver import Solver

MOST = 1_000_000


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("changes", [{}, {"tie": "playoff"}, {"final_round": "everyone"}])
def test_every_preset_fits(name, changes):
    assert duel.fits(preset(name).changed(changes))


@pytest.mark.parametrize(
    "changes",
    [
        *({key: MOST} for key, setting in SETTINGS.items() if setting.example),
        *({key: MOST} for key in ("target", "min_bank", "min_opening", "farkle_penalty")),
        {"triples": [MOST] * 6, "of_a_kind": "double"},
        {"farkle_penalty": 500, "farkle_streak": 10, "piggyback": True},
        # Scores drift down for ever, or are wiped out long before the target.
        {"farkle_penalty": 1000, "farkle_streak": 1, "min_bank": 1000},
        {"farkle_penalty": "all", "farkle_streak": 1, "min_bank": 1000},
    ],
    ids=str,
)
def test_rules_beyond_the_budget_are_refused_at_once(changes):
    rules = Rules().changed(changes)
    assert not duel.fits(rules)
    with pytest.raises(duel.OverBudget):
        duel.solve(rules)


def test_a_solve_that_outruns_its_estimate_is_stopped(monkeypatch):
    rules = Rules(target=500, farkle_penalty="all", farkle_streak=1)
    plan = budget.plan_for(rules)
    monkeypatch.setattr(budget, "MAX_WORK", budget.work_per_pass(rules, plan))
    with pytest.raises(duel.OverBudget):
        Solver(rules, plan).run()


def test_tables_that_reach_further_give_the_same_chances():
    rules = Rules(target=1000, farkle_penalty=250, farkle_streak=1, piggyback=True)
    plan = budget.plan_for(rules)
    further = plan._replace(lowest=plan.lowest - 4 * plan.penalty, horizon=plan.horizon + 60)
    exact = slice(plan.lowest_exact - plan.target, None)
    ours, theirs = (Solver(rules, each).run().chances for each in (plan, further))
    assert np.abs(ours[:, exact, :, :, exact] - theirs[:, exact, :, :, exact]).max() < 1e-5


def passes_until_settled(changes):
    settling = Settling(expected_passes=5)
    for change in changes:
        settling.note(change)
        if not settling.passes_left:
            return settling.passes
    return None


def test_slow_passes_go_on_to_smaller_changes_than_quick_ones():
    assert passes_until_settled(0.1**n for n in range(1, 500)) == 5
    assert 0.95 ** passes_until_settled(0.95**n for n in range(1, 500)) < 2e-7


def test_rounding_noise_ends_the_passes_and_a_real_swing_does_not():
    assert passes_until_settled([1e-4, 3e-5, 1.5e-5, 8e-6, 9e-6, 8e-6, 9e-6]) == 7
    assert passes_until_settled([1e-3] * 50) is None
