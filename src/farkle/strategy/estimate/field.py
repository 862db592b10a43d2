"""Estimated chances between turns: the current player's against the field, and everyone's.

In ordinary play each player runs a race of their own (`race.py`), and the winner is the best of
those who reach the target within a lap of the first. In a closing round, each player still to
come has a known chance to beat a known score. `simulation/field.py` is the compiled twin.
"""

import numpy as np
from numpy.typing import NDArray

from farkle.engine.dice import DICE
from farkle.engine.play.game import Game
from farkle.engine.play.rounds import begin_final_round
from farkle.engine.rules.settings import STEP
from farkle.strategy.estimate.plan import HEIGHT, Plan
from farkle.strategy.estimate.race import RANK_WEIGHTS, Race
from farkle.strategy.turn import COLUMNS, Floats, Ints

Flags = NDArray[np.bool] | bool

#: A leader who plays again, last, wins back a lost lead about this often.
COMEBACK = 0.45
#: Whoever takes the lead in a closing round does so by about this much of an average turn.
MARGIN = 0.8
_MOST_LEAD_CHANGES = 6


class Field:
    """The players as the current turn found them. Arrays run in seat order, without leavers."""

    def __init__(self, game: Game, plan: Plan, race: Race) -> None:
        self._rules, self._plan, self._race = game.rules, plan, race
        rules, playing, self._unit = game.rules, game.playing, plan.ladder.unit
        seat = {player.id: seat for seat, player in enumerate(playing)}
        self.me = seat[game.turn.player]
        self._scores = np.array([player.score for player in playing])
        self._streaks = np.array([p.streak if rules.farkle_penalty else 0 for p in playing])
        self._opened = np.array([player.opened for player in playing])
        #: Everyone else, from the next seat round.
        self._rivals = (self.me + np.arange(1, len(playing))) % len(playing)
        self.best_rival = int(self._scores[self._rivals].max())
        #: The result is judged after this round, whatever the current player does.
        self.closing = game.last_round or (bool(game.ending) and self.best_rival >= rules.target)
        to_play = (game if game.ending else begin_final_round(game)).to_play
        self._chasers = np.array([seat[p] for p in to_play if seat[p] != self.me], np.int64)
        self._plays_again = game.turn.player in to_play
        lead = (rules.target - self._scores.max()) / self._unit
        self._shift = max(lead - race.far, 0.0)
        # The spread of a race grows as the root of its length, and gaps matter in proportion.
        self._scale = float(np.sqrt(race.far / lead)) if self._shift else 1.0

    def after_banks(self, stakes: Ints) -> Floats:
        """The current player's chance after banking each stake, by the dice that are left."""
        scores = self._scores[self.me] + stakes
        racing = ~self._closes(scores)
        worth = np.empty((len(stakes), COLUMNS))
        if racing.any():
            worth[racing] = self._racing(scores[racing], 0, True, stakes[racing])
        if not racing.all():
            worth[~racing] = self._holding(scores[~racing], stakes[~racing])
        return worth

    def after_farkle(self, score: int, streak: int) -> float:
        scores = np.array([score])
        if self._closes(scores)[0]:
            return float(self._holding(scores, None)[0, 0])
        return float(self._racing(scores, streak, bool(self._opened[self.me]), None)[0, 0])

    def shares(self, score: int, streak: int) -> Floats:
        """Everyone's chance if the current player's turn ended like this."""
        scores, streaks, opened = self._scores.copy(), self._streaks.copy(), self._opened.copy()
        opened[self.me] |= score > scores[self.me]
        scores[self.me], streaks[self.me] = score, streak
        if self._closes(np.array(score)):
            shares = self._closing_shares(scores)
        else:
            shares = self._racing_shares(scores, streaks, opened)
        shares = np.maximum(shares, 0) + 1e-300
        return np.asarray(shares / shares.sum())

    def _closes(self, scores: Ints) -> NDArray[np.bool]:
        return (scores >= self._rules.target) | self.closing

    def _short(
        self, scores: Floats | Ints, streaks: Ints | int, opened: Flags, seats: Ints | int
    ) -> Floats:
        """Rows of the race's table for players in these seats, once this turn is over."""
        race, count, scale = self._race, len(self._scores), self._scale
        distance = (self._rules.target - scores) / self._unit + race.opening * (
            1 - np.array(opened)
        )
        if self._shift:
            head_start = (self.me - seats) % count / count * race.mean
            distance = (distance - self._shift - race.far) * scale + race.far
            distance += (1 - scale) * head_start
        distance = np.clip(distance, 0, race.short.shape[1] - 1.001)
        row = distance.astype(np.int64)
        part = (distance - row)[:, None]

        def rows(streak: Ints | int) -> Floats:
            short: Floats = (
                race.short[streak, row] * (1 - part) + race.short[streak, row + 1] * part
            )
            return short

        return scale * rows(streaks) + (1 - scale) * rows(0) if self._shift else rows(streaks)

    def _racing(self, scores: Ints, streak: int, opened: bool, stakes: Ints | None) -> Floats:
        race, following, rest = self._race, self._rivals[0], self._rivals[1:]
        others = self._short(self._scores[rest], self._streaks[rest], self._opened[rest], rest)
        spared = _spared(others, race.spares[(rest < self.me).astype(np.int64)]).prod(axis=0)
        weights = race.spares[int(following < self.me)].T @ (RANK_WEIGHTS[:, None] * spared)
        # If nobody is home when the table ends, all have the same chance.
        endless = others[:, -1].prod() / len(self._scores)
        mine = self._short(scores, streak, opened, self.me)
        arrives = mine[:, :-3] - mine[:, 1:-2]

        def chance(boost: Floats) -> Floats:
            score = self._scores[following] + boost - race.usual_offer * self._unit
            its = self._short(score, self._streaks[following], self._opened[following], following)
            field = sum(weights[k] * its[:, k : k - 3] for k in range(3))
            won: Floats = (arrives * field).sum(axis=1) + endless * mine[:, -1] * its[:, -1]
            return won

        worth = chance(np.zeros(1))[:, None].repeat(COLUMNS, axis=1)
        if stakes is not None and self._rules.piggyback:
            # An offer counts for as much of the stake as it is expected to bring the next player.
            gain = self._plan.gain[int(self._opened[following])]
            rungs = np.minimum(stakes // self._unit, HEIGHT - 1)
            bonus = np.maximum(stakes[:, None] + gain[rungs, 1:DICE] - gain[0, DICE], 0)
            loss = worth[:, :1] - chance(stakes.astype(np.float64))[:, None]
            worth[:, 1:DICE] -= np.minimum(bonus / np.maximum(stakes, 1)[:, None], 1) * loss
        return worth

    def _racing_shares(self, scores: Ints, streaks: Ints, opened: Flags) -> Floats:
        race, seats = self._race, np.arange(len(scores))
        short = np.pad(self._short(scores, streaks, opened, seats), ((0, 0), (2, 0)), "edge")
        # Line the rounds up: those in the later seats have their next turn a round sooner.
        short = np.where((seats <= self.me)[:, None], short[:, :-1], short[:, 1:])
        short = np.pad(short, ((0, 0), (0, 1)), "edge")
        earlier = _spared(short[:, 1:], race.spares[1:])
        later = _spared(short[:, :-1], race.spares[:1])
        spared = np.ones_like(earlier)
        spared[1:] = earlier[:-1].cumprod(axis=0)
        spared[:-1] *= later[:0:-1].cumprod(axis=0)[::-1]
        arrives = short[:, 1:-3] - short[:, 2:-2]
        shares: Floats = (arrives * (RANK_WEIGHTS @ spared)).sum(axis=1)
        return shares + float(short[:, -1].prod()) / len(scores)

    def _passes(self, leads: Ints, seats: Ints, stakes: Ints | int = 0, dice: int = DICE) -> Floats:
        """The chance, by [seat, lead], that a last turn beats the lead. A tie counts half."""
        rules = self._rules
        least = np.maximum(rules.min_bank, rules.min_opening * ~self._opened[seats])[:, None]
        behind = leads - self._scores[seats, None]
        chances = []
        for need in (behind, behind + STEP):
            rungs = np.clip(-((stakes - np.maximum(need, least)) // self._unit), 0, HEIGHT - 1)
            chances.append(np.where(need > 0, self._plan.reach[rungs, dice], 1.0))
        return np.asarray((chances[0] + chances[1]) / 2)

    def _holding(self, scores: Ints, stakes: Ints | None) -> Floats:
        """The chance that these scores stand at the end of the closing round."""
        chasers = self._chasers
        waiting = np.ones(len(self._scores), bool)
        waiting[chasers] = waiting[self.me] = False
        done = self._scores[waiting, None]
        holds = (scores >= done).all(axis=0) / (1 + (scores == done).sum(axis=0))
        holds *= (1 - self._passes(scores, chasers[1:])).prod(axis=0)
        worth = holds[:, None].repeat(COLUMNS, axis=1)
        if len(chasers):
            passes = self._passes(scores, chasers[:1]).T.repeat(COLUMNS, axis=1)
            if stakes is not None and self._rules.piggyback:
                for dice in range(1, DICE):
                    adopting = self._passes(scores, chasers[:1], stakes, dice)[0]
                    passes[:, dice] = np.maximum(passes[:, dice], adopting)
            worth *= 1 - passes
        if self._plays_again:
            worth += (1 - worth) * COMEBACK ** np.sqrt(len(chasers))
        return np.asarray(worth)

    def _closing_shares(self, scores: Ints) -> Floats:
        margin = round(MARGIN * self._race.mean) * self._unit
        leads = scores.max() + margin * np.arange(_MOST_LEAD_CHANGES + 1)
        passes = self._passes(leads, self._chasers)
        passes[scores[self._chasers] == leads[0], 0] = 0
        holds = np.ones((len(passes) + 1, len(leads)))
        holds[:-1] = (1 - passes)[::-1].cumprod(axis=0)[::-1]
        leaders = scores == leads[0]
        shares: Floats = leaders / leaders.sum() * holds[0, 0]
        # The chance that the lead has changed so many times before each player's turn.
        changes = [1.0] + [0.0] * _MOST_LEAD_CHANGES
        for seat, passing, holding in zip(
            self._chasers.tolist(), passes.tolist(), holds[1:].tolist(), strict=True
        ):
            won = 0.0
            for count in reversed(range(_MOST_LEAD_CHANGES)):
                taken = changes[count] * passing[count]
                changes[count] -= taken
                changes[count + 1] += taken
                won += taken * holding[count + 1]
            shares[seat] += won
        return shares


def _spared(short: Floats, spares: Floats) -> Floats:
    """By [rival, rank, turn], the chance not to beat someone who gets home in that turn."""
    return spares @ np.stack([short[:, k : k - 3] for k in range(3)], axis=1)
