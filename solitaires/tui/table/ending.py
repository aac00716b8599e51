"""The card that lies on the table when a game, or a deal of a match, has ended."""

from collections.abc import Sequence
from textwrap import wrap

from solitaires.tui.boards.base import Ending
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key

_WIDEST = 50


def draw_ending(felt: Canvas, ending: Ending, keys: Sequence[Key]) -> None:
    """Of the ending's presses, those among `keys` are shown, and can be clicked."""
    width = min(felt.width - 2, _WIDEST)
    lines = [line for part in ending.fact.splitlines() for line in wrap(part, width - 4)]
    runs = {name: key.run for key in reversed(keys) for name in key.names.split()}
    presses = [(name, words) for name, words in ending.presses if name in runs]
    height = 3 + len(lines) + bool(presses)
    top = round((felt.height - height) * ending.place)
    card = felt.part((felt.width - width) // 2, top, width, height).spot(lambda: None)
    ink, key_ink = (
        ("on_accent", "on_accent bold reverse") if ending.won else ("text", "accent bold")
    )
    inside = card.fill("accent" if ending.won else "panel").frame(ink if ending.won else "dim")
    inside.line(0, f"★ {ending.result} ★" if ending.won else ending.result, f"{ink} bold", "centre")
    for y, line in enumerate(lines, 1):
        inside.line(y, line, ink, "centre")
    x = (inside.width - sum(len(name) + len(words) + 4 for name, words in presses) + 3) // 2
    for name, words in presses:
        button = inside.part(x, inside.height - 1, len(name) + len(words) + 1, 1).spot(runs[name])
        button.spans(0, 0, [(name, key_ink), (f" {words}", ink)])
        x += button.width + 3
