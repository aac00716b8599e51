"""Deal inspection's first page: what the seven cards may come to, and how rare they are."""

from collections.abc import Callable, Sequence
from functools import partial

from gmpy2 import mpq

from solitaires.core.figures import Figures, Table
from solitaires.core.numbers import one_in, percent
from solitaires.counting import patterns
from solitaires.games.klondike.inspection.table import Finding, View
from solitaires.tui.drawing.sheet import Sheet

# Words, a family, and the first of the rarer patterns that they stand for.
_STRIKING = (
    ("three of a kind", "multiples", "3"),
    ("five in a row", "straights", "5"),
    ("five of a suit", "flushes", "5"),
    ("seven of a colour", "colours", "7"),
)
_PLAINER = {"pairs only": "1 to 3 pairs"}


def draw_chances(sheet: Sheet, figures: Figures) -> None:
    sheet.heading("Chance to get at least")
    for words, family, least in _STRIKING:
        table, labels = figures[family], patterns.PATTERNS[family]
        assert isinstance(table, Table)
        chance = sum((table.ratios[label] for label in labels[labels.index(least) :]), mpq(0))
        sheet.row(words, percent(chance), "accent bold" if chance else "dim", "text")


def draw_so_far(sheet: Sheet, view: View) -> None:
    """Each pattern's rarity is among hands of as many cards as are up."""
    if len(view.up_cards) < 2:
        return
    sheet.heading(f"Exactly that, in {len(view.up_cards)} cards")
    for family, (label, chance) in patterns.rarities(view.up_cards).items():
        name, rarity = patterns.pattern_name(family, label), percent(chance)
        if len(name + rarity) >= sheet.width:
            sheet.take(1).line(0, name)
            name = ""
        sheet.row(name, rarity, "text", "text")


def draw_findings(sheet: Sheet, found: Sequence[Finding], light: Callable[[int], object]) -> None:
    sheet.heading("How rare is this deal?")
    for number, finding in enumerate(found):
        wider = finding.wider if any(finding.wider_rarity) else None
        rows = Sheet(sheet.take(3 if wider else 2).hit_region(partial(light, number)))
        rows.take(1).line(0, finding.name.capitalize(), "accent bold")
        rows.row(" exactly that", one_in(finding.chance), "text")
        if wider:
            rows.row(f" {_PLAINER.get(wider[0], wider[0])}", one_in(wider[1]), "text")
