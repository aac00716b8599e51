"""The audit's editor: a layout while it is typed, two keys a card, and the deck to click on.

A mistyped card stays in its column until it is mended, so the cards after it do not shift.
"""

from collections.abc import Callable, Sequence
from functools import partial

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import InputError
from solitaires.core.notation import card_of
from solitaires.core.text import counted, quoted
from solitaires.lab.audit.layouts import COLUMNS
from solitaires.tui.drawing.canvas import Canvas, cached_drawing
from solitaires.tui.drawing.cards import draw_card, draw_hollow, largest_size


class LayoutEditor:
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

    def fault(self, column: int) -> str:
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
    def first_fault(self) -> str:
        return next(filter(None, map(self.fault, range(COLUMNS))), "")

    def layout(self) -> Deck:
        """The seven cards, or `InputError`."""
        cards = tuple(filter(None, map(self.card, range(COLUMNS))))
        if self.first_fault or len(cards) < COLUMNS:
            raise InputError(self.first_fault or f"{counted(len(cards), 'card')}, not {COLUMNS}")
        return cards


_TEN = 9  # the index of the one rank whose sign is two cells wide


def draw_editor(canvas: Canvas, editor: LayoutEditor) -> None:
    """Seven places, with their numbers on the row below."""
    pitch = (canvas.width + 1) // COLUMNS
    width, height = largest_size(pitch - 1, canvas.height - 1)
    row = canvas.centred((width + 1) * COLUMNS - 1, height + 1)
    for column in range(COLUMNS):
        place = row.part(column * (width + 1), 0, width, height + 1).hit_region(
            partial(editor.go, column)
        )
        face, card, word = (
            place.part(0, 0, width, height),
            editor.card(column),
            editor.words[column],
        )
        here, is_wrong = column == editor.cursor, bool(editor.fault(column))
        if card:
            draw_card(face, FRENCH, card, "bad" if is_wrong else "lit" if here else "plain")
        else:
            draw_hollow(face, f"{word}_" if here and not is_wrong else word, here)
        label = f"{'▴' if here else ''}{column + 1}{'!' if is_wrong else ''}"
        place.line(height, label, "bad bold" if is_wrong else "accent" if here else "dim", "centre")


def draw_picker(canvas: Canvas, editor: LayoutEditor) -> None:
    """The whole deck, a suit a row, for the mouse."""
    _draw_deck(canvas, frozenset(map(editor.card, range(COLUMNS))), editor.put)


@cached_drawing
def _draw_deck(canvas: Canvas, taken: frozenset[Card | None], put: Callable[[Card], None]) -> None:
    canvas.fill("felt")
    pitch = min(canvas.width // len(FRENCH.ranks), 5)
    grid = canvas.centred(pitch * len(FRENCH.ranks) + 2, len(FRENCH.suits)).fill("shade")
    for card, face in FRENCH.faces.items():
        cell = grid.part(face.rank * pitch + (face.rank >= _TEN), face.suit, pitch, 1)
        cell.hit_region(partial(put, card))
        sign = "·" if card in taken else FRENCH.show(card)
        cell.text(pitch, 0, sign, card_ink(card), align="right")


def card_ink(card: Card) -> str:
    return "bad" if FRENCH.suit_of(card).red else "text"
