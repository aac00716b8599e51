"""Layouts, and finding one among the words of a line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, repeat

from solitaires.core import notation, rows
from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import InputError
from solitaires.core.notation import ENGLISH, Word, deck_fault, lost_suits, plain_words, respelt
from solitaires.core.text import counted, quoted

COLUMNS = 7
# Layouts one after another, a byte a card: its place in the unshuffled deck, 13 × suit + rank.
Layouts = bytes

_NUMBER = {card: number for number, card in enumerate(FRENCH.cards)}
_SENTENCE = re.compile(r"\S+ +\w")
_COURT_NUMBER = re.compile(r"\b(1[123])(?=[cdhs]\b)", re.IGNORECASE)

_NO_CARD = 255
_NO_CARDS = repeat(_NO_CARD)
_PLAINLY_SPELT = {
    spelt: _NUMBER[card]
    for text, card in FRENCH.spellings.items()
    for spelt in (text, text.lower(), *([] if text.isascii() else [text + "\ufe0f"]))
}
_MAY_MATTER = re.compile(r"#|[^\0-\u024f]|(?<![a-z])[0-9atjqk] ?[cdhs]", re.IGNORECASE)


def packed(cards: Sequence[Card]) -> Layouts:
    return bytes(_NUMBER[card] for card in cards)


def unpacked(layout: Layouts) -> Deck:
    return tuple(FRENCH.cards[number] for number in layout)


def words_of(text: str) -> list[Word]:
    return notation.words_of(text, FRENCH)


def cards_filling(cell: str) -> Deck:
    return rows.cards_filling(cell, FRENCH)


def plain_layout_in(cells: list[str]) -> Layouts:
    """A short cut to `layout_in`, for a row that leaves no doubt; empty for any other."""
    words, others = cells, []
    if len(cells) == 1:
        words = cells[0].split()
    elif 0 < len(cells) < COLUMNS:
        *others, longest = sorted(cells, key=len)
        words = longest.split()
    numbers = bytes(map(_PLAINLY_SPELT.get, words, _NO_CARDS))
    layout = numbers.strip(b"\xff")
    if len(layout) != COLUMNS or len(set(layout)) != COLUMNS or _NO_CARD in layout:
        return b""
    if len(words) > COLUMNS or others:
        start = numbers.index(layout)
        end = start + COLUMNS
        ends_in_prose = words is not cells and end < len(words) and words[end - 1] in ENGLISH
        if ends_in_prose or _MAY_MATTER.search(" ".join(words[:start] + words[end:] + others)):
            return b""
    return layout


def layout_in(cells: Sequence[str]) -> Deck:
    """The seven cards side by side in a row, whatever stands before and after them."""
    cells = respelt(cells, FRENCH)
    try:
        cards = _from_whole_cells(cells) or _from_words(cells)
    except InputError:
        # Beside seven cards, '12s' is a time and no queen.
        cards = _unless_courts([_COURT_NUMBER.sub(r"\1x", cell) for cell in cells], cells)
        if not cards:
            raise
    if len(set(cards)) < COLUMNS:
        raise InputError(deck_fault(cards, cards))
    return cards


def _unless_courts(masked: list[str], cells: Sequence[str]) -> Deck:
    if masked != list(cells):
        with suppress(InputError):
            return _from_whole_cells(masked) or _from_words(masked)
    return ()


def _from_whole_cells(cells: Sequence[str]) -> Deck:
    """Cells of cards come first, so that a card named in a note is never counted."""
    cards: Deck = ()
    ended = False
    for cell in cells:
        filling = cards_filling(cell)
        if filling and ended:
            return ()
        if not filling and cards and cell.strip():
            if rows.card_count(cell, FRENCH) >= COLUMNS:
                return ()
            ended = True
        cards += filling
    return cards if len(cards) == COLUMNS else ()


def _from_words(cells: Sequence[str]) -> Deck:
    words = _without_english(
        [word for cell in _unless_note(cells) for word in plain_words(cell, FRENCH) or [("", None)]]
    )
    runs = [
        tuple(card for _, card in run if card)
        for is_card, run in groupby(words, key=lambda word: word[1] is not None)
        if is_card
    ]
    long_runs = [run for run in runs if len(run) > COLUMNS // 2]
    if len(long_runs) == 1 and len(long_runs[0]) == COLUMNS:
        return long_runs[0]
    raise InputError(lost_suits(" ".join(cells)) or _fault(words))


def _unless_note(cells: Sequence[str]) -> Sequence[str]:
    """After cards in cells of their own, a sentence is a note even if it opens with a card."""
    last = max((i for i, cell in enumerate(cells) if cards_filling(cell)), default=len(cells))
    is_note = any(
        _SENTENCE.match(cell) and rows.card_count(cell, FRENCH) < COLUMNS // 2
        for cell in cells[last + 1 : last + 2]
    )
    return cells[: last + 1] if is_note else cells


def _without_english(words: list[Word]) -> list[Word]:
    """In '… 7S as usual', 'as' is no ace: it is the eighth card, or the only one in its case."""
    for i in range(1, len(words) - 1):
        text = words[i][0]
        following, following_card = words[i + 1]
        if text in ENGLISH and following and not following_card:
            before = [word for word, card in words[:i] if card]
            if len(before) >= COLUMNS or all(word == word.upper() for word in before):
                words[i] = (text, None)
    return words


def _fault(words: list[Word]) -> str:
    places = [i for i, (_, card) in enumerate(words) if card]
    if not places:
        return "no cards, which look like 10D or Q♠; a remark starts with #"
    among = words[places[0] : places[-1]]
    if len(places) < COLUMNS:
        # A short word beside too few cards is a mistyped one; a plain number is not.
        beside = words[max(places[0] - 1, 0) : places[0]] + words[places[-1] + 1 : places[-1] + 2]
        among += [word for word in beside if len(word[0]) <= 3 and not word[0].isdigit()]
    if strangers := [text for text, card in among if text and not card]:
        return f"{quoted(strangers[0])} is not a card"
    if len(places) == COLUMNS:
        return "a gap among the cards"
    return f"{counted(len(places), 'card')}, not {COLUMNS}"
