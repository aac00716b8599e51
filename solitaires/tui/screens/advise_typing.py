"""The line in which a player types the cards that have come to light."""

from contextlib import suppress

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.text import counted, printable
from solitaires.games.klondike.outside.telling import check_new, read_cards
from solitaires.games.klondike.table import COLUMNS, UNSEEN, View
from solitaires.tui.drawing.sheet import Sheet

_LONGEST = 160  # characters: seven cards in words


class Typing:
    def __init__(self, view: View, count: int, text: str = "", offered: bool = False) -> None:
        """An `offered` text was taken back. Backspace mends it, and typing replaces it."""
        self._view, self.count, self.text, self._offered = view, count, text, offered

    @property
    def has_begun(self) -> bool:
        """From then on every letter is text, and no key."""
        return bool(self.text) and not self._offered

    @property
    def may_skip(self) -> bool:
        """Of cards that were drawn together, only the top one has to be named."""
        return self.count > 1 and UNSEEN not in self._view.tops

    def add(self, text: str) -> None:
        self.text = ((self.text if self.has_begun else "") + printable(text)).lstrip()[:_LONGEST]
        self._offered = False

    def erase(self) -> None:
        self.text, self._offered = self.text[:-1], False

    def clear(self) -> None:
        self.text = ""

    def entered(self) -> Deck:
        """The cards once all are there. Until then none, and the line goes on."""
        self._offered = self.count == 1  # a card that is refused can simply be typed over
        cards = self._cards(self.text)
        if len(cards) == self.count:
            return cards
        self.text, self._offered = f"{self.text.rstrip()} ".lstrip(), False
        return ()

    def _cards(self, text: str) -> Deck:
        cards = read_cards(text)
        check_new(self._view, cards)
        if len(cards) > self.count:
            raise InputError(f"that is {counted(len(cards), 'card')}; type only {self.count}")
        return cards

    @property
    def _so_far(self) -> Deck:
        for end in range(len(self.text), 0, -1):
            with suppress(InputError):
                return self._cards(self.text[:end])
        return ()

    @property
    def shown(self) -> Deck:
        """A card, or UNSEEN, for each place."""
        return (self._so_far + (UNSEEN,) * self.count)[: self.count]

    @property
    def title(self) -> str:
        if self.count == COLUMNS:
            return "Type the 7 face-up cards"
        return f"Type the {self.count} new cards" if self.count > 1 else "Type the new card"

    def tip(self) -> str:
        typed = len(self._so_far)
        if self._offered and self.text:
            return "Mend it with Backspace or type it anew, then press Enter. u goes further back."
        if typed == self.count:
            return "Press Enter. Backspace mends a slip."
        if typed:
            return f"{counted(self.count - typed, 'more card')}, then Enter."
        return "Rank and then suit, as in 9c, 10h or qs, and then Enter."

    def draw(self, sheet: Sheet) -> None:
        sheet.take(1).line(0, self.title, "text bold")
        plate = sheet.take(3 if sheet.roomy else 1).fill("accent")
        plate.text(1, plate.height // 2, self.line(plate.width - 2), "on_accent bold")
        sheet.note(self._where(), "text")

    def line(self, width: int) -> str:
        return f"{self.text}▏"[-width:]

    def _where(self) -> str:
        if self.count == COLUMNS:
            return "From left to right, as your game dealt them."
        if self.may_skip:
            return "The top card comes last. Type ? for one that you cannot see."
        columns = [up for _, up in self._view.columns]
        if (UNSEEN,) in columns:
            return f"The one that turned up in column {columns.index((UNSEEN,)) + 1}."
        return "The one that is now on top of the waste."
