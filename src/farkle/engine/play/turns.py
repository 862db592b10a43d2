"""The moves of a turn: roll, keep, bank, adopt, farkle and skip."""

from collections import Counter
from dataclasses import replace

from farkle.engine.dice import DICE, Dice, dice_count, read_dice, spell
from farkle.engine.errors import FarkleError
from farkle.engine.play.events import Event, Played
from farkle.engine.play.game import Game, Offer, Turn
from farkle.engine.play.rounds import begin_final_round, end_turn, with_player
from farkle.engine.rules.combinations import name_alike
from farkle.engine.rules.scoring import scorer
from farkle.engine.rules.settings import MAX_POINTS, STEP
from farkle.engine.text import listed


def roll(game: Game, faces: Dice) -> Played:
    turn = game.turn
    _refuse_while_rolled(turn)
    if len(faces) != turn.dice_left:
        given = f", not {len(faces)}" if faces else ": say what came up"
        raise FarkleError(f"Roll {dice_count(turn.dice_left)}{given}.", "wrong_dice_count")
    rolled = Event("roll", turn.player, dice=read_dice(faces))
    if not scorer(game.rules).keeps(faces):
        return _lose_turn(game, faces, rolled)
    aside = turn.aside if len(faces) < DICE else ()
    after = Turn(turn.player, "rolled", turn.points, turn.dice_left, faces, aside)
    return Played(replace(game, turn=after), (rolled,))


def keep(game: Game, faces: Dice) -> Played:
    turn = game.turn
    if turn.stage != "rolled":
        raise FarkleError("There is nothing to keep: roll first.", "roll_first")
    dice = tuple(sorted(faces))
    chosen = next((keep for keep in game.keeps if keep.dice == dice), None)
    if chosen is None:
        raise FarkleError(_why_not_kept(game, dice), "bad_keep")
    points, left = turn.points + chosen.points, turn.dice_left - len(dice)
    after = Turn(turn.player, "kept", points, left or DICE, turn.faces, turn.aside + dice)
    kept = Event("keep", turn.player, chosen.points, dice)
    events = (kept,) if left else (kept, Event("hot_dice", turn.player, points))
    return Played(replace(game, turn=after), events)


def bank(game: Game) -> Played:
    turn = game.turn
    _refuse_while_rolled(turn)
    if turn.stage != "kept":
        raise FarkleError("Roll before you bank.", "roll_first")
    if refusal := bank_refusal(game, turn.points, hot=turn.hot):
        raise refusal
    return _lock_in(game, turn.points, turn.dice_left)


def bank_total(game: Game, points: int, left: int | None) -> Played:
    turn = game.turn
    if turn.stage not in ("start", "adopted"):
        raise FarkleError("This turn was begun roll by roll, so it takes no total.", "turn_begun")
    if not 0 < points <= MAX_POINTS or points % STEP:
        raise FarkleError(
            f"A turn's total is a multiple of {STEP}, from {STEP} to {MAX_POINTS:,}.", "bad_total"
        )
    if left is not None and not 0 <= left < DICE:
        raise FarkleError("The dice left over are 0 to 5.", "bad_total")
    if points <= turn.points:
        raise FarkleError(
            f"The total includes the {turn.points:,} adopted, so it must be more.", "bad_total"
        )
    if refusal := bank_refusal(game, points):
        raise refusal
    return _lock_in(game, points, left or DICE)


def bank_refusal(game: Game, points: int, *, hot: bool = False) -> FarkleError | None:
    """Why the current player could not bank these points, if they could not."""
    if hot and game.rules.hot_dice == "must":
        return FarkleError("Hot dice must be rolled again.", "must_roll")
    if points < game.minimum:
        goal = "bank" if game.minimum == game.rules.min_bank else "get on the board"
        return FarkleError(f"{game.minimum - points:,} more needed to {goal}.", "below_minimum")
    return None


def adopt(game: Game) -> Played:
    offer = game.turn.offer
    if offer is None:
        why = (
            "There are no dice to adopt." if game.rules.piggyback else "Piggyback is switched off."
        )
        raise FarkleError(why, "no_offer")
    after = Turn(game.turn.player, "adopted", offer.points, offer.dice)
    adopted = Event("adopt", after.player, offer.points, count=offer.dice)
    return Played(replace(game, turn=after), (adopted,))


def farkle(game: Game) -> Played:
    if game.turn.stage == "rolled":
        raise FarkleError("That roll scores, so it is no farkle.", "keep_first")
    return _lose_turn(game, ())


def skip(game: Game) -> Played:
    return end_turn(game, Event("skip", game.turn.player, game.turn.points))


def _refuse_while_rolled(turn: Turn) -> None:
    if turn.stage == "rolled":
        raise FarkleError("Keep at least one scoring die first.", "keep_first")


def _why_not_kept(game: Game, dice: Dice) -> str:
    showing, wanted = Counter(game.turn.faces), Counter(dice)
    for face in wanted - showing:
        if not showing[face]:
            return f"No {face} came up."
        return f"Only {name_alike(face, showing[face])} came up."
    inside = [keep.dice for keep in game.keeps if not Counter(keep.dice) - wanted]
    most: Dice = max(inside, key=len, default=())
    idle = wanted - Counter(most)
    names = listed([name_alike(*alike) for alike in idle.items()]) or "no dice"
    return f"Every kept die must score, and {names} would not. Try {spell(game.keeps[0].dice)}."


def _lose_turn(game: Game, faces: Dice, *before: Event) -> Played:
    player, rules = game.current, game.rules
    score, streak = player.score, player.streak + 1
    events = [*before, Event("farkle", player.id, game.turn.points, faces, streak)]
    if rules.farkle_penalty and streak >= rules.farkle_streak:
        score, streak = 0 if rules.farkle_penalty == "all" else score - rules.farkle_penalty, 0
        events.append(Event("penalty", player.id, score - player.score))
    return end_turn(with_player(game, replace(player, score=score, streak=streak)), *events)


def _lock_in(game: Game, points: int, dice_left: int) -> Played:
    player = game.current
    score = player.score + points
    events = [Event("bank", player.id, points)]
    best = max((p.score for p in game.players if p.playing and p is not player), default=0)
    if best > 0 and player.score <= best < score:
        events.append(Event("lead", player.id, score))
    game = with_player(game, replace(player, score=score, streak=0, opened=True))
    if game.ending is None and score >= game.rules.target:
        game = begin_final_round(game)
        if game.to_play:
            events.append(Event("final_round", player.id, max(score, best)))
    offer = Offer(points, dice_left) if game.rules.piggyback and dice_left < DICE else None
    return end_turn(game, *events, offer=offer)
