"""Everyone at once: what a player could know, and chances that favour no seat.

The solver and the estimate know only games in which turns follow each other, so nothing that they
say of such a game is exact.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from farkle.engine.play.game import Game, fresh_turn
from farkle.engine.play.hands import fresh_hand, holders
from farkle.engine.play.moves import Leave, Skip, TurnMove
from farkle.engine.play.play import play
from farkle.engine.records.record import Record, Step, steps
from farkle.strategy.answers import Chances, Hint


def known_steps(record: Record) -> Iterator[tuple[Step, Step]]:
    """Each step as it was recorded, and as it looked to its player."""
    start = None
    for step in steps(record):
        game, move = step.before, step.move
        if not record.together or not isinstance(move, TurnMove | Skip):
            # Of the table's own moves, only leaving falls within a round.
            start = start if isinstance(move, Leave) else None
            yield step, step
            continue
        if start is None or not _is_same_round(start, game):
            start = game
        known = fresh_hand(start, game.turn.player).game.with_turn(game.turn)
        yield step, Step(known, move, *play(known, move))


def _is_same_round(start: Game, game: Game) -> bool:
    """A record written by hand may have rules under which one turn changes another's score."""
    untouched = start.players[game.turn.player] == game.current
    return untouched and (start.round, start.rules) == (game.round, game.rules)


def known_game(record: Record) -> Game:
    """The end of an unfinished record, as it looks to the player whose turn it is."""
    *_, (_, last) = known_steps(replace(record, moves=(*record.moves, str(Skip()))))
    return last.before


def hand_hint(game: Game, hint: Hint) -> Hint:
    """The hint for this game, where it is a hand."""
    return replace(hint, exact=False) if len(game.playing) > 1 else hint


def round_chances(chances: Callable[[Game], Chances | None], game: Game) -> Chances | None:
    """As a round begins: the mean of the `chances` for the seats in order and in reverse."""
    forward, order = chances(game), holders(game)[::-1]
    if forward is None or game.over:
        return forward
    seats = (*(seat for seat in game.seats if seat not in order), *order)
    turn, to_play = fresh_turn(game.rules, game.players[order[0]]), order[1:] * bool(game.ending)
    backward = chances(replace(game, seats=seats, turn=turn, to_play=to_play)) or forward
    standings = [(p.score, p.streak, p.opened, p.playing, p.id in order) for p in game.players]
    alike: dict[object, list[float]] = defaultdict(list)
    for standing, *both in zip(standings, forward.by_player, backward.by_player, strict=True):
        alike[standing] += both
    return Chances(tuple(sum(alike[s]) / len(alike[s]) for s in standings), exact=False)
