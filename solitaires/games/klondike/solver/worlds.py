"""Many arrangements of the unseen cards.

A *world* is a way to fill the unseen places. Codes are made for one world; any other relabels its
unseen cards, so that several codes can be judged on the same worlds.
"""

import numpy as np

from solitaires.core.compiled import kernel
from solitaires.games.klondike.solver.cards import NO_CARD
from solitaires.games.klondike.solver.compiling import scrambled
from solitaires.games.klondike.solver.position import Array

EVERY_WORLD = -1  # in place of a seed: world n is the nth permutation


@kernel
def shuffle_unseen(code: Array, unseen: Array, seed: int, world: int) -> Array:
    """The code, with its unseen cards shuffled by Fisher and Yates's method."""
    labels = np.empty(52, np.int64)
    for card in range(52):
        labels[card] = card
    digits = world if seed == EVERY_WORLD else scrambled(seed + world)
    for size in range(len(unseen), 1, -1):
        last, other = unseen[size - 1], unseen[digits % size]
        labels[last], labels[other] = labels[other], labels[last]
        digits = digits // size if seed == EVERY_WORLD else scrambled(digits)
    shuffled = code.copy()
    for place in range(52):
        if code[place] != NO_CARD:
            shuffled[place] = labels[code[place]]
    return shuffled
