"""Carrying a game on under other rules, with its scores as they stand."""

from dataclasses import replace

from farkle.engine.errors import IllegalMove
from farkle.engine.play.game import Game, fresh_turn
from farkle.engine.rules.rules import Rules
from farkle.language.messages import say


def with_rules(game: Game, rules: Rules) -> Game:
    """The game, between two turns, under `rules` from now on."""
    if game.over:
        raise IllegalMove(say("change of rules"), say("The game is over."), "game_over")
    if game.turn.stage != "start":
        why = say("The rules can only change between two turns. Finish this turn first.")
        raise IllegalMove(say("change of rules"), why, "mid_turn")
    players = game.players
    if rules.farkle_penalty:  # A run that is already long enough costs at the next farkle.
        players = tuple(replace(p, streak=min(p.streak, rules.farkle_streak - 1)) for p in players)
    offer = game.turn.offer or game.turn.withheld
    if not rules.piggyback or rules.dice_count != game.rules.dice_count:
        offer = None
    turn = fresh_turn(rules, game.current, offer)
    after = replace(game, rules=rules, players=players, turn=turn)
    if game.ending == "playoff":
        return replace(after, last_round=game.last_round or rules.rounds > 0)
    if game.ending and not _still_final(game, rules):
        after = replace(after, ending=None, to_play=(), last_round=False)
    return after.in_last_round() if after.rounds_left == 0 and not after.ending else after


def _still_final(game: Game, rules: Rules) -> bool:
    """Whether what began the final round still holds."""
    if game.last_round:
        was_called = not 0 < game.rules.rounds <= game.round
        return was_called or 0 < rules.rounds <= game.round
    return not rules.rounds and any(player.score >= rules.target for player in game.playing)
