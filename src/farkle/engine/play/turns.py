"""The moves of a turn: roll, keep, bank, adopt, farkle and skip."""

from collections import Counter

from farkle.engine.dice import Dice, spell
from farkle.engine.errors import FarkleError
from farkle.engine.play.events import Event, Played
from farkle.engine.play.game import Game, Turn, make
from farkle.engine.play.outcomes import end_turn, go_over, lock_in, lose_turn, win_at_once
from farkle.engine.rules.scoring import name_alike, scorer
from farkle.engine.rules.settings import MAX_POINTS, STEP
from farkle.language.messages import listed, say, say_counted


def roll(game: Game, faces: Dice) -> Played:
    player, stage, points, left, _, aside, adopted, _, _ = game.turn
    rules = game.rules
    if stage == "rolled":
        raise _keep_first()
    if len(faces) != left:
        raise FarkleError(_why_not_rolled(left, len(faces)), "wrong_dice_count")
    rolled = make(Event, ("roll", player, 0, faces, 0, ()))
    if rules.wins_at_once(faces):
        return win_at_once(game, faces, rolled)
    if not scorer(rules).keeps(faces):
        toxic = [Event("toxic_twos", player, dice=faces)] * rules.is_toxic(faces)
        return lose_turn(game, rolled, *toxic, faces=faces)
    aside = aside if left < rules.dice_count else ()
    after = make(Turn, (player, "rolled", points, left, faces, aside, adopted, None, None))
    return make(Played, (game.with_turn(after), (rolled,)))


def keep(game: Game, faces: Dice) -> Played:
    player, stage, points, left, showing, aside, adopted, _, _ = game.turn
    if stage != "rolled":
        raise FarkleError(say("There is nothing to keep: roll first."), "roll_first")
    dice = tuple(sorted(faces))
    for chosen in scorer(game.rules).keeps(showing):
        if chosen.dice == dice:
            break
    else:
        raise FarkleError(_why_not_kept(game, dice), "bad_keep")
    points, left = points + chosen.points, left - len(dice)
    kept = make(Event, ("keep", player, chosen.points, dice, 0, ()))
    if game.goes_over(points):
        return go_over(game, points, kept)
    events = (kept,) if left else (kept, Event("hot_dice", player, points))
    left = left or game.rules.dice_count
    after = make(Turn, (player, "kept", points, left, showing, aside + dice, adopted, None, None))
    return make(Played, (game.with_turn(after), events))


def last_kept(game: Game) -> Dice:
    """The dice kept from the latest roll, until the next is made."""
    turn = game.turn
    if turn.stage != "kept":
        return ()
    return turn.aside[turn.dice_left % game.rules.dice_count - len(turn.faces) :]


def bank(game: Game) -> Played:
    turn = game.turn
    if turn.stage == "rolled":
        raise _keep_first()
    if turn.stage != "kept":
        raise FarkleError(say("Roll before you bank."), "roll_first")
    if refusal := bank_refusal(game, turn.points, hot=game.hot):
        raise refusal
    return lock_in(game, turn.points, turn.dice_left)


def bank_total(game: Game, points: int, left: int | None) -> Played:
    turn = game.turn
    if turn.stage not in ("start", "adopted"):
        raise FarkleError(
            say("This turn was begun roll by roll, so it takes no total."), "turn_begun"
        )
    if not 0 < points <= MAX_POINTS or points % STEP:
        raise FarkleError(
            say(
                "A turn's total is a multiple of {step}, from {step} to {most:,}.",
                step=STEP,
                most=MAX_POINTS,
            ),
            "bad_total",
        )
    if left is not None and not 0 <= left < game.rules.dice_count:
        raise FarkleError(
            say("The dice left over are 0 to {most}.", most=game.rules.dice_count - 1), "bad_total"
        )
    if points <= turn.points:
        raise FarkleError(
            say(
                "The total includes the {points:,} adopted, so it must be more.", points=turn.points
            ),
            "bad_total",
        )
    if refusal := bank_refusal(game, points):
        raise refusal
    return lock_in(game, points, left or game.rules.dice_count)


def bank_refusal(game: Game, points: int, *, hot: bool = False) -> FarkleError | None:
    """Why the current player could not bank these points, if they could not."""
    if (limit := game.limit) is not None and points >= limit:
        return None
    if hot and game.rules.hot_dice == "must":
        return FarkleError(say("Hot dice must be rolled again."), "must_roll")
    short = game.minimum - points
    if short <= 0:
        return None
    if game.minimum == game.rules.min_bank:
        why = say("{points:,} more needed to bank.", points=short)
    else:
        why = say("{points:,} more needed to get on the board.", points=short)
    return FarkleError(why, "below_minimum")


def adopt(game: Game) -> Played:
    offer = game.turn.offer
    if offer is None:
        raise no_adoption(game)
    after = Turn(game.turn.player, "adopted", offer.points, offer.dice, adopted=offer.points)
    adopted = Event("adopt", after.player, offer.points, count=offer.dice)
    return Played(game.with_turn(after), (adopted,))


def no_adoption(game: Game) -> FarkleError:
    """Why the current player has no offer."""
    if game.turn.withheld:
        return FarkleError(say("Only a player who is on the board may adopt."), "not_open")
    if not game.rules.piggyback:
        return FarkleError(say("Piggyback is switched off."), "no_offer")
    return FarkleError(say("There are no dice to adopt."), "no_offer")


def farkle(game: Game) -> Played:
    if game.turn.stage == "rolled":
        raise FarkleError(say("That roll scores, so it is no farkle."), "keep_first")
    return lose_turn(game)


def skip(game: Game) -> Played:
    return end_turn(game, Event("skip", game.turn.player, game.turn.points))


def _keep_first() -> FarkleError:
    return FarkleError(say("Keep at least one scoring die first."), "keep_first")


def _why_not_rolled(wanted: int, given: int) -> str:
    if given:
        return say_counted(
            "Roll {count} die, not {given}.", "Roll {count} dice, not {given}.", wanted, given=given
        )
    return say_counted(
        "Roll {count} die: say what came up.", "Roll {count} dice: say what came up.", wanted
    )


def _why_not_kept(game: Game, dice: Dice) -> str:
    showing, wanted = Counter(game.turn.faces), Counter(dice)
    for face in wanted - showing:
        if not showing[face]:
            return say("No {face} came up.", face=face)
        return say("Only {dice} came up.", dice=name_alike(face, showing[face]))
    best = spell(game.keeps[0].dice)
    if game.rules.must_keep_all and len(dice) < len(game.keeps[0].dice):
        return say("You must keep every die that can score. Try {best}.", best=best)
    inside = [keep.dice for keep in game.keeps if not Counter(keep.dice) - wanted]
    most: Dice = max(inside, key=len, default=())
    idle = [name_alike(*alike) for alike in (wanted - Counter(most)).items()]
    return say(
        "Every kept die must score, and {idle} would not. Try {best}.", idle=listed(idle), best=best
    )
