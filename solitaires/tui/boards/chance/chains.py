"""The chains of a chance solitaire so far and, at the end, the cycles that decided it."""

from solitaires.core.cards import Deck
from solitaires.core.text import counted
from solitaires.games.chance.game import Chance
from solitaires.games.chance.table import View
from solitaires.tui.drawing.canvas import Ink
from solitaires.tui.drawing.sheet import Sheet

_COUNT_WIDTH = 9


def draw_chains(sheet: Sheet, game: Chance, view: View) -> None:
    if view.is_over:
        _draw_verdict(sheet, game, view)
    elif not view.chains:
        king = game.pack.ranks[-1].name
        sheet.note(
            "A card goes to its own place and frees the one that lies there, which goes to its "
            f"own… until a {king} ends the chain."
        )
    for chain in view.chains:
        ended = view.is_king(chain[-1])
        _draw_linked(sheet, view, "✓" if ended else "▸", chain, "dim" if ended else "accent")
    if at_home := sum(len(cycle) == 1 for cycle in view.leftover_cycles):
        sheet.row(f"✓ {counted(at_home, 'card')} lay at home from the start", "", label_ink="good")


def _draw_verdict(sheet: Sheet, game: Chance, view: View) -> None:
    lost = [cycle for cycle in view.leftover_cycles if len(cycle) > 1]
    if not lost:
        sheet.note("YOU WON: every card is in its place", "accent bold")
    else:
        which = "this cycle has" if len(lost) == 1 else f"these {len(lost)} cycles have"
        sheet.note(f"Lost: {which} {view.kings(0)}", "bad bold")
    for cycle in lost:
        _draw_linked(sheet, view, "×", (*cycle, cycle[0]), "bad")
    if sheet.room > len(view.chains) + 1:
        sheet.take(1)


def _draw_linked(sheet: Sheet, view: View, mark: str, cards: Deck, ink: Ink) -> None:
    """One row. A long chain loses cards from its middle."""
    names = [view.pack.show(card) for card in cards]
    while len(text := "→".join(names)) > sheet.width - _COUNT_WIDTH - 2 and len(names) > 3:
        names[1:3] = ["…"]
    sheet.row(f"{mark} {text}", counted(len(set(cards)), "card"), "dim", ink)
