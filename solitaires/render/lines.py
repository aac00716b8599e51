"""What every block's drawing shares: tones, and fitting text to a width."""

from collections.abc import Mapping

from rich.cells import cell_len, chop_cells
from rich.style import Style

from solitaires.core.report import Tone
from solitaires.core.text import printable

Span = tuple[str, Tone]
Line = list[Span]
Tones = Mapping[Tone, Style]

ANSI_TONES: Tones = {
    "plain": Style(),
    "strong": Style(bold=True),
    "dim": Style(dim=True),
    "accent": Style(color="cyan"),
    "good": Style(color="green"),
    "bad": Style(color="red"),
}


def wrapped(text: str, width: int) -> list[str]:
    """The text broken at spaces, and inside any word that is wider than a line."""
    text = printable(text)
    if cell_len(text) <= width:
        return [text]
    lines = [""]
    for word in text.split():
        if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += " " + word
        else:
            lines += chop_cells(word, width)
    return lines[1:] or lines


def paragraph(text: str, width: int, tone: Tone) -> list[Line]:
    return [[(line, tone)] for part in text.splitlines() for line in wrapped(part, width)]


def padded(text: str, width: int, right: bool = False) -> str:
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


def legend(keys: list[tuple[str, str, Tone]], width: int) -> list[Line]:
    """Each series' mark beside its name, on as few lines as fit."""
    lines: list[Line] = []
    room = 0
    for mark, name, tone in keys:
        need = cell_len(f"  {mark} {name}")
        if need > room:
            lines.append([])
            room = width
        lines[-1] += [(f"  {mark} ", tone), (f"{name} ", "plain")]
        room -= need + 1
    return lines
