"""How the dice pass on, and when the result is judged. Seats count those playing, from 0."""

from typing import NamedTuple

from farkle.strategy.model.arrays import Number
from farkle.strategy.model.settings import EVERYONE, FINISH_ROUND, OTHERS, Model

#: `Progress.phase`.
ORDINARY, FINAL, PLAYOFF, OVER = range(4)


class Progress(NamedTuple):
    """How far a game has come, at some player's turn."""

    phase: int
    seat: int
    #: In a final or playoff round, the turns that follow this one.
    to_play: int
    round: int
    #: Whether the target plays no further part: after `last-round`, or in the last of `rounds`.
    last_round: int


def first_turn(model: Model, players: int) -> Progress:
    return passed_to(model, players, Progress(ORDINARY, players - 1, 0, 0, 0), 0)


def to_target(model: Model, score: Number) -> Number:
    """In ordinary play, the least bank that begins the final round."""
    return model.target - score


def target_reached(model: Model, players: int, progress: Progress) -> Progress:
    """The same turn, once it has banked `to_target` in ordinary play."""
    to_play = 0
    if model.final_round == OTHERS:
        to_play = players - 1
    elif model.final_round == EVERYONE:
        to_play = players
    elif model.final_round == FINISH_ROUND:
        to_play = players - 1 - progress.seat
    return Progress(FINAL, progress.seat, to_play, progress.round, progress.last_round)


def is_last_turn(progress: Progress) -> bool:
    """Whether the result is judged after this turn."""
    return progress.phase != ORDINARY and progress.to_play == 0


def passed_to(model: Model, players: int, progress: Progress, seat: int) -> Progress:
    """The next turn, which is this seat's, unless `is_last_turn`."""
    number = progress.round + (seat <= progress.seat)
    if progress.phase != ORDINARY:
        return Progress(progress.phase, seat, progress.to_play - 1, number, progress.last_round)
    if 0 < model.rounds <= number:
        return Progress(FINAL, seat, players - 1 - seat, number, 1)
    return Progress(ORDINARY, seat, 0, number, 0)


def plays_on(model: Model, progress: Progress, best_score: Number) -> Number:
    """At the judging, whether nobody is at the target any more."""
    return (progress.last_round == 0) & (best_score < model.target)


def resumed(progress: Progress) -> Progress:
    """The last turn as one of ordinary play, to be `passed_to` the next seat if play goes on."""
    return Progress(ORDINARY, progress.seat, 0, progress.round, 0)


def judged(model: Model, progress: Progress, leaders: int, first_leader: int) -> Progress:
    """Unless play goes on: a playoff among so many leaders, or the end."""
    if leaders > 1 and model.playoff:
        return Progress(PLAYOFF, first_leader, leaders - 1, progress.round + 1, progress.last_round)
    return finished(progress)


def finished(progress: Progress) -> Progress:
    return Progress(OVER, progress.seat, 0, progress.round, progress.last_round)
