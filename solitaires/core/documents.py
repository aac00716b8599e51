"""A user's file of cards as text, whether it is a text file or a workbook."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from solitaires.core.cards import Pack
from solitaires.core.source import Source
from solitaires.core.spelling import words_of
from solitaires.core.text import FILE_LIMIT, MEGABYTE, decoded, listed, quoted, read_bytes

UNPACKED_LIMIT = 4 * FILE_LIMIT

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FEWEST_CARDS = 7  # a sheet with fewer holds notes or sums


def read_document(path: str | Path, pack: Pack, source: Source, sheet: str = "") -> str:
    """A workbook's rows become lines of the same numbers, with tabs between cells."""
    data = read_bytes(path)
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _chosen_sheet(_sheets(data, source), pack, source, sheet)
    if sheet:
        source.refuse(0, "--sheet is for a workbook, and this is text")
    text = decoded(data)
    if (place := text.find("\0")) >= 0:
        line = text.count("\n", 0, place) + 1
        source.refuse(line, "not text or a workbook; save the file as UTF-8")
    return text


def _sheets(data: bytes, source: Source) -> dict[str, str]:
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        if data.startswith(_ZIP):
            unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
            if unpacked > UNPACKED_LIMIT:
                source.refuse(0, f"unpacks to more than {UNPACKED_LIMIT // MEGABYTE} MB, the limit")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: _lines(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (BadZipFile, CalamineError, NotImplementedError, OSError):
        source.refuse(0, "damaged, locked by a password, or not a workbook; save it as CSV")


def _lines(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(map(_cell_text, row) for row in rows)
    return text.getvalue()


def _cell_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def _chosen_sheet(sheets: dict[str, str], pack: Pack, source: Source, wanted: str) -> str:
    if wanted:
        named = [name for name in sheets if name.casefold() == wanted.strip().casefold()]
        if not named:
            source.refuse(0, f"no sheet is called {quoted(wanted)}; it has {_names(sheets)}")
        return sheets[named[0]]
    filled = [name for name, text in sheets.items() if text.strip()]
    holding = [name for name in filled if _holds_cards(sheets[name], pack)] or filled[:1]
    if len(holding) > 1:
        source.refuse(0, f"the sheets {_names(holding)} hold cards; name one with --sheet")
    if len(filled) > 1:
        source.chose(0, f"the sheet {_names(holding)} was read")
    return sheets[holding[0]] if holding else ""


def _holds_cards(text: str, pack: Pack) -> bool:
    found = (card for line in io.StringIO(text) for _, card in words_of(line, pack) if card)
    return len(list(islice(found, _FEWEST_CARDS))) == _FEWEST_CARDS


def _names(sheets: Iterable[str]) -> str:
    return listed([quoted(name) for name in sheets])
