"""The solver's answers against the known ones, and its time, memory and speed of reply.

python bench/solve.py
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

import farkle
from farkle.engine.play.moves import Roll
from farkle.engine.rules.presets import read_rules
from farkle.strategy import solver

CASES = Path(__file__).parents[1] / "tests" / "cases"
TOLERANCES = {"turn_mean": 0.001, "solo_mean": 0.001, "first_player_win": 0.00005}
TIMED = ("classic", "facebook", "house", "ten-rounds", "greed", "cinq-mille")
POSITIONS = 500


def solve(settings: dict[str, Any], home: Path) -> dict[str, Any]:
    """What `farkle solve --json` says, with the processor time and peak memory of the command."""
    changes = dict(settings)
    command = [sys.executable, "-m", "farkle", "solve", "--json"]
    command += ["--rules", changes.pop("preset", "classic")]
    command += [f"--set={key}={str(value).lower()}" for key, value in changes.items()]
    places = {"FARKLE_HOME": str(home), "NUMBA_CACHE_DIR": str(home / "compiled")}
    process = psutil.Popen(command, stdout=subprocess.PIPE, env=os.environ | places)
    cpu = memory = 0.0
    while process.poll() is None:
        with suppress(psutil.Error):
            cpu, memory = sum(process.cpu_times()[:2]), max(memory, process.memory_info().rss)
        time.sleep(0.02)
    return {**json.loads(process.stdout.read()), "cpu": cpu, "memory": memory}


def advice_times(solved: solver.Solution) -> list[float]:
    """Valuing every legal move of a position from random play, with no turn table at hand."""
    chance, times = random.Random(1), []
    game = start = farkle.new_game(["Ann", "Bo"], solved.rules)
    while len(times) < POSITIONS:
        fresh, legal = solver.Solution(solved.rules, solved.tables), farkle.legal_moves(game)
        started = time.process_time()
        for move in legal:
            if move == Roll():
                fresh.roll_chance(game)
            else:
                fresh.chance(farkle.play(game, move).game)
        times.append(time.process_time() - started)
        move = chance.choice(legal)
        if move == Roll():
            move = Roll(tuple(chance.choices(range(1, 7), k=game.turn.dice_left)))
        game = farkle.play(game, move).game
        game = game if solved.covers(game) and not game.over else start
    return times


def main(home: Path) -> int:
    first = solve({"target": 100}, home)
    print(f"First compile: {first['compile_seconds']:.1f} s ({first['cpu']:.1f} s of CPU in all)")
    misses, answers = 0, {}
    files = (CASES / "solved.json", CASES / "family_solved.json")
    cases = [case for path in files for case in json.loads(path.read_text())["cases"]]
    known = {read_rules(case["rules"]) for case in cases}
    cases += [{"rules": {"preset": name}} for name in TIMED if farkle.preset(name) not in known]
    for case in cases:
        answer = answers[read_rules(case["rules"])] = solve(case["rules"], home)
        errors = {key: abs(answer[key] - case[key]) for key in TOLERANCES if key in case}
        met = answer["exact"] and all(errors[key] <= TOLERANCES[key] for key in errors)
        misses += not met
        off = ", ".join(f"{key} off by {error:.0e}" for key, error in errors.items())
        print("ok  " if met else "MISS", f"{answer['first_player_win']:.6f}", case["rules"], off)
    for name in TIMED:
        rules = farkle.preset(name)
        answer, solved = answers[rules], solver.load(rules, home / "solved")
        assert solved
        cuts = statistics.quantiles(advice_times(solved), n=100)
        print(
            f"{name}: {answer['seconds']:.2f} s solving, {answer['compile_seconds']:.2f} s loading"
            f" the solver, {answer['cpu']:.1f} s of CPU in all, {answer['memory'] / 1e6:.0f} MB"
            f" at most, {sum(table.nbytes for table in solved.tables[2:]) / 1e6:.1f} MB kept;"
            f" advice in {cuts[49] * 1e3:.1f} ms (median), {cuts[98] * 1e3:.1f} ms (99%)"
        )
    return 1 if misses else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        sys.exit(main(Path(folder)))
