"""A workbook's sheets as text.

calamine gives the values. But it reads an error as an empty cell, tells nothing of hidden rows or
columns, and takes memory for the whole rectangle round a sheet's cells. So the XML is surveyed too.
"""

import csv
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element, ParseError, iterparse, parse
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook
from python_calamine import SheetTypeEnum as Kind
from python_calamine import SheetVisibleEnum as Visibility

from solitaires.core.errors import InputError
from solitaires.core.rows import MERGED, UNCALCULATED, column_letters, column_of
from solitaires.core.text import FILE_LIMIT, MEGABYTE, Source, quoted, sheet_names

UNPACKED_LIMIT = 4 * FILE_LIMIT
_AREA, _AREA_A_CELL = 1_000_000, 20  # a sheet may span this many cells, and more for each in use
_DAMAGE = (BadZipFile, CalamineError, ParseError, zlib.error)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Place = tuple[int, int]  # a row and a column, from 0


@dataclass
class _Survey:
    """What a sheet's XML says that calamine does not."""

    height: int = 0
    width: int = 0
    filled: int = 0
    last: Place = (0, 0)  # the cell that widened the sheet last
    errors: dict[Place, str] = field(default_factory=dict)
    merges: list[tuple[Place, Place]] = field(default_factory=list)
    hidden_row: int = 0  # the first hidden row that is in use, from 1
    hidden_columns: list[slice] = field(default_factory=list)

    def add(self, row: int, column: int, hidden: bool, error: str) -> None:
        self.filled += 1
        if row >= self.height or column >= self.width:
            self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
            self.last = row, column
        if error:
            self.errors[row, column] = error
        if hidden and not self.hidden_row:
            self.hidden_row = row + 1


def sheets_in(data: bytes, source: Source, wanted: str) -> dict[str, str]:
    try:
        surveys = _surveys(ZipFile(io.BytesIO(data)), source) if data.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == Kind.WorkSheet]
        names = [sheet.name for sheet in sheets]
        if wanted:
            names = _named(wanted, names, source)
        elif hidden := [sheet.name for sheet in sheets if sheet.visible != Visibility.Visible]:
            names = [name for name in names if name not in hidden]
            source.chose(0, f"read without the hidden {sheet_names(hidden)}; --sheet reads it")
        texts = {name: _text(book, name, surveys.get(name), source.sheet(name)) for name in names}
    except InputError:
        raise
    except (*_DAMAGE, EOFError, LookupError, OSError, RuntimeError, ValueError):
        source.refuse(0, "damaged, locked by a password, or not a workbook; save it as CSV")
    return {name: text for name, text in texts.items() if text.strip()}


def _named(wanted: str, names: list[str], source: Source) -> list[str]:
    known = {name.strip().casefold(): name for name in names}
    parts = [wanted] if wanted.strip().casefold() in known else wanted.split(",")
    for part in parts:
        if part.strip().casefold() not in known:
            source.refuse(0, f"no sheet is called {quoted(part)}; it has {sheet_names(names)}")
    return [known[part.strip().casefold()] for part in parts]


def _text(book: CalamineWorkbook, name: str, survey: _Survey | None, source: Source) -> str:
    sheet = book.get_sheet_by_name(name, load_merged_cells=survey is None)
    rows = [list(map(_cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    if survey is None:  # a binary format: .xls or .xlsb
        survey = _Survey(merges=sheet.merged_cell_ranges)
        used = [line for line, row in enumerate(rows) if any(row)]
        for line in range(used[1] if len(used) > 1 else len(rows), len(rows)):
            if not any(rows[line]):
                source.refuse(line + 1, "in this format an error looks empty; save it as .xlsx")
    if survey.hidden_row:
        source.refuse(survey.hidden_row, "the row is hidden; show it to count it, or delete it")
    width = max(survey.width, len(rows[0]) if rows else 0)
    for (top, left), (bottom, right) in survey.merges:
        if not any(rows[top][left : left + 1] if top < len(rows) else ()):
            continue
        if top < bottom or sum(map(bool, rows[top])) > 1:  # else it is a title across the page
            below = range(top, min(bottom, len(rows)) + 1)
            covered = list(product(below, range(left, min(right, width) + 1)))
            survey.errors |= dict.fromkeys(covered[1:], MERGED)
    for (row, column), error in survey.errors.items():
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = error
    for span in [] if source.column else survey.hidden_columns:
        if filled := [c for row in rows for c, cell in enumerate(row[span], span.start) if cell]:
            remedy = "show it to count it, delete it, or name the columns to read with --column"
            source.refuse(0, f"the column {column_letters(min(filled))} is hidden; {remedy}")
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(row if any(row) else () for row in rows)
    return text.getvalue()


def _cell_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def _surveys(book: ZipFile, source: Source) -> dict[str, _Survey]:
    if sum(part.file_size for part in book.infolist()) > UNPACKED_LIMIT:
        source.refuse(0, f"unpacks to more than {UNPACKED_LIMIT // MEGABYTE} MB, the limit")
    formats = {"xl/workbook.xml": _xlsx_surveys, "content.xml": _ods_surveys}
    surveys = dict(
        pair for part in formats.keys() & book.namelist() for pair in formats[part](book)
    )
    for name, survey in surveys.items():
        if survey.height * survey.width > _AREA + _AREA_A_CELL * survey.filled:
            cell = f"{column_letters(survey.last[1])}{survey.last[0] + 1}"
            source.sheet(name).refuse(0, f"the cell {cell} lies far from the others; delete it")
    return surveys


def _xlsx_surveys(book: ZipFile) -> Iterator[tuple[str, _Survey]]:
    links = parse(book.open("xl/_rels/workbook.xml.rels")).getroot()
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in parse(book.open("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        (target,) = (targets[value] for key, value in sheet.items() if key.endswith("}id"))
        survey, row = _Survey(), -1
        part = target.lstrip("/") if target.startswith(("/", "xl/")) else f"xl/{target}"
        for _, element in iterparse(book.open(part)):
            tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
            if tag == "col" and hidden:
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                survey.hidden_columns.append(slice(first - 1, last))
            if tag == "mergeCell":
                corners = element.attrib["ref"].split(":")
                survey.merges.append((_place(corners[0]), _place(corners[-1])))
            if tag != "row":
                continue
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_of(letters) if letters else column + 1
                if len(cell):
                    survey.add(row, column, hidden, _xlsx_error(cell))
            element.clear()
        yield sheet.attrib["name"], survey


def _place(address: str) -> Place:
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]) - 1, column_of(letters)


def _xlsx_error(cell: Element) -> str:
    if cell.get("t") == "e":
        return cell.findtext("{*}v") or UNCALCULATED
    is_formula = cell.get("t", "n") == "n" and cell[0].tag.rpartition("}")[2] == "f"
    return UNCALCULATED if is_formula and not cell.findtext("{*}v") else ""


def _ods_surveys(book: ZipFile) -> Iterator[tuple[str, _Survey]]:
    def number(element: Element, name: str) -> int:
        return int(element.get(f"{_ODS}number-{name}", 1))

    survey, row, declared = _Survey(), 0, 0
    for _, element in iterparse(book.open("content.xml")):
        hidden = element.get(f"{_ODS}visibility", "visible") != "visible"
        if element.tag == f"{_ODS}table":
            yield element.attrib[f"{_ODS}name"], survey
            survey, row, declared = _Survey(), 0, 0
        elif element.tag == f"{_ODS}table-column":
            first, declared = declared, declared + number(element, "columns-repeated")
            if hidden:
                survey.hidden_columns.append(slice(first, declared))
        elif element.tag == f"{_ODS}table-row":
            rows, column = number(element, "rows-repeated"), 0
            for cell in element:
                columns = number(cell, "columns-repeated")
                if len(cell) or any(key.endswith("value-type") for key in cell.attrib):
                    error = "".join(cell.itertext()) if "error" in cell.attrib.values() else ""
                    # Equal cells are written once; their two corners are enough.
                    survey.add(row, column, hidden, error)
                    survey.add(row + rows - 1, column + columns - 1, hidden, error)
                    down, across = number(cell, "rows-spanned"), number(cell, "columns-spanned")
                    if down * across > 1:
                        survey.merges.append(((row, column), (row + down - 1, column + across - 1)))
                column += columns
            row += rows
            element.clear()
