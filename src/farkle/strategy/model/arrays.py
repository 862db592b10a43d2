"""Names for the types of numbers and arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
#: As wide as an index, which is 32 bits under WebAssembly.
Ints = NDArray[np.intp]
#: One number, or under NumPy an array of them. Code that takes one does not branch on it.
Number = Any
