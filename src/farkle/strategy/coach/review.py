"""A game looked back on: the chances turn by turn, and luck set apart from choices.

A roll's luck is the roller's chance after it, less the mean over all rolls. A choice's cost is the
best choice's chance less its own. With exact chances, the two add up to the result.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from math import ceil

from farkle.engine.errors import BadRecord
from farkle.engine.play import moves
from farkle.engine.play.game import Game
from farkle.engine.records.record import Record, Step, first_game, replay, steps
from farkle.engine.rules.rules import Rules
from farkle.language.messages import joined, say
from farkle.strategy.answers import Moment, PlayerReview, Point, Review
from farkle.strategy.coach import Coach, Outlook, review_alone
from farkle.strategy.coach import review_sentences as sentences
from farkle.strategy.coach.options import options, ranked, taken
from farkle.strategy.estimate.by_points import LEVEL
from farkle.strategy.model.settings import unmodelled

#: A chart is thinned to about this many figures.
_MOST_FIGURES = 20_000
_TURNING_POINTS = 3
_COSTLIEST = 3
#: Smaller changes of chance are not worth a sentence.
_WORTH_TELLING = 0.0005
_ENDS_TURN = ("bank", "over", "farkle", "skip", "instant_win")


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


def review(record: Record, coach_for: Callable[[Rules], Coach]) -> Review:
    """`coach_for` is asked once for each set of rules that the game was played by."""
    coach_for = cache(coach_for)
    game, played, error = replay(record)
    if error:
        refusal = say("Move {number} cannot be played.", number=played + 1)
        raise BadRecord(joined([refusal, error.message]))
    last = max((step.before.round for step in steps(record)), default=game.round)
    names = tuple(player.name for player in game.players)
    heading = names, game.winners, sentences.title(game), sentences.summary(game, last)
    if any(map(unmodelled, (record.rules, *(change.rules for change in record.rule_changes)))):
        return Review(*heading, (), (), (), (), False, sentences.NOT_MODELLED)
    if len(names) == 1:
        solo = coach_for(game.rules).solo
        headlines = review_alone.headlines(steps(record), solo) if solo else ()
        return Review(*heading, (), (), (), headlines, not solo or solo.exact, sentences.ALONE)
    reviewer, stand_ins = _Reviewer(first_game(record), coach_for), set(record.stand_ins)
    for place, step in enumerate(steps(record)):
        reviewer.follow(step, own_choice=place not in stand_ins)
    return reviewer.finish(game, heading)


class _Reviewer:
    def __init__(self, game: Game, coach_for: Callable[[Rules], Coach]) -> None:
        self._coach_for, self._rules = coach_for, game.rules
        self._exact = True
        self._ledgers: dict[int, _Ledger] = {}
        self._swings: list[Moment] = []
        self._turn = self._by_total = self._rolled = 0
        self._series = [Point(0, game.round, None, self._chances(game))]
        #: The chances as the turn began, or since the table last changed.
        self._before = self._series[0].chances

    def follow(self, step: Step, *, own_choice: bool) -> None:
        before, move, game, events = step
        me = before.turn.player
        if before.rules != self._rules:
            self._rules, self._before = before.rules, self._chances(before)
        if outlook := self._coach_for(before.rules).outlook(before):
            self._judge(step, outlook, own_choice)
        ended = next((event for event in events if event.kind in _ENDS_TURN), None)
        if isinstance(move, moves.NamedMove | moves.LastRound):
            self._before = self._chances(game)
        if not ended and not game.over:
            return
        self._turn += 1
        rolled = bool(before.turn.faces) or isinstance(move, moves.Roll)
        self._rolled += rolled
        self._by_total += not rolled and isinstance(move, moves.BankTotal | moves.Farkle)
        after = self._chances(game)
        self._series.append(Point(self._turn, before.round, me, after))
        if ended and abs(change := after[me] - self._before[me]) >= _WORTH_TELLING:
            told = sentences.turning_point(before, ended, self._before[me], after[me])
            self._swings.append(Moment(me, self._turn, before.round, change, told))
        self._before = after

    def _judge(self, step: Step, outlook: Outlook, own_choice: bool) -> None:
        before, ways = step.before, options(step.before)
        ledger = self._ledgers.setdefault(before.turn.player, _Ledger())
        if not (possible := taken(before, ways, step.move)):
            return
        order = ranked(ways, outlook.chances(before, ways))
        # A keep is credited with the best way on from it; what follows is a choice of its own.
        chosen, worth = next(pair for pair in order if pair[0] in possible)
        if own_choice and len({way.move for way in ways}) > 1:
            best, cost = order[0][0], order[0][1] - worth
            ledger.cost += cost
            ledger.choices += 1
            ledger.best_choices += cost <= LEVEL
            if cost >= _WORTH_TELLING:
                told = sentences.slip(before, chosen, best, cost)
                ledger.slips.append(self._moment(before, -cost, told))
        if chosen.move == moves.Roll():
            luck = _after_roll(step, outlook) - worth
            ledger.luck += luck
            if luck > (ledger.best_roll.change if ledger.best_roll else _WORTH_TELLING):
                ledger.best_roll = self._moment(before, luck, _roll_sentence(step, luck))
            if luck < (ledger.worst_roll.change if ledger.worst_roll else -_WORTH_TELLING):
                ledger.worst_roll = self._moment(before, luck, _roll_sentence(step, luck))

    def _moment(self, game: Game, change: float, sentence: str) -> Moment:
        return Moment(game.turn.player, self._turn + 1, game.round, change, sentence)

    def _chances(self, game: Game) -> tuple[float, ...]:
        chances = self._coach_for(game.rules).chances(game)
        if chances is None:
            return tuple(float(player.playing) for player in game.players)
        self._exact &= chances.exact
        return chances.by_player

    def finish(
        self, game: Game, heading: tuple[tuple[str, ...], tuple[int, ...], str, str]
    ) -> Review:
        if game.rules != self._rules:
            self._before = self._chances(game)
        if not game.over and self._before != self._series[-1].chances:
            self._series.append(Point(self._turn, game.round, None, self._before))
        series = _thinned(self._series, len(game.players))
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


def _after_roll(step: Step, outlook: Outlook) -> float:
    if step.after.keeps:
        return max(outlook.chances(step.after, options(step.after)))
    won = any(event.kind == "instant_win" for event in step.events)
    return 1.0 if won else outlook.after_farkle(step.before)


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
