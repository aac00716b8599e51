"""Klondike's part of the odds panel."""

from functools import lru_cache
from itertools import groupby

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.figures import Figure, Number, is_provisional
from solitaires.core.numbers import number_text, one_in
from solitaires.core.text import sentence
from solitaires.counting.patterns import pattern_name, rarities
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.tui.drawing.cards import draw_card
from solitaires.tui.drawing.sheet import Sheet

_RARE = mpq(1, 20)
_CHIP = 4  # cells
_LOST = "No card can save this game now."


def draw_hopes(sheet: Sheet, view: View, hopes: Deck | None, chance: Number | None) -> None:
    """`hopes` is None while they are being worked out."""
    if view.won:
        return
    sheet.heading("Hoping for")
    if chance and chance.value in (0, 1):
        sure = "No luck is needed now: play well, and it is won."
        lost = "No win is left. Only the cards sent up pay." if view.vegas else _LOST
        sheet.note(sure if chance.value else lost, "text")
    elif hopes:
        row = sheet.take(1)
        for index, card in enumerate(hopes):
            draw_card(row.part(index * (_CHIP + 1), 0, _CHIP, 1), FRENCH, card)
        drawing = UNSEEN in view.stock
        sheet.note("if drawn, it plays at once" if drawing else "as the next card to turn")
    elif hopes is not None:
        sheet.note("No one card would change much.", "text")
    elif is_provisional(chance):
        sheet.note("The best cards show here once the odds are ready.")


def draw_table_facts(sheet: Sheet, view: View) -> None:
    """The cards not seen yet, and the rarest thing about those on top."""
    if unseen := view.unseen:
        sheet.heading("Not seen yet", str(len(unseen)))
        for suit in FRENCH.suits:
            row = sheet.take(1)
            row.text(0, 0, suit.sign, "bad" if suit.red else "text")
            row.text(2, 0, _ranks_text(unseen, suit.code, row.width - 2), "text")
    if len(view.tops) > 2:
        name, chance = min(_rarities(view.tops), key=lambda found: found[1])
        rarity, ink = one_in(chance), "accent" if chance <= _RARE else "text"
        fits = len(name + rarity) < sheet.width
        sheet.heading("The top cards", "how rare" if fits else rarity)
        sheet.row(name, rarity if fits else "", ink, ink)


def _ranks_text(unseen: Deck, suit: str, width: int) -> str:
    """'A 4 5 6 K', or 'A 4–6 K' if that is too wide."""
    runs = groupby(FRENCH.ranks, lambda rank: rank.code + suit in unseen)
    signs = [[rank.sign for rank in run] for there, run in runs if there]
    text = " ".join(sign for run in signs for sign in run) or "none"
    short = (f"{run[0]}–{run[-1]}" if len(run) > 2 else " ".join(run) for run in signs)
    return text if len(text) <= width else " ".join(short)


def draw_second_page(sheet: Sheet, view: View, ceiling: Figure | None) -> None:
    if view.unseen:
        sheet.heading("The ceiling")
        if isinstance(ceiling, Number):
            share = number_text(ceiling, 0)
            sheet.note(f"A cheat who saw every card could win {share} from here.", "text", rows=2)
        else:
            sheet.note("Working it out…", rows=2)
    _draw_patterns(sheet, "The cards dealt up", view.up_cards)
    if len(view.tops) > 1 and view.tops != view.up_cards:
        _draw_patterns(sheet, "The cards now on top", view.tops)


def _draw_patterns(sheet: Sheet, title: str, cards: Deck) -> None:
    sheet.heading(title)
    for name, chance in _rarities(cards):
        ink = "accent bold" if chance <= _RARE else "text"
        sheet.row(sentence(name), one_in(chance), ink, ink if chance <= _RARE else "dim")


@lru_cache(maxsize=8)
def _rarities(cards: Deck) -> list[tuple[str, mpq]]:
    found = rarities(cards).items()
    return [(pattern_name(family, label), chance) for family, (label, chance) in found]
