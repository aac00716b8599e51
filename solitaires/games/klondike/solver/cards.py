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
FIRST_TWINS = 0x5555555555555  # hearts and clubs: the lower bit of each pair
_FIRST_PAIRS = 0x3333333333333  # the lower pair of each rank
_HEARTS = 0x1414141414141
_ACES_AND_TWOS, _UP_TO_THREES = 0xFF, 0xFFF


def count(cards: int) -> int:
    return int(cards).bit_count()


def lowest(cards: int) -> int:
    return int(cards & -cards).bit_length() - 1


def suit_of(card: int) -> int:
    """From 0: hearts, diamonds, clubs, spades."""
    return (card & 3) ^ (card >> 1 & 2)


def predecessor(card: int) -> int:
    """The card before it in its suit. For an ace, a number from -4 to -1."""
    return card - 4 ^ 2


def lower_cards(card: int) -> int:
    """The lower cards of its suit."""
    suit = suit_of(card)
    return (_HEARTS ^ (suit >> 1) * FIRST_TWINS) << (suit & 1) & (1 << card) - 1


def pairs_of(cards: int) -> int:
    """The cards and their twins."""
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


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


def next_up(foundation: int) -> int:
    """The cards that the foundations are waiting for."""
    return (successors(foundation) | ACES) & ~foundation


def safe_cards(foundation: int) -> int:
    """Cards whose other colour is up to two ranks below, and their own colour to three below."""
    whole_pairs = _other_pairs((foundation & foundation >> 1 & FIRST_TWINS) * 3)
    return (whole_pairs << 8 | _ACES_AND_TWOS) & (whole_pairs << 12 | _UP_TO_THREES) & DECK


def free_pairs(face_up: int, riders: int) -> int:
    """The pairs with more cards face up than riders on them, so that one card is uncovered.

    Which one does not matter: a run can always hop to the uncovered twin.
    """
    load = riders << 4
    one_and_none = (face_up | face_up >> 1) & ~(load | load >> 1)
    two_and_not_two = face_up & face_up >> 1 & ~(load & load >> 1)
    return ((one_and_none | two_and_not_two) & FIRST_TWINS) * 3
