"""Drawing the audit screen: the layout being typed, the cards to click, and the log."""

from collections.abc import Callable
from functools import partial

from solitaires.core.cards import FRENCH, Card
from solitaires.counting.patterns import classify, pattern_name
from solitaires.lab.audit.draft import Draft
from solitaires.lab.audit.layouts import COLUMNS
from solitaires.lab.audit.typed import LogLine
from solitaires.tui.drawing.canvas import Canvas, cached_drawing, clipped
from solitaires.tui.drawing.cards import draw_card, draw_hollow, largest_size
from solitaires.tui.shell.widgets import mark_row

_TEN = 9  # the one rank that needs a further cell


def draw_draft(canvas: Canvas, draft: Draft) -> None:
    """Seven places, with their numbers on the row below."""
    pitch = (canvas.width + 1) // COLUMNS
    width, height = largest_size(pitch - 1, canvas.height - 1)
    row = canvas.centred((width + 1) * COLUMNS - 1, height + 1)
    for column in range(COLUMNS):
        place = row.part(column * (width + 1), 0, width, height + 1).hit_region(
            partial(draft.go, column)
        )
        face, card, word = place.part(0, 0, width, height), draft.card(column), draft.words[column]
        here, slipped = column == draft.cursor, bool(draft.slip(column))
        if card:
            draw_card(face, FRENCH, card, "bad" if slipped else "lit" if here else "plain")
        else:
            draw_hollow(face, f"{word}_" if here and not slipped else word, here)
        label = f"{'▴' if here else ''}{column + 1}{'!' if slipped else ''}"
        place.line(height, label, "bad bold" if slipped else "accent" if here else "dim", "centre")


def draw_picker(canvas: Canvas, draft: Draft) -> None:
    """The whole deck, a suit a row, for the mouse."""
    _draw_deck(canvas, frozenset(map(draft.card, range(COLUMNS))), draft.put)


@cached_drawing
def _draw_deck(canvas: Canvas, taken: frozenset[Card | None], put: Callable[[Card], None]) -> None:
    canvas.fill("felt")
    pitch = min(canvas.width // len(FRENCH.ranks), 5)
    grid = canvas.centred(pitch * len(FRENCH.ranks) + 2, len(FRENCH.suits)).fill("shade")
    for card, face in FRENCH.faces.items():
        cell = grid.part(face.rank * pitch + (face.rank >= _TEN), face.suit, pitch, 1)
        cell.hit_region(partial(put, card))
        sign = "·" if card in taken else FRENCH.show(card)
        cell.text(pitch, 0, sign, _ink(card), align="right")


def _ink(card: Card) -> str:
    return "bad" if FRENCH.suit_of(card).red else "text"


def draw_log_line(row: Canvas, numbered: tuple[int, LogLine], chosen: bool) -> None:
    index, line = numbered
    mark_row(row, chosen, ("panel", "bar"))
    x = row.text(1, 0, f"{index + 1:>3} ", "accent bold" if chosen else "dim")
    _draw_entry(row.part(x, 0, row.width - x, 1), line)


def _draw_entry(row: Canvas, entry: LogLine) -> None:
    if not entry.cards:
        row.text(0, 0, clipped(f"! {entry.text[:200]}", row.width), "bad")
    pitch = max(3, min((row.width + 1) // COLUMNS, 4))
    if entry.cards and row.width > pitch * COLUMNS + 20:
        names = [pattern_name(*found) for found in classify(entry.cards).items()]
        words = ", ".join(names[: 2 if row.width > 62 else 1])
        row.text(pitch * COLUMNS + 2, 0, words, "dim")
    for column, card in enumerate(entry.cards):
        row.text(column * pitch + 3, 0, FRENCH.show(card), _ink(card), align="right")
