"""Pictures in square pixels, for the back of a room: a QR code, and numbers in large type."""

from collections.abc import Sequence
from itertools import zip_longest

from solitaires.tui.drawing.canvas import Canvas

Bitmap = Sequence[Sequence[int]]

_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "%": "##..# ##.#. ..#.. .#.## #..##",
    "?": "### ..# .## ... .#.",
    "–": "... ... ### ... ...",
    "<": "..# .#. #.. .#. ..#",
    ".": ". . . . #",
    ":": ". # . # .",
    " ": ". . . . .",
}
_UNIT = 6  # columns for a per cent sign
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def draw_large(canvas: Canvas, text: str, ink: str) -> None:
    """As large as fits, in the middle. Without room, or with a letter, it is plain bold text."""
    number = text.removesuffix("%")
    area = canvas.part(0, 0, canvas.width - _UNIT * (number != text), canvas.height)
    if not (set(number) <= _GLYPHS.keys() and (drawn := draw_pixels(area, _bitmap(number), ink))):
        canvas.line(canvas.height // 2, text, f"{ink} bold", "centre")
    elif number != text:  # the sign stays small, which leaves room for another digit
        x, y = (area.width + drawn.width) // 2 + 1, (area.height + drawn.height) // 2
        if not draw_pixels(canvas.part(x, y - 3, _UNIT - 1, 3), _bitmap("%"), ink):
            canvas.text(x, y - 1, "%", ink)


def _bitmap(text: str) -> Bitmap:
    rows = zip(*(_GLYPHS[sign].split() for sign in text), strict=True)
    return [[pixel == "#" for pixel in ".".join(row)] for row in rows]


def draw_pixels(canvas: Canvas, bitmap: Bitmap, ink: str, ground: str = "") -> Canvas | None:
    """As large as fits, in the middle; it gives the place. The least pixel is half a cell."""
    scale = min(canvas.width // len(bitmap[0]), 2 * canvas.height // len(bitmap))
    scale -= scale % 2 * canvas.palette.ascii  # which has no half blocks
    if scale < 1:
        return None
    rows = [[pixel for pixel in row for _ in range(scale)] for row in bitmap for _ in range(scale)]
    has_colour = not canvas.palette.monochrome and canvas.palette.colour(ink) != "default"
    area = canvas.centred(len(rows[0]), (len(rows) + 1) // 2)
    for y, pair in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue=[0] * area.width)):
        for x, halves in enumerate(zip(*pair, strict=True)):
            if any(halves) or ground:
                # A block may leave a gap between two rows, which a background closes.
                area.text(x, y, _HALVES[halves], ink, ink if all(halves) and has_colour else ground)
    return area
