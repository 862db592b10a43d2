"""Passing the dice on: whose turn is next, the final round and the result."""

from dataclasses import replace

from farkle.engine.play.events import Event, Played
from farkle.engine.play.game import Game, Offer, Player, fresh_turn


def with_player(game: Game, player: Player) -> Game:
    """The game with this player's entry replaced."""
    players = (*game.players[: player.id], player, *game.players[player.id + 1 :])
    return replace(game, players=players)


def end_turn(game: Game, *events: Event, offer: Offer | None = None) -> Played:
    """Start the next turn, or judge the result if a closing round is complete."""
    following = game.up_next
    if following is None:
        return _judge(game, events, offer)
    turn = fresh_turn(game.rules, following, offer if following.id != game.turn.player else None)
    wrapped = game.seats.index(following.id) <= game.seats.index(game.turn.player)
    after = replace(game, turn=turn, to_play=game.to_play[1:], round=game.round + wrapped)
    if after.rounds_left == 0 and not after.last_round:
        return Played(after.in_last_round(), (*events, Event("last_round", following.id)))
    return Played(after, events)


def begin_final_round(game: Game) -> Game:
    """The current player has reached the target."""
    me = game.turn.player
    later = game.later_seats
    earlier = tuple(player.id for player in game.playing)[: -len(later) - 1]
    to_play = {
        "others": later + earlier,
        "everyone": (*later, *earlier, me),
        "finish-round": later,
        "none": (),
    }[game.rules.final_round]
    return replace(game, ending="final", to_play=to_play)


def won_by(game: Game, winners: tuple[int, ...]) -> Game:
    turn = fresh_turn(game.rules, game.current)
    return replace(game, turn=turn, ending=None, to_play=(), winners=winners)


def _judge(game: Game, events: tuple[Event, ...], offer: Offer | None) -> Played:
    best = max(player.score for player in game.playing)
    leaders = tuple(player.id for player in game.playing if player.score == best)
    if game.target is not None and best < game.target:
        resumed = replace(game, ending=None)
        return end_turn(resumed, *events, Event("play_on", leaders[0]), offer=offer)
    if len(leaders) > 1 and game.rules.tie == "playoff":
        turn = fresh_turn(game.rules, game.players[leaders[0]])
        playoff = replace(
            game, ending="playoff", turn=turn, to_play=leaders[1:], round=game.round + 1
        )
        return Played(playoff, (*events, Event("playoff", leaders[0], best, players=leaders)))
    return Played(won_by(game, leaders), (*events, Event("win", leaders[0], best, players=leaders)))
