"""Sets of cards as the bits of one integer, so that a rule applies to all cards at once.

A card's bit is 4 × rank + 2 × (colour xor rank's parity) + twin, with the ace as rank 0:

    bit    0   1   2   3   4   5   6   7   8   9  …
    card  A♥  A♦  A♣  A♠  2♣  2♠  2♥  2♦  3♥  3♦  …

*Twins* (one rank, one colour) are neighbours, and together they are a *pair*. A card fits on the
pair four bits above it. The next card of its suit is in that rank's other pair.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import extending, types

F = TypeVar("F", bound=Callable[..., Any])

DECK = (1 << 52) - 1
ACES = 0xF
KINGS = 0xF << 48
NO_CARD = -1
_FIRST_TWINS = 0x5555555555555
_FIRST_PAIRS = 0x3333333333333


def helper(function: F) -> F:
    """For kernels to call. It may not allocate, and so it need not count references to arrays."""
    return cast(F, extending.register_jitable(_nrt=False, error_model="numpy")(function))


def _count(_typing: Any, cards: Any) -> Any:
    return cards(cards), lambda _context, builder, _signature, args: builder.ctpop(args[0])


def _lowest(_typing: Any, cards: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return cards(cards), emit


count: Callable[[int], int] = extending.intrinsic(_count)
lowest: Callable[[int], int] = extending.intrinsic(_lowest)


@helper
def pairs_of(cards: int) -> int:
    """The cards and their twins."""
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3


@helper
def holders_of(cards: int) -> int:
    """The cards that these fit on."""
    return pairs_of(cards << 4)


@helper
def _other_pairs(cards: int) -> int:
    return (cards & _FIRST_PAIRS) << 2 | (cards >> 2) & _FIRST_PAIRS


@helper
def successors(cards: int) -> int:
    """The next card of each one's suit."""
    return _other_pairs(cards) << 4 & DECK


@helper
def predecessors(cards: int) -> int:
    return _other_pairs(cards) >> 4


@helper
def next_up(founded: int) -> int:
    """The cards that the foundations are waiting for."""
    return (successors(founded) | ACES) & ~founded


@helper
def safe_cards(founded: int) -> int:
    """Cards whose other colour is up to two ranks below, and their own colour to three below."""
    whole_pairs = _other_pairs((founded & founded >> 1 & _FIRST_TWINS) * 3)
    return (whole_pairs << 8 | 0xFF) & (whole_pairs << 12 | 0xFFF) & DECK


@helper
def free_pairs(face_up: int, riders: int) -> int:
    """The pairs with more cards face up than riders on them, so that one card is uncovered.

    Which one does not matter: a run can always hop to the uncovered twin.
    """
    load = riders << 4
    one_and_none = (face_up | face_up >> 1) & ~(load | load >> 1)
    two_and_not_two = face_up & face_up >> 1 & ~(load & load >> 1)
    return ((one_and_none | two_and_not_two) & _FIRST_TWINS) * 3


@helper
def scrambled(number: int) -> int:
    """A well-mixed 63-bit number (SplitMix64's finisher), for hashing and for random choices."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1))  # type: ignore[return-value]
