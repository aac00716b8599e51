"""Reading a log of layouts: a text file or a spreadsheet's CSV, a layout a row."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.lab.audit.layouts import (
    COLUMNS,
    Layouts,
    card_count,
    cards_filling,
    layout_in,
    packed,
    plain_layout_in,
    words_of,
)

_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_LINE_END = re.compile(r"\r\n?|\n")
# '#12' numbers a layout, and '#N/A' or '####' is a spreadsheet's cell beside one.
_REMARK = re.compile(r"\s*#(?!\s*\d+\b|###|[A-Z/0]+[!?]|N/A)")
_RULE = re.compile(r"[\s|:+]*(?:```\w*\s*|[-=_]{3}[-=_\s|:+]*)")
_MOST_FAULTS = 50
_MOST_HEADINGS = 100
_LONGEST_LINE = 10_000
_ROWS_A_STEP = 5_000
_PAGE = 100_000  # characters


@dataclass(frozen=True)
class Log:
    layouts: Layouts
    headings: tuple[int, ...]  # the lines taken for a title or a header


def is_remark(text: str) -> bool:
    """Whether a line is meant to hold no layout."""
    return not text.strip() or bool(_REMARK.match(text) or _RULE.fullmatch(text))


def read_log(text: str, source: str) -> Iterator[Log | Progress]:
    """Slow. Refuses the whole log if any line is at fault, and names each such line."""
    sheet = _Sheet()
    faults: list[str] = []
    total = max(text.count("\n"), text.count("\r"))
    for count, (line, cells) in enumerate(_rows(text, source), 1):
        try:
            sheet.take(line, cells)
        except InputError as error:
            faults.append(f"{source} line {line}: {error}")
            if len(faults) == _MOST_FAULTS:
                faults.append(f"{source}: not read beyond line {line}")
                break
        if count % _ROWS_A_STEP == 0:
            yield Progress(line, total, "reading")
    if faults:
        raise InputError("\n".join(faults))
    if sheet.headings and not sheet.layouts:
        raise InputError(
            f"{source} line {sheet.headings[0]}: no layout here or below; "
            "each line needs seven cards, such as JD QH 7C AD QS 8D 10H"
        )
    yield Log(bytes(sheet.layouts), tuple(sheet.headings))


@dataclass
class _Sheet:
    layouts: bytearray = field(default_factory=bytearray)
    headings: list[int] = field(default_factory=list)
    header_rows: list[list[str]] = field(default_factory=list)
    # Which cells to read in rows of the header's width, in the order that it numbers them.
    # Under its other titles, '5s' or 'KS' is a time or a note.
    width: int = -1
    columns: list[int] = field(default_factory=list)

    def take(self, line: int, cells: list[str]) -> None:
        # A cell left out may be the start of a remark, which the short cut must not miss.
        if self.layouts and "#" not in cells[0] and (layout := plain_layout_in(self._kept(cells))):
            self.layouts += layout
        elif is_remark(text := " ".join(cells)):
            return
        elif self.layouts and cells in self.header_rows:
            self.headings.append(line)
        elif not self.layouts and len(self.headings) < _MOST_HEADINGS and _is_heading(text):
            self.headings.append(line)
            self.header_rows.append(cells)
        else:
            if not self.layouts:
                self._learn_columns(cells)
            self.layouts += packed(layout_in(self._kept(cells)))

    def _kept(self, cells: list[str]) -> list[str]:
        return list(map(cells.__getitem__, self.columns)) if len(cells) == self.width else cells

    def _learn_columns(self, cells: list[str]) -> None:
        """From the first layout's row and the header above it."""
        header = self.header_rows[-1] if self.header_rows else []
        if len(header) != len(cells):
            return
        untitled = [i for i, title in enumerate(header) if not title.strip()]
        holding = [i for i, cell in enumerate(cells) if cards_filling(cell)]
        numbered = sorted((n, i) for i in holding if (n := re.sub(r"\D", "", header[i])))
        if [number for number, _ in numbered] == list("1234567"):
            self.width, self.columns = len(cells), [i for _, i in numbered] + untitled
        elif _cards_in_cells(cells) == COLUMNS:
            self.width, self.columns = len(cells), sorted({*holding, *untitled})


def _is_heading(text: str) -> bool:
    return card_count(text) < min(2, len(words_of(text)) or 1)


def _cards_in_cells(cells: list[str]) -> int:
    return sum(len(cards_filling(cell)) for cell in cells)


def _rows(text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the number of its first line."""
    lines = chain.from_iterable(_pages(text, source))
    reader = csv.reader(lines, delimiter=_delimiter(text), skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_layouts(cells):
                raise csv.Error
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{source} line {line}: a quotation mark is not closed") from error


def _pages(text: str, source: str) -> Iterator[list[str]]:
    """Many lines at a time, which is quick and yet never copies the whole text."""
    start = count = 0
    while start < len(text):
        line_end = _LINE_END.search(text, start + _PAGE)
        end = line_end.end() if line_end else len(text)
        lines = _LINE.findall(text, start, end)
        if len(longest := max(lines, key=len)) > _LONGEST_LINE:
            raise InputError(
                f"{source} line {count + lines.index(longest) + 1}: "
                f"longer than the limit of {_LONGEST_LINE:,} characters"
            )
        yield lines
        start, count = end, count + len(lines)


def _swallows_layouts(cells: list[str]) -> bool:
    """A quoted note may run over several lines, but not over the layouts below it."""
    return any(card_count(line) > COLUMNS // 2 for line in " ".join(cells).splitlines()[1:])


def _delimiter(text: str) -> str:
    """What the first layout's line uses. Rows that use something else are read by their words."""
    for match in islice(_LINE.finditer(text), 1000):
        line = match[0][:_LONGEST_LINE]
        if card_count(line) >= COLUMNS:
            return max(",;\t|", key=lambda mark: _cards_in_cells(line.split(mark)))
    return ","
