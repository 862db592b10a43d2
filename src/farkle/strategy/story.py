"""The review's sentences. A "point" in them is a percentage point of the chance to win."""

from collections.abc import Sequence

from farkle.engine.dice import dice_count, spell
from farkle.engine.play.events import Event
from farkle.engine.play.game import Game
from farkle.engine.text import counted, listed
from farkle.strategy.answers import Headline, Moment, PlayerReview
from farkle.strategy.hints import capital, describe, percents
from farkle.strategy.options import Option

ALONE = "A game played alone has no chances to chart."
BY_TOTALS = "This game was entered mostly by totals, so its luck and choices are unknown."
SOME_TOTALS = "Turns entered by their totals count toward neither luck nor choices."

#: Fewer choices than this say little about a player.
_ENOUGH_CHOICES = 5


def title(game: Game) -> str:
    if not game.over:
        return "The game so far"
    names = [game.players[winner].name for winner in game.winners]
    return f"{listed(names)} {'wins' if len(names) == 1 else 'share the win'}"


def summary(game: Game, rounds: int) -> str:
    scores = sorted((player.score for player in game.playing), reverse=True)[:2]
    score = " to ".join(f"{points:,}" for points in scores)
    return f"{score}, in {counted(rounds, 'round') if game.over else f'round {game.round}'}"


def turning_point(game: Game, ended: Event, before: float, after: float) -> str:
    did = {
        "bank": f"banked {ended.points:,}",
        "farkle": f"farkled away {ended.points:,}" if ended.points else "farkled",
        "skip": "missed a turn",
    }[ended.kind]
    was, now = percents([before, after])
    return f"Round {game.round}: {game.current.name} {did}, and went from {was} to {now}."


def roll(before: Game, after: Game | None, luck: float) -> str:
    """`after` is None for a farkle."""
    turn = before.turn
    if after is None:
        stake = f" on {turn.points:,}" if turn.points else ""
        what = f"A farkle with {dice_count(turn.dice_left)}{stake}"
    else:
        best = after.keeps[0]
        if luck > 0 and len(best.parts) == 1 and len(best.dice) > 1:
            name = best.reason
            what = capital(f"a {name}" if name.endswith(("straight", "house")) else name)
        else:
            what = f"Rolling {spell(sorted(after.turn.faces))}"
            what += f" on {turn.points:,}" if turn.points else ""
    verb = "cost" if luck < 0 else "added"
    return f"{what} in round {before.round} {verb} {points(luck)} of win chance."


def slip(game: Game, chosen: Option, best: Option, cost: float) -> str:
    if chosen.keep:
        did, better = f"kept {spell(chosen.keep)} from {spell(sorted(game.turn.faces))}", best
        instead = describe(game, better, "ing")
    else:
        did = describe(game, chosen, "ed")
        did += f" on {chosen.points:,}" if chosen.then == "roll" and chosen.points else ""
        instead = "banking" if best.then == "bank" else describe(game, best, "ing")
    return f"Round {game.round}: {did}. {capital(instead)} was {points(cost)} of win chance better."


def player(luck: float, cost: float, choices: int, best_choices: int) -> str:
    if abs(luck) < 0.005:
        dice = "The dice were even-handed."
    else:
        dice = f"The dice {'gave' if luck > 0 else 'took'} {points(luck)} of win chance."
    if not choices:
        return dice
    if best_choices == choices:
        return f"{dice} Every choice was the best one."
    rest = f"cost {points(cost)}" if cost >= 0.0005 else "cost next to nothing"
    return f"{dice} Best play in {best_choices} of {counted(choices, 'choice')}; the rest {rest}."


def headlines(
    players: Sequence[PlayerReview], rolls: Sequence[tuple[Moment | None, Moment | None]]
) -> tuple[Headline, ...]:
    """`rolls` holds each player's best and worst roll, by id."""
    lines = []
    luckiest, unluckiest = (pick(players, key=lambda p: p.luck) for pick in (max, min))
    if luckiest.luck > 0 and (best := rolls[luckiest.id][0]):
        lines.append(Headline(f"Luckiest: {luckiest.name}", best.sentence, luckiest.id))
    if slipped := [player for player in players if player.costliest]:
        who = min(slipped, key=lambda player: player.costliest[0].change)
        lines.append(Headline(f"Costliest choice: {who.name}", who.costliest[0].sentence, who.id))
    if tested := [player for player in players if player.choices >= _ENOUGH_CHOICES]:
        who = max(tested, key=lambda player: (player.best_choices / player.choices, -player.cost))
        told = f"Found the best play in {who.best_choices} of {who.choices} choices."
        lines.append(Headline(f"Sharpest: {who.name}", told, who.id))
    if unluckiest.luck < 0 and (worst := rolls[unluckiest.id][1]):
        lines.append(Headline(f"Unluckiest: {unluckiest.name}", worst.sentence, unluckiest.id))
    return tuple(lines)


def points(change: float) -> str:
    """25 points; 1.5 points; 1 point."""
    size = abs(change) * 100
    figure = f"{size:.0f}" if size >= 3 else f"{max(size, 0.1):.1f}".removesuffix(".0")
    return f"{figure} {'point' if figure == '1' else 'points'}"
