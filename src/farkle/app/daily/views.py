"""What the screens of today's ten are told."""

from dataclasses import dataclass

from farkle.app.daily.game import PRESET, record_of
from farkle.engine.dice import Dice
from farkle.engine.play.commentary import penalty_warning
from farkle.engine.play.moves import Roll
from farkle.engine.records.record import Record, first_game, steps
from farkle.store.daily import Day
from farkle.strategy.coach.choices import plays
from farkle.strategy.walks import Play


@dataclass(frozen=True)
class DailyPlayer:
    name: str
    streak: int
    begun: bool
    #: None until this date's game is over.
    score: int | None


@dataclass(frozen=True)
class DailyRound:
    #: What it did to the score: a bank, nothing, or a penalty.
    points: int
    farkled: bool


@dataclass(frozen=True)
class DailyGame:
    date: str
    name: str
    #: The name of the preset that it is played by.
    rules: str
    #: How many moves have been made. The next request names this.
    played: int
    score: int
    over: bool
    rounds: list[DailyRound]
    all_rounds: int
    stake: int
    #: The roll that awaits a keep, or the farkle that has just ended a round, which `lost` so much.
    faces: Dice
    lost: int | None
    plays: list[Play]
    warning: str | None
    #: The day before, if that game was begun and can still be finished.
    unfinished: str | None


@dataclass(frozen=True)
class DailyResult:
    streak: int
    expert: int
    experts_rounds: list[DailyRound]
    choices: int
    best_choices: int


def game_view(day: Day, unfinished: str | None = None) -> DailyGame:
    record = record_of(day.name, day.moves)
    game, lost = first_game(record), None
    faces: Dice = ()
    for step in list(steps(record))[-1:]:
        game, faces = step.after, step.move.faces if isinstance(step.move, Roll) else ()
        lost = next((event.points for event in step.events if event.kind == "farkle"), None)
    rules = game.rules
    on_the_brink = not game.over and game.current.streak == rules.farkle_streak - 1
    return DailyGame(
        date=day.date,
        name=day.name,
        rules=PRESET,
        played=len(day.moves),
        score=game.current.score,
        over=game.over,
        rounds=rounds_of(record),
        all_rounds=rules.rounds,
        stake=0 if game.over else game.turn.points,
        faces=faces,
        lost=lost,
        plays=[] if game.over else plays(game),
        warning=penalty_warning(rules) if on_the_brink else None,
        unfinished=unfinished,
    )


def rounds_of(record: Record) -> list[DailyRound]:
    return [
        DailyRound(after.current.score - before.current.score, event.kind == "farkle")
        for before, _, after, events in steps(record)
        for event in events
        if event.kind in ("bank", "farkle")
    ]
