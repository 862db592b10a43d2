"""The rules as every strategy sees them. Points and scores are in steps of 50 throughout.

`rolls` says what a roll offers, `turns` what a turn does to its player, `endings` how the dice
pass on, and `positions` applies those to a whole game. The last three are plain functions that
run as they stand, and that Numba can compile once `strategy.compiling` is imported.
"""
