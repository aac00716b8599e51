"""What lets kernels call plain functions. Importing this loads numba.

`cards`, `reach`, `position` and `choices` import no numba, so that they also run as plain Python.
"""

import numpy as np

from solitaires.core.compiled import compile_as_instruction, helper, share
from solitaires.games.klondike.solver import cards, choices, position, reach

compile_as_instruction(cards.count, "ctpop")
compile_as_instruction(cards.lowest, "cttz")
share(cards, cards.count, cards.lowest)
share(reach)
share(position)
share(choices)


@helper
def scrambled(number: int) -> int:
    """A well-mixed 63-bit number (SplitMix64's finisher), for hashing and for random choices."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1))  # type: ignore[return-value]
