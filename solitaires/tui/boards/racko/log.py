"""The latest turns, in the order in which they were played."""

from rich.cells import cell_len

from solitaires.games.racko.view import View
from solitaires.games.racko.words import turn_words
from solitaires.tui.drawing.canvas import Canvas, clipped


def draw_log(canvas: Canvas, view: View) -> None:
    inside = canvas.fill("shade").part(1, 0, canvas.width - 1, canvas.height)
    if headed := inside.height > 4:
        inside.text(0, 0, "The last turns", "text bold")
    entries = log_entries(view, inside.height - headed)
    for y, (name, words) in enumerate(entries, headed):
        name = clipped(name, inside.width - cell_len(words) - 1)
        newest = y == len(entries) + headed - 1
        inside.text(0, y, f"{name} {words}".lstrip(), "text" if newest else "dim")


def log_entries(view: View, most: int) -> list[tuple[str, str]]:
    entries: list[tuple[str, str]] = []
    held: list[int] = list(view.rack)  # this seat's rack, as the turns are taken back
    for turn in reversed(view.turns[-most:]):
        if turn.reshuffled:
            entries.append(("", "The discards became a new draw pile"))
        kept = None
        if turn.seat == view.seat and turn.slot is not None:
            kept, held[turn.slot] = held[turn.slot], turn.discarded
        entries.append((view.names[turn.seat], turn_words(turn, kept)))
    if view.holding:
        entries.insert(0, (view.names[view.mover], f"drew {view.drawn or 'blind'}"))
    return entries[:most][::-1] or [("", "Nobody has played yet")]
