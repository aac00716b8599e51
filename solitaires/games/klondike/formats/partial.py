"""One deal or position as a player knows it, with `??` for each unseen card."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.decks import card_rows
from solitaires.core.notation import lost_suits, plain_words, words_of
from solitaires.core.rows import Line, has_real_word, is_remark
from solitaires.core.text import Source, counted, listed, quoted
from solitaires.games.klondike.formats import programs, reading
from solitaires.games.klondike.formats.layout import Layout, Written, check_repeats
from solitaires.games.klondike.formats.programs import DIGITS, MARK, TALON, marked_words
from solitaires.games.klondike.table import COLUMNS, STOCK_CARDS, TABLEAU_CARDS, UNSEEN, State, View

TEXT_LIMIT = 200_000  # characters

_DECK = len(FRENCH.cards)
_NEARLY_ALL = 45  # cards: a whole deal with a slip in it
_MOST_TITLES = 20  # lines above the deal that may hold a card, or a question
_MARKED_DIGITS = re.compile(r"[0-9?]{100,}")
_UNSEEN_STOCK = (UNSEEN,) * STOCK_CARDS


def read_view(text: str, source: Source, draw: int, passes: int = 0, vegas: bool = False) -> View:
    """Cards that no player could have seen are left out, and `source` is told so."""
    if len(text) > TEXT_LIMIT:
        source.refuse(0, "far too long for one game of 52 cards")
    lines = [line for line in reading.lines_within_limit(text, source) if not is_remark(line[1])]
    if layout := _layout(lines, source):
        state = _position(layout, passes)
    else:
        state = State.dealt(_deck(text, lines, source), draw)
    if UNSEEN in state.tops:
        column = state.tops.index(UNSEEN) + 1
        source.refuse(0, f"{UNSEEN} is on top of column {column}, where it can be seen; name it")
    state = _as_seen(replace(state, draw=draw, passes=passes, vegas=vegas), source)
    return View(**vars(replace(state, deal=reading.fresh_deck(state))))


def deck_showing(up_cards: Deck) -> Deck:
    """A deal of which nothing else has been seen."""
    columns = ((*[UNSEEN] * depth, card) for depth, card in enumerate(up_cards))
    return (*(card for column in columns for card in column), *_UNSEEN_STOCK)


def _as_seen(state: State, source: Source) -> State:
    if any(card != UNSEEN for column in state.columns for card in column.down):
        source.chose(0, "the face-down cards were left out, since a player cannot see them")
    columns = tuple(column._replace(down=(UNSEEN,) * len(column.down)) for column in state.columns)
    # Without a limit anybody may look through the stock, so a given one counts as seen.
    if state.passes and not state.redeals and set(state.stock) - {UNSEEN}:
        source.chose(0, "the stock was left out, since a player cannot know it on the first pass")
        state = replace(state, stock=(UNSEEN,) * len(state.stock))
    return replace(state, columns=columns)


def _layout(lines: list[Line], source: Source) -> Layout | None:
    """Of the formats that name their piles."""
    rest = iter(lines)
    above: list[Line] = []
    for line in rest:
        if TALON.match(line[1]) or programs.JSON_OPENING.match(line[1]):
            read = programs.board_layout if TALON.match(line[1]) else programs.solvitaire_layout
            layout = read(line, rest, source)
            for number, text in (*above, *rest):
                if sum(bool(card) for _, card in marked_words(text)) > 1:  # a title may name one
                    source.refuse(number, "more cards beside the game; give one game at a time")
            return layout
        if reading.JSON_KEY.search(line[1]):
            source.refuse(line[0], "Solvitaire's JSON must start a line with {, in a text file")
        above.append(line)
    return None


def _position(layout: Layout, passes: int) -> State:
    state, source = layout.state(draw=1), layout.source
    if state.waste[-1:] == (UNSEEN,):
        fault = f"{UNSEEN} is on top of the waste, where it can be seen; name that card, last"
        source.refuse(layout.waste[-1].line, fault)
    reading.check_passes(state.redeals, passes, layout.line, source)
    if passes > 1 and layout.redeals is None and not reading.fresh_deck(state):
        source.chose(0, f'without "{programs.PASSES_USED}", this was taken for the first pass')
    return state


def _deck(text: str, lines: list[Line], source: Source) -> Deck:
    for number, line in lines:
        if (run := _MARKED_DIGITS.search(line)) and "?" in run[0] and run[0].strip("?"):
            digits = run[0] if len(run[0]) == 3 * _DECK else run[0].replace(UNSEEN, "???")
            return programs.digits_deck(digits, number, source)
    written = [Written(card, n) for n, line in lines for _, card in marked_words(line) if card]
    # A title may ask a question or name a card, so the count is tried without each in turn.
    titles = list(takewhile(_may_be_title, lines))
    for skipped in range(min(len(titles), _MOST_TITLES) + 1):
        kept = [w for w in written if w.line >= lines[min(skipped, len(lines) - 1)][0]]
        if len(kept) in (_DECK, TABLEAU_CARDS) and UNSEEN in (w.card for w in kept):
            return _marked_deck(text, kept, source)
    marked = any(MARK.search(line) for _, line in lines[len(titles) :])
    if any(DIGITS.match(line) for _, line in lines) or (len(written) > _NEARLY_ALL and not marked):
        return reading.read_deal(text, source)
    return deck_showing(_up_cards(text, lines, marked, source))


def _may_be_title(line: Line) -> bool:
    return has_real_word(line[1]) and sum(bool(card) for _, card in marked_words(line[1])) <= 2


def _marked_deck(text: str, written: list[Written], source: Source) -> Deck:
    """Each mark gets an unnamed card, so that the reader of whole deals can do the rest."""
    check_repeats(written, source)
    named = {w.card for w in written}
    spare = _spelt_like(text, tuple(card for card in FRENCH.cards if card not in named))
    lines = [
        line if n < written[0].line or is_remark(line) else MARK.sub(lambda _: next(spare), line)
        for n, line in reading.lines_within_limit(text, source)
    ]
    stock = " ".join(islice(spare, STOCK_CARDS))  # left over if only the columns are given
    joint = "\n" if written[0].line else " "
    deck = reading.read_deal("\n".join(lines) + joint + stock, source)
    return tuple(card if card in named else UNSEEN for card in deck)


def _spelt_like(text: str, cards: Deck) -> Iterator[str]:
    """Loose spellings such as 'Q S' count only where most cards are spelt so."""
    plain, every = (sum(bool(c) for _, c in read(text, FRENCH)) for read in (plain_words, words_of))
    return (f" {card[0]} {card[1]} " if every > plain else card for card in cards)


def _up_cards(text: str, lines: list[Line], marked: bool, source: Source) -> Deck:
    """All that is left for the text to be, so this also says what is wrong with any other."""
    if fault := lost_suits(text.replace(" ?", " ")):
        source.refuse(0, fault)
    if marked:
        stand_in = next(_spelt_like(text, FRENCH.cards))
        lines = [(number, MARK.sub(stand_in, line)) for number, line in lines]
    rows = list(card_rows(lines, FRENCH, source))
    written = [Written(card, row.line) for row in rows for card in row.cards]
    if len(written) != COLUMNS:
        count = counted(len(written), "card") + (f", counting each {UNSEEN}" if marked else "")
        if others := [quoted(word) for row in rows for word in row.labels if not word.isdigit()]:
            count += f" but not {listed(others, 3)}"
        source.refuse(0, f"{count}; give the seven face-up cards, or all 52 with ?? for the unseen")
    if marked:
        source.refuse(0, f"{UNSEEN} is among the seven face-up cards; name each of them")
    check_repeats(written, source)
    return tuple(w.card for w in written)
