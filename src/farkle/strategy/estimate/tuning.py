"""The estimate's constants, fitted to what followed its chances in games between experts."""

#: By `Model.final_round`: the chance that the second to reach the target, within one turn each of
#: the first, ends up ahead.
OVERTAKES = (0.52, 0.08, 0.4, 0.0)
#: By the same: shares of the race are raised to this power, since those who chase a leader know
#: the score to beat and the race does not.
CERTAINTY = (0.93, 1.0, 0.98, 1.0)
#: Piggyback brings more upsets, so that power is less by up to this part, in a large field.
PIGGYBACK_UPSETS = 0.08
#: What it is worth to sit last rather than first, in average turns, where all have as many turns.
LAST_SEAT = 0.3
#: In a closing round, how much it helps to play after others who may pass the leader too.
LATER_TURN = 0.5
#: A point adds this to the log odds, over the spread of the turns to come and so many more.
ODDS_PER_SPREAD, EXTRA_TURNS = 1.15, 0.5
#: Offers that are passed on lift several rivals at once, so points from an offer count for less.
OFFERS_COUNT = 0.8
#: In weighing an offer, the turns that are counted for reaching the target and the final round.
LAST_TURNS = 2.5
