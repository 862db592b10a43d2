"""What a set of rules does to the evening."""

from farkle.engine.errors import FarkleError
from farkle.engine.names import MAX_PLAYERS
from farkle.engine.rules.rules import Rules
from farkle.language.messages import joined, number, say, say_counted
from farkle.strategy.answers import Forecast
from farkle.strategy.bots import BOTS
from farkle.strategy.coach import estimating_coach
from farkle.strategy.simulation.run import Endless, simulate
from farkle.strategy.simulation.tally import ROLLS, ROUNDS, TURNS

SECONDS_A_ROLL, SECONDS_A_TURN = 7, 5
PACE = say(
    "{roll} seconds a roll and {turn} between turns", roll=SECONDS_A_ROLL, turn=SECONDS_A_TURN
)
#: Under a second's work, whatever the rules and the number of players.
_TURNS_PLAYED, _FEWEST_GAMES, _MOST_GAMES = 6_000_000, 16, 200_000
#: The first seat's edge is mentioned only if it is known to within this.
_CLOSE_ENOUGH = 0.02
_NO_EDGE = say("The first seat has no edge to speak of.")


def forecast(rules: Rules, players: int) -> Forecast:
    """From games between steady bots, always with the same dice."""
    if not 1 <= players <= MAX_PLAYERS:
        why = say("A game has 1 to {most} players, not {count}.", most=MAX_PLAYERS, count=players)
        raise FarkleError(why, "bad_players")
    coach, line_up = estimating_coach(rules), [BOTS["steady"]] * players
    try:
        tally = simulate(coach, line_up, _FEWEST_GAMES, seed=0)
        games = min(int(_TURNS_PLAYED / tally.mean(TURNS)), _MOST_GAMES)
        if games > _FEWEST_GAMES and not tally.cut_off:
            tally = simulate(coach, line_up, games, seed=0)
    except Endless:
        sentence = say("Under these rules a game would hardly ever end.")
        return Forecast(players, None, None, None, PACE, 0, sentence)
    rounds = tally.mean(ROUNDS)
    seconds = tally.mean(ROLLS) * SECONDS_A_ROLL + tally.mean(TURNS) * SECONDS_A_TURN
    minutes = max(round(seconds / 60), 1)
    first = tally.shares(tally.by_seat)[0]
    sentences = [_length(round(rounds), minutes, players)]
    if players > 1 and first.high - first.share < min(_CLOSE_ENOUGH, 0.5 / players):
        fair = first.low <= 1 / players <= first.high
        sentences.append(_NO_EDGE if fair else _edge(first.share, players))
    edge = first.share - 1 / players
    return Forecast(players, rounds, minutes, edge, PACE, tally.finished, joined(sentences))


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
