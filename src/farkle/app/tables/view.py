"""What every screen is told. The browser knows no rules, so they are applied here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from farkle.app.tables import permissions, undo
from farkle.app.tables.shapes import Choices, News, PlayerView, RuleValues, SheetEntry, View
from farkle.app.tables.state import Seat, State
from farkle.engine.errors import FarkleError
from farkle.engine.play.game import Game, Player
from farkle.engine.play.turns import bank_refusal
from farkle.engine.rules import card
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.scoring import Keep, scorer
from farkle.engine.rules.settings import STEP
from farkle.language.messages import body_of, say
from farkle.strategy.answers import Chances
from farkle.strategy.bots import BOTS


def view_of(
    state: State,
    turn_seq: int,
    selected: Sequence[int] | None,
    chances: Chances | None,
    trouble: str | None,
) -> View:
    """`selected` are the places of the dice that the player has picked, if they have."""
    setup, rules = state.setup, state.rules
    values, title, highlights = _described(rules)
    view: View = {
        "code": state.code,
        "seq": state.seq,
        "turn_seq": turn_seq,
        "phase": state.phase,
        "dice": setup.dice,
        "rules": values,
        "rules_title": title,
        "highlights": highlights,
        "step": STEP,
        # 3,000 under classic scoring: rare enough to be worth a second look on the keypad.
        "big_turn": 20 * (rules.single_one + rules.single_five),
        "locked": setup.locked,
        "coach": setup.coach,
        "show_chances": setup.show_chances,
        "pace": setup.pace,
        "trouble": trouble,
        "claims": [{"id": claim.id, "seat": claim.seat} for claim in setup.claims],
        "recent": [_with_detail(news) for news in state.recent],
        "players": [],
        "waiting": [],
        "scores": [0] * len(setup.seats),
        "winners": [],
        "current": None,
        "turn_points": 0,
        "dice_left": rules.dice_count,
        "final_round": False,
        "faces": (),
        "selected": (),
        "keeps": [],
    }
    if state.match is None:
        view["players"] = [_player(seat, Player(0, seat.name)) for seat in setup.seats]
        return view
    view.update(cast(View, state.game.summary()))
    _add_standings(view, state, chances)
    undone, redone = undo.captions(state)
    view["undo"] = {"text": undone, "seat": permissions.undoer(state)} if undone else None
    view["redo"] = {"text": redone} if redone else None
    if not state.game.over:
        _add_turn(view, state, selected)
    return view


@lru_cache(maxsize=64)
def _described(rules: Rules) -> tuple[RuleValues, str, list[str]]:
    return rules.to_dict(), card.title(rules), card.highlights(rules)


def _with_detail(news: News) -> News:
    detail = body_of(news["text"])
    return {**news, "detail": detail} if detail else news


def _player(seat: Seat, player: Player) -> PlayerView:
    shown: PlayerView = {
        "id": seat.id,
        "name": player.name,
        "colour": seat.colour,
        "score": player.score,
        "streak": player.streak,
        "playing": player.playing,
        "phone": bool(seat.tokens),
        "bot": seat.bot,
        "stand_in": seat.stand_in,
        "wins": seat.wins,
    }
    if seat.bot and seat.bot in BOTS:
        shown["bot_name"] = BOTS[seat.bot].name
    return shown


def _add_standings(view: View, state: State, chances: Chances | None) -> None:
    game = state.game
    view["game"], view["round"] = state.begun.record.id, game.round
    for player in game.seated:
        shown = _player(state.seat_of(player.id), player)
        shown["wins"] += player.id in game.winners
        if chances:
            shown["chance"] = round(chances.by_player[player.id], 4)
        view["players"].append(shown)
    if chances:
        view["chances_exact"] = chances.exact
    in_game = {player["id"] for player in view["players"]}
    waiting = (seat for seat in state.setup.seats if seat.id not in in_game)
    view["waiting"] = [_player(seat, Player(0, seat.name, playing=False)) for seat in waiting]


def _add_turn(view: View, state: State, selected: Sequence[int] | None) -> None:
    game, turn, following = state.game, state.game.turn, state.game.up_next
    keeps, seat, kept, offer = game.keeps, state.seat_of(turn.player), _just_kept(game), turn.offer
    if kept:
        selected = _places(turn.faces, kept)
    elif not keeps or seat.bot or seat.stand_in:
        selected = ()
    elif selected is None:
        selected = _places(turn.faces, keeps[0])
    view["faces"], view["selected"] = turn.faces, selected
    view["keeps"] = [
        {
            "dice": keep.dice,
            "points": keep.points,
            "reason": keep.reason,
            **_choices(game, turn.points + keep.points, turn.dice_left - len(keep.dice), kept=True),
        }
        for keep in keeps
    ]
    view["turn"] = {
        "seat": seat.id,
        "next": state.seat_of(following.id).id if following else None,
        "stage": turn.stage,
        "aside": turn.aside[: -len(kept.dice)] if kept else turn.aside,
        "kept": {"points": kept.points, "reason": kept.reason} if kept else None,
        "minimum": game.minimum,
        "ending": "last" if game.last_round and game.ending == "final" else game.ending,
        "warning": _warning(game),
        "to_beat": game.to_beat,
        "offer": _choices(game, offer.points, offer.dice, kept=False) if offer else None,
        **_choices(game, turn.points, turn.dice_left, kept=turn.stage == "kept"),
    }


def _warning(game: Game) -> str | None:
    rules, streak = game.rules, game.current.streak
    if not (rules.farkle_penalty and 0 < streak == rules.farkle_streak - 1):
        return None
    if rules.farkle_penalty == "all":
        return say("One more farkle costs everything.")
    return say("One more farkle costs {points:,}.", points=rules.farkle_penalty)


def _just_kept(game: Game) -> Keep | None:
    turn = game.turn
    if turn.stage != "kept":
        return None
    dice = turn.aside[turn.dice_left % game.rules.dice_count - len(turn.faces) :]
    return next(keep for keep in scorer(game.rules).keeps(turn.faces) if keep.dice == dice)


def _choices(game: Game, stake: int, left: int, *, kept: bool) -> Choices:
    """What rolling and banking would mean with this much at stake and these dice left."""
    dice = left or game.rules.dice_count
    hot = kept and dice == game.rules.dice_count
    refusal = bank_refusal(game, stake, hot=hot) if kept else FarkleError(say("Roll first."))
    return {
        "stake": stake,
        "roll": dice,
        "hot": hot,
        "farkle_chance": round(scorer(game.rules).farkle_chance(dice), 4),
        "no_bank": refusal.message if refusal else None,
        "adoptable": game.rules.piggyback and not refusal and not hot,
    }


def _places(faces: Sequence[int], keep: Keep) -> list[int]:
    wanted, places = list(keep.dice), []
    for place, face in enumerate(faces):
        if face in wanted:
            wanted.remove(face)
            places.append(place)
    return places


def sheet_of(state: State) -> list[SheetEntry]:
    """The score sheet's entries, each with the seat that it belongs to."""
    return [
        {
            "move": entry.move,
            "round": entry.round,
            "seat": state.seat_of(entry.player).id,
            "kind": entry.kind,
            "points": entry.points,
            "total": entry.total,
            "penalty": entry.penalty,
            "left": entry.left,
        }
        for entry in state.begun.sheet
    ]
