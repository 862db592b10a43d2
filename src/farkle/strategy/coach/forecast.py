"""What a set of rules does to the evening."""

from typing import NamedTuple

from farkle.engine.errors import BadRules, FarkleError
from farkle.engine.names import MAX_PLAYERS
from farkle.engine.play.game import new_game
from farkle.engine.play.hands import together_rules
from farkle.engine.rules.rules import Rules
from farkle.language.messages import joined, number, say, say_counted
from farkle.strategy.answers import Forecast
from farkle.strategy.bots import BOTS
from farkle.strategy.coach import Coach, estimating_coach, has_numba
from farkle.strategy.estimate.game_length import game_length, slowest_turn
from farkle.strategy.simulation.run import Endless, is_compiled, simulate
from farkle.strategy.simulation.tally import ROLLS, ROUNDS, TURNS, Share

SECONDS_A_ROLL, SECONDS_A_TURN = 7, 5
PACE = say(
    "{roll} seconds a roll and {turn} between turns", roll=SECONDS_A_ROLL, turn=SECONDS_A_TURN
)
#: Under a second's work, whatever the rules and the number of players.
_TURNS_PLAYED, _FEWEST_GAMES, _MOST_GAMES = 6_000_000, 16, 200_000
_TURNS_IN_THE_ENGINE = 3000
#: A length needs far fewer games than the first seat's edge does.
_GAMES_FOR_LENGTH = 2000
#: The estimate knows the first seat's chance to about this part of a fair share.
_ESTIMATE_DOUBT = 0.02
#: The first seat's edge is mentioned only if it is known to within this.
_CLOSE_ENOUGH = 0.02
_NO_EDGE = say("The first seat has no edge to speak of.")


class _Averages(NamedTuple):
    rounds: float
    turns: float
    rolls: float
    first_seat: Share
    #: How many were played to find this out.
    games: int


def forecast(rules: Rules, players: int) -> Forecast:
    """From games between steady bots, always with the same dice; without Numba, the estimate."""
    if not 1 <= players <= MAX_PLAYERS:
        why = say("A game has 1 to {most} players, not {count}.", most=MAX_PLAYERS, count=players)
        raise FarkleError(why, "bad_players")
    averages = _averages(estimating_coach(rules), players, _MOST_GAMES)
    if averages is None:
        sentence = say("Under these rules a game would hardly ever end.")
        return Forecast(players, None, None, None, PACE, 0, sentence)
    minutes, first = _minutes(averages.rolls, averages.turns), averages.first_seat
    sentences = [_length(round(averages.rounds), minutes, players)]
    if players > 1 and first.high - first.share < min(_CLOSE_ENOUGH, 0.5 / players):
        fair = first.low <= 1 / players <= first.high
        sentences.append(_NO_EDGE if fair else _edge(first.share, players))
    figures = averages.rounds, minutes, first.share - 1 / players, PACE, averages.games
    return Forecast(players, *figures, joined(sentences), _together_minutes(rules, players))


def first_player_win(rules: Rules) -> float:
    """An estimate of the first of two players' chance, for rules that are not solved exactly."""
    coach = estimating_coach(rules)
    if chances := coach.chances(new_game(["First", "Second"], rules)):
        return chances.by_player[0]
    averages = _played(coach, 2, _MOST_GAMES)
    return averages.first_seat.share if averages else 0.5


def _minutes(rolls: float, turns: float) -> int:
    return max(round((rolls * SECONDS_A_ROLL + turns * SECONDS_A_TURN) / 60), 1)


def _together_minutes(rules: Rules, players: int) -> int | None:
    """A round lasts as long as its slowest hand."""
    try:
        coach = estimating_coach(together_rules(rules))
    except BadRules:
        return None
    if not coach.turn_tables or not (averages := _averages(coach, players, _GAMES_FOR_LENGTH)):
        return None
    rolls = averages.rolls / averages.turns * slowest_turn(coach.turn_tables, players)
    return _minutes(rolls * averages.rounds, averages.rounds)


def _averages(coach: Coach, players: int, most_games: int) -> _Averages | None:
    if coach.race and not has_numba():
        return _estimated(coach, players)
    return _played(coach, players, most_games)


def _played(coach: Coach, players: int, most_games: int) -> _Averages | None:
    line_up = [BOTS["steady"]] * players
    turns = _TURNS_PLAYED if is_compiled(coach, line_up) else _TURNS_IN_THE_ENGINE
    try:
        tally = simulate(coach, line_up, _FEWEST_GAMES, seed=0)
        games = min(int(turns / tally.mean(TURNS)), most_games)
        if games > _FEWEST_GAMES and not tally.cut_off:
            tally = simulate(coach, line_up, games, seed=0)
    except Endless:
        return None
    means = (tally.mean(ROUNDS), tally.mean(TURNS), tally.mean(ROLLS))
    return _Averages(*means, tally.shares(tally.by_seat)[0], tally.finished)


def _estimated(coach: Coach, players: int) -> _Averages | None:
    assert coach.race
    length = game_length(coach.race, players)
    if length is None:
        return None
    chances = coach.chances(new_game(map(str, range(players)), coach.rules))
    first, doubt = chances.by_player[0] if chances else 1.0, _ESTIMATE_DOUBT / players
    share = Share(first, first - doubt, first + doubt)
    return _Averages(*length, share, 0)


def _length(rounds: int, minutes: int, players: int) -> str:
    time = say_counted("{count:,} minute", "{count:,} minutes", minutes)
    if minutes >= 180:
        time = say_counted("{count:,} hour", "{count:,} hours", round(minutes / 60))
    return say_counted(
        "About {rounds} and {time} for {count} player, at {pace}.",
        "About {rounds} and {time} for {count} players, at {pace}.",
        players,
        rounds=say_counted("{count:,} round", "{count:,} rounds", rounds),
        time=time,
        pace=PACE,
    )


def _edge(share: float, players: int) -> str:
    wins, fair = (
        number(part, ".1%" if round(1000 * part) % 10 else ".0%") for part in (share, 1 / players)
    )
    return say(
        "The first seat wins about {wins} of games; a fair share is {fair}.", wins=wins, fair=fair
    )
