"""Klondike's part of the odds panel: what `winnable` means, and how rare the cards on show are."""

from functools import lru_cache

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.figures import Estimate, Number
from solitaires.core.numbers import one_in
from solitaires.counting.patterns import pattern_name, rarities
from solitaires.games.klondike.table import View
from solitaires.tui.drawing.sheet import Sheet

_RARE = mpq(1, 20)


def draw_klondike_odds(sheet: Sheet, view: View, winnable: Number | None) -> None:
    assumes = winnable.assumes if isinstance(winnable, Estimate) else "perfect foresight"
    sheet.note(f"A ceiling: it assumes {assumes}.", "text", rows=3)
    _draw_patterns(sheet, "Up-cards dealt", view.up_cards)
    if len(view.tops) > 1:
        _draw_patterns(sheet, f"{len(view.tops)} column tops now", view.tops)
    if sheet.room >= 6 and sheet.width >= 28 and view.unseen:
        _draw_unseen(sheet, view.unseen)


def _draw_patterns(sheet: Sheet, title: str, cards: Deck) -> None:
    sheet.heading(title, "rarity")
    for name, chance in _rarities(cards):
        ink = "accent bold" if chance <= _RARE else "text"
        sheet.row(name, one_in(chance), ink, ink if chance <= _RARE else "dim")


@lru_cache(maxsize=8)
def _rarities(cards: Deck) -> list[tuple[str, mpq]]:
    found = rarities(cards).items()
    return [(pattern_name(family, label), chance) for family, (label, chance) in found]


def _draw_unseen(sheet: Sheet, unseen: Deck) -> None:
    """The cards that each sample shuffles."""
    sheet.heading("Not seen yet", str(len(unseen)))
    for suit in FRENCH.suits:
        signs = (
            rank.sign if rank.code + suit.code in unseen else "·".rjust(len(rank.sign))
            for rank in FRENCH.ranks
        )
        sheet.row(suit.sign, " ".join(signs), "text", "text bold")
