"""A RACK-O rack, seen from the front.

As on the real cards, the higher a number, the further right it is printed, so a sorted rack is one
diagonal from the front card, at the bottom, to the back one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from solitaires.games.racko.rack import SLOTS, Gap, spans
from solitaires.tui.drawing.canvas import Align, Canvas
from solitaires.tui.drawing.cards import Look, draw_stacked_backs, paper

SLOT_KEYS = "1234567890"
_TAB = 4  # the width of the tab that a number is printed on


@dataclass(frozen=True)
class Strip:
    """The part of one card that shows above the card in front of it."""

    card: int | None  # None if it is face down
    look: Look = "plain"
    note: str = ""
    leaving: int | None = None  # in a preview, the card that this one would replace


def fitting(gaps: Sequence[Gap]) -> dict[int, range]:
    """For each slot that must change, the numbers that leave room for its neighbours."""
    return {
        slot: range(gap.cards.start + before, gap.cards.stop - (len(gap.slots) - 1 - before))
        for gap in gaps
        for before, slot in enumerate(gap.slots)
    }


def keeper_strips(rack: Sequence[int], gaps: Sequence[Gap]) -> list[Strip]:
    wanted = fitting(gaps)
    return [
        Strip(card, "plain", f"needs {spans(wanted[slot])}")
        if slot in wanted
        else Strip(card, "good", "✓ keep")
        for slot, card in enumerate(rack)
    ]


def slot_area(canvas: Canvas, slot: int) -> Canvas:
    """Rows that the ten slots cannot share equally go to the front card."""
    pitch = canvas.height // SLOTS
    top = (SLOTS - 1 - slot) * pitch
    return canvas.part(0, top, canvas.width, pitch if slot else canvas.height - top)


def draw_strips(
    canvas: Canvas, strips: Sequence[Strip], top: int, guide: int | None = None
) -> None:
    """`guide` is a card on offer: a dotted line shows where it falls among the others."""
    flare = min(canvas.width // 14 - 1, 4) if canvas.height >= 2 * SLOTS else 0
    edge = flare + canvas.palette.monochrome
    for slot, strip in enumerate(strips):
        row = slot_area(canvas, slot)
        inset = slot * (flare + 1) // SLOTS  # cards further back look narrower
        card = row.part(inset, 0, row.width - 2 * inset, row.height)
        if strip.card is None:
            _draw_back(card, strip)
            continue
        _draw_paper(card, strip.look)
        face = row.part(edge, 0, row.width - 2 * edge, canvas.height // SLOTS)
        if guide is not None:
            for y in range(face.height):
                face.text(_place(face, guide, top) + _TAB // 2, y, "┊", "blue")
        in_front = strips[slot - 1].card if slot else None
        breaks = in_front is not None and strip.card < in_front and strip.look != "good"
        _draw_face(face, strip, strip.card, top, breaks)
        if row.height > face.height:
            row.line(row.height - 1, "R A C K - O", "edge bold", "centre")


def _place(canvas: Canvas, card: int, top: int) -> int:
    return round((card - 1) * (canvas.width - _TAB) / (top - 1))


def _draw_paper(canvas: Canvas, look: Look) -> None:
    canvas.fill(paper(look)).text(0, 0, "▔" * canvas.width, "edge")
    if canvas.palette.monochrome:
        for y in range(canvas.height):
            canvas.line(y, "│", "edge")
            canvas.line(y, "│", "edge", "right")


def _draw_back(canvas: Canvas, strip: Strip) -> None:
    ink = "paper_lit bold" if strip.look == "lit" else "back_ink"
    draw_stacked_backs(canvas)
    if strip.note:
        canvas.line(0, f" {strip.note} ", ink, "centre")


def _draw_face(canvas: Canvas, strip: Strip, card: int, top: int, breaks: bool) -> None:
    x, y = _place(canvas, card, top), (canvas.height - 1) // 2
    if strip.leaving:
        left = _place(canvas, strip.leaving, top) + 1
        if x - 2 < left < x + _TAB:  # step out from under the new card's tab
            left = x - 2 if 2 * card > top else x + _TAB
        canvas.text(left, y, f"{strip.leaving:2}", "red strike")
    if strip.note:
        side: Align = "right" if 2 * card <= top else "left"
        canvas.line(canvas.height // 2, f" {strip.note} ", "black", side)
    ink = "paper bold" + " reverse" * canvas.palette.monochrome
    tab = canvas.part(x, 0, _TAB, canvas.height).fill("red" if breaks else "back", ink=ink)
    tab.text(0, y, f"{'◂' if breaks else ' '}{card:2} ", ink)
