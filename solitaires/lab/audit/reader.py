"""Reading a log of layouts: which rows are titles, and which cells of the others hold a layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.notation import lost_suits, respelt
from solitaires.core.rows import (
    Titles,
    cell_fault,
    column_names,
    may_be_title,
    numbered_lines,
    read_rows,
)
from solitaires.core.text import Source
from solitaires.lab.audit.layouts import (
    COLUMNS,
    Layouts,
    cards_filling,
    layout_in,
    packed,
    plain_layout_in,
)

_MOST_FAULTS = 50
_MOST_HEADERS = 2  # titles as wide as a layout: more of them are rows in an unknown spelling
_ROWS_A_STEP = 5_000


@dataclass(frozen=True)
class Log:
    layouts: Layouts
    choices: tuple[str, ...]  # what was taken for a title, and which columns were read


def read_log(text: str, source: Source) -> Iterator[Log | Progress]:
    """Slow. Refuses the whole log if any line is at fault, and names each such line."""
    sheet = _Sheet(source, Titles(source))
    faults: list[str] = []
    total = max(text.count("\n"), text.count("\r"))
    rows = read_rows(numbered_lines(text, source), FRENCH, source)
    for count, (line, _, cells) in enumerate(rows, 1):
        if fault := sheet.take(line, cells):
            faults.append(source.message(line, cell_fault(cells) or fault))
            if lost_suits(" ".join(cells)):  # and so they were in every line
                break
            if len(faults) == _MOST_FAULTS:
                faults.append(source.message(0, f"not read beyond line {line}"))
                break
        if count % _ROWS_A_STEP == 0:
            yield Progress(line, total, "reading")
    if faults:
        raise InputError("\n".join(faults))
    if sheet.titles.rows and not sheet.layouts:
        source.refuse(
            sheet.titles.first_line,
            "no layout here or below; each line needs seven cards, such as JD QH 7C AD QS 8D 10H",
        )
    yield Log(bytes(sheet.layouts), source.choices)


@dataclass
class _Sheet:
    source: Source
    titles: Titles
    layouts: bytearray = field(default_factory=bytearray)
    # Which cells to read in rows of this width, in the order that the header numbers them.
    # Under its other titles, '5s' or 'KS' is a time or a note.
    width: int = -1
    columns: list[int] = field(default_factory=list)
    binding: bool = False  # reading a whole row instead would give other cards

    def take(self, line: int, cells: list[str]) -> str:
        """Gives the row's fault, if it has one."""
        if self.layouts and (layout := self._plain(cells)):
            self.layouts += layout
        elif cells in self.titles.rows if self.layouts else self._is_title(cells):
            self.titles.add(line, cells, above=not self.layouts)
        else:
            cells = list(respelt(cells, FRENCH))
            if not self.layouts and not self.binding:
                self._learn_columns(line, cells)
            try:
                self.layouts += packed(self._layout(cells))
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
            if len(cells) > max(self.width, after) and cards_filling(cells[after]):
                raise InputError(f"{len(cells)} cells, where the rows above have {self.width}")
            cells = [cells[i] for i in self.columns if i < len(cells)]
        try:
            return layout_in(cells)
        except InputError as error:
            sizes = [len(cards_filling(cell)) for cell in cells]
            if self.layouts or self.binding or sum(sizes) <= COLUMNS or sizes.count(0) < 1:
                raise
            raise InputError(f"{error}; name the layout's columns with --column") from error

    def _is_title(self, cells: list[str]) -> bool:
        if not self.titles.has_room or cell_fault(cells[:1]) or not may_be_title(cells, FRENCH):
            return False
        rows = [*self.titles.rows, cells]
        wide = {tuple(row) for row in rows if len(re.split(r"[,;\t|]+", ",".join(row))) >= COLUMNS}
        return len(wide) <= _MOST_HEADERS or tuple(cells) not in wide

    def _learn_columns(self, line: int, cells: list[str]) -> None:
        """From the first layout's row and the header above it."""
        header = self.titles.header
        if self.source.column:
            columns = self.titles.named_columns(len(cells))
            self.width, self.columns, self.binding = len(cells), columns, True
            return
        is_titled = len(header) >= len(cells) > 1
        header = header if is_titled else []
        sizes = {i: len(cards_filling(cell)) for i, cell in enumerate(cells) if cards_filling(cell)}
        untitled = [i for i, title in enumerate(header[: len(cells)]) if not title.strip()]
        numbered = sorted((n, i) for i in sizes if header and (n := re.sub(r"\D", "", header[i])))
        whole = [i for i, size in sizes.items() if size == COLUMNS]
        if len(whole) > 1:
            names = column_names(whole, header)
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
            self.source.chose(0, f"the cards were read from {column_names(chosen, header)}")
