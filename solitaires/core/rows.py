"""The one reader of rows, for decks, logs and results: lines, cells, remarks, titles, columns."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import chain, islice
from string import ascii_uppercase

from solitaires.core.cards import Deck, Pack
from solitaires.core.errors import InputError
from solitaires.core.notation import ENGLISH, Word, plain_words, respell, words_of
from solitaires.core.text import Source, listed, quoted

Line = tuple[int, str]  # its number from 1, or 0 for the only line of a flag
Row = tuple[int, str, list[str]]  # the number and the text of its first line, and its cells

LINE_LIMIT = 10_000  # characters
MOST_TITLES = 100
# What a workbook's cell is read as, if it has no value of its own.
MERGED, UNCALCULATED = "#MERGED!", "#FORMULA!"

_LINE_END = re.compile(r"\r\n?|\n")
_PAGE = 100_000  # characters
_SAMPLE = 12  # lines that decide the delimiter
_SEP = re.compile(r'"?sep=."?')  # a line that only Excel needs
_DELIMITERS = ",;\t|"
# A spreadsheet's error, in any language, or a number too wide for its column.
_ERROR = re.compile(r"#(?:[¡¿]?[A-ZÀ-ÝА-Я/0_]+[!?]|N/[AD]|NV\b|###+)|Err:\d{3}")
_REMARK = re.compile(rf"\s*(?!{_ERROR.pattern})#(?!\s*\d+\b)")  # '#12' numbers a row
_RULE = re.compile(r"[\s|:+]*(?:```\w*\s*|[-=_]{3}[-=_\s|:+]*)")
_REAL_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7ff]{2}")
_CARD_LIKE = re.compile(r"(?:1[0-3]|[1-9ATJQK])\D{0,2}|\D(?:1[0-3]|[1-9ATJQK])", re.IGNORECASE)
_PROSE = re.compile(r"[A-Z]?[a-z]{2,}|to|at")
_LINKS = frozenset({"and", "by", "in", "is", "of", "on", "or", "the"})
_DIGITS = re.compile(r"\d{40}|\dE\+?\d{3}", re.IGNORECASE)  # also as a spreadsheet rounds them
_PICTURE = re.compile("[\U0001f0a1-\U0001f0de]")  # Unicode's playing cards
_RANK = re.compile(r"1[0-3]|[1-9A-Z]", re.IGNORECASE)
_SHORTEST_ROW = 7  # cards, as in a Klondike layout
_RANGE = re.compile(r"\s*[-–:]\s*")


def numbered_lines(text: str, source: Source, limit: int = LINE_LIMIT) -> Iterator[Line]:
    """The text is split in large pieces, which is quick and never copies all of it."""
    start, first = 0, 1
    while start < len(text):
        end = _LINE_END.search(text, start + _PAGE)
        lines = _LINE_END.split(text[start : end.start() if end else None].replace("\ufeff", ""))
        if len(longest := max(lines, key=len)) > limit:
            fault = f"longer than the limit of {limit:,} characters"
            source.refuse(first + lines.index(longest), fault)
        yield from enumerate(lines, first)
        start, first = end.end() if end else len(text), first + len(lines)


def read_rows(
    lines: Iterable[Line],
    pack: Pack,
    source: Source,
    is_header: Callable[[list[str]], bool] = lambda _: False,
) -> Iterator[Row]:
    """Every row but empty ones and remarks. `is_header` tells '#,result' from a remark."""
    lines = iter(lines)
    top = [line for line in islice(lines, MOST_TITLES + _SAMPLE) if not _SEP.fullmatch(line[1])]
    delimiter = _delimiter([text[:2_000] for _, text in top if not is_remark(text)], pack)
    lines, spaced = chain(top, lines), delimiter + " "
    for number, text in lines:
        opens_plainly = text[:1].isalnum()
        if (opens_plainly and '"' not in text and spaced not in text) or is_remark(text):
            cells = text.split(delimiter)
        else:
            try:
                cells = _quoted_cells(text, lines, delimiter, pack)
            except csv.Error:
                source.refuse(number, "a quotation mark is not closed")
        if opens_plainly or is_header(cells) or not is_remark(" ".join(cells).strip(' \t,;|"[]')):
            yield number, text, cells


def _quoted_cells(text: str, below: Iterator[Line], delimiter: str, pack: Pack) -> list[str]:
    """A quoted note may run on over the lines below, but not over their cards."""
    taken = [text + "\n"]

    def lines() -> Iterator[str]:
        yield taken[0]
        for _, line in below:
            taken.append(line + "\n")
            yield taken[-1]

    cells = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
    if len(taken) > 1:
        next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
        notes = (line for cell in cells for line in cell.splitlines()[1:])
        if any(card_count(line, pack) > _SHORTEST_ROW // 2 for line in notes):
            raise csv.Error
    return cells


def _delimiter(lines: Sequence[str], pack: Pack) -> str:
    """The mark that leaves most cards in cells of their own; in a tie, the one in most lines."""
    sample = [line for line in lines if any(mark in line for mark in _DELIMITERS)][:_SAMPLE]

    def score(mark: str) -> tuple[int, int, int]:
        cells = [cell for line in sample for cell in respell(line.split(mark), pack)]
        cards = sum(len(cards_filling(cell, pack)) for cell in cells)
        return cards * (cards >= _SHORTEST_ROW), sum(mark in line for line in sample), len(cells)

    marks = [mark for mark in _DELIMITERS if any(mark in line for line in sample)]
    return max(marks, key=score) if len(marks) > 1 else "".join(marks) or ","


def cell_fault(cells: Iterable[str]) -> str:
    """The message for the first cell that is an error or lies under a merged one, if any."""
    error = next((found[0] for cell in cells if (found := _ERROR.search(cell))), "")
    return {
        "": "",
        MERGED: "a merged cell could stand for one or for several; unmerge it, and fill each cell",
        UNCALCULATED: "a formula has no value yet; open the file in a spreadsheet, and save it",
    }.get(error, f"{quoted(error)} is a spreadsheet's error; mend the cell, or delete the row")


@dataclass
class Titles:
    """The rows above a table. The last of them is its header."""

    source: Source
    rows: list[list[str]] = field(default_factory=list)
    first_line: int = 0
    _named: list[int] = field(default_factory=list)

    @property
    def header(self) -> list[str]:
        return self.rows[-1] if self.rows else []

    @property
    def has_room(self) -> bool:
        return len(self.rows) < MOST_TITLES

    def add(self, line: int, cells: list[str], above: bool = True) -> None:
        """A header that comes again, or a subtitle, is not `above` the table."""
        if fault := cell_fault(cell for cell in cells if cell != MERGED):
            self.source.refuse(line, fault)
        self.source.chose(line, "taken for a title or header")
        self.first_line = self.first_line or line
        if above:
            self.rows.append(cells)

    def named_columns(self, width: int) -> list[int]:
        """The columns that `--column` names. They are looked up once, for the first row."""
        try:
            self._named = self._named or named_columns(self.source.column, self.header, width)
        except InputError as error:
            self.source.refuse(0, str(error))
        return self._named


def is_remark(text: str) -> bool:
    """Whether a line is meant to hold no cards."""
    return not text.strip() or bool(_REMARK.match(text) or _RULE.fullmatch(text))


def has_real_word(text: str) -> bool:
    return bool(_REAL_WORD.search(text))


def card_count(text: str, pack: Pack) -> int:
    """How many words are surely cards: 'as' in a title is not."""
    return sum(card is not None and word not in ENGLISH for word, card in words_of(text, pack))


def may_be_title(cells: Sequence[str], pack: Pack) -> bool:
    """False if the row holds cards, even in an unknown spelling. '3D Solitaire' may be one."""
    text = " ".join(cells)
    found: list[Word] = [word for cell in respell(cells, pack) for word in plain_words(cell, pack)]
    sure = [word for word, card in found if card and word not in ENGLISH]
    if _is_column_letters(cells):
        return True
    if _DIGITS.search(text) or (found and all(card for _, card in found) and "#" not in text):
        return False
    if not pack.has_suits:
        return len(sure) < _SHORTEST_ROW
    if len(sure) > 1 or (sure and not has_real_word(text)):
        return False
    return not looks_like_cards(text, pack)


def _is_column_letters(cells: Sequence[str]) -> bool:
    letters = "".join(cells).upper()
    return len(letters) >= _SHORTEST_ROW and ascii_uppercase.startswith(letters)


def looks_like_cards(text: str, pack: Pack) -> bool:
    """Whether the text seems to hold seven cards in some spelling, known or not."""
    words = [word for word, _ in plain_words(text, pack) if word[0] != "?"]
    return (
        len(_PICTURE.findall(text)) >= _SHORTEST_ROW
        or _has_short_run(words)
        or _has_named_suits(words)
    )


def _has_named_suits(words: list[str]) -> bool:
    """Seven ranks in a row, each beside one of up to four words: 'Pik 4 Herz K …'."""
    for start in range(len(words) - 2 * _SHORTEST_ROW + 1):
        run = words[start : start + 2 * _SHORTEST_ROW]
        for ranks, suits in ((run[::2], run[1::2]), (run[1::2], run[::2])):
            is_paired = all(map(_RANK.fullmatch, ranks)) and all(map(str.isalpha, suits))
            if is_paired and 1 < len(set(suits)) <= 4 and not _numbers_columns(words):
                return True
    return False


def _has_short_run(words: list[str]) -> bool:
    """Seven short words in a row, most with a rank in them, and not 'c1' to 'c7'."""
    run: list[str] = []
    for word in [*words, "the end"]:
        if len(word) <= 3 and word not in _LINKS:
            run.append(word)
            continue
        like = [text for text in run if _CARD_LIKE.fullmatch(text) and not _PROSE.fullmatch(text)]
        is_long_enough = len(run) >= _SHORTEST_ROW and len(like) > _SHORTEST_ROW // 2
        if is_long_enough and not _numbers_columns(run):
            return True
        run = []
    return False


def _numbers_columns(run: list[str]) -> bool:
    """Whether the words number columns, with digits or with letters."""
    numbers: dict[str, set[str]] = {}
    for word in run:
        kind = re.sub(r"\d+(?:st|nd|rd|th)?", "#", word)
        numbers.setdefault(kind, set()).add(re.sub(r"\D", "", word))
    return any(found >= set("123456") for found in numbers.values()) or (
        ascii_uppercase[:_SHORTEST_ROW] in "".join(run).upper()
    )


@lru_cache(maxsize=4096)
def cards_filling(cell: str, pack: Pack) -> Deck:
    """The cell's cards, if it holds nothing else."""
    found = plain_words(cell, pack)
    cards = tuple(card for _, card in found if card)
    return cards if len(cards) == len(found) else ()


def named_columns(names: str, header: Sequence[str], width: int) -> list[int]:
    """The columns, from 0, of a text such as 'Cards', 'C', '3' or 'C-I,K'. A title wins a tie."""
    titles = [title.strip().casefold() for title in header]

    def place(name: str) -> int:
        if titles.count(name.casefold()) > 1:
            raise InputError(f"two columns are called {quoted(name)}; give --column its letter")
        if name and name.casefold() in titles:
            return titles.index(name.casefold())
        for column in range(max(width, len(header))):
            if name.upper() in (str(column + 1), column_letters(column)):
                return column
        has = column_names(range(max(width, len(header))), header)
        raise InputError(f"--column: there is no column {quoted(name)}, only {has}")

    if names.strip().casefold() in titles:
        return [place(names.strip())]
    columns: list[int] = []
    for part in map(str.strip, names.split(",")):
        ends = [part] if part.casefold() in titles else _RANGE.split(part, maxsplit=1)
        first, last = place(ends[0]), place(ends[-1])
        columns += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return columns


def column_names(columns: Sequence[int], header: Sequence[str]) -> str:
    """Each by its title or, without one, by its letter."""
    titles = dict(enumerate(map(str.strip, header)))
    names = [quoted(titles[i]) if titles.get(i) else column_letters(i) for i in columns]
    return f"{'column' if len(names) == 1 else 'columns'} {listed(names, 9)}"


def column_letters(column: int) -> str:
    lap, place = divmod(column, len(ascii_uppercase))
    return (column_letters(lap - 1) if lap else "") + ascii_uppercase[place]


@lru_cache(maxsize=1024)
def column_of(letters: str) -> int:
    return reduce(
        lambda column, letter: (column + 1) * 26 + ascii_uppercase.index(letter), letters, -1
    )
