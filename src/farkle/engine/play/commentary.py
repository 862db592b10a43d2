"""Events in words, so that the terminal, the screens and a screen reader all say the same."""

from typing import assert_never

from farkle.engine.dice import dice_count, spell
from farkle.engine.play.events import Event
from farkle.engine.play.game import Game
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.scoring import scorer
from farkle.engine.text import listed


def describe(event: Event, game: Game) -> str:
    """A sentence for an event, given the game after the move that caused it."""
    player = game.players[event.player]
    name, points = player.name, f"{event.points:,}"
    names = listed([game.players[other].name for other in event.players])
    match event.kind:
        case "roll":
            return f"{name} rolled {spell(event.dice)}."
        case "keep":
            kept = next(k for k in scorer(game.rules).keeps(event.dice) if k.dice == event.dice)
            return f"{name} kept {kept.reason} for {points}."
        case "hot_dice":
            whole = "five" if game.rules.dice_count == 5 else "six"
            return f"Hot dice! {name} has all {whole} back, with {points} at stake."
        case "toxic_twos":
            return "Toxic twos! Four 2s spoil the whole roll."
        case "over":
            return f"Too many! {name} had {points} and needed exactly {event.count:,}."
        case "gift":
            return f"{name} is given the {points} and is on {player.score:,}."
        case "instant_win":
            return f"Every die shows {event.dice[0]}: that wins the game on the spot!"
        case "farkle":
            lost = f"{name} farkled away {points}." if event.points else f"{name} farkled."
            plays_again = not (game.over or game.ending)
            if (
                plays_again
                and game.rules.farkle_penalty
                and event.count == game.rules.farkle_streak - 1
            ):
                return f"{lost} One more costs {name} {penalty_cost(game.rules)}."
            return lost
        case "penalty":
            streak = game.rules.farkle_streak
            why = f"After {streak} in a row, " if streak > 1 else ""
            if game.rules.farkle_penalty == "all":
                return f"Penalty! {why}{name} is back to 0."
            return f"Penalty! {why}{name} pays {-event.points:,} and is on {player.score:,}."
        case "bank":
            return f"{name} banked {points} and is on {player.score:,}."
        case "lead":
            return f"{name} takes the lead."
        case "adopt":
            return f"{name} adopted {points} with {dice_count(event.count)}."
        case "skip":
            return f"{name}'s turn was skipped."
        case "join":
            return f"{name} joined."
        case "return":
            return f"{name} is back, on {player.score:,}."
        case "leave":
            return f"{name} left."
        case "seat":
            return f"{name} moved to seat {event.count}."
        case "adjust":
            return f"{name}'s score was changed by {event.points:+,}, to {player.score:,}."
        case "final_round":
            return f"Final round! {name} reached the target. The score to beat is {points}."
        case "last_round":
            return "Last round! After the last seat, the highest score wins."
        case "play_on":
            return "Nobody is at the target any more, so play goes on."
        case "playoff":
            return f"Playoff! {names} are level on {points} and take one more turn each."
        case "win" if event.dice:
            return f"{name} wins!"
        case "win":
            verb = "wins" if len(event.players) == 1 else "share the win"
            return f"{names} {verb} with {points}!"
        case _:
            assert_never(event.kind)


def penalty_cost(rules: Rules) -> str:
    return "everything" if rules.farkle_penalty == "all" else f"{rules.farkle_penalty:,}"
