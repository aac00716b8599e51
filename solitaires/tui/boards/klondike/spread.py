"""The waste and the stock, spread out in order along the foot of the felt.

From the top, it has a caption, a row of marks, and the cards. Short of room, it keeps the cards.
"""

from itertools import accumulate, pairwise

from msgspec import Struct, structs

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.games.klondike.stock import Shift, shift_of, within_reach
from solitaires.games.klondike.table import STOCK_CARDS, UNSEEN, View
from solitaires.tui.boards.klondike.selection import SPREAD, Selection
from solitaires.tui.drawing.canvas import Canvas, Span, cached_drawing
from solitaires.tui.drawing.cards import MARKS, Look, paper, suit_ink

LOOK, PICK = ("l", "look through"), ("j", "pick a card")
LEAST_ROWS = 2
_ABOVE = 2  # rows over the cards
_WIDE = 4  # columns for each card, on a large felt
_WITHIN: Span = ("▾", "accent")
_FLEETING: Span = ("▿", "text bold")
_GAINED: Span = ("+", "good bold")
_LOST: Span = ("×", "bad bold")
_ON_TOP: Span = ("e", "accent bold")


def rows_wanted(width: int, height: int) -> int:
    """On a felt of this size."""
    is_large = width > _WIDE * (STOCK_CARDS + 1) and height >= 36
    return _ABOVE + LEAST_ROWS + is_large


class Spread(Struct, frozen=True):
    """Its drawing is kept for as long as this stays the same, which it does through most draws."""

    cards: Deck
    reach: frozenset[Card]
    lit: frozenset[Card]
    held: Card | None
    shift: Shift
    key: tuple[str, str] | None  # that the caption offers
    firsts: range  # the places at which a draw of three begins
    # A lesson's: its cards, those that are within reach only for now, and until when.
    looks: tuple[tuple[Card, Look], ...] = ()
    fleeting: frozenset[Card] = frozenset()
    until: str = ""

    @classmethod
    def of(cls, view: View, lit: Deck, is_held: bool, has_keys: bool) -> "Spread":
        cards, reach = view.waste + view.stock, frozenset(within_reach(view))
        held = lit[0] if is_held and lit and lit[0] in reach else None
        shift = shift_of(view, held) if held else Shift()
        key = LOOK if UNSEEN in view.stock and not view.passes else PICK if reach else None
        lit_here = frozenset(lit).intersection(cards)
        start = len(view.waste) if view.last_pass else 0  # or else as the next pass draws them
        firsts = range(start, len(cards) * (view.draw > 1), view.draw)
        key = key if has_keys and not held else None
        return cls(cards, reach, lit_here, held, shift, key, firsts)

    def in_a_lesson(self, view: View, looks: tuple[tuple[Card, Look], ...]) -> "Spread":
        """It shows what the mistake puts out of reach, if that is a card of the lesson."""
        marked, top = dict(looks), "".join(view.waste[-1:])
        lost = frozenset(shift_of(view, top).lost if marked.get(top) == "bad" else ())
        if not lost.isdisjoint(marked):
            until = f" lost by taking {FRENCH.show(top)}"
            return structs.replace(self, looks=looks, fleeting=lost, until=until)
        again = self.reach if view.last_pass else within_reach(view.but(waste=(), stock=self.cards))
        fleeting = self.reach.difference(again)
        return structs.replace(self, looks=looks, fleeting=fleeting, until=" in this pass only")

    def look(self, card: Card) -> Look:
        if card in self.lit:
            return "lit"
        if look := dict(self.looks).get(card):
            return look
        if card in self.shift.gained:
            return "good"
        return "bad" if card in self.shift.lost else "plain" if card in self.reach else "dim"

    def mark(self, card: Card) -> Span | None:
        if card in self.lit:
            return "•", "accent bold"
        if card in self.fleeting:
            return _FLEETING
        if card in self.shift.gained:
            return _GAINED
        if card in self.shift.lost:
            return _LOST
        return _WITHIN if card in self.reach else None

    def caption(self) -> tuple[str, list[Span]]:
        """Its title, and what the marks mean."""
        if self.fleeting:
            return "Stock", [_WITHIN, (" within reach  ", "dim"), _FLEETING, (self.until, "dim")]
        if not self.held:
            return "Stock in order", [_WITHIN, (" within reach", "dim")] if self.reach else []
        legend = [_GAINED, (" within reach", "dim")] if self.shift.gained else []
        if self.shift.lost:
            legend += [("  ", "dim"), _LOST, (" out of reach", "dim")]
        unchanged: list[Span] = [("the same cards stay in reach", "dim")]
        return f"If you play {FRENCH.show(self.held)}:", legend or unchanged


def draw_spread(canvas: Canvas, spread: Spread, drawn: int, margin: int) -> None:
    """The last `drawn` card shows the waste's key. The columns leave `margin` at each side."""
    _draw_cards(canvas, spread, margin)
    if drawn and spread.mark(spread.cards[drawn - 1]) == _WITHIN:
        _draw_mark(canvas, _edges(canvas, spread.cards, margin)[drawn - 1], _ON_TOP)


def _top(canvas: Canvas) -> int:
    """The cards' first row."""
    return min(_ABOVE, canvas.height - LEAST_ROWS)


def _edges(canvas: Canvas, cards: Deck, margin: int) -> list[int]:
    """Where each card begins, and where the last ends. They keep the margin if there is room."""
    most = canvas.height - _top(canvas) + 1
    pitch = max(min((canvas.width - 2 * margin) // len(cards), most), 2)
    widths = [max(pitch, 3) if card.startswith("T") else pitch for card in cards]
    return list(accumulate(widths, initial=min(margin, (canvas.width - sum(widths)) // 2)))


@cached_drawing
def _draw_cards(canvas: Canvas, spread: Spread, margin: int) -> None:
    top = _top(canvas.fill("felt"))
    if top == _ABOVE:
        _draw_caption(canvas.part(margin, 0, canvas.width - 2 * margin, 1), spread)
    places = pairwise(_edges(canvas, spread.cards, margin))
    for at, (card, (left, right)) in enumerate(zip(spread.cards, places, strict=True)):
        target = Selection(SPREAD, None if card == UNSEEN else card)
        canvas.part(left, top - 1, right - left, canvas.height + 1).hit_region(target)
        face = canvas.part(left, top, right - left, canvas.height - top)
        _draw_edge(face, card, spread.look(card), at > 0 and at in spread.firsts)
        if canvas.palette.monochrome and (look := dict(spread.looks).get(card)):
            face.text(0, 1, MARKS[look], "black")
        if mark := spread.mark(card):
            _draw_mark(canvas, left, mark)


def _draw_mark(canvas: Canvas, left: int, mark: Span) -> None:
    """Over its card or, with no row for that, beside the suit."""
    if top := _top(canvas):
        canvas.text(left + 1, top - 1, *mark)
    else:
        canvas.text(left, 1, mark[0], "black")


def _draw_caption(row: Canvas, spread: Spread) -> None:
    title, legend = spread.caption()
    row.line(0, title)
    if spread.key:
        key, words = spread.key
        button = row.part(row.width - len(words) - 2, 0, len(words) + 2, 1)
        button.spans(0, 0, [(key, "accent bold"), (f" {words}", "dim")])
        button.hit_region(Selection(SPREAD) if spread.key == LOOK else None)
    row.spans(len(title) + 2, 0, legend)


@cached_drawing
def _draw_edge(canvas: Canvas, card: Card, look: Look, is_apart: bool) -> None:
    """The part of a card that the next one leaves uncovered. One that `is_apart` has a gap."""
    if card == UNSEEN:
        canvas.fill("back", "░" if canvas.palette.monochrome else " ", "back_ink")
    else:
        ink, suit = suit_ink(canvas.palette, FRENCH, card), FRENCH.suit_of(card).sign
        canvas.fill(paper(look)).text(1, 0, FRENCH.rank_of(card).sign, f"{ink} bold")
        canvas.text(1, 1, suit, ink)
    for y in range(canvas.height):
        if is_apart:
            canvas.text(0, y, " ", "faint", "felt")
        else:
            canvas.text(0, y, "▏", "back_ink" if card == UNSEEN else "faint")
