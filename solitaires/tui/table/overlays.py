"""What is laid over the table: the card at a game's end, and the curtain between two people."""

from collections.abc import Callable, Sequence
from textwrap import wrap

from solitaires.core.text import sentence
from solitaires.play.snapshot import Curtain
from solitaires.present.panel import Ending
from solitaires.tui.boards.base import EndingCard
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

_WIDEST = 50


def draw_ending(felt: Canvas, ending: Ending, style: EndingCard, keys: Sequence[Key]) -> None:
    """Of the card's presses, those among `keys` are shown, and can be clicked."""
    width = min(felt.width - 2, _WIDEST)
    lines = [line for part in ending.facts for line in wrap(part, width - 4)]
    runs = {name: key.run for key in reversed(keys) for name in key.names.split()}
    presses = [(name, words) for name, words in style.presses if name in runs]
    height = 3 + len(lines) + bool(presses)
    left, is_framed = (felt.width - width) // 2, True
    if style.shrinks and (free := _free_rows(felt.part(left, 0, width, felt.height))) < height:
        # No frame, and the last press shares the result's row. At worst it covers a card's foot.
        lines, presses, is_framed = lines[: max(free - 1, 1)], presses[-1:], False
        height = 1 + len(lines)
    top = round((felt.height - height) * style.place)
    card = felt.part(left, top, width, height).hit_region(lambda: None)
    ink, key_ink = (
        ("on_accent", "on_accent bold reverse") if ending.won else ("text", "accent bold")
    )
    card.fill("accent" if ending.won else "panel")
    inside = card.frame(ink if ending.won else "dim") if is_framed else card
    result = f"★ {ending.result} ★" if ending.won else ending.result
    if is_framed or not presses:
        inside.line(0, result, f"{ink} bold", "centre")
    else:
        inside.text(1, 0, result, f"{ink} bold")
    for y, line in enumerate(lines, 1):
        inside.line(y, line, ink, "centre")
    spare = inside.width - sum(len(name) + len(words) + 4 for name, words in presses) + 3
    x, y = (spare // 2, inside.height - 1) if is_framed else (spare - 1, 0)
    for name, words in presses:
        button = inside.part(x, y, len(name) + len(words) + 1, 1).hit_region(runs[name])
        button.spans(0, 0, [(name, key_ink), (f" {words}", ink)])
        x += button.width + 3


def _free_rows(felt: Canvas) -> int:
    """The rows at its foot on which nothing is drawn."""
    rows = (felt.part(0, y, felt.width, 1) for y in reversed(range(felt.height)))
    return next((free for free, row in enumerate(rows) if not row.is_all("felt")), felt.height)


_CURTAIN_WIDTH, _CURTAIN_HEIGHT = 56, 15


def draw_curtain(canvas: Canvas, curtain: Curtain, lift: Callable[[], object]) -> None:
    canvas.fill("back", "░", "back_ink")
    card = canvas.centred(_CURTAIN_WIDTH, _CURTAIN_HEIGHT).fill("panel").frame("accent")
    sheet = Sheet(card.part(2, 1, card.width - 4, card.height - 1))
    if person := curtain.waiting_for:
        sheet.take(2).line(0, f"Pass the keyboard to {person.name}", "accent bold", "centre")
        sheet.take(2).line(0, "Everyone else: look away.", "text", "centre")
        button = sheet.take(2).part(0, 0, sheet.width, 1).hit_region(lift)
        words = [(" y ", "accent bold reverse"), (f"  I am {person.name}: show my cards", "text")]
        button.spans(button.width // 2, 0, words, "centre")
    else:
        sheet.take(6).line(0, "The bots are playing", "text bold", "centre")
    if curtain.news:
        sheet.heading("The last turns")
        for line in curtain.news:
            sheet.note(sentence(line), "text")
