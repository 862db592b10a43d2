"""What every screen is told. The browser knows no rules, so they are applied here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from farkle.app.tables import calls, permissions
from farkle.app.tables.news import big_turn, caption
from farkle.app.tables.seating import Seat
from farkle.app.tables.state import State
from farkle.app.tables.turn_view import glances, last_glances, turn_of, up_next
from farkle.app.tables.turns import arrivals
from farkle.app.tables.view_types import (
    HandGlance,
    HeadStart,
    PlayerView,
    RuleValues,
    Sheet,
    SheetEntry,
    View,
)
from farkle.engine.play.game import Player
from farkle.engine.records.record import first_game
from farkle.engine.records.sheet import Entry, rounds_played, scoreline
from farkle.engine.rules import card
from farkle.engine.rules.rule_set import RuleSet
from farkle.engine.rules.rules import Rules
from farkle.engine.rules.settings import STEP
from farkle.store.groups import is_loose
from farkle.strategy.answers import Chances
from farkle.strategy.bots import BOTS

_DICE = ("faces", "selected")


def view_of(
    state: State,
    rule_set: RuleSet,
    turn_seq: int,
    selected: Sequence[int] | None,
    chances: Chances | None,
) -> View:
    """`selected` are the places of the dice that the player has picked, if they have."""
    settings, rules = state.settings, state.rules
    values, title, highlights = _described(state.chosen_rules)
    view: View = {
        "code": state.code,
        "group": None if is_loose(state.group) else state.group,
        "seq": state.seq,
        "turn_seq": turn_seq,
        "phase": state.phase,
        "dice": settings.dice,
        "rules": values,
        "rules_title": rule_set.name or title,
        "line": rule_set.line,
        "highlights": highlights,
        "step": STEP,
        "big_turn": big_turn(rules),
        "locked": settings.locked,
        "coach": settings.coach,
        "show_chances": settings.show_chances,
        "pace": settings.pace,
        "together": state.together,
        "clock": settings.clock,
        "clock_left": None,
        "clock_paused": settings.clock_paused,
        "calls": settings.calls,
        "reactions": settings.reactions,
        "reacted": [],
        "trouble": None,
        "claims": [{"id": claim.id, "seat": claim.seat} for claim in state.access.claims],
        "head_starts": [],
        "teams": () if state.match else state.seating.teams,
        "dice_count": rules.dice_count,
        "target": None if rules.rounds else rules.target,
        "rounds": rules.rounds or None,
        "recent": [told.news for told in state.recent],
        "entries": len(state.match.sheet) if state.match else 0,
        "players": [],
        "waiting": [],
        "scores": [],
        "winners": [],
        "current": None,
        "turn_points": 0,
        "dice_left": rules.dice_count,
        "final_round": False,
        "faces": (),
        "selected": (),
        "keeps": [],
        "turn": None,
    }
    if state.match is None:
        for seat in state.seating.seats:
            view["waiting" if seat.away else "players"].append(_outside(state, seat))
        view["scores"] = [0] * len(view["players"])
        return view
    view.update(cast(View, state.game.summary()))
    _add_standings(view, state, chances)
    match = state.match
    undo, redo = state.offers(match.undo), state.offers(match.redo[-1] if match.redo else None)
    undoer = permissions.undoer(state)
    view["undo"] = {"text": caption(match, undo), "seat": undoer} if undo else None
    view["redo"] = {"text": caption(match, redo)} if redo else None
    if not state.game.over:
        view["head_starts"] = head_starts(state)
        view.update(cast(View, turn_of(state, state.game, selected)))
    else:
        scores = (player.score for player in state.game.playing)
        rounds = rounds_played(match.record, state.game)
        view["scoreline"] = scoreline(scores, rounds, match.sheet, over=True)
    if state.together:
        view["results"], view["hands"] = last_glances(state), glances(state)
        view["hands_hidden"], view["rolling"] = state.round.hidden, len(state.to_play)
        view["round_key"] = state.open_round.first_seq
        view["joining"] = [
            seat.id for seat in arrivals(state) if state.mid_round and not state.game.ending
        ]
    else:
        view["next_roll"], view["callers"] = calls.next_roll(state), calls.shown_callers(state)
        view["up_next"] = [] if state.game.over else up_next(state)
        if view["next_roll"] is not None:
            view["call_odds"] = calls.odds(state.game, view["selected"])
    return view


def in_brief(view: View) -> View:
    """For a phone, which shows no dice but those of its own hand."""
    if "hands" not in view:
        return view
    hands = [{k: v for k, v in hand.items() if k not in _DICE} for hand in view["hands"]]
    return {**view, "hands": cast(list[HandGlance], hands)}


@lru_cache(maxsize=64)
def _described(rules: Rules) -> tuple[RuleValues, str, list[str]]:
    return rules.to_dict(), card.full_title(rules), card.highlights(rules)


def _player(state: State, seat: Seat, player: Player) -> PlayerView:
    shown: PlayerView = {
        "id": seat.id,
        "name": seat.name,
        "colour": seat.colour,
        "avatar": seat.animal,
        "score": player.score,
        "streak": player.streak,
        "playing": player.playing,
        "phone": bool(seat.tokens),
        "bot": seat.bot,
        "stand_in": seat.stand_in,
        "wins": seat.wins + bool(state.match and player.id in state.game.winners),
    }
    if seat.bot and seat.bot in BOTS:
        shown["bot_name"] = BOTS[seat.bot].name
    if seat.finds_dice:
        shown["finds_dice"] = True
    if seat.guest:
        shown["guest"] = True
    if seat.members:
        shown["members"] = [_player(state, state.seat(each), player) for each in seat.members]
        shown["wins"] = min(member["wins"] for member in shown["members"])
    if state.has_left(seat):
        shown["away"] = True
    elif player.id >= 0 and state.game.ending and state.game.has_turn_left(player.id):
        shown["leaving_forfeits"] = not state.round.is_done(player.id)
    return shown


def _outside(state: State, seat: Seat) -> PlayerView:
    """A seat that has no part in a game."""
    return _player(state, seat, Player(-1, seat.name, playing=not (state.match or seat.away)))


def _add_standings(view: View, state: State, chances: Chances | None) -> None:
    game = state.game
    in_game: set[int] = set()
    view["game"], view["round"] = state.begun.record.id, game.round
    for player in game.seated:
        seat = state.seat_of(player.id)
        in_game.update((seat.id, *seat.members))
        view["players"].append(_player(state, seat, player))
        if chances:
            view["players"][-1]["chance"] = round(chances.by_player[player.id], 4)
    if chances:
        view["chances_exact"] = chances.exact
    view["waiting"] = [_outside(state, s) for s in state.seating.seats if s.id not in in_game]


def head_starts(state: State) -> list[HeadStart]:
    """What would put each latecomer level with the last of the others who have scored."""
    late = [p for seat in state.seating.seats if seat.late and (p := state.player_of(seat))]
    if not late or state.game.ending:
        return []
    given = {entry.player for entry in state.begun.sheet if entry.kind == "adjust"}
    late = [player for player in late if player.id not in given]
    level = min((p.score for p in state.game.playing if p not in late and p.score > 0), default=0)
    behind = (player for player in late if player.score < level)
    return [{"seat": state.seat_of(p.id).id, "points": level - p.score} for p in behind]


def sheet_of(state: State) -> Sheet:
    sheet: Sheet = {"seq": state.seq, "entries": [], "first_round": 1, "carried_over": []}
    if state.match:
        first, carried = first_game(state.match.record), state.match.record.carried_over
        sheet["entries"] = [shown_entry(state, entry) for entry in state.match.sheet]
        sheet["first_round"] = first.round
        sheet["carried_over"] = [
            {"seat": state.seat_of(p.id).id, "points": p.score}
            for p in first.players
            if p.score or carried
        ]
    return sheet


def shown_entry(state: State, entry: Entry) -> SheetEntry:
    return {
        "move": entry.move,
        "round": entry.round,
        "seat": state.seat_of(entry.player).id,
        "kind": entry.kind,
        "points": entry.points,
        "total": entry.total,
        "penalty": entry.penalty,
        "left": entry.left,
        "adopted": entry.adopted,
        "over": entry.over,
        "roller": entry.roller,
        "side_effect": entry.side_effect,
    }
