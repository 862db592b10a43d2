"""What the end of a turn does to the scores: a bank, a farkle, going over, an instant win."""

from dataclasses import replace

from farkle.engine.dice import Dice
from farkle.engine.play.events import Event, Played
from farkle.engine.play.game import Game, Offer, Player
from farkle.engine.play.rounds import begin_final_round, end_turn, with_player, won_by
from farkle.engine.rules.rules import Rules


def lock_in(game: Game, points: int, dice_left: int) -> Played:
    if game.goes_over(points):
        return go_over(game, points)
    player = game.current
    score = player.score + points
    events = [Event("bank", player.id, points)]
    best = max((p.score for p in game.players if p.playing and p is not player), default=0)
    if best > 0 and player.score <= best < score:
        events.append(Event("lead", player.id, score))
    game = with_player(game, replace(player, score=score, streak=0, opened=True))
    if game.ending is None and game.target is not None and score >= game.target:
        game = begin_final_round(game)
        if game.to_play:
            events.append(Event("final_round", player.id, max(score, best)))
    offered = game.rules.piggyback and dice_left < game.rules.dice_count
    return end_turn(game, *events, offer=Offer(points, dice_left) if offered else None)


def lose_turn(game: Game, *before: Event, faces: Dice = ()) -> Played:
    after, events = _farkled(game, game.turn.points, faces)
    return end_turn(after, *before, *events)


def go_over(game: Game, points: int, *before: Event) -> Played:
    """The turn's `points` pass the limit of an exact finish."""
    me = game.turn.player
    over = Event("over", me, points, count=game.rules.target - game.current.score)
    after, events = _farkled(game, points, ())
    if receiver := welfare_receiver(game, points):
        after = with_player(after, replace(receiver, score=receiver.score + points, opened=True))
        events += (Event("gift", receiver.id, points, players=(me,)),)
    return end_turn(after, *before, over, *events)


def win_at_once(game: Game, faces: Dice, *before: Event) -> Played:
    me = game.current
    instant = Event("instant_win", me.id, dice=faces)
    win = Event("win", me.id, me.score, faces, players=(me.id,))
    return Played(won_by(game, (me.id,)), (*before, instant, win))


def welfare_receiver(game: Game, points: int) -> Player | None:
    """Who would be given these points, if the current player went over with them."""
    if game.rules.finish != "welfare":
        return None
    rivals = (player for player in game.playing if player.id != game.turn.player)
    lowest = min(rivals, key=lambda player: player.score, default=None)
    return lowest if lowest and lowest.score + points < game.rules.target else None


def after_penalty(score: int, rules: Rules) -> int:
    """What the farkle penalty leaves of a score."""
    if rules.farkle_penalty == "all":
        return 0
    paid = score - rules.farkle_penalty
    return paid if rules.below_zero else max(paid, min(score, 0))


def _farkled(game: Game, points: int, faces: Dice) -> Played:
    player, rules = game.current, game.rules
    score, streak = player.score, player.streak + 1
    events: tuple[Event, ...] = (Event("farkle", player.id, points, faces, streak),)
    if rules.farkle_penalty and streak >= rules.farkle_streak:
        score, streak = after_penalty(score, rules), 0
        events += (Event("penalty", player.id, score - player.score),)
    return Played(with_player(game, replace(player, score=score, streak=streak)), events)
