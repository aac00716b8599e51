"""The lines of a file of decks, as rows of cards without their titles, numbers and notes."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from solitaires.core.cards import FRENCH, Deck, Pack
from solitaires.core.errors import InputError
from solitaires.core.notation import stranger_fault
from solitaires.core.rows import (
    MOST_TITLES,
    TITLE,
    column_names,
    delimiter_of,
    has_real_word,
    is_remark,
    looks_like_cards,
    may_be_title,
    named_columns,
)
from solitaires.core.source import Source
from solitaires.core.spelling import ENGLISH, Word, plain_words, respelt

Line = tuple[int, str]

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_OF_ANOTHER_DECK = re.compile(r"\d+[CDHSOEB]\d*|X\d+|\?\?+")
_SAMPLE = 12  # lines that decide the delimiter
_LONGEST_SUBTITLE = 60  # characters: too few to hide a deck
_MOST_DOUBTFUL_TITLES = 5


class Row(NamedTuple):
    line: int
    text: str
    cards: Deck
    cells: Sequence[int] = ()  # where each card stands, unless the row is a whole deck
    labels: Sequence[str] = ()  # the words before and after the cards
    may_be_title: bool = False


def numbered_lines(text: str, first: int = 1) -> Iterator[Line]:
    return enumerate((match[1] for match in _LINE.finditer(text)), first)


def card_rows(lines: Iterable[Line], pack: Pack, source: Source, top: bool = True) -> Iterator[Row]:
    """The rows that hold cards. `top` says that no deck stands above these lines."""
    kept = (line for line in lines if not is_remark(line[1]) and line[1].strip(' \t,;|"[]\ufeff'))
    sample = list(islice(kept, _SAMPLE))
    delimiter = delimiter_of([text[:2_000] for _, text in sample], pack)
    reader = _Reader(pack, source, delimiter, top)
    rows = filter(None, (reader.row(*line) for line in chain(sample, kept)))
    opening = list(islice(rows, len(pack.cards) + _MOST_DOUBTFUL_TITLES + 1))
    yield from reader.settled(opening)
    yield from rows


@dataclass
class _Reader:
    pack: Pack
    source: Source
    delimiter: str
    top: bool  # still above the first cards
    headers: list[list[str]] = field(default_factory=list)
    columns: list[int] | None = None

    @property
    def header(self) -> list[str]:
        return self.headers[-1] if self.headers else []

    def row(self, line: int, text: str) -> Row | None:
        """None for a title."""
        pack, source = self.pack, self.source
        plain = [pack.spellings.get(word) for word in text.replace(self.delimiter, " ").split()]
        if len(plain) == len(pack.cards) and all(plain) and not source.column:
            self.top = False
            return Row(line, text, tuple(filter(None, plain)))
        try:
            cells = next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))
        except csv.Error:  # a cell too long for it
            cells = [text]
        found = [plain_words(cell, pack) for cell in respelt(cells, pack)]
        has_cards = any(card for cell in found for _, card in cell)
        is_title = bool(line) and may_be_title(cells, pack) and self._is_titles_place(text, cells)
        if is_title and not any(card and word not in ENGLISH for word, card in chain(*found)):
            if self.top:
                self.headers.append(cells)
            source.chose(line, TITLE)
            return None
        if is_title and self.top:
            every = [(i, word) for i, cell in enumerate(found) for word in cell]
            return self._gathered(line, text, every)._replace(may_be_title=True)
        self.top = False
        placed = [(i, word) for i in self._kept(line, found) for word in found[i]]
        if stranger := self._stranger([word for _, word in placed], has_cards):
            hint = "; a remark starts with #" if line and has_real_word(stranger) else ""
            source.refuse(line, stranger_fault(stranger, text, pack) + hint)
        row = self._gathered(line, text, placed)
        if not row.cards:
            source.refuse(line, "no cards where they were expected; a remark starts with #")
        return row

    def _is_titles_place(self, text: str, cells: list[str]) -> bool:
        if self.top:
            # A deck in an unknown spelling may have only a card a line.
            above = " ".join(chain(*self.headers[-_SAMPLE:], cells))
            is_deck = self.pack.has_suits and looks_like_cards(above, self.pack)
            return len(self.headers) < MOST_TITLES and not is_deck
        is_short = len(text.strip(" \t,;|")) <= _LONGEST_SUBTITLE
        return cells in self.headers or (is_short and has_real_word(text))

    def _gathered(self, line: int, text: str, placed: list[tuple[int, Word]]) -> Row:
        cards = tuple(card for _, (_, card) in placed if card)
        cells = [cell for cell, (_, card) in placed if card]
        return Row(line, text, cards, cells, [word for _, (word, card) in placed if not card])

    def _kept(self, line: int, found: list[list[Word]]) -> Sequence[int]:
        """The cells to read: those that were named, or the only ones that hold a whole deck."""
        if self.source.column:
            if self.columns is None:
                width = max(len(found), len(self.header))
                try:
                    self.columns = named_columns(self.source.column, self.header, width)
                except InputError as error:
                    self.source.refuse(0, str(error))
            return [i for i in self.columns if i < len(found)]
        size = len(self.pack.cards)
        counts = [sum(card is not None for _, card in cell) for cell in found]
        if sum(counts) <= size:
            return range(len(found))
        whole = [i for i, count in enumerate(counts) if count == size]
        if len(whole) > 1:
            self._refuse_columns(line, whole)
        filled = [i for i, cell in enumerate(found) if cell and counts[i] == len(cell)]
        kept = whole or filled
        if sum(counts[i] for i in kept) != size or sum(counts) - size > size // 2:
            return range(len(found))
        others = [i for i, count in enumerate(counts) if count and i not in kept]
        self.source.chose(line, f"read without the cards in {column_names(others, self.header)}")
        return kept

    def _refuse_columns(self, line: int, columns: list[int]) -> None:
        names = column_names(columns, self.header)
        self.source.refuse(line, f"{names} each hold a deck; name one with --column")

    def _stranger(self, found: list[Word], has_cards: bool) -> str:
        """A word among the cards, or one beside them that is too like a card to be a label."""
        places = [i for i, (_, card) in enumerate(found) if card]
        if not has_cards or not places:
            return found[0][0] if found else ""
        for i, (word, card) in enumerate(found):
            if not card and (
                places[0] < i < places[-1]
                or _OF_ANOTHER_DECK.fullmatch(word)
                or (word not in ENGLISH and word.upper() in FRENCH.spellings)
                or (word.isdigit() and not self.pack.has_suits)
            ):
                return word
        return ""

    def settled(self, opening: list[Row]) -> list[Row]:
        """The first rows, once the rows below have shown which are titles and which columns count.

        'Class 9C' above a whole deck is a title, but 'Pile 1: 9C' is part of the deck.
        """
        doubtful = next((i for i, row in enumerate(opening) if not row.may_be_title), len(opening))
        for titles in range(min(doubtful, _MOST_DOUBTFUL_TITLES), -1, -1):
            rows = self._one_column(opening[titles:])
            if self._opens_with_deck(rows):
                break
        else:
            titles = doubtful if doubtful <= _MOST_DOUBTFUL_TITLES else 0
            rows = opening[titles:]
        for row in opening[:titles]:
            self.source.chose(row.line, TITLE)
        return rows

    def _opens_with_deck(self, rows: list[Row]) -> bool:
        cards: list[str] = []
        for row in rows:
            if len(cards) < len(self.pack.cards):
                cards += row.cards
        return sorted(cards) == sorted(self.pack.cards)

    def _one_column(self, rows: list[Row]) -> list[Row]:
        """Where a deck runs down a column beside other cards, that column alone."""
        deck = self.pack.cards
        if len(rows) != len(deck) or not all(1 < len(row.cards) < len(deck) for row in rows):
            return rows
        columns = zip(*(row.cards for row in rows), strict=False)
        decks = {i: column for i, column in enumerate(columns) if set(column) == set(deck)}
        if len(decks) > 1 and not self.pack.has_suits and decks.get(0) == deck:
            del decks[0]  # it numbers the rows
        if len(decks) > 1:
            self._refuse_columns(rows[0].line, [rows[0].cells[i] for i in decks])
        for i in decks:
            name = column_names([rows[0].cells[i]], self.header)
            self.source.chose(0, f"the cards were read from {name}")
            return [row._replace(cards=(row.cards[i],), cells=[row.cells[i]]) for row in rows]
        return rows
