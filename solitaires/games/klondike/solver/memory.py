"""The positions already met: an open-addressed table of exact keys, each with a note.

A note holds the stock places that have been tried from its position. Positions that differ only
in how far the player has drawn share an entry, and a second visit tries only what is new.

Under a limit on passes it holds the most redeals that a visit had, and the places tried with that
many left afterwards. Its first places are then those tried with at most one redeal less.
"""

import numpy as np

from solitaires.core.compiled import helper, kernel
from solitaires.games.klondike.solver.compiling import scrambled
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.solver.reach import LIMITED, PLACES, redeals_in, this_pass

KEY, NOTE = 0, 1
HOPEFUL = 1 << 25  # no loss could be proved from here; asking again is a waste
_AT_BEST_SHIFT, _REDEALS_SHIFT = 26, 51
ALL_TRIED = (1 << 56) - 1 - HOPEFUL

MOST_ENTRIES = 1 << 23  # 128 MB


def new_memory() -> Array:
    """Room for no entry yet. The last row counts the entries."""
    return np.zeros((2, 2), np.int64)


@helper
def slot_for(memory: Array, key: int) -> int:
    """Where the key is kept; a new one gets an empty note."""
    mask = len(memory) - 2
    slot = scrambled(key) & mask
    while memory[slot, KEY] != key:
        if not memory[slot, KEY]:
            memory[slot, KEY] = key
            memory[-1, KEY] += 1
            break
        slot = (slot + 1) & mask
    return slot


@helper
def visit(note: int, reach: int, size: int) -> tuple[int, int]:
    """The places of this reach that have not been tried, and the note once they have."""
    tried, places = note & PLACES, reach & PLACES
    if not reach & LIMITED or note == ALL_TRIED:
        return places & ~tried, note & ALL_TRIED | places
    at_best, most = note >> _AT_BEST_SHIFT & PLACES, note >> _REDEALS_SHIFT
    now, redeals = this_pass(reach, size), redeals_in(reach)
    if redeals == most - 1:
        return places & ~tried, note & ALL_TRIED | places
    if redeals == most:
        untried = now & ~at_best | places & ~tried
    else:
        # With far fewer redeals there is no room for both visits, and the earlier is forgotten.
        untried = places if redeals > most else places & ~tried
        tried, at_best = at_best if redeals == most + 1 else 0, 0
    return untried, tried | places | (at_best | now) << _AT_BEST_SHIFT | redeals << _REDEALS_SHIFT


@kernel
def with_room(memory: Array, more: int) -> Array:
    """A memory that takes so many more entries. At its limit it forgets, which costs only time."""
    needed = (memory[-1, KEY] + more) * 3 // 2
    size = len(memory) - 1
    if size > needed:
        return memory
    while size <= needed:
        size *= 2
    if size > MOST_ENTRIES:
        memory[:] = 0
        return memory
    larger = np.zeros((size + 1, 2), np.int64)
    for slot in range(len(memory) - 1):
        if memory[slot, NOTE]:
            larger[slot_for(larger, memory[slot, KEY]), NOTE] = memory[slot, NOTE]
    return larger
