"""Passing the dice on: whose turn is next, the final round and the result."""

from dataclasses import replace

from farkle.engine.play.events import Event, Played
from farkle.engine.play.game import Game, Offer, Player, Turn


def with_player(game: Game, player: Player) -> Game:
    """The game with this player's entry replaced."""
    players = (*game.players[: player.id], player, *game.players[player.id + 1 :])
    return replace(game, players=players)


def end_turn(game: Game, *events: Event, offer: Offer | None = None) -> Played:
    """Start the next turn, or judge the result if a closing round is complete."""
    following = game.up_next
    if following is None:
        return _judge(game, events, offer)
    turn = Turn(following.id, offer=offer if following.id != game.turn.player else None)
    wrapped = game.seats.index(following.id) <= game.seats.index(game.turn.player)
    return Played(
        replace(game, turn=turn, to_play=game.to_play[1:], round=game.round + wrapped), events
    )


def begin_final_round(game: Game) -> Game:
    """The current player has reached the target."""
    me = game.turn.player
    earlier, later = seats_around(game)
    to_play = {
        "others": later + earlier,
        "everyone": (*later, *earlier, me),
        "finish-round": later,
        "none": (),
    }[game.rules.final_round]
    return replace(game, ending="final", to_play=to_play)


def seats_around(game: Game) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those playing in the seats before the current player's, and those after it."""
    order = tuple(player.id for player in game.playing)
    seat = order.index(game.turn.player)
    return order[:seat], order[seat + 1 :]


def _judge(game: Game, events: tuple[Event, ...], offer: Offer | None) -> Played:
    best = max(player.score for player in game.playing)
    leaders = tuple(player.id for player in game.playing if player.score == best)
    if best < game.rules.target and not game.last_round:
        resumed = replace(game, ending=None)
        return end_turn(resumed, *events, Event("play_on", leaders[0]), offer=offer)
    if len(leaders) > 1 and game.rules.tie == "playoff":
        playoff = replace(
            game, ending="playoff", turn=Turn(leaders[0]), to_play=leaders[1:], round=game.round + 1
        )
        return Played(playoff, (*events, Event("playoff", leaders[0], best, players=leaders)))
    finished = replace(game, turn=Turn(game.turn.player), ending=None, winners=leaders)
    return Played(finished, (*events, Event("win", leaders[0], best, players=leaders)))
