"""A user's file as text, whether it is a text file or a workbook.

A sheet's rows become lines of the same numbers, with tabs between the cells.
"""

from pathlib import Path

from solitaires.core.cards import Pack
from solitaires.core.notation import words_of
from solitaires.core.text import Source, decoded, read_bytes, sheet_names

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_sheets(path: str | Path, source: Source, wanted: str = "") -> dict[str, str]:
    """The sheets that were named, or else each visible one in use. A text file has one, unnamed."""
    data = read_bytes(path)
    if data.startswith((_ZIP, _OLD_EXCEL)):
        from solitaires.core.workbooks import sheets_in

        return sheets_in(data, source, wanted) or {"": ""}
    if wanted:
        source.refuse(0, "--sheet is for a workbook, and this is text")
    text = decoded(data)
    if (place := text.find("\0")) >= 0:
        line = text.count("\n", 0, place) + 1
        source.refuse(line, "not text or a workbook; save the file as UTF-8")
    return {"": text}


def read_document(path: str | Path, pack: Pack, source: Source, sheet: str = "") -> str:
    """The one sheet that holds cards."""
    sheets = read_sheets(path, source, sheet)
    holding = list(sheets)
    if len(sheets) > 1:
        holding = [name for name in sheets if _holds_cards(sheets[name], pack)] or holding[:1]
        if len(holding) > 1:
            source.refuse(0, f"the sheets {sheet_names(holding)} hold cards; name one with --sheet")
        source.chose(0, f"the sheet {sheet_names(holding)} was read")
    return sheets[holding[0]]


def _holds_cards(text: str, pack: Pack) -> bool:
    """Whether it holds seven cards or more. A sheet with fewer is of notes or sums."""
    found = (card for line in text.splitlines() for _, card in words_of(line, pack) if card)
    return any(count == 7 for count, _ in enumerate(found, 1))
