"""Plain rows of cards as deals. Their shape says whether they are a list or a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.decks import CardRow, check_deck, in_reading_order
from solitaires.core.notation import words_of
from solitaires.core.rows import Line
from solitaires.core.text import Source, quoted
from solitaires.games.klondike.table import COLUMNS, STOCK_CARDS, State

_DECK = len(FRENCH.cards)
_RISING = list(range(1, COLUMNS + 1))
_STOCK_LABELS = {"stock", "talon"}
_MARKED = re.compile(r"<([^<>]*)>")
_PLAIN = re.compile(r"[\sA-Z0-9,]*")
_NO_MARK = re.compile(r"""[\s"'<>\ufe0f]|(?<=[,;]),|(?<=;);""")
_ONE_SIDED = re.compile(r"[\s,;|:/]([-–−*+^~!_#])$")  # as in ' -AH'
_AS_ON_TABLE = "and the lines below read as the table lies: seven columns, and the stock"
_HOW_TO_WRITE = (
    "give each column a line, from the column of one card to the column of seven, or keep each "
    "card under its column with empty cells or spaces before it; then give the stock"
)


def dealt_rows(rows: Iterable[CardRow]) -> Iterator[list[CardRow]]:
    """The rows of each deal. A few cards too many stay with their deal, for the message."""
    whole: list[CardRow] = []
    begun: list[CardRow] = []
    count = 0
    for row in rows:
        if min(count, len(row.cards)) > _DECK // 2 or count >= _DECK:
            if whole:
                yield whole
            whole, begun, count = begun, [], 0
        begun.append(row)
        count += len(row.cards)
    if len(whole) > 1 and count < _DECK // 2:
        whole, begun = whole + begun, []
    yield from filter(None, [whole, begun])


def deck_of(rows: Sequence[CardRow], source: Source) -> Deck:
    check_deck(rows, FRENCH, source)
    deck = _from_table(rows, source) if len(rows) >= COLUMNS else None
    if deck is None:
        if _STOCK_LABELS.intersection(map(str.lower, rows[0].labels)):
            source.refuse(rows[0].line, f"the stock without seven columns; {_HOW_TO_WRITE}")
        deck = in_reading_order(rows, source)
    columns = [(*down, *up) for down, up in State.dealt(deck, 1).columns]
    check_marks([(row.line, row.text) for row in rows], columns, source)
    if marked := [(row, card) for row in rows for card in face_down_in(row.text)]:
        up_cards = {column[-1] for column in columns}
        for row, card in marked:
            if card in up_cards:
                source.refuse(row.line, f"{card} is marked face down, but would be dealt face up")
    return deck


def check_marks(lines: Iterable[Line], columns: Iterable[Sequence[Card]], source: Source) -> None:
    """A sign or a small letter on some of a column's cards may say which lie face down.

    That is harmless only if it sets apart the last card, which is read as the face-up one.
    """
    written: dict[Card, tuple[int, str, str]] = {}  # its line, what stands before it, and its word
    for line, text in lines:
        text, end = f" {text}", 0
        for word, card in [] if _PLAIN.fullmatch(text) else words_of(text, FRENCH):
            if card and (start := text.find(word, end)) >= 0:
                written[card], end = (line, text[end:start], word), start + len(word)
    for column in columns:
        found = [written[card] for card in column[:-1] if card in written]
        if len(found) < 2 or len({line for line, _, _ in found}) > 1:
            continue
        signs = {_NO_MARK.sub("", before) for _, before, _ in found[1:]}
        cases = {word[-1].islower() for _, _, word in found}
        marked = [
            sign[1] + word for _, before, word in found if (sign := _ONE_SIDED.search(before))
        ]
        if marked or len(signs) > 1 or len(cases) > 1:
            shown = marked[0] if marked else found[0][2] + found[1][1] + found[1][2]
            source.refuse(
                found[0][0],
                f"the marks in {quoted(shown)} could say which cards lie face down; write each "
                "column from its bottom card to its face-up one, unmarked or as <9C> <4H> KS",
            )


def face_down_in(text: str) -> list[Card]:
    """The cards in angle brackets."""
    marked = _MARKED.findall(text)
    return [card for part in marked for _, card in words_of(part, FRENCH) if card]


def _from_table(rows: Sequence[CardRow], source: Source) -> Deck | None:
    """None if the rows are a plain list."""
    line = rows[0].line
    if deck := _from_cells(rows):
        source.chose(line, _AS_ON_TABLE)
        return deck
    sizes = [len(row.cards) for row in rows]
    after_stock = next((i + 1 for i, n in enumerate(accumulate(sizes)) if n == STOCK_CARDS), 0)
    for start in (0, after_stock):
        table, shape = rows[start : start + COLUMNS], sizes[start : start + COLUMNS]
        stock = _cards([*rows[:start], *rows[start + COLUMNS :]])
        indents = [_indent(row) for row in table]
        if shape == _RISING[::-1] and all(a < b for a, b in pairwise(indents)):
            source.chose(line, _AS_ON_TABLE)
            columns = (table[i].cards[n - i] for n in range(COLUMNS) for i in range(n + 1))
            return (*columns, *stock)
        if shape == _RISING and not all(a > b for a, b in pairwise(indents)):
            source.chose(line, "and the lines below read as a column a line, and the stock")
            return (*_cards(table), *stock)
    steps = "".join({1: "+", -1: "-"}.get(b - a, " ") for a, b in pairwise(sizes))
    if "----" in steps or "++++" in steps:
        source.refuse(line, f"a table that can be read in more than one way; {_HOW_TO_WRITE}")
    return None


def _from_cells(rows: Sequence[CardRow]) -> Deck:
    """A spreadsheet's columns, where the stock runs down one beside the seven."""
    by_cell: dict[int, list[Card]] = defaultdict(list)
    for row in rows:
        if len(set(row.cells)) < len(row.cards):
            return ()
        for cell, card in zip(row.cells, row.cards, strict=True):
            by_cell[cell].append(card)
    piles = [by_cell[cell] for cell in sorted(by_cell)]
    if len(piles[0]) == STOCK_CARDS:
        piles.append(piles.pop(0))
    if [len(pile) for pile in piles] != [*_RISING, STOCK_CARDS]:
        return ()
    return tuple(card for pile in piles for card in pile)


def _indent(row: CardRow) -> tuple[int, int]:
    """The first card's cell, and its place in the line."""
    first = next((word for word, card in words_of(row.text, FRENCH) if card), "")
    place = row.text.find(first)
    if place < 0:  # it was spelt loosely
        place = len(row.text) - len(row.text.lstrip())
    # A label's length says nothing of a card's column.
    return row.cells[0], 0 if row.cells[0] and row.labels else place


def _cards(rows: Iterable[CardRow]) -> Deck:
    return tuple(card for row in rows for card in row.cards)
