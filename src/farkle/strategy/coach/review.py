"""A game looked back on: the chances turn by turn, and luck set apart from choices.

A roll's luck is the roller's chance after it, less the mean over all rolls. A choice's cost is the
best choice's chance less its own. With exact chances, the two add up to the result.
"""

from dataclasses import dataclass, field
from math import ceil

from farkle.engine.errors import BadRecord, MoveError
from farkle.engine.play import moves
from farkle.engine.play.game import Game, new_game
from farkle.engine.records.record import Record, Step, steps
from farkle.language.messages import joined, say
from farkle.strategy.answers import Moment, PlayerReview, Point, Review
from farkle.strategy.coach import Coach, Outlook
from farkle.strategy.coach import review_sentences as sentences
from farkle.strategy.coach.options import LEVEL, Option, options, ranked

#: A chart is thinned to about this many figures.
_MOST_FIGURES = 20_000
_TURNING_POINTS = 3
_COSTLIEST = 3
#: Smaller changes of chance are not worth a sentence.
_WORTH_TELLING = 0.0005
_ENDS_TURN = ("bank", "farkle", "skip")


@dataclass
class _Ledger:
    """One player's rolls and choices."""

    luck: float = 0.0
    cost: float = 0.0
    choices: int = 0
    best_choices: int = 0
    best_roll: Moment | None = None
    worst_roll: Moment | None = None
    slips: list[Moment] = field(default_factory=list)


def review(record: Record, coach: Coach) -> Review:
    reviewer = _Reviewer(new_game(record.players, record.rules), coach)
    played = 0
    try:
        for step in steps(record):
            reviewer.follow(step)
            played += 1
    except MoveError as error:
        refusal = say("Move {number} cannot be played.", number=played + 1)
        raise BadRecord(joined([refusal, error.message])) from None
    return reviewer.finish()


class _Reviewer:
    def __init__(self, game: Game, coach: Coach) -> None:
        self._coach, self._game = coach, game
        self._exact = True
        self._ledgers: dict[int, _Ledger] = {}
        self._swings: list[Moment] = []
        self._turn = self._by_total = self._rolled = 0
        self._last_round = 1
        self._series = [Point(0, 1, None, self._chances(game))]
        #: The chances as the turn began, or since the table last changed.
        self._before = self._series[0].chances

    def follow(self, step: Step) -> None:
        before, move, self._game, events = step
        me = before.turn.player
        if outlook := self._coach.outlook(before):
            self._judge(step, outlook)
        ended = next((event for event in events if event.kind in _ENDS_TURN), None)
        if isinstance(move, moves.NamedMove | moves.LastRound):
            self._before = self._chances(self._game)
        if not ended and not self._game.over:
            return
        self._turn, self._last_round = self._turn + 1, before.round
        rolled = bool(before.turn.faces) or isinstance(move, moves.Roll)
        self._rolled += rolled
        self._by_total += not rolled and isinstance(move, moves.BankTotal | moves.Farkle)
        after = self._chances(self._game)
        self._series.append(Point(self._turn, before.round, me, after))
        if ended and abs(change := after[me] - self._before[me]) >= _WORTH_TELLING:
            told = sentences.turning_point(before, ended, self._before[me], after[me])
            self._swings.append(Moment(me, self._turn, before.round, change, told))
        self._before = after

    def _judge(self, step: Step, outlook: Outlook) -> None:
        before, move, after, events = step
        turn = before.turn
        ledger = self._ledgers.setdefault(turn.player, _Ledger())
        declared = isinstance(move, moves.Farkle) and turn.stage == "kept"
        rolled = declared or isinstance(move, moves.Roll)
        if not rolled and not isinstance(move, moves.KeepDice | moves.Bank | moves.Adopt):
            return
        order = ranked(before, outlook)
        # A keep is credited with the best way on from it; what follows is a choice of its own.
        chosen, worth = next(pair for pair in order if _took(pair[0], step))
        if len({option.move for option, _ in order}) > 1:
            best, cost = order[0][0], order[0][1] - worth
            ledger.cost += cost
            ledger.choices += 1
            ledger.best_choices += cost <= LEVEL
            if cost >= _WORTH_TELLING:
                told = sentences.slip(before, chosen, best, cost)
                ledger.slips.append(self._moment(before, -cost, told))
        if rolled:
            farkled = any(event.kind == "farkle" for event in events)
            luck = (outlook.farkle if farkled else ranked(after, outlook)[0][1]) - worth
            ledger.luck += luck
            if luck > (ledger.best_roll.change if ledger.best_roll else _WORTH_TELLING):
                told = _roll_sentence(step, luck)
                ledger.best_roll = self._moment(before, luck, told)
            if luck < (ledger.worst_roll.change if ledger.worst_roll else -_WORTH_TELLING):
                told = _roll_sentence(step, luck)
                ledger.worst_roll = self._moment(before, luck, told)

    def _moment(self, game: Game, change: float, sentence: str) -> Moment:
        return Moment(game.turn.player, self._turn + 1, game.round, change, sentence)

    def _chances(self, game: Game) -> tuple[float, ...]:
        chances = self._coach.chances(game)
        if chances is None:
            return tuple(float(player.playing) for player in game.players)
        self._exact &= chances.exact
        return chances.by_player

    def finish(self) -> Review:
        game = self._game
        names = tuple(player.name for player in game.players)
        heading = (
            names,
            game.winners,
            sentences.title(game),
            sentences.summary(game, self._last_round),
        )
        if len(names) == 1:
            return Review(*heading, (), (), (), (), True, sentences.ALONE)
        if not game.over and self._before != self._series[-1].chances:
            self._series.append(Point(self._turn, game.round, None, self._before))
        series = _thinned(self._series, len(names))
        if self._by_total > self._rolled:
            return Review(*heading, series, (), (), (), self._exact, sentences.BY_TOTALS)
        ledgers = [self._ledgers.get(player.id, _Ledger()) for player in game.players]
        players = tuple(_player(game, player.id, ledgers[player.id]) for player in game.seated)
        biggest = sorted(self._swings, key=lambda swing: -abs(swing.change))[:_TURNING_POINTS]
        turning_points = tuple(sorted(biggest, key=lambda swing: swing.turn))
        rolls = [(ledger.best_roll, ledger.worst_roll) for ledger in ledgers]
        headlines = sentences.headlines(players, rolls)
        note = sentences.SOME_TOTALS if self._by_total else ""
        return Review(*heading, series, turning_points, players, headlines, self._exact, note)


def _roll_sentence(step: Step, luck: float) -> str:
    if any(event.kind == "farkle" for event in step.events):
        return sentences.farkle(step.before, luck)
    return sentences.roll(step.before, step.events[0].dice, luck)


def _took(option: Option, step: Step) -> bool:
    if isinstance(step.move, moves.KeepDice):
        return (option.points, option.dice) == options(step.after)[0][2:]
    return option.then == {moves.Bank: "bank", moves.Adopt: "adopt"}.get(type(step.move), "roll")


def _player(game: Game, id: int, ledger: _Ledger) -> PlayerReview:
    player = game.players[id]
    costliest = tuple(sorted(ledger.slips, key=lambda slip: slip.change)[:_COSTLIEST])
    counts = ledger.choices, ledger.best_choices
    told = sentences.player(ledger.luck, ledger.cost, *counts)
    return PlayerReview(
        id, player.name, player.score, ledger.luck, ledger.cost, *counts, costliest, told
    )


def _thinned(series: list[Point], players: int) -> tuple[Point, ...]:
    """The series within bounds, and with a chance of 0 for those yet to join."""
    stride = ceil(len(series) * players / _MOST_FIGURES)
    return tuple(
        Point(p.turn, p.round, p.player, p.chances + (0.0,) * (players - len(p.chances)))
        for p in [*series[:-1:stride], series[-1]]
    )
