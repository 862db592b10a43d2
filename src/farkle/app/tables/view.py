"""What every screen is told. The browser knows no rules, so they are applied here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from farkle.app.tables import permissions, undo
from farkle.app.tables.state import Seat, State
from farkle.engine.dice import DICE
from farkle.engine.play.commentary import penalty_cost
from farkle.engine.play.game import Game, Player
from farkle.engine.play.turns import bank_refusal
from farkle.engine.rules import card
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.scoring import Keep, scorer
from farkle.engine.rules.settings import STEP

View = dict[str, Any]


def view_of(state: State, selected: Sequence[int] | None = None) -> View:
    """`selected` are the places of the dice that the player has picked, if they have."""
    setup = state.setup
    view: View = {
        "code": state.code,
        "seq": state.seq,
        "phase": state.phase,
        "dice": setup.dice,
        **_rules(setup.rules),
        "locked": setup.locked,
        "coach": setup.coach,
        "show_chances": setup.show_chances,
        "pace": setup.pace,
        "claims": [{"id": claim.id, "seat": claim.seat} for claim in setup.claims],
        "recent": state.recent,
        "turn_points": 0,
        "dice_left": DICE,
        "final_round": False,
        "faces": (),
        "keeps": (),
        "selected": (),
    }
    if state.match is None:
        return view | {
            "players": [_player(seat, Player(0, seat.name)) for seat in setup.seats],
            "waiting": (),
            "scores": [0] * len(setup.seats),
            "winners": (),
            "current": None,
        }
    view |= state.game.summary() | _standings(state) | _undo(state)
    return view if state.game.over else view | _turn(state, selected)


@lru_cache(maxsize=64)
def _rules(rules: Rules) -> View:
    return {
        "rules": rules.to_dict(),
        "rules_title": card.title(rules),
        "step": STEP,
        "highlights": card.highlights(rules),
        # 3,000 under classic scoring: rare enough to be worth a second look on the keypad.
        "big_turn": 20 * (rules.single_one + rules.single_five),
    }


def _player(seat: Seat, player: Player) -> View:
    return {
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


def _standings(state: State) -> View:
    game = state.game
    players = [_player(state.seat_of(player.id), player) for player in game.seated]
    for winner in game.winners:
        players[game.seats.index(winner)]["wins"] += 1
    in_game = {player["id"] for player in players}
    waiting = (seat for seat in state.setup.seats if seat.id not in in_game)
    return {
        "game": state.begun.record.id,
        "round": game.round,
        "players": players,
        "waiting": [_player(seat, Player(0, seat.name, playing=False)) for seat in waiting],
    }


def _undo(state: State) -> View:
    undone, redone = undo.captions(state)
    return {
        "undo": undone and {"text": undone, "seat": permissions.undoer(state)},
        "redo": redone and {"text": redone},
    }


def _turn(state: State, selected: Sequence[int] | None) -> View:
    game, turn, following = state.game, state.game.turn, state.game.up_next
    keeps, seat, kept = game.keeps, state.seat_of(turn.player), _just_kept(game)
    if kept:
        selected = _places(turn.faces, kept)
    elif not keeps or seat.bot or seat.stand_in:
        selected = ()
    elif selected is None:
        selected = _places(turn.faces, keeps[0])
    return {
        "faces": turn.faces,
        "selected": selected,
        "keeps": [
            {"dice": keep.dice, "points": keep.points, "reason": keep.reason}
            | _choices(game, turn.points + keep.points, turn.dice_left - len(keep.dice), kept=True)
            for keep in keeps
        ],
        "turn": {
            "seat": seat.id,
            "next": following and state.seat_of(following.id).id,
            "stage": turn.stage,
            "aside": turn.aside[: -len(kept.dice)] if kept else turn.aside,
            "kept": kept and {"points": kept.points, "reason": kept.reason},
            "minimum": game.minimum,
            "ending": "last" if game.last_round and game.ending == "final" else game.ending,
            "warning": _warning(game),
            "to_beat": game.to_beat,
            "offer": turn.offer and _choices(game, turn.offer.points, turn.offer.dice, kept=False),
            **_choices(game, turn.points, turn.dice_left, kept=turn.stage == "kept"),
        },
    }


def _warning(game: Game) -> str | None:
    rules, streak = game.rules, game.current.streak
    if rules.farkle_penalty and 0 < streak == rules.farkle_streak - 1:
        return f"One more farkle costs {penalty_cost(rules)}."
    return None


def _just_kept(game: Game) -> Keep | None:
    turn = game.turn
    if turn.stage != "kept":
        return None
    dice = turn.aside[turn.dice_left % DICE - len(turn.faces) :]
    return next(keep for keep in scorer(game.rules).keeps(turn.faces) if keep.dice == dice)


def _choices(game: Game, stake: int, left: int, *, kept: bool) -> View:
    """What rolling and banking would mean with this much at stake and these dice left."""
    dice = left or DICE
    hot = kept and dice == DICE
    refusal = bank_refusal(game, stake, hot=hot) if kept else "Roll first."
    return {
        "stake": stake,
        "roll": dice,
        "hot": hot,
        "farkle_chance": round(scorer(game.rules).farkle_chance(dice), 4),
        "no_bank": refusal and str(refusal),
        "adoptable": game.rules.piggyback and not refusal and not hot,
    }


def _places(faces: Sequence[int], keep: Keep) -> list[int]:
    wanted, places = list(keep.dice), []
    for place, face in enumerate(faces):
        if face in wanted:
            wanted.remove(face)
            places.append(place)
    return places


def sheet_of(state: State) -> list[View]:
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
