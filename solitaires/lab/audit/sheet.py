"""A log's rows: which are titles, and which of their cells hold the layout."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.rows import MOST_TITLES, column_names, is_remark, may_be_title, named_columns
from solitaires.core.source import Source
from solitaires.core.spelling import respelt
from solitaires.lab.audit.layouts import (
    COLUMNS,
    cards_filling,
    layout_in,
    packed,
    plain_layout_in,
)

_MOST_HEADERS = 2  # titles as wide as a layout: more of them are rows in an unknown spelling


class ColumnsUnclear(InputError):
    """No row can be read until the user names a column."""


@dataclass
class LogSheet:
    source: Source
    layouts: bytearray = field(default_factory=bytearray)
    titles: list[int] = field(default_factory=list)
    header_rows: list[list[str]] = field(default_factory=list)
    # Which cells to read in rows of this width, in the order that the header numbers them.
    # Under its other titles, '5s' or 'KS' is a time or a note.
    width: int = -1
    columns: list[int] = field(default_factory=list)
    binding: bool = False  # reading a whole row instead would give other cards

    def take(self, line: int, cells: list[str]) -> None:
        # A cell left out may be the start of a remark, which the short cut must not miss.
        if self.layouts and "#" not in cells[0] and (layout := self._plain(cells)):
            self.layouts += layout
        elif is_remark(" ".join(cells)):
            return
        elif self.layouts and cells in self.header_rows:
            self.titles.append(line)
        elif not self.layouts and self._is_title(cells):
            self.titles.append(line)
            self.header_rows.append(cells)
        else:
            cells = list(respelt(cells, FRENCH))
            if not self.layouts and not self.binding:
                self._learn_columns(cells)
            self.layouts += packed(self._layout(cells))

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
        if len(self.titles) >= MOST_TITLES or not may_be_title(cells, FRENCH):
            return False
        rows = [*self.header_rows, cells]
        wide = {tuple(row) for row in rows if len(re.split(r"[,;\t|]+", ",".join(row))) >= COLUMNS}
        return len(wide) <= _MOST_HEADERS or tuple(cells) not in wide

    def _learn_columns(self, cells: list[str]) -> None:
        """From the first layout's row and the header above it."""
        header = self.header_rows[-1] if self.header_rows else []
        if self.source.column:
            try:
                columns = named_columns(self.source.column, header, max(len(cells), len(header)))
            except InputError as error:
                raise ColumnsUnclear(str(error)) from error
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
            raise ColumnsUnclear(f"{names} each hold a layout; name one with --column")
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
