"""Reading whole decks as people type and save them, without their titles, numbers and notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from operator import gt
from typing import NamedTuple

from solitaires.core import notation
from solitaires.core.cards import DECK_LIMIT, FRENCH, Deck, Pack
from solitaires.core.notation import ENGLISH, TEXT_LIMIT, Word, unknown_card_fault
from solitaires.core.rows import (
    Line,
    Titles,
    cell_fault,
    column_names,
    has_real_word,
    looks_like_cards,
    may_be_title,
    numbered_lines,
    read_rows,
)
from solitaires.core.text import Source

_OF_ANOTHER_DECK = re.compile(r"\d+[CDHSOEB]\d*|X\d+|\?\?+")
_LONGEST_SUBTITLE = 60  # characters; a longer line could be a deck in an unknown spelling
_MOST_DOUBTFUL_TITLES = 5


class CardRow(NamedTuple):
    line: int
    text: str
    cards: Deck
    cells: Sequence[int] = ()  # where each card stands, unless the row is a whole deck
    labels: Sequence[str] = ()  # the words before and after the cards
    may_be_title: bool = False


def read_deck(text: str, pack: Pack, source: Source | None = None) -> Deck:
    """The whole pack in some order, perhaps under a title or in numbered rows."""
    source = source or Source()
    if len(text) > TEXT_LIMIT:
        source.refuse(0, f"too long for a deck of at most {DECK_LIMIT:,} cards")
    rows = list(islice(card_rows(lines_of(text, source), pack, source), DECK_LIMIT + 1))
    if sum(len(row.cards) for row in rows) > DECK_LIMIT:
        source.refuse(0, f"more than the limit of {DECK_LIMIT:,} cards")
    check_deck(rows, pack, source)
    return in_reading_order(rows, source)


def lines_of(text: str, source: Source, limit: int = TEXT_LIMIT) -> Iterable[Line]:
    """Numbered lines. One line typed as a flag or in a prompt has the number 0."""
    line = text.replace("\ufeff", "").strip()
    is_typed = source.name[:1] in ("", "-") and "\n" not in line and "\r" not in line
    return [(0, line)] if is_typed and len(line) <= limit else numbered_lines(text, source, limit)


def check_deck(rows: Sequence[CardRow], pack: Pack, source: Source) -> None:
    """Refuses rows that are not one whole pack, with the line that is most likely at fault."""
    cards = [card for row in rows for card in row.cards]
    if len(cards) == len(pack.cards) == len(set(cards)):
        return
    fault = notation.deck_fault(cards, pack.cards)
    seen: set[str] = set()
    count = 0
    for row in rows:
        typos = [word for word in row.labels if _may_be_typo(word)]
        if typos and len(cards) < len(pack.cards):
            source.refuse(row.line, unknown_card_fault(typos[0], row.text, pack))
        seen.update(row.cards)
        count += len(row.cards)
        if len(seen) < count:
            if count > len(pack.cards) and len(set(row.cells)) > 1 and not source.column:
                fault += "; if other columns hold cards too, name the deck's with --column"
            source.refuse(row.line, fault)
    source.refuse(rows[0].line if rows else 0, fault)


def _may_be_typo(word: str) -> bool:
    return not word.isdigit() and (len(word) <= 2 or (len(word) == 3 and not word.isalpha()))


def in_reading_order(rows: Sequence[CardRow], source: Source) -> Deck:
    """The cards, row by row. Refused if numbers beside them suggest another order."""
    if any(row.labels for row in rows):
        source.chose(0, "the numbers and words beside the cards were passed over")
    numbers = [[int(w) for w in row.labels if w.isdecimal() and len(w) < 9] for row in rows]
    for place, column in enumerate(zip(*numbers, strict=False)):
        numbers_the_rows = place == 0 or len(set(column)) == len(column)
        late = [row for row, pair in zip(rows[1:], pairwise(column), strict=True) if gt(*pair)]
        if numbers_the_rows and late:
            remedy = "sort them, or name the cards' column with --column to take them as they stand"
            source.refuse(late[0].line, f"the rows are numbered out of order; {remedy}")
    if len(rows) > 1 and len(rows[0].cards) > 1:
        source.chose(rows[0].line, "and the lines below read as one deck, row by row")
    return tuple(card for row in rows for card in row.cards)


def card_rows(
    lines: Iterable[Line], pack: Pack, source: Source, top: bool = True
) -> Iterator[CardRow]:
    """The rows that hold cards. `top` says that no deck stands above these lines."""
    reader = _Reader(pack, source, Titles(source), top)
    rows = filter(None, (reader.row(*row) for row in read_rows(lines, pack, source)))
    opening = list(islice(rows, len(pack.cards) + _MOST_DOUBTFUL_TITLES + 1))
    yield from reader.drop_titles(opening)
    yield from rows


@dataclass
class _Reader:
    pack: Pack
    source: Source
    titles: Titles
    top: bool  # whether no cards have been read yet

    def row(self, line: int, text: str, cells: list[str]) -> CardRow | None:
        """None for a title."""
        pack, source = self.pack, self.source
        plain = [pack.spellings.get(word) for word in " ".join(cells).split()]
        if len(plain) == len(pack.cards) and all(plain) and not source.column:
            self.top = False
            return CardRow(line, text, tuple(filter(None, plain)))
        found = [notation.plain_words(cell, pack) for cell in notation.respell(cells, pack)]
        has_cards = any(card for cell in found for _, card in cell)
        is_title = line and may_be_title(cells, pack) and self._has_place_for_title(text, cells)
        if is_title and not any(card and word not in ENGLISH for word, card in chain(*found)):
            self.titles.add(line, cells, self.top)
            return None
        if is_title and self.top:
            every = [(i, word) for i, cell in enumerate(found) for word in cell]
            return self._card_row(line, text, every)._replace(may_be_title=True)
        self.top = False
        placed = [(i, word) for i in self._cells_to_read(line, found) for word in found[i]]
        if unknown := self._unknown_word([word for _, word in placed], has_cards):
            hint = "; a remark starts with #" if line and has_real_word(unknown) else ""
            source.refuse(line, cell_fault(cells) or unknown_card_fault(unknown, text, pack) + hint)
        row = self._card_row(line, text, placed)
        if not row.cards:
            no_cards = "no cards where they were expected; a remark starts with #"
            source.refuse(line, cell_fault(cells) or no_cards)
        return row

    def _has_place_for_title(self, text: str, cells: list[str]) -> bool:
        if self.top:
            # A deck in an unknown spelling may have only a card a line.
            above = " ".join(chain(*self.titles.rows[-12:], cells))
            is_deck = self.pack.has_suits and looks_like_cards(above, self.pack)
            return self.titles.has_room and not is_deck
        is_short = len(text.strip(" \t,;|")) <= _LONGEST_SUBTITLE
        return cells in self.titles.rows or (is_short and has_real_word(text))

    def _card_row(self, line: int, text: str, placed: list[tuple[int, Word]]) -> CardRow:
        cards = tuple(card for _, (_, card) in placed if card)
        cells = [cell for cell, (_, card) in placed if card]
        return CardRow(line, text, cards, cells, [word for _, (word, card) in placed if not card])

    def _cells_to_read(self, line: int, found: list[list[Word]]) -> Sequence[int]:
        """The cells to read: those that were named, or the only ones that hold a whole deck."""
        if self.source.column:
            return [i for i in self.titles.named_columns(len(found)) if i < len(found)]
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
        names = column_names(others, self.titles.header)
        self.source.chose(line, f"read without the cards in {names}")
        return kept

    def _refuse_columns(self, line: int, columns: list[int]) -> None:
        names = column_names(columns, self.titles.header)
        self.source.refuse(line, f"{names} each hold a deck; name one with --column")

    def _unknown_word(self, found: list[Word], has_cards: bool) -> str:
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

    def drop_titles(self, opening: list[CardRow]) -> list[CardRow]:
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
            self.titles.add(row.line, [row.text], above=False)
        return rows

    def _opens_with_deck(self, rows: list[CardRow]) -> bool:
        cards: list[str] = []
        for row in rows:
            if len(cards) < len(self.pack.cards):
                cards += row.cards
        return sorted(cards) == sorted(self.pack.cards)

    def _one_column(self, rows: list[CardRow]) -> list[CardRow]:
        """If a whole deck runs down one column, beside other cards, keep only that column."""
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
            name = column_names([rows[0].cells[i]], self.titles.header)
            self.source.chose(0, f"the cards were read from {name}")
            return [row._replace(cards=(row.cards[i],), cells=[row.cells[i]]) for row in rows]
        return rows
