"""A layout while it is being typed, two keys a card.

A slip stays in its column until it is mended, so the cards after it do not shift.
"""

from collections.abc import Sequence

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import InputError
from solitaires.core.notation import card_of
from solitaires.core.text import counted, quoted
from solitaires.lab.audit.layouts import COLUMNS


class Draft:
    def __init__(self, words: Sequence[str] = ()) -> None:
        self.words = [*words, *[""] * COLUMNS][:COLUMNS]
        self.cursor = 0  # past the last column once all are typed
        self.is_half_typed = False  # the cursor's card has a rank, and waits for its suit

    def card(self, column: int) -> Card | None:
        word = self.words[column]
        return card_of(word, FRENCH) if word else None

    def type(self, sign: str) -> None:
        if self.cursor == COLUMNS:
            raise InputError("a layout has seven cards; Enter saves it, Backspace takes one back")
        word = self.words[self.cursor] * self.is_half_typed + sign.upper()
        self.words[self.cursor] = word
        self.is_half_typed = len(word) == 1 or (len(word) == 2 and word.isdigit())
        self.cursor += not self.is_half_typed

    def put(self, card: Card) -> None:
        self.is_half_typed = False
        for sign in card:
            self.type(sign)

    def separate(self) -> None:
        if self.is_half_typed:
            self.go(self.cursor + 1)

    def go(self, column: int) -> None:
        self.cursor, self.is_half_typed = max(0, min(column, COLUMNS)), False

    def erase(self) -> None:
        if self.cursor == COLUMNS or not self.words[self.cursor]:
            self.go(self.cursor - 1)
        self.words[self.cursor], self.is_half_typed = "", False

    def slip(self, column: int) -> str:
        """What is wrong in a column so far."""
        word, card = self.words[column], self.card(column)
        if not word or (column == self.cursor and self.is_half_typed):
            return ""
        if not card:
            return f"{quoted(word)} in column {column + 1} is not a card"
        first = next(i for i in range(COLUMNS) if self.card(i) == card)
        twice = f"{FRENCH.show(card)} appears twice, in columns {first + 1} and {column + 1}"
        return twice if first < column else ""

    @property
    def first_slip(self) -> str:
        return next(filter(None, map(self.slip, range(COLUMNS))), "")

    def layout(self) -> Deck:
        """The seven cards, or `InputError`."""
        cards = tuple(filter(None, map(self.card, range(COLUMNS))))
        if self.first_slip or len(cards) < COLUMNS:
            raise InputError(self.first_slip or f"{counted(len(cards), 'card')}, not {COLUMNS}")
        return cards
