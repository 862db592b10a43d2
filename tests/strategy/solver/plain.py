"""A plain value iteration to hold the solver against. Only the engine says where a turn leads."""

from dataclasses import replace

import numpy as np
from numba import njit

from farkle import legal_moves, play
from farkle.engine.play.game import Turn
from farkle.engine.play.moves import BankTotal, Farkle
from farkle.strategy.outcomes import outcomes


class PlainDuel:
    """Every turn that can follow the given games. Chances are kept for the current player.

    The game is made finite by forcing a bank at `longest` steps, by stopping scores at `floor`,
    and by playing any playoff above `ceiling` as if it were there.
    """

    def __init__(self, games, longest, floor, ceiling):
        self.rules, self.floor, self.ceiling = games[0].rules, floor, ceiling
        self.turns, self.numbers = [], {}
        for game in games:
            self.number(game)
        exits = []
        while len(exits) < len(self.turns):
            game = self.turns[len(exits)]
            banks = [BankTotal(50 * steps, left=1) for steps in range(1, longest + 1)]
            exits.append([self.exit(game, move) for move in (Farkle(), *banks)])
        must_roll = self.rules.hot_dice == "must"
        self.rolls = iterate(outcomes(self.rules), np.array(exits), must_roll)

    def number(self, game):
        """The number of this turn, which is added to those to solve if it is new."""
        rules, playing = self.rules, game.playing
        lowest = min(player.score for player in playing)
        excess = max(lowest - self.ceiling, 0) if game.ending else 0
        sides = tuple(
            (
                player.id,
                max(player.score - excess, self.floor),
                player.streak if rules.farkle_penalty else 0,
                player.opened or not rules.min_opening,
            )
            for player in playing
        )
        key = (sides, game.turn.player, game.ending is None, game.to_play, game.last_round)
        if key not in self.numbers:
            players = list(game.players)
            for who, score, _, _ in sides:
                players[who] = replace(players[who], score=score)
            self.numbers[key] = len(self.turns)
            self.turns.append(
                replace(
                    game,
                    players=tuple(players),
                    turn=Turn(game.turn.player, "start", 0, game.rules.dice_count),
                )
            )
        return self.numbers[key]

    def exit(self, game, move):
        """The mover's chance as `base + sign * (the next turn's)`, and if that has an offer."""
        if isinstance(move, BankTotal) and move.points < game.minimum:
            return -1.0, 0, 0, False
        after = play(game, move).game
        if after.over:
            return (game.turn.player in after.winners) / len(after.winners), 0, 0, False
        base, sign = (0.0, 1) if after.turn.player == game.turn.player else (1.0, -1)
        return base, sign, self.number(after), after.turn.offer is not None

    def roll_chance(self, game):
        return self.rolls[self.number(game), game.turn.points // 50, game.turn.dice_left]

    def chance(self, game):
        me = game.turn.player
        best = 0.0 if game.turn.stage == "rolled" else self.roll_chance(game)
        for move in legal_moves(game):
            if str(move) == "roll":
                continue
            after = play(game, move).game
            if after.over:
                best = max(best, (me in after.winners) / len(after.winners))
            else:
                best = max(
                    best, self.chance(after) if after.turn.player == me else 1 - self.chance(after)
                )
        return best


@njit
def iterate(table, exits, must_roll):
    """The chance to win by rolling, by turn, points and dice. Exit 0 is the farkle."""
    turns, longest = exits.shape[0], exits.shape[1] - 1
    rolls = np.full((turns, longest + 1, 7), 0.5)
    best = np.zeros((longest + 1, 7))

    def leaving(turn, points, dice):
        base, sign, following, offered = exits[turn, points]
        theirs = rolls[int(following), 0, 6]
        if offered and dice < 6:
            theirs = max(theirs, rolls[int(following), points, dice])
        return base + sign * theirs

    change = 1.0
    while change > 1e-8:
        change = 0.0
        for turn in range(turns - 1, -1, -1):
            for dice in range(1, 7):
                best[longest, dice] = leaving(turn, longest, dice)
            for points in range(longest - 1, -1, -1):
                for dice in range(1, 7):
                    roll = table.farkle[dice] * leaving(turn, 0, 6)
                    for c in range(table.first_class[dice], table.first_class[dice + 1]):
                        kept = 0.0
                        for k in range(table.first_choice[c], table.first_choice[c + 1]):
                            total = min(points + table.points[k], longest)
                            kept = max(kept, best[total, table.left[k]])
                        roll += table.chance[c] * kept
                    change = max(change, abs(roll - rolls[turn, points, dice]))
                    rolls[turn, points, dice] = best[points, dice] = roll
                    if points and not (must_roll and dice == 6):
                        best[points, dice] = max(roll, leaving(turn, points, dice))
    return rolls
