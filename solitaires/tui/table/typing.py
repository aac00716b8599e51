"""A table whose cards lie elsewhere, so that the player types each as it comes to light."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from textual import events

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.text import counted, printable
from solitaires.tui.keys import Key
from solitaires.tui.table.screen import TableScreen

_LONGEST = 160  # characters: seven cards in words


class Typing:
    """The line in which a player types the cards that have come to light."""

    example = "9c, 10h or qs"
    may_skip = False  # whether ? may stand for a card

    def __init__(self, count: int, text: str = "", offered: bool = False) -> None:
        """An `offered` text comes from an undo: Backspace edits it, and typing replaces it."""
        self.count, self.text, self._offered = count, text, offered

    def read(self, text: str) -> Deck:
        """The cards in a text, or `InputError`."""
        raise NotImplementedError

    @property
    def has_begun(self) -> bool:
        """Once it has, every letter goes into the line, and none is a command."""
        return bool(self.text) and not self._offered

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
        cards = self.read(self.text)
        if len(cards) >= self.count:
            return cards
        self.text, self._offered = f"{self.text.rstrip()} ".lstrip(), False
        return ()

    @property
    def so_far(self) -> Deck:
        for end in range(len(self.text), 0, -1):
            with suppress(InputError):
                return self.read(self.text[:end])
        return ()

    def tip(self) -> str:
        typed = len(self.so_far)
        if self._offered and self.text:
            return "Mend it with Backspace or type it anew, then press Enter. u goes further back."
        if typed >= self.count:
            return "Press Enter. Backspace mends a slip."
        if typed:
            return f"{counted(self.count - typed, 'more card')}, then Enter."
        return f"Rank and then suit, as in {self.example}, and then Enter."

    def line(self, width: int) -> str:
        return f"{self.text}▏"[-width:]


class TypingTable(TableScreen):
    kind = "advise"
    typing: Typing | None = None  # while the position waits for cards

    @property
    def odds_hidden(self) -> bool:
        return False

    def see(self, cards: Deck) -> None:
        """These cards were entered."""
        raise NotImplementedError

    def typed(self) -> None:
        """The line has changed."""

    def type(self, text: str) -> None:
        if self.typing:
            self.typing.add(text)
            self.typed()
            self.redraw()

    def unbound_key(self, event: events.Key) -> bool:
        self.type(event.character or "" if event.is_printable else "")
        return bool(self.typing)

    def _enter(self, typing: Typing) -> None:
        if cards := typing.entered():
            self.see(cards)
        self.typed()

    def typing_keys(self, typing: Typing, others: list[Key]) -> list[Key]:
        """The others work only until the line has begun."""

        def erase() -> None:
            typing.erase()
            self.typed()

        keys = [
            Key("enter", "accept", partial(self._enter, typing), "Accept the typed cards"),
            Key("backspace", "", erase, "Rub out a letter"),
        ]
        return keys if typing.has_begun else keys + others

    def pinned_keys(self) -> list[Key]:
        """While cards are typed, q is a queen and ? may be a card that cannot be seen."""
        back, help_key, quit_key = super().pinned_keys()
        if not (typing := self.typing):
            return [replace(back, label=""), help_key, quit_key]

        def clear() -> None:
            typing.clear()
            self.typed()

        back = Key("escape", "clear", clear, "Rub out the line") if typing.has_begun else back
        return [back] if typing.may_skip else [back, help_key]

    def all_keys(self) -> list[Key]:
        return [*self.keys(), *self.pinned_keys()] if self.typing else super().all_keys()
