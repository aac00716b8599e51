"""Cards written as people, spreadsheets and other programs write them."""

import csv
import io
from itertools import zip_longest
from xml.sax.saxutils import escape
from zipfile import ZipFile

from solitaires.core.cards import FRENCH


def _with_signs(signs, form="{rank}{sign}"):
    def spelt(card):
        sign = signs["CDHS".index(card[1])]
        return form.format(rank=card[0].replace("T", "10"), sign=sign)

    return spelt


SPELLINGS = {
    "code": str,
    "lower": str.lower,
    "ten": _with_signs("cdhs"),
    "sign": _with_signs("♣♦♥♠"),
    "hollow": _with_signs("♧♢♡♤"),
    "emoji": _with_signs("♣♦❤♠", "{rank}{sign}\ufe0f"),
    "sign first": _with_signs("♣♦♥♠", "{sign}{rank}"),
    "spaced": _with_signs("CDHS", "{rank} {sign}"),
    "spaced sign": _with_signs("♣♦♥♠", "{rank} {sign}"),
    "numbers": lambda card: f"{FRENCH.faces[card].rank + 1}{card[1]}",
    "wide": lambda card: "".join(chr(ord(sign) + 0xFEE0) for sign in card),
    "words": lambda card: f"{FRENCH.rank_of(card).name} of {FRENCH.suit_of(card).name}",
}
# Nothing reads these, and so they must be refused.
FOREIGN_SPELLINGS = {
    "suit first": lambda card: card[::-1],
    "french": _with_signs(["tr", "ca", "co", "pi"]),
    "german": _with_signs(["Kreuz", "Karo", "Herz", "Pik"], "{sign} {rank}"),
    "pictures": lambda card: chr(
        0x1F0A1 + 16 * "SHDC".index(card[1]) + "A23456789TJ QK".index(card[0])
    ),
}


def columns_of(deck):
    return [list(deck[n * (n + 1) // 2 :][: n + 1]) for n in range(7)]


def _across(piles):
    return [list(row) for row in zip_longest(*piles, fillvalue="")]


def _wrapped(cards, width):
    return [list(cards[start : start + width]) for start in range(0, len(cards), width)]


# Each gives the rows of cells for a deck.
LISTS = {
    "line": lambda deck: [list(deck)],
    "wrapped": lambda deck: _wrapped(deck, 13),
    "sevens": lambda deck: _wrapped(deck, 7),
    "a card a line": lambda deck: _wrapped(deck, 1),
}
PILES = {
    "columns, stock": lambda deck: [*columns_of(deck), list(deck[28:])],
    "stock, columns": lambda deck: [list(deck[28:]), *columns_of(deck)],
}
TABLES = {
    "stock below": lambda deck: [*_across(columns_of(deck)), list(deck[28:])],
    "stock above": lambda deck: [list(deck[28:]), *_across(columns_of(deck))],
    "stock in threes": lambda deck: [*_across(columns_of(deck)), *_wrapped(deck[28:], 3)],
    "stock on the right": lambda deck: _across([*columns_of(deck), deck[28:]]),
    "stock on the left": lambda deck: _across([deck[28:], *columns_of(deck)]),
}


def digits_of(deck):
    cards = [*filter(None, (card for row in _across(columns_of(deck)) for card in row)), *deck[28:]]
    return "".join(f"{FRENCH.faces[c].rank + 1:02}{FRENCH.faces[c].suit + 1}" for c in cards)


def joined(rows, gap=","):
    """CSV, if a spreadsheet would use that gap."""
    if gap not in (",", ";", "\t"):
        return "".join(gap.join(row) + "\n" for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter=gap, lineterminator="\n").writerows(rows)
    return text.getvalue()


def workbook(hidden=(), merged="", columns="", **sheets):
    """An .xlsx file's bytes, from each sheet's rows. A row or a cell may be given as XML bytes."""
    schemas = "http://schemas.openxmlformats.org"
    links = f"{schemas}/officeDocument/2006/relationships"

    def cell(value):
        if isinstance(value, bytes):
            return value.decode()
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def row(cells):
        return (
            cell(cells) if isinstance(cells, bytes) else f"<row>{''.join(map(cell, cells))}</row>"
        )

    def relationships(kind, targets):
        found = (f'<Relationship Id="{t}" Type="{links}/{kind}" Target="{t}"/>' for t in targets)
        return f"<Relationships>{''.join(found)}</Relationships>"

    paths = {name: f"worksheets/sheet{n}.xml" for n, name in enumerate(sheets, 1)}
    listed = "".join(
        f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}" r:id="{path}"/>'
        for name, path in paths.items()
    )
    merges = merged and f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>'
    data = io.BytesIO()
    with ZipFile(data, "w") as book:
        book.writestr("_rels/.rels", relationships("officeDocument", ["xl/workbook.xml"]))
        book.writestr("xl/_rels/workbook.xml.rels", relationships("worksheet", paths.values()))
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{links}"><sheets>{listed}</sheets></workbook>'
        )
        for name, rows in sheets.items():
            cells = f"<cols>{columns}</cols><sheetData>{''.join(map(row, rows))}</sheetData>"
            book.writestr(f"xl/{paths[name]}", f"<worksheet>{cells}{merges}</worksheet>")
    return data.getvalue()


def open_document(*rows):
    """An .ods file's bytes. A row is a text for its one cell, or XML bytes."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    plain = (
        '<table:table-row><table:table-cell office:value-type="string"><text:p>{}</text:p>'
        "</table:table-cell></table:table-row>"
    )
    table = "".join(row.decode() if isinstance(row, bytes) else plain.format(row) for row in rows)
    data = io.BytesIO()
    with ZipFile(data, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="a">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()
