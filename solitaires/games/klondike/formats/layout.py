"""A position as a file gives it, and the checks that play could have reached it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, NoReturn

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.notation import deck_fault
from solitaires.core.text import Source
from solitaires.games.klondike.rules import fits_on
from solitaires.games.klondike.table import COLUMNS, RANK, STOCK_CARDS, SUIT, UNSEEN, Column, State


class Written(NamedTuple):
    card: Card  # or UNSEEN
    line: int
    face_down: bool = False


@dataclass(frozen=True)
class Layout:
    source: Source
    line: int  # where it starts
    marking: str  # how its format marks a face-down card, for messages
    columns: list[list[Written]]
    stock: list[Written]  # first drawn first
    waste: list[Written] = field(default_factory=list)
    foundations: list[Written] = field(default_factory=list)
    redeals: int | None = None  # if the text gives them

    @property
    def written(self) -> list[Written]:
        piles = (*self.columns, self.stock, self.waste, self.foundations)
        return sorted((w for pile in piles for w in pile), key=lambda w: w.line)

    def state(self, draw: int) -> State:
        """It holds `UNSEEN` wherever the text does."""
        if len(self.columns) != COLUMNS:
            self.source.refuse(self.line, f"{len(self.columns)} columns, where Klondike has 7")
        self._check_deck()
        if len(rest := self.stock + self.waste) > STOCK_CARDS:
            self._refuse(rest[-1], f"makes {len(rest)} cards in the stock and waste; 24 are dealt")
        columns = tuple(self._column(i, cards) for i, cards in enumerate(self.columns))
        stock, waste = _cards(self.stock), _cards(self.waste)
        return State(draw, columns, stock, waste, self._heights(), self.redeals or 0)

    def _refuse(self, written: Written, fault: str) -> NoReturn:
        self.source.refuse(written.line, f"{written.card} {fault}")

    def _check_deck(self) -> None:
        written = self.written
        cards = _cards(written)
        if UNSEEN in cards:
            check_repeats(written, self.source)
            self._heights()  # a gap there is a likelier cause than a miscount
            if len(cards) != len(FRENCH.cards):
                fault = f"{len(cards)} cards, counting each {UNSEEN}, where a game has 52"
                self.source.refuse(self._line_short_of_cards(), f"{fault}: {self._sizes()}")
        elif fault := deck_fault(cards, FRENCH.cards):
            repeats = (w.line for i, w in enumerate(written) if cards.index(w.card) < i)
            self.source.refuse(next(repeats, self._line_short_of_cards()), fault)

    def _sizes(self) -> str:
        return (
            f"{sum(map(len, self.columns))} in the columns, {len(self.stock)} in the stock, "
            f"{len(self.waste)} in the waste and {len(self.foundations)} on the foundations"
        )

    def _line_short_of_cards(self) -> int:
        """Where a missing card belongs, if this looks like a fresh deal."""
        sizes = (*range(1, COLUMNS + 1), STOCK_CARDS)
        piles = zip((*self.columns, self.stock), sizes, strict=True)
        short = [pile[-1].line for pile, size in piles if 0 < len(pile) < size]
        return short[0] if len(short) == 1 else self.line

    def _column(self, index: int, cards: list[Written]) -> Column:
        hidden = sum(w.face_down for w in cards)
        name = f"column {index + 1}"
        if cards and cards[-1].card == UNSEEN:
            self._refuse(cards[-1], f"is on top of {name}, where it can be seen; name that card")
        if misplaced := [w for w in cards[hidden:] if w.face_down]:
            self._refuse(misplaced[0], f"is face down on a face-up card in {name}; {self.marking}")
        if cards and hidden == len(cards):
            self._refuse(cards[-1], f"is face down on top of {name}; {self.marking}")
        if hidden > index:
            self._refuse(cards[index], f"is face down in {name}, which is dealt {index} face down")
        for below, above in pairwise(cards[hidden:]):
            if not fits_on(above.card, below.card):
                self._refuse(above, f"cannot lie on face-up {below.card} in {name}; {self.marking}")
        return Column(_cards(cards[:hidden]), _cards(cards[hidden:]))

    def _heights(self) -> tuple[int, ...]:
        heights = [0, 0, 0, 0]
        if unseen := [w for w in self.foundations if w.card == UNSEEN]:
            self._refuse(unseen[0], "is on a foundation; name every card there, from the ace up")
        for written in sorted(self.foundations, key=lambda w: RANK[w.card]):
            suit = SUIT[written.card]
            if RANK[written.card] != heights[suit] + 1:
                below = FRENCH.cards[FRENCH.cards.index(written.card) - 1]
                self._refuse(written, f"is on its foundation without {below}")
            heights[suit] += 1
        return tuple(heights)


def check_repeats(written: Iterable[Written], source: Source) -> None:
    met = set()
    for card, line, _ in written:
        if card != UNSEEN and card in met:
            source.refuse(line, f"{card} appears twice")
        met.add(card)


def _cards(pile: Iterable[Written]) -> Deck:
    return tuple(written.card for written in pile)
