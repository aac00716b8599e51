"""Reading a log of layouts: a text file or a spreadsheet's CSV, a layout a row."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.notation import lost_suits
from solitaires.core.rows import TITLE, delimiter_of, is_remark
from solitaires.core.source import Source
from solitaires.lab.audit.layouts import COLUMNS, Layouts, card_count
from solitaires.lab.audit.sheet import ColumnsUnclear, LogSheet

_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_LINE_END = re.compile(r"\r\n?|\n")
_MOST_FAULTS = 50
_LONGEST_LINE = 10_000
_ROWS_A_STEP = 5_000
_PAGE = 100_000  # characters


@dataclass(frozen=True)
class Log:
    layouts: Layouts
    choices: tuple[str, ...]  # what was taken for a title, and which columns were read


def read_log(text: str, source: Source) -> Iterator[Log | Progress]:
    """Slow. Refuses the whole log if any line is at fault, and names each such line."""
    sheet = LogSheet(source)
    faults: list[str] = []
    total = max(text.count("\n"), text.count("\r"))
    for count, (line, cells) in enumerate(_rows(text, source), 1):
        try:
            sheet.take(line, cells)
        except ColumnsUnclear as error:
            source.refuse(line, str(error))
        except InputError as error:
            faults.append(source.message(line, str(error)))
            if lost_suits(" ".join(cells)):  # and so they were in every line
                break
            if len(faults) == _MOST_FAULTS:
                faults.append(source.message(0, f"not read beyond line {line}"))
                break
        if count % _ROWS_A_STEP == 0:
            yield Progress(line, total, "reading")
    if faults:
        raise InputError("\n".join(faults))
    if sheet.titles and not sheet.layouts:
        source.refuse(
            sheet.titles[0],
            "no layout here or below; each line needs seven cards, such as JD QH 7C AD QS 8D 10H",
        )
    for line in sheet.titles:
        source.chose(line, TITLE)
    yield Log(bytes(sheet.layouts), source.choices)


def _rows(text: str, source: Source) -> Iterator[tuple[int, list[str]]]:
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
    except csv.Error:
        source.refuse(line, "a quotation mark is not closed")


def _pages(text: str, source: Source) -> Iterator[list[str]]:
    """Many lines at a time, which is quick and yet never copies the whole text."""
    start = count = 0
    while start < len(text):
        line_end = _LINE_END.search(text, start + _PAGE)
        end = line_end.end() if line_end else len(text)
        lines = _LINE.findall(text, start, end)
        if len(longest := max(lines, key=len)) > _LONGEST_LINE:
            line = count + lines.index(longest) + 1
            source.refuse(line, f"longer than the limit of {_LONGEST_LINE:,} characters")
        yield lines
        start, count = end, count + len(lines)


def _swallows_layouts(cells: list[str]) -> bool:
    """A quoted note may run over several lines, but not over the layouts below it."""
    notes = "\n".join(cell for cell in cells if len(cell.splitlines()) > 1).splitlines()
    below = " ".join(cells).splitlines()[1:]
    return all(any(card_count(line) > COLUMNS // 2 for line in part) for part in (notes, below))


def _delimiter(text: str) -> str:
    """What the first layout's line uses. Rows that use something else are read by their words."""
    for match in islice(_LINE.finditer(text), 1000):
        line = match[0][:_LONGEST_LINE]
        if card_count(line) >= COLUMNS and not is_remark(line):
            return delimiter_of([line], FRENCH)
    return ","
