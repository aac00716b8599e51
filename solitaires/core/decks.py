"""Reading a whole deck as people type and save it."""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from operator import gt

from solitaires.core.cards import DECK_LIMIT, Deck, Pack
from solitaires.core.deck_rows import Line, Row, card_rows, numbered_lines
from solitaires.core.notation import TEXT_LIMIT, deck_fault, stranger_fault
from solitaires.core.source import Source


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


def lines_of(text: str, source: Source) -> Iterable[Line]:
    """The only line of a flag or a prompt needs no number, and is never a title."""
    line = text.strip()
    is_typed = source.name[:1] in ("", "-") and "\n" not in line and "\r" not in line
    return [(0, line)] if is_typed else numbered_lines(text)


def check_deck(rows: Sequence[Row], pack: Pack, source: Source) -> None:
    """Refuses rows that are not one whole pack, with the line that is most likely at fault."""
    cards = [card for row in rows for card in row.cards]
    if len(cards) == len(pack.cards) == len(set(cards)):
        return
    fault = deck_fault(cards, pack.cards)
    seen: set[str] = set()
    count = 0
    for row in rows:
        slips = [word for word in row.labels if _may_be_slip(word)]
        if slips and len(cards) < len(pack.cards):
            source.refuse(row.line, stranger_fault(slips[0], row.text, pack))
        seen.update(row.cards)
        count += len(row.cards)
        if len(seen) < count:
            if count > len(pack.cards) and len(set(row.cells)) > 1 and not source.column:
                fault += "; if other columns hold cards too, name the deck's with --column"
            source.refuse(row.line, fault)
    source.refuse(rows[0].line if rows else 0, fault)


def _may_be_slip(word: str) -> bool:
    return not word.isdigit() and (len(word) <= 2 or (len(word) == 3 and not word.isalpha()))


def in_reading_order(rows: Sequence[Row], source: Source) -> Deck:
    """Row by row, unless numbers beside the cards suggest another order."""
    if any(row.labels for row in rows):
        source.chose(0, "the numbers and words beside the cards were passed over")
    numbers = [[int(w) for w in row.labels if w.isdecimal() and len(w) < 9] for row in rows]
    for place, column in enumerate(zip(*numbers, strict=False)):
        numbers_the_rows = place == 0 or len(set(column)) == len(column)
        late = [row for row, pair in zip(rows[1:], pairwise(column), strict=True) if gt(*pair)]
        if numbers_the_rows and late:
            source.refuse(
                late[0].line,
                "the rows are numbered out of order; sort them, "
                "or name the cards' column with --column to take them as they stand",
            )
    if len(rows) > 1 and len(rows[0].cards) > 1:
        source.chose(rows[0].line, "and the lines below read as one deck, row by row")
    return tuple(card for row in rows for card in row.cards)
