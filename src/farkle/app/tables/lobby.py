"""Getting a game going: its settings, its order of play, and the rematch."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from farkle.app.errors import WrongPhase
from farkle.app.tables import teams
from farkle.app.tables.match import Match
from farkle.app.tables.paper import Paper, carry_over
from farkle.app.tables.setup import Setup
from farkle.app.tables.state import State
from farkle.app.tables.turn_clock import TOGETHER_SECONDS
from farkle.engine.play.hands import together_rules
from farkle.engine.records.record import Record
from farkle.language.messages import say
from farkle.store.games import stamped


def shuffle(state: State) -> State:
    _require_lobby(state)
    seats = state.setup.seats
    return state.changed(seats=tuple(secrets.SystemRandom().sample(seats, len(seats))))


def configure(state: State, /, **changes: Any) -> State:
    """Change the table's `Setup`. Once a game starts, it has its own rules and dice."""
    if changes.keys() & {"rules", "dice", "together"}:
        _require_lobby(state)
    before, state = state.setup, state.changed(**changes)
    was, now = _usual_clock(before), _usual_clock(state.setup)
    if now != was == before.clock and "clock" not in changes:  # The host's own choice stands.
        state = state.changed(clock=now)
    if state.setup.together:
        together_rules(state.setup.rules)  # To be refused now, rather than at the start.
    return state


def _usual_clock(setup: Setup) -> int:
    return TOGETHER_SECONDS if setup.together and setup.dice == "screen" else 0


def set_teams(state: State, wanted: Iterable[Sequence[int]]) -> State:
    _require_lobby(state)
    return state.changed(teams=teams.checked_teams(state, wanted))


def start(state: State, paper: Paper | None = None) -> State:
    _require_lobby(state)
    setup, members = state.setup, {}
    names: list[str] = []
    for side in teams.line_up(state):
        people = tuple(seat.name for seat in side)
        taken = (*(seat.name for seat in setup.seats), *names)
        names.append(teams.name_for(state, side, taken) if side[1:] else people[0])
        if side[1:]:
            members[names[-1]] = people
    bots = {seat.name: seat.bot for seat in setup.seats if seat.bot}
    record = Record(
        tuple(names),
        state.rules,
        dice=setup.dice,
        bots=bots,
        teams=members,
        together=setup.together,
    )
    seats = tuple(replace(seat, away=seat.away or None) for seat in setup.seats)
    state = (
        state.with_new_hands()
        .changed(seats=seats, callers=())
        .with_match(Match.of(stamped(record)))
    )
    if paper:
        state = carry_over(state, paper)
    if state.game.over:
        return state.told("start", say("The game is in the history."))
    if setup.together:
        return state.told("start", say("The game is on. Everyone plays at once."))
    return state.told("start", say("The game is on. {name} goes first.", name=state.to_roll().name))


def rematch(state: State) -> State:
    """Back to the lobby, with the next player first. Leavers wait, and keep their wins."""
    if state.phase != "over":
        raise WrongPhase(say("The game is not over yet."), "not_over")
    game, seats = state.game, {}
    for player in (*game.seated[1:], game.seated[0]):
        side = state.seat_of(player.id)
        for seat in map(state.seat, side.members or (side.id,)):
            won = player.id in game.winners
            seats[seat.id] = replace(seat, wins=seat.wins + won, away=state.sits_out(seat))
    seats |= {s.id: s for s in state.setup.seats if s.id not in seats and not s.members}
    played = tuple(seat.members for seat in state.setup.seats if seat.members)
    kept = (replace(seat, late=False) for seat in seats.values() if not (seat.bot and seat.away))
    # The final round that everyone at once imposes is not the group's own choice.
    own = state.setup.rules.final_round if state.together else game.rules.final_round
    rules = replace(game.rules, final_round=own)
    state = state.changed(rules=rules, teams=played, team_names=teams.chosen_names(state))
    return replace(state.with_only(kept), match=None)


def _require_lobby(state: State) -> None:
    if state.match:
        raise WrongPhase(say("The game has already started."), "already_started")
