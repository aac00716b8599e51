"""PySolFC's numbered deals."""

from collections.abc import Iterator
from random import Random

from solitaires.core.cards import FRENCH_RANKS, Card, Deck
from solitaires.core.errors import InputError
from solitaires.games.klondike.table import COLUMNS

FIRST_TWISTED = 32_000  # lower numbers are Microsoft FreeCell's shuffles
LAST_NUMBER = 10**20


def pysol_deck(number: int) -> Deck:
    """The deck, in our order, of the Klondike game that PySolFC deals for this number."""
    if not 1 <= number <= LAST_NUMBER:
        raise InputError("a PySolFC game number runs from 1 to 10^20")
    ranks = [rank.code for rank in FRENCH_RANKS]
    if number < FIRST_TWISTED:
        cards = [rank + suit for rank in ranks for suit in "CDHS"]
        picks = _microsoft_picks(number)
    else:
        cards = [rank + suit for suit in "CSHD" for rank in ranks]
        random = Random(number).random
        picks = (int(random() * size) for size in range(52, 1, -1))
    for last, pick in zip(range(51, 0, -1), picks, strict=True):
        cards[last], cards[pick] = cards[pick], cards[last]
    return _dealt(cards)


def _microsoft_picks(state: int) -> Iterator[int]:
    for size in range(52, 1, -1):
        state = (214013 * state + 2531011) % 2**31
        yield (state >> 16) % size


def _dealt(cards: list[Card]) -> Deck:
    """Deal from the end, right to left: the face-down rows, then the up-cards."""
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for leftmost in (*range(1, COLUMNS), 0):
        for column in reversed(columns[leftmost:]):
            column.append(cards.pop())
    return (*(card for column in columns for card in column), *reversed(cards))
