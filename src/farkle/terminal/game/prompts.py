"""What the player is told before they type: where they stand, and what each key would do."""

from typing import NamedTuple

from farkle.app.tables.moves import usual_keep
from farkle.app.tables.state import State
from farkle.app.tables.turn_view import to_go
from farkle.engine.dice import dice_count, spell
from farkle.engine.play.game import Game
from farkle.engine.play.turns import bank_refusal
from farkle.engine.rules.scoring import Keep, farkle_chance
from farkle.language.messages import listed
from farkle.terminal.words import counted


class Choice(NamedTuple):
    key: str
    effect: str


def standing(game: Game) -> list[str]:
    """Whose turn it is, and then whatever they should have in mind."""
    if game.over:
        names = [game.players[winner].name for winner in game.winners]
        beaten = [player for player in game.playing if player.id not in game.winners]
        beaten.sort(key=lambda player: -player.score)
        behind = [f"{player.name} {player.score:,}" for player in beaten[:2]]
        verb = "wins" if len(names) == 1 else "share the win"
        return [f"{listed(names)} {verb}", *([f"ahead of {listed(behind)}"] if behind else [])]
    player, rules = game.current, game.rules
    notes = [f"{player.roller}'s turn" + (f" for {player.name}" if player.members else "")]
    if game.turn.points:
        notes.append(f"{game.turn.points:,} at stake")
    if exactly := to_go(game):
        notes.append(exactly.lower())
    if game.to_beat is not None:
        short = game.to_beat - player.score - game.turn.points
        gap = f"{short:,} behind" if short > 0 else f"{-short:,} ahead" if short else "level"
        notes.append(f"{game.to_beat:,} to beat ({gap})")
    if rules.farkle_penalty and player.streak == rules.farkle_streak - 1:
        cost = "everything" if rules.farkle_penalty == "all" else f"{rules.farkle_penalty:,}"
        notes.append(f"a farkle now costs {cost}")
    elif rules.farkle_penalty and player.streak:
        notes.append(f"{counted(player.streak, 'farkle')} in a row")
    return notes


def choices(state: State) -> list[Choice]:
    game, real = state.game, state.setup.dice == "real"
    if game.over:
        undo = [Choice("u", "undo")] if real else []
        review = [Choice("v", "view the review")] if state.setup.coach else []
        return [Choice("y", "play a rematch"), *review, Choice("q", "quit"), *undo]
    if game.turn.stage == "rolled":
        return _keeping(game, real)
    return _with_real_dice(game) if real else _with_screen_dice(game)


def _keeping(game: Game, real: bool) -> list[Choice]:
    best = usual_keep(game)
    others = [keep for keep in game.keeps if not _goes_over(game, keep) and keep != best]
    if _goes_over(game, best):
        return [
            Choice("Enter", f"keep {spell(best.dice)}: every keep goes over, so it is a farkle")
        ]
    left = game.turn.dice_left - len(best.dice)
    offered = [Choice("Enter", f"keep {spell(best.dice)} for {best.points:,} ({best.reason})")]
    if not real:
        offered.append(Choice("r", f"keep and roll {_risk(game, left or game.rules.dice_count)}"))
    offered.append(_banking(game, game.turn.points + best.points, not left, "keep and bank"))
    if others:
        fewest = min(others, key=lambda keep: (len(keep.dice), -keep.points))
        more = " (or type other dice)" if len(others) > 1 else ""
        fewer = f"keep only {fewest.reason}{more}"
        offered.append(Choice("".join(map(str, fewest.dice)), fewer))
    if best != game.keeps[0]:
        offered.append(Choice("", f"Keeping {game.keeps[0].reason} would go over"))
    return offered


def _goes_over(game: Game, keep: Keep) -> bool:
    return game.goes_over(game.turn.points + keep.points)


def _with_screen_dice(game: Game) -> list[Choice]:
    turn = game.turn
    offered = [Choice("Enter", f"roll {_risk(game, turn.dice_left)}")]
    if turn.stage == "kept":
        offered.append(_banking(game, turn.points, game.hot))
    return offered + _adopting(game)


def _with_real_dice(game: Game) -> list[Choice]:
    turn = game.turn
    roll = Choice("152346"[: turn.dice_left], f"a roll of {_risk(game, turn.dice_left)}")
    if turn.stage == "kept":
        return [roll, _banking(game, turn.points, game.hot), Choice("f", "farkle")]
    example = max(650, game.minimum, turn.points + 100)
    including = f", with the {turn.points:,} adopted" if turn.points else ""
    totals = [Choice(str(example), f"bank a turn's total{including}")]
    if game.rules.piggyback:
        totals.append(Choice(f"{example} 2", "the same, leaving 2 dice"))
    return [*totals, Choice("f", "farkle"), roll, *_adopting(game), Choice("u", "undo")]


def _banking(game: Game, points: int, hot: bool, verb: str = "bank") -> Choice:
    if refusal := bank_refusal(game, points, hot=hot):
        return Choice("", str(refusal).rstrip("."))
    reaches = not game.ending and game.target and game.current.score + points >= game.target
    return Choice("b", f"{verb} {points:,}{' and reach the target' if reaches else ''}")


def _adopting(game: Game) -> list[Choice]:
    offer = game.turn.offer
    return [Choice("a", f"adopt {offer.points:,} with {_risk(game, offer.dice)}")] if offer else []


def _risk(game: Game, count: int) -> str:
    return f"{dice_count(count)} ({farkle_chance(count, game.rules):.0%} farkle)"
