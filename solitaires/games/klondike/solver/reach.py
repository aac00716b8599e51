"""Which places of the stock drawing can reach, with a limit on passes or without one.

A *reach* has bit n set if the nth card left, from 1, can be brought to the top of the waste. Bit 0
is always set. Without a limit that is all. With one, the higher bits say how many cards have been
drawn, and then give the *terms*: the three flags below, and the redeals that are left.

A card that this pass can reach is taken in this pass, since the next would leave the same table
with a redeal less.
"""

PLACES = (1 << 25) - 1
THIRDS = 0x1249249  # bits 0, 3, 6, … 24
_DRAWN_SHIFT = 25
LIMITED = 1 << 30
SINGLY = 1 << 31  # draw 1
BLIND = 1 << 32  # more cards follow, which the player has not seen; never so for the solver
REDEAL = 1 << 33
TERMS = -LIMITED


def terms_for(draw: int, redeals: int) -> int:
    return LIMITED | SINGLY * (draw == 1) | REDEAL * redeals


def redeals_in(reach: int) -> int:
    return reach >> 33


def drawn_in(reach: int) -> int:
    return reach >> _DRAWN_SHIFT & 31


def on_last_pass(reach: int) -> bool:
    return LIMITED <= reach < REDEAL


def stride(reach: int) -> int:
    """The places that a whole pass shows, but for the last."""
    return PLACES if reach & SINGLY else THIRDS


def reach_from(drawn: int, size: int, terms: int = 0) -> int:
    """Every third card from the waste's top, every third after a redeal, and the last."""
    if not terms:
        return (THIRDS << drawn | THIRDS | 1 << size) & ((2 << size) - 1)
    again = stride(terms) if terms >= REDEAL and not terms & BLIND else 1
    places = (stride(terms) << drawn | again | 1 << size) & ((2 << size) - 1)
    return places | drawn << _DRAWN_SHIFT | terms


def this_pass(reach: int, size: int) -> int:
    """The places that need no redeal."""
    return (stride(reach) << drawn_in(reach) | 1 << size | 1) & reach & PLACES


def after_taking(reach: int, place: int, size: int) -> int:
    terms = reach & TERMS
    if terms and not this_pass(reach, size) >> place & 1:
        terms -= REDEAL
    return reach_from(place - 1, size - 1, terms)


def cut_to(reach: int, size: int) -> int:
    """Of a stock that keeps only its first cards."""
    if not (reach & LIMITED and size):
        return reach & ((1 << size) - 1) | 1 << size
    return reach_from(min(drawn_in(reach), size), size, reach & TERMS)


def lateness(reach: int, place: int, size: int) -> int:
    """It grows with the draws that the place needs, and is 0 for the top of the waste."""
    return place - drawn_in(reach) + 32 * (~this_pass(reach, size) >> place & 1)
