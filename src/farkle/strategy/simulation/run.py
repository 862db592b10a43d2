"""Running a line-up for many games."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from farkle.engine.errors import FarkleError
from farkle.engine.rules.settings import STEP
from farkle.language.messages import say
from farkle.strategy.bots import Bot, BotKind
from farkle.strategy.coach import Coach, has_numba, plain
from farkle.strategy.simulation.engine_games import BuiltIn, EngineGames
from farkle.strategy.simulation.tally import TURNS, Tally, new_tally

#: No game is played for longer than this.
_MOST_ROUNDS, _MOST_TURNS = 20_000, 500_000
#: If most of the first so many games are cut off, the rest are not tried.
_TRIAL_GAMES = 8
#: A thread takes so many games at a time, or fewer if that would be more than so many turns.
_BATCH_GAMES, _BATCH_TURNS = 2500, 2_000_000
_MOST_THREADS = 8


class Endless(FarkleError):
    code = "endless"


class Simulator(Protocol):
    def play(self, first: int, last: int, tally: Tally, /) -> Iterator[None]:
        """Yields now and then, so that it can be watched and stopped."""
        ...


def is_compiled(coach: Coach, line_up: Sequence[BotKind | Bot]) -> bool:
    """Whether these games can run in the compiled loop, and not move by move in the engine."""
    built_in = all(isinstance(bot, BotKind) for bot in line_up)
    follows_solo = coach.solo and any(getattr(bot, "plays_to_win", False) for bot in line_up)
    return built_in and not follows_solo and coach.race is not None and has_numba()


def round_limit(coach: Coach, players: int) -> int:
    """Where a game is cut off: far beyond what it should take."""
    rules, most = coach.rules, min(_MOST_ROUNDS, _MOST_TURNS // players)
    if rules.rounds:
        return 2000
    if coach.turn_tables:
        mean = coach.turn_tables.mean * STEP
    else:
        mean = plain.next_roll(rules, rules.dice_count).gain
    if rules.target > most * mean * 10:
        why = say("A game under these rules would last more than {rounds:,} rounds.", rounds=most)
        raise Endless(why)
    return min(2000 + 5 * round(rules.target / mean), most)


def simulate(
    coach: Coach,
    line_up: Sequence[BotKind | Bot],
    games: int,
    seed: int,
    progress: Callable[[float], object] = lambda _: None,
) -> Tally:
    """The same seed gives the same tally. Raises `Endless` if games hardly ever end."""
    rounds, tally = round_limit(coach, len(line_up)), new_tally(len(line_up))
    most_turns, compiled = rounds * len(line_up), is_compiled(coach, line_up)
    make: Callable[[], Simulator]
    if compiled:
        from farkle.strategy.simulation.compiled_games import CompiledGames

        kinds = [bot for bot in line_up if isinstance(bot, BotKind)]
        make = partial(CompiledGames, coach, kinds, seed, most_turns)
    else:
        bots = [BuiltIn(bot, coach) if isinstance(bot, BotKind) else bot for bot in line_up]
        make = partial(EngineGames, coach.rules, bots, seed, most_turns)
    first, trial = make(), min(games, _TRIAL_GAMES)

    def play_here(batch: range) -> None:
        for _ in first.play(batch.start, batch.stop, tally):
            progress(tally.played / games)

    play_here(range(trial))
    if tally.cut_off > tally.finished:
        raise Endless(
            say(
                "These games hardly ever end: {cut_off} of the first {games} were cut off"
                " after {rounds:,} rounds.",
                cut_off=tally.cut_off,
                games=trial,
                rounds=rounds,
            )
        )
    size = min(_BATCH_GAMES, 1 + int(_BATCH_TURNS / tally.mean(TURNS)))
    if not compiled or games <= size:
        play_here(range(trial, games))
    else:
        threads = min(os.cpu_count() or 1, _MOST_THREADS, -(-games // size))
        simulators = [first, *(make() for _ in range(threads - 1))]
        _play_on_threads(
            simulators, range(trial, games, size), tally, lambda n: progress(n / games)
        )
    progress(1.0)
    return tally


def _play_on_threads(
    simulators: Sequence[Simulator], batches: range, tally: Tally, report: Callable[[int], object]
) -> None:
    """The batches do not depend on the threads. The caller's stays free for progress and Ctrl-C."""
    from concurrent.futures import ThreadPoolExecutor, wait

    starts, stopped = iter(batches), False
    tallies = [new_tally(len(tally.by_bot)) for _ in simulators]

    def work(games: Simulator, own: Tally) -> None:
        while not stopped and (start := next(starts, None)) is not None:
            for _ in games.play(start, min(start + batches.step, batches.stop), own):
                if stopped:
                    break

    with ThreadPoolExecutor(len(simulators)) as threads:
        ends = [threads.submit(work, *pair) for pair in zip(simulators, tallies, strict=True)]
        try:
            while wait(ends, timeout=0.1).not_done:
                report(sum(each.played for each in [tally, *tallies]))
        finally:
            stopped = True
    for end, own in zip(ends, tallies, strict=True):
        end.result()
        tally.include(own)
