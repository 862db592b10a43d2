"""Choosing between numbers or whole arrays. `compiling` gives Numba its own versions."""

from typing import Any

import numpy as np

#: One number, or an array of them.
Number = Any


def lesser(one: Number, other: Number) -> Number:
    return np.minimum(one, other)


def greater(one: Number, other: Number) -> Number:
    return np.maximum(one, other)


def pick(test: Number, one: Number, other: Number) -> Number:
    return np.where(test, one, other)
