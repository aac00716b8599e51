"""Finding the deals in a text. Each may be in any format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.decks import card_rows, check_deck, lines_of
from solitaires.core.rows import Line
from solitaires.core.text import Source, counted
from solitaires.games.klondike.formats import programs
from solitaires.games.klondike.formats.programs import DIGITS, JSON_OPENING, PASSES_USED, TALON
from solitaires.games.klondike.formats.shapes import dealt_rows, deck_of
from solitaires.games.klondike.table import UNSEEN, State

LINE_LIMIT = 100_000  # characters

_OPENING = re.compile("|".join(form.pattern for form in (TALON, JSON_OPENING, DIGITS)), re.I)
_FOREIGN = {
    "<kpat-game": "a KPat save",
    "<!DOCTYPE kpat": "a KPat save",
    "naloT:": "a KSolve file, with its piles in reverse",
}
JSON_KEY = re.compile(r"""tableau piles\\?["']+\s*:""")


class FoundDeal(NamedTuple):
    line: int  # where it starts
    deck: Deck  # empty for a game in progress
    position: State | None = None

    def state(self, draw: int) -> State:
        return replace(self.position, draw=draw) if self.position else State.dealt(self.deck, draw)


def read_deal(text: str, source: Source | None = None) -> Deck:
    """The deck of the one fresh deal in the text."""
    source = source or Source()
    first, *others = islice(found_deals(text, source), 2)
    if others:
        source.refuse(others[0].line, "a second deal, where one is needed; `solve` takes many")
    if not first.deck:
        source.refuse(first.line, "a game in progress, where a deal is needed; `solve` takes it")
    return first.deck


def found_deals(text: str, source: Source) -> Iterator[FoundDeal]:
    """Each deal or position of a text, at least one, or `InputError` with the line at fault."""
    lines = lines_within_limit(text, source)
    openings: list[Line] = []  # where the plain rows came to an end
    is_first = True

    def plain_lines() -> Iterator[Line]:
        for line in lines:
            if _OPENING.match(line[1]):
                openings.append(line)
                return
            if JSON_KEY.search(line[1]):  # as a plain list, its stock would be upside down
                source.refuse(line[0], "Solvitaire's JSON must start a line with {, in a text file")
            yield line

    while True:
        for rows in dealt_rows(card_rows(plain_lines(), FRENCH, source, is_first)):
            is_first = False
            yield FoundDeal(rows[0].line, deck_of(rows, source))
        if not openings:
            break
        is_first = False
        yield _in_other_format(openings.pop(), lines, source)
    if is_first:
        check_deck([], FRENCH, source)


def lines_within_limit(text: str, source: Source) -> Iterator[Line]:
    for number, line in lines_of(text, source, LINE_LIMIT):
        for sign, kind in _FOREIGN.items():
            if sign in line:
                formats = "give a line of 52 cards, PySolFC's board or Solvitaire's JSON"
                source.refuse(number, f"this is {kind}, which is not read; {formats}")
        yield number, line


def _in_other_format(opening: Line, below: Iterator[Line], source: Source) -> FoundDeal:
    line, text = opening
    if digits := DIGITS.match(text):
        return FoundDeal(line, programs.digits_deck(digits[1], line, source))
    read = programs.board_layout if TALON.match(text) else programs.solvitaire_layout
    layout = read(opening, below, source)
    if unseen := [written for written in layout.written if written.card == UNSEEN]:
        fault = f"{UNSEEN} where every card is needed; `advise klondike` takes unseen cards"
        source.refuse(unseen[0].line, fault)
    state = layout.state(draw=1)
    deck = fresh_deck(state)
    return FoundDeal(line, deck, None if deck else state)


def fresh_deck(state: State) -> Deck:
    """The deck, if nothing has been played yet."""
    deck = (*(card for down, up in state.columns for card in down + up), *state.stock)
    is_whole = len(deck) == len(FRENCH.cards) and not state.redeals
    return deck if is_whole and State.dealt(deck, 1).columns == state.columns else ()


def check_passes(used: int, limit: int, line: int, source: Source) -> None:
    if 0 < limit <= used:
        source.refuse(
            line,
            f'"{PASSES_USED}" is {used}, but with {counted(limit, "pass", "passes")} it can be '
            f"{limit - 1} at most: it counts how often the waste has been turned over",
        )
