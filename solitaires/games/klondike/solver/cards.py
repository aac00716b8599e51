"""Sets of cards as the bits of one integer, so that a rule applies to all cards at once.

A card's bit is 4 × rank + 2 × (colour xor rank's parity) + twin, with the ace as rank 0:

    bit    0   1   2   3   4   5   6   7   8   9  …
    card  A♥  A♦  A♣  A♠  2♣  2♠  2♥  2♦  3♥  3♦  …

*Twins* (one rank, one colour) are neighbours, and together they are a *pair*. A card fits on the
pair four bits above it. The next card of its suit is in that rank's other pair.
"""

DECK = (1 << 52) - 1
ACES = 0xF
KINGS = 0xF << 48
NO_CARD = -1
_FIRST_TWINS = 0x5555555555555
_FIRST_PAIRS = 0x3333333333333


def count(cards: int) -> int:
    return int(cards).bit_count()


def lowest(cards: int) -> int:
    return int(cards & -cards).bit_length() - 1


def pairs_of(cards: int) -> int:
    """The cards and their twins."""
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3


def holders_of(cards: int) -> int:
    """The cards that these fit on."""
    return pairs_of(cards << 4)


def _other_pairs(cards: int) -> int:
    return (cards & _FIRST_PAIRS) << 2 | (cards >> 2) & _FIRST_PAIRS


def successors(cards: int) -> int:
    """The next card of each one's suit."""
    return _other_pairs(cards) << 4 & DECK


def predecessors(cards: int) -> int:
    return _other_pairs(cards) >> 4


def next_up(founded: int) -> int:
    """The cards that the foundations are waiting for."""
    return (successors(founded) | ACES) & ~founded


def safe_cards(founded: int) -> int:
    """Cards whose other colour is up to two ranks below, and their own colour to three below."""
    whole_pairs = _other_pairs((founded & founded >> 1 & _FIRST_TWINS) * 3)
    return (whole_pairs << 8 | 0xFF) & (whole_pairs << 12 | 0xFFF) & DECK


def free_pairs(face_up: int, riders: int) -> int:
    """The pairs with more cards face up than riders on them, so that one card is uncovered.

    Which one does not matter: a run can always hop to the uncovered twin.
    """
    load = riders << 4
    one_and_none = (face_up | face_up >> 1) & ~(load | load >> 1)
    two_and_not_two = face_up & face_up >> 1 & ~(load & load >> 1)
    return ((one_and_none | two_and_not_two) & _FIRST_TWINS) * 3
