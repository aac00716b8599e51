"""Cards at every size, from a chip on one line to a full face with pips, and confetti."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from solitaires.core.cards import Card, Pack
from solitaires.tui.drawing.canvas import Canvas, cached_drawing
from solitaires.tui.drawing.palette import Palette

Look = Literal["plain", "lit", "dim", "good", "bad"]
Size = tuple[int, int]

SIZES: tuple[Size, ...] = (
    (3, 1),
    (3, 2),
    (4, 2),
    (5, 3),
    (6, 4),
    (7, 5),
    (9, 6),
    (11, 7),
    (13, 9),
    (17, 11),
    (21, 15),
)

_FOUR_COLOURS = {"clubs": "green", "diamonds": "blue"}
_OWN_COLOURS = {"oros": "gold", "copas": "red", "espadas": "blue", "bastos": "green"}
_COURTS = {"jack": "♝", "queen": "♛", "king": "♚", "sota": "♝", "caballo": "♞", "rey": "♚"}
# For each number of pips: the rows of the side columns and of the middle one, in sixths.
_PIPS = {
    1: ((), (3,)),
    2: ((), (0, 6)),
    3: ((), (0, 3, 6)),
    4: ((0, 6), ()),
    5: ((0, 6), (3,)),
    6: ((0, 3, 6), ()),
    7: ((0, 3, 6), (1.5,)),
    8: ((0, 3, 6), (1.5, 4.5)),
    9: ((0, 2, 4, 6), (3,)),
    10: ((0, 2, 4, 6), (1, 5)),
}
MARKS: dict[Look, str] = {"lit": "•", "good": "✓", "bad": "×"}


def largest_size(width: int, height: int) -> Size:
    """The largest card that fits."""
    return max((size for size in SIZES if size[0] <= width and size[1] <= height), default=SIZES[0])


def suit_ink(palette: Palette, pack: Pack, card: Card) -> str:
    """A card's colour on paper."""
    suit = pack.suit_of(card)
    usual = _OWN_COLOURS.get(suit.name.partition(" ")[0], "red" if suit.red else "black")
    return _FOUR_COLOURS.get(suit.name, usual) if palette.four_colour else usual


def paper(look: Look) -> str:
    return "paper" if look == "plain" else f"paper_{look}"


@cached_drawing
def draw_card(
    canvas: Canvas, pack: Pack, card: Card, look: Look = "plain", overlaps: bool = False
) -> None:
    """Fill the canvas with a face. Its name stands in its rounded top edge, so that cards can lie
    on each other; a chip that `overlaps` another has no such edge, and is marked at its left.
    """
    width, height = canvas.width, canvas.height
    ink = suit_ink(canvas.palette, pack, card)
    bold = f"{ink} bold" + (" underline" if look == "lit" and width < 5 else "")
    rank, suit = pack.rank_of(card).sign, pack.suit_of(card).sign
    canvas.fill(paper(look))
    if height == 1:
        canvas.text(0, 0, "▏" if overlaps else "", "edge")
        canvas.text(max(width - len(rank + suit) + 1, 0) // 2, 0, rank + suit, bold)
        return
    if width < 5:
        canvas.text(max(width - len(rank), 0) // 2, 0, rank, bold)
        canvas.text(max(width - len(suit) + 1, 0) // 2, height - 1, suit, ink)
        return
    canvas.frame("edge")
    end = canvas.text(int(len(rank + suit) < width), 0, rank + suit, bold)
    if look in MARKS and end < width - 1:
        canvas.text(width - 2, 0, MARKS[look], "black")
    if height >= 4:
        canvas.text(width - 1, height - 1, rank + suit, bold, align="right")
    if width >= 9 and height >= 7:
        _draw_middle(canvas, pack, card, ink)
    elif height >= 3:
        canvas.text((width - 1) // 2, (height - 1) // 2, suit, ink, align="centre")


def _draw_middle(canvas: Canvas, pack: Pack, card: Card, ink: str) -> None:
    rank, suit = pack.rank_of(card), pack.suit_of(card).sign
    middle, count = canvas.width // 2, pack.faces[card].rank + 1
    if rank.name in _COURTS:
        portrait = canvas.centred(canvas.width - 4, canvas.height - 2).frame(ink)
        portrait.line(portrait.height // 2, _COURTS[rank.name], f"{ink} bold", "centre")
        portrait.line(0, suit, ink)
        portrait.line(portrait.height - 1, suit, ink, "right")
        return
    sides, centre = _PIPS.get(count if len(suit) == 1 and rank.sign != suit else 1, _PIPS[1])
    top = 1 + (canvas.height >= 11)
    reach, spread = canvas.height - 1 - 2 * top, canvas.width // 5
    for sixths, columns in ((sides, (-spread, spread)), (centre, (0,))):
        for sixth in sixths:
            for column in columns:
                y = canvas.height // 2 + round((sixth - 3) * reach / 6)
                canvas.text(middle + column, y, suit, ink, align="centre")


@cached_drawing
def draw_back(canvas: Canvas, lit: bool = False) -> None:
    ink = "accent" if lit else "back_ink"
    canvas.fill("back", "░", ink)
    if canvas.width >= 5 and canvas.height >= 3:
        canvas.frame(f"{ink} bold" if lit else ink).fill("back", "░", "back_ink")


@cached_drawing
def draw_named_back(canvas: Canvas, name: str, lit: bool = False) -> None:
    """A face-down card with a word on it, such as its place or the size of its pile."""
    canvas.fill("accent" if lit else "back")
    if canvas.width >= 5 and canvas.height >= 3:
        canvas.frame("on_accent" if lit else "back_ink")
    elif canvas.height > 1 and canvas.palette.monochrome:
        canvas.line(canvas.height - 1, "░" * canvas.width, "back_ink")
    canvas.line((canvas.height - 1) // 2, name, "on_accent bold" if lit else "paper_dim", "centre")


@cached_drawing
def draw_stacked_backs(canvas: Canvas) -> None:
    """Face-down cards that lie on each other, a row for each."""
    sign = "░" if canvas.palette.monochrome else "─"
    canvas.fill("back")
    for y in range(canvas.height):
        canvas.text(0, y, f"╭{sign * (canvas.width - 2)}╮", "back_ink")


@cached_drawing
def draw_hollow(canvas: Canvas, label: str = "", lit: bool = False) -> None:
    """An empty place on the felt."""
    ink = "accent bold" if lit else "faint"
    canvas.fill("shade")
    if canvas.width >= 5 and canvas.height >= 3:
        canvas.frame(ink)
    canvas.line((canvas.height - 1) // 2, label, ink if lit else "dim", "centre")


def draw_signs(canvas: Canvas, signs: Sequence[tuple[Look, str]]) -> None:
    """A row that tells where a lesson's moves go. Two that share it have room for their marks."""
    width = canvas.width // max(len(signs), 1)
    for index, (look, words) in enumerate(signs):
        sign = canvas.part(index * width, 0, width, 1).fill(paper(look))
        text = MARKS[look] + (words if len(words) < width else "")
        sign.line(0, text, "black bold", "centre")


def draw_confetti(canvas: Canvas, fraction: float) -> None:
    """Suit signs thrown up from below, `fraction` of the way through their flight."""
    if fraction >= 1:
        return
    toss = Random(0)
    for _ in range(canvas.width * canvas.height // 18):
        delay, drift, lift = toss.uniform(0, 0.4), toss.uniform(-0.55, 0.55), toss.uniform(0.4, 1.1)
        sign, ink = toss.choice("♠♥♦♣•"), toss.choice(("accent", "text", "good", "bad"))
        flight = (fraction - delay) / 0.6
        if 0 < flight < 1:
            x = canvas.width * (0.5 + drift * flight * 1.3)
            y = canvas.height * (1 - 4 * lift * flight * (1 - flight))
            canvas.text(int(x), int(y), sign, ink)
