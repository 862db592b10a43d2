"""One player's way through a game: each of their rolls, and each turn of the others."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from farkle.engine.errors import NotFound
from farkle.engine.play import moves
from farkle.engine.play.commentary import describe, penalty_warning
from farkle.engine.play.game import Game
from farkle.engine.play.steps import Transition
from farkle.engine.play.turns import last_kept
from farkle.engine.records.record import Record, opening_game, replay
from farkle.engine.records.turns import PlayedTurn, turns
from farkle.engine.rules.scoring import farkle_chance
from farkle.language.messages import joined, say
from farkle.strategy.answers import Choice, Measure, RatedPlay, Standing, Walk, WalkStep
from farkle.strategy.coach import hints
from farkle.strategy.coach.coach import Coach
from farkle.strategy.coach.decisions import Decision, decisions
from farkle.strategy.coach.habits import costliest_habit, costliest_slip
from farkle.strategy.coach.options import Option, bank_refused, keeps_of
from farkle.strategy.coach.phrases import advice
from farkle.strategy.coach.ranking import Ranking
from farkle.strategy.coach.reasons import reason
from farkle.strategy.model.settings import unmodelled

#: A longer walk keeps its costliest slips, and an even spread of the rest.
MOST_STEPS = 400
_SCORES_SHOWN = 4
_TOLD = ("bank", "over", "farkle", "skip", "instant_win", "penalty", "gift")


class _Stop(NamedTuple):
    """One of the player's decisions, or else the end of somebody's turn."""

    turn: PlayedTurn
    decision: Decision | None


def walk(record: Record, coach: Coach, player: int) -> Walk:
    game = replay(record).game
    if not 0 <= player < len(game.players):
        raise NotFound(say("That player is not in this game."), "no_such_player")
    name, modelled = game.players[player].name, not unmodelled(game.rules)
    measure: Measure = "points"
    chart = say("{name}'s score", name=name)
    if modelled and len(game.players) > 1:
        measure, chart = "chance", say("{name}'s chance to win", name=name)
    elif modelled and game.rules.rounds:
        chart = say("Expected final score")
    stops, steps = list(_stops(record, coach, player)), []
    worth = _prospects(coach, opening_game(record), player, measure) or 0.0
    shown = _thinned(stops)
    for stop in shown:
        now = _worth(coach, stop, player, measure)
        worth = worth if now is None else now
        steps.append(_step(coach, stop, player, worth))
    note = say("This game is so long that only some steps are shown, with the costliest slips.")
    note_if_thinned = note if len(steps) < len(stops) else ""
    habit = costliest_habit(stop.decision for stop in stops if stop.decision)
    costliest = next((costliest_slip(slip, at, coach) for at, slip in _slips(shown)), None)
    return Walk(measure, chart, tuple(steps), note_if_thinned, habit, costliest)


def puzzle(record: Record, coach: Coach, place: int) -> WalkStep:
    """The choice at a place that `judge` gave."""
    turn = next(turn for turn in turns(record) if turn.seen[-1].place >= place)
    decision = next(each for each in decisions(turn, coach) if each.seen.place == place)
    return _step(coach, _Stop(turn, decision), decision.seen.before.turn.player, 0.0)


def _stops(record: Record, coach: Coach, player: int) -> Iterator[_Stop]:
    for turn in turns(record):
        last = turn.seen[-1]
        made = list(decisions(turn, coach)) if last.before.turn.player == player else []
        yield from (_Stop(turn, decision) for decision in made)
        # A decision to bank or to go over has told already how the turn ended.
        told = made and isinstance(last.move, moves.Bank | moves.KeepDice)
        if last.of_turn and last.ends_turn and not told:
            yield _Stop(turn, None)


def _slips(stops: list[_Stop]) -> list[tuple[int, Decision]]:
    """Each with its place, the costliest first."""
    slips = ((at, made) for at, (_, made) in enumerate(stops) if made and made.verdict == "slip")
    return sorted(slips, key=lambda slip: -slip[1].cost)


def _thinned(stops: list[_Stop]) -> list[_Stop]:
    if len(stops) <= MOST_STEPS:
        return stops
    costliest = [at for at, _ in _slips(stops)[: MOST_STEPS // 2]]
    spread = range(len(stops))[:: -ceil(len(stops) / (MOST_STEPS - len(costliest)))]
    return [stops[at] for at in sorted({*costliest, *spread})]


def _worth(coach: Coach, stop: _Stop, player: int, measure: Measure) -> float | None:
    """The player's prospects after this stop. None where those of the one before still hold."""
    turn, decision = stop
    if decision:
        ranking, made = decision.ranking, decision.made
        if ranking.unit == ("chance" if measure == "chance" else "score"):
            return coach.as_shown(ranking).worths[made]
        banked = made.points if made.then == "bank" else 0
        return ranking.game.current.score + banked if measure == "points" else None
    game = turn.seen[-1].before
    if turn.shown is None and game.turn.player == player and _farkled(turn.seen[-1]):
        ranking = coach.rank(game, [Option((), "farkle", 0, game.turn.dice_left)])
        return coach.as_shown(ranking).worths[ranking.best] if ranking.unit == "chance" else None
    return _prospects(coach, turn.shown, player, measure) if turn.shown else None


def _prospects(coach: Coach, game: Game, player: int, measure: Measure) -> float | None:
    """Between two turns."""
    if player >= len(game.players):
        return 0.0
    if measure == "chance":
        chances = coach.chances(game)
        return chances.by_player[player] if chances else None
    if game.rules.rounds and not game.over and (ranking := coach.rank(game)).unit == "score":
        return ranking.worths[ranking.best]
    return game.players[player].score


def _step(coach: Coach, stop: _Stop, player: int, worth: float) -> WalkStep:
    turn, decision = stop
    seen = decision.seen if decision else turn.seen[-1]
    game, move = seen.before, seen.move
    faces, kept, choice = game.turn.faces, last_kept(game), None
    if decision:
        kept = tuple(sorted(move.faces)) if isinstance(move, moves.KeepDice) else ()
        made = advice(game, decision.made._replace(keep=kept))
        sentence = joined([made, _why_not_judged(decision)])
        choice = _choice(coach, decision, kept) if decision.verdict else None
    else:
        sentence = joined(
            describe(event, seen.after) for event in seen.events if event.kind in _TOLD
        )
        if isinstance(move, moves.Roll | moves.Farkle):
            faces, kept = getattr(move, "faces", ()), ()
    position = game.turn.player, game.round, _scores(game, player), game.turn.points
    farkled = not decision and _farkled(seen)
    return WalkStep(*position, faces, kept, farkled, sentence, round(worth, 5), choice)


def _farkled(seen: Transition) -> bool:
    return any(event.kind == "farkle" for event in seen.events)


def _why_not_judged(decision: Decision) -> str:
    if decision.made_by == "clock":
        return say("Time ran out.")
    if decision.made_by:
        return say("A stand-in played this.")
    return say("There was no choice.") if len(decision.ranking.worths) == 1 else ""


def _choice(coach: Coach, decision: Decision, kept: tuple[int, ...]) -> Choice:
    ranking, game, rated = decision.ranking, decision.ranking.game, []
    shown = coach.as_shown(ranking)
    for way in shown.worths:
        verdict, risk = ranking.verdict(way), round(farkle_chance(way.dice, game.rules), 4)
        rating = bank_refused(game, way), hints.figure(shown, way), verdict, _why(ranking, way)
        for keep in keeps_of(game, way):
            play = way._replace(keep=keep)
            rated.append(RatedPlay(*play, advice(game, play), risk, *rating))
    made = [(play.keep, play.then) for play in rated].index((kept, decision.made.then))
    return Choice(hints.FIGURES_ARE[str(ranking.unit)], _circumstances(game), tuple(rated), made)


def _why(ranking: Ranking, way: Option) -> str:
    """A play that is as good as the best is shown alone, so no other is called fine beside it."""
    if ranking.verdict(way) != "best":
        return reason(ranking, way)
    other = hints.rival(ranking) if way == ranking.best else None
    return reason(ranking, other) if other and ranking.verdict(other) == "slip" else ""


def _circumstances(game: Game) -> str:
    rules = game.rules
    told: list[str] = []
    if game.ending:
        told.append(say("This is the last turn."))
    if game.limit is not None:
        told.append(say("The turn must not pass {points:,}.", points=game.limit))
    elif game.target is not None and not game.ending:
        told.append(say("The target is {points:,}.", points=game.target))
    if rules.farkle_penalty and game.current.streak == rules.farkle_streak - 1:
        told.append(penalty_warning(rules))
    if rules.piggyback and not game.turn.offer and game.up_next not in (None, game.current):
        told.append(say("A bank can be adopted."))
    return joined(told)


def _scores(game: Game, player: int) -> tuple[Standing, ...]:
    wanted = player, game.turn.player
    shown = sorted(game.playing, key=lambda p: (p.id not in wanted, -p.score))[:_SCORES_SHOWN]
    return tuple(Standing(p.id, p.name, p.score) for p in sorted(shown, key=lambda p: -p.score))
