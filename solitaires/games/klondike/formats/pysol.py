"""PySolFC's numbered deals."""

import re
from collections.abc import Iterator
from random import Random

from solitaires.core.cards import FRENCH_RANKS, Card, Deck
from solitaires.core.errors import InputError
from solitaires.core.text import quoted
from solitaires.games.klondike.table import COLUMNS

FIRST_TWISTED = 32_000  # lower numbers are Microsoft FreeCell's shuffles
LAST_NUMBER = 10**20
LAST_MICROSOFT = 2**33 - 1

_NAME = re.compile(r"[#+]?\s*(ms)?\s*(-?\d{1,40})", re.IGNORECASE)
_GROUPING = re.compile(r"(?<=\d)(?:_(?=\d)|[,.\s](?=\d{3}(?!\d)))")


def named_deck(name: str) -> Deck:
    """The deck of a game number as PySolFC shows it: 123456, #123456 or ms123456."""
    found = _NAME.fullmatch(_GROUPING.sub("", name.strip()))
    if not found:
        raise InputError(f"{quoted(name)} is no PySolFC game number, such as 123456 or ms24")
    return pysol_deck(int(found[2]), microsoft=bool(found[1]))


def pysol_deck(number: int, microsoft: bool = False) -> Deck:
    """The deck, in our order, of the Klondike game that PySolFC deals for this number."""
    if not 1 <= number <= LAST_NUMBER:
        raise InputError("a PySolFC game number runs from 1 to 10^20")
    if microsoft and number > LAST_MICROSOFT:
        raise InputError(f"a game number with ms runs from 1 to {LAST_MICROSOFT}")
    ranks = [rank.code for rank in FRENCH_RANKS]
    if microsoft or number < FIRST_TWISTED:
        cards = [rank + suit for rank in ranks for suit in "CDHS"]
        picks = _microsoft_picks(number)
    else:
        cards = [rank + suit for suit in "CSHD" for rank in ranks]
        random = Random(number).random
        picks = (int(random() * size) for size in range(52, 1, -1))
    for last, pick in zip(range(51, 0, -1), picks, strict=True):
        cards[last], cards[pick] = cards[pick], cards[last]
    return _dealt(cards)


def _microsoft_picks(number: int) -> Iterator[int]:
    """Numbers from 2^31 use a sixteenth bit of each output, and from 2^32 add one to it."""
    state = number
    for size in range(52, 1, -1):
        state = (214013 * state + 2531011) % 2**32
        output = state >> 16
        if number < 2**32:
            output = output % 2**15 + (2**15 if number >= 2**31 else 0)
        else:
            output += 1
        yield output % size


def _dealt(cards: list[Card]) -> Deck:
    """Deal from the end, right to left: the face-down rows, then the up-cards."""
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for leftmost in (*range(1, COLUMNS), 0):
        for column in reversed(columns[leftmost:]):
            column.append(cards.pop())
    return (*(card for column in columns for card in column), *reversed(cards))
