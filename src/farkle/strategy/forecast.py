"""What a set of rules does to the evening."""

from farkle.engine.errors import FarkleError
from farkle.engine.names import MAX_PLAYERS
from farkle.engine.rules.rules import Rules
from farkle.engine.text import counted
from farkle.strategy.answers import Forecast
from farkle.strategy.bots import BOTS
from farkle.strategy.coach import estimating_coach
from farkle.strategy.simulation.run import Endless, simulate
from farkle.strategy.simulation.tally import ROLLS, ROUNDS, TURNS

SECONDS_A_ROLL, SECONDS_A_TURN = 7, 5
PACE = f"{SECONDS_A_ROLL} seconds a roll and {SECONDS_A_TURN} between turns"
#: Under a second's work, whatever the rules and the number of players.
_TURNS_PLAYED, _FEWEST_GAMES, _MOST_GAMES = 6_000_000, 16, 200_000
#: The first seat's edge is mentioned only if it is known to within this.
_CLOSE_ENOUGH = 0.02


def forecast(rules: Rules, players: int) -> Forecast:
    """From games between steady bots, always with the same dice."""
    if not 1 <= players <= MAX_PLAYERS:
        raise FarkleError(f"A game has 1 to {MAX_PLAYERS} players, not {players}.", "bad_players")
    coach, line_up = estimating_coach(rules), [BOTS["steady"]] * players
    try:
        tally = simulate(coach, line_up, _FEWEST_GAMES, seed=0)
        games = min(int(_TURNS_PLAYED / tally.mean(TURNS)), _MOST_GAMES)
        if games > _FEWEST_GAMES and not tally.cut_off:
            tally = simulate(coach, line_up, games, seed=0)
    except Endless:
        sentence = "Under these rules a game would hardly ever end."
        return Forecast(players, None, None, None, PACE, 0, sentence)
    rounds = tally.mean(ROUNDS)
    seconds = tally.mean(ROLLS) * SECONDS_A_ROLL + tally.mean(TURNS) * SECONDS_A_TURN
    minutes = max(round(seconds / 60), 1)
    first = tally.shares(tally.by_seat)[0]
    sentence = (
        f"About {counted(round(rounds), 'round')} and {_duration(minutes)}"
        f" for {counted(players, 'player')}, at {PACE}."
    )
    if players > 1 and first.high - first.share < min(_CLOSE_ENOUGH, 0.5 / players):
        wins, fair = (f"{100 * share:.3g}%" for share in (first.share, 1 / players))
        if first.low <= 1 / players <= first.high:
            sentence += " The first seat has no edge to speak of."
        else:
            sentence += f" The first seat wins about {wins} of games; a fair share is {fair}."
    edge = first.share - 1 / players
    return Forecast(players, rounds, minutes, edge, PACE, tally.finished, sentence)


def _duration(minutes: int) -> str:
    return counted(minutes, "minute") if minutes < 180 else counted(round(minutes / 60), "hour")
