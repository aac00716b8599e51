"""Layouts of seven up-cards: packing them, finding one in a row, and reading a whole log."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, repeat

from solitaires.core import rows
from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.notation import ENGLISH, Word, deck_fault, lost_suits, plain_words, respell
from solitaires.core.text import Source, counted, quoted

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
# Beside a layout, these could be an error or a further card, so the short cut is not taken.
_MAY_MATTER = re.compile(r"#|[^\0-\u024f]|(?<![a-z])[0-9atjqk] ?[cdhs]", re.IGNORECASE)


def pack_layouts(cards: Sequence[Card]) -> Layouts:
    return bytes(_NUMBER[card] for card in cards)


def unpack_layout(layout: Layouts) -> Deck:
    return tuple(FRENCH.cards[number] for number in layout)


def unpack_all(layouts: Layouts) -> list[Deck]:
    return [unpack_layout(layouts[i : i + COLUMNS]) for i in range(0, len(layouts), COLUMNS)]


def _cards_filling(cell: str) -> Deck:
    return rows.cards_filling(cell, FRENCH)


# One row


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
    cells = respell(cells, FRENCH)
    try:
        cards = _from_whole_cells(cells) or _from_words(cells)
    except InputError:
        if not (cards := _without_court_numbers(cells)):
            raise
    if len(set(cards)) < COLUMNS:
        raise InputError(deck_fault(cards, cards))
    return cards


def _without_court_numbers(cells: Sequence[str]) -> Deck:
    """Beside seven cards, '12s' is a time and no queen. Empty if that does not help."""
    masked = [_COURT_NUMBER.sub(r"\1x", cell) for cell in cells]
    with suppress(InputError):
        return _from_whole_cells(masked) or _from_words(masked)
    return ()


def _from_whole_cells(cells: Sequence[str]) -> Deck:
    """Cells of cards come first, so that a card named in a note is never counted."""
    cards: Deck = ()
    ended = False
    for cell in cells:
        filling = _cards_filling(cell)
        if filling and ended:
            return ()
        if not filling and cards and cell.strip():
            if rows.card_count(cell, FRENCH) >= COLUMNS:
                return ()
            ended = True
        cards += filling
    return cards if len(cards) == COLUMNS else ()


def _from_words(cells: Sequence[str]) -> Deck:
    found = (plain_words(cell, FRENCH) or [("", None)] for cell in _without_note(cells))
    words = _without_english([word for cell in found for word in cell])
    runs = [
        tuple(card for _, card in run if card)
        for is_card, run in groupby(words, key=lambda word: word[1] is not None)
        if is_card
    ]
    long_runs = [run for run in runs if len(run) > COLUMNS // 2]
    if len(long_runs) == 1 and len(long_runs[0]) == COLUMNS:
        return long_runs[0]
    raise InputError(lost_suits(" ".join(cells)) or _fault(words))


def _without_note(cells: Sequence[str]) -> Sequence[str]:
    """After cards in cells of their own, a sentence is a note even if it opens with a card."""
    last = max((i for i, cell in enumerate(cells) if _cards_filling(cell)), default=len(cells))
    is_note = any(
        _SENTENCE.match(cell) and rows.card_count(cell, FRENCH) < COLUMNS // 2
        for cell in cells[last + 1 : last + 2]
    )
    return cells[: last + 1] if is_note else cells


def _without_english(words: list[Word]) -> list[Word]:
    """In '… 7S as usual', 'as' is no ace: it would be the eighth card, or alone in lower case."""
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


# A whole log

_MOST_FAULTS = 50
_MOST_HEADERS = 2  # titles as wide as a layout: more of them are rows in an unknown spelling
_ROWS_A_STEP = 5_000


@dataclass(frozen=True)
class Log:
    layouts: Layouts
    choices: tuple[str, ...]  # what was taken for a title, and which columns were read


def read_log(text: str, source: Source) -> Iterator[Log | Progress]:
    """Slow. Refuses the whole log if any line is at fault, and names each such line."""
    sheet = _Sheet(source, rows.Titles(source))
    faults: list[str] = []
    total = max(text.count("\n"), text.count("\r"))
    table = rows.read_rows(rows.numbered_lines(text, source), FRENCH, source)
    for count, (line, _, cells) in enumerate(table, 1):
        if fault := sheet.take(line, cells):
            faults.append(source.message(line, rows.cell_fault(cells) or fault))
            if lost_suits(" ".join(cells)):  # every other line would have the same fault
                break
            if len(faults) == _MOST_FAULTS:
                faults.append(source.message(0, f"not read beyond line {line}"))
                break
        if count % _ROWS_A_STEP == 0:
            yield Progress(line, total, "reading")
    if faults:
        raise InputError("\n".join(faults))
    if sheet.titles.rows and not sheet.layouts:
        needs = "each line needs seven cards, such as JD QH 7C AD QS 8D 10H"
        source.refuse(sheet.titles.first_line, f"no layout here or below; {needs}")
    yield Log(bytes(sheet.layouts), source.choices)


@dataclass
class _Sheet:
    source: Source
    titles: rows.Titles
    layouts: bytearray = field(default_factory=bytearray)
    # Which cells to read in rows of this width, in the order that the header numbers them.
    # In any other column, '5s' or 'KS' is a time or a note.
    width: int = -1
    columns: list[int] = field(default_factory=list)
    binding: bool = False  # only these columns may be read: a whole row would give other cards

    def take(self, line: int, cells: list[str]) -> str:
        """Gives the row's fault, if it has one."""
        if self.layouts and (layout := self._plain(cells)):
            self.layouts += layout
        elif cells in self.titles.rows if self.layouts else self._is_title(cells):
            self.titles.add(line, cells, above=not self.layouts)
        else:
            cells = list(respell(cells, FRENCH))
            if not self.layouts and not self.binding:
                self._learn_columns(line, cells)
            try:
                self.layouts += pack_layouts(self._layout(cells))
            except InputError as error:
                return str(error)
        return ""

    def _plain(self, cells: list[str]) -> bytes:
        if len(cells) == self.width:
            return plain_layout_in(list(map(cells.__getitem__, self.columns)))
        return b"" if self.binding else plain_layout_in(cells)

    def _layout(self, cells: list[str]) -> Sequence[str]:
        if len(cells) == self.width or self.binding:
            after = max(self.columns) + 1
            if len(cells) > max(self.width, after) and _cards_filling(cells[after]):
                raise InputError(f"{len(cells)} cells, where the rows above have {self.width}")
            cells = [cells[i] for i in self.columns if i < len(cells)]
        try:
            return layout_in(cells)
        except InputError as error:
            sizes = [len(_cards_filling(cell)) for cell in cells]
            if self.layouts or self.binding or sum(sizes) <= COLUMNS or sizes.count(0) < 1:
                raise
            raise InputError(f"{error}; name the layout's columns with --column") from error

    def _is_title(self, cells: list[str]) -> bool:
        is_allowed = self.titles.has_room and not rows.cell_fault(cells[:1])
        if not (is_allowed and rows.may_be_title(cells, FRENCH)):
            return False
        top = [*self.titles.rows, cells]
        wide = {tuple(row) for row in top if len(re.split(r"[,;\t|]+", ",".join(row))) >= COLUMNS}
        return len(wide) <= _MOST_HEADERS or tuple(cells) not in wide

    def _learn_columns(self, line: int, cells: list[str]) -> None:
        """Choose the columns to read, from the first layout's row and the header above it."""
        header = self.titles.header
        if self.source.column:
            columns = self.titles.named_columns(len(cells))
            self.width, self.columns, self.binding = len(cells), columns, True
            return
        is_titled = len(header) >= len(cells) > 1
        header = header if is_titled else []
        sizes = {i: len(cards) for i, cell in enumerate(cells) if (cards := _cards_filling(cell))}
        untitled = [i for i, title in enumerate(header[: len(cells)]) if not title.strip()]
        numbered = sorted((n, i) for i in sizes if header and (n := re.sub(r"\D", "", header[i])))
        whole = [i for i, size in sizes.items() if size == COLUMNS]
        if len(whole) > 1:
            names = rows.column_names(whole, header)
            self.source.refuse(line, f"{names} each hold a layout; name one with --column")
        if [number for number, _ in numbered] == list("1234567"):
            chosen = [i for _, i in numbered]
        elif whole and COLUMNS < sum(sizes.values()) <= COLUMNS + COLUMNS // 2:
            chosen = whole
        elif is_titled and sum(sizes.values()) == COLUMNS:
            chosen = list(sizes)
        else:
            return
        self.width, self.binding = len(cells), chosen != list(sizes)
        self.columns = chosen if self.binding else sorted({*chosen, *untitled})
        if len(chosen) < len(cells) or self.binding:
            self.source.chose(0, f"the cards were read from {rows.column_names(chosen, header)}")
