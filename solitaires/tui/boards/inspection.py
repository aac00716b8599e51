"""Klondike deal inspection: the tableau and its patterns. The second page is all 28.

Deal inspection's first page: what the seven cards may come to, and how rare they are.

The 28 patterns: each one's chance given the cards so far, beside its chance before any.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Figures, Table
from solitaires.core.numbers import one_in, percent
from solitaires.core.shuffle import random_seed, shuffled
from solitaires.core.text import counted, listed, sentence
from solitaires.counting import patterns
from solitaires.counting.patterns import HAND
from solitaires.games.klondike.inspection.game import Inspection
from solitaires.games.klondike.inspection.table import (
    Finding,
    View,
    deck_showing,
    findings,
    typed_view,
)
from solitaires.games.prospects import how_many_deals
from solitaires.tui.boards.base import Board, Ending, Stage
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_back, draw_card, draw_stacked_backs, largest_size
from solitaires.tui.drawing.sheet import Sheet, draw_bar
from solitaires.tui.keys import Key

_FANNED = HAND - 1  # rows that the longest column's face-down cards take
_ENDING_ROWS = 7
_BOTH_PAGES = 40  # rows


class InspectionBoard(Board[Inspection, View]):
    """The 28 patterns need the whole width, so they lie under the cards and not in the panel."""

    def __init__(self, stage: Stage[Inspection, View]) -> None:
        super().__init__(stage)
        self._found: tuple[Finding, ...] = findings(self.view)
        self._lit = 0  # the finding whose cards are lit

    def changed(self, forward: bool) -> None:
        found = self._found = findings(self.view)
        self._lit = min(
            range(len(found)), key=lambda n: (not found[n].cards, found[n].chance), default=0
        )

    # Playing

    def keys(self) -> list[Key]:
        type_in = Key("t", "type cards", self._ask, "Type in the up-cards of another program")
        if not self._found:
            return [
                Key("space", "turn", self.play.step, "Turn the next up-card"),
                Key("a", "all", self.play.auto_play, "Turn them all"),
                type_in,
            ]
        return [
            Key("n", "new deal", self.play.deal_again),
            Key("down right", "pattern", partial(self._light, 1), "Light a pattern's cards", "↑↓"),
            Key("up left", "", partial(self._light, -1)),
            type_in,
            Key(
                "k", "play it", partial(self.play.play_as, "klondike"), "Play this deal as Klondike"
            ),
        ]

    def _light(self, step: int) -> None:
        self._lit = (self._lit + step) % len(self._found)

    def _choose(self, finding: int) -> None:
        self._lit = finding

    def _ask(self) -> None:
        hint = "Up to seven, such as QS JD 6S 3C 10c K♣ 4C."
        self.stage.ask("The up-cards of a deal", hint, self._show_typed)

    def _show_typed(self, text: str) -> None:
        cards = typed_view(text).up_cards
        if not cards:
            raise InputError("no cards; they look like QS or 10d")
        deck = deck_showing(cards, shuffled(FRENCH.cards, random_seed()))
        self.play.set_up(deck, ["turn"] * len(cards))
        self.stage.say(
            f"Your {counted(len(cards), 'card')}. The face-down ones are dealt at random."
        )

    def click(self, target: object, double: bool) -> None:
        if target == "tableau" and not self.play.step() and not double:
            self.play.deal_again()

    def tip(self) -> str:
        if self._found:
            return "Enter deals again. ↑ and ↓ show the cards of each pattern in yellow."
        return "Space turns the next card. To check a deal from another app, press t."

    # Drawing

    @property
    def _shows_tables(self) -> bool:
        return self.stage.more_figures() and not self.odds_hidden

    def panel_width(self, window_width: int) -> int:
        return 0 if self._shows_tables else super().panel_width(window_width)

    def folded_odds(self) -> str:
        return self.now.narration or "Tab shows the chance of each pattern"

    def draw(self, canvas: Canvas) -> None:
        if self._shows_tables or (canvas.height >= _BOTH_PAGES and not self.odds_hidden):
            margin = int(canvas.height >= 30)
            rows = TABLE_ROWS + 3 * margin
            tables = canvas.part(0, canvas.height - rows, canvas.width, rows).fill("panel")
            tables = tables.part(1 + margin, margin, canvas.width - 2 - 2 * margin, rows - margin)
            draw_tables(tables, self.game, self.view, self.figures)
            canvas = canvas.part(0, 0, canvas.width, canvas.height - rows)
        top = 0 if self._shows_tables else _ENDING_ROWS
        if top and not self._found:
            canvas.line(2, "A Klondike deal shows seven cards.", "text bold", "centre")
            canvas.line(3, "Nothing to win: just see how rare they are.", "dim", "centre")
        self._draw_tableau(canvas.part(0, top, canvas.width, canvas.height - top))

    def _draw_tableau(self, canvas: Canvas) -> None:
        """On a low felt the face-down cards are left out."""
        fan, cards = int(canvas.height >= _FANNED + 6), self.view.up_cards
        size = largest_size((canvas.width - 1) // HAND - 1, canvas.height - fan * _FANNED - 1)
        width, height = size
        area = canvas.centred(HAND * (width + 1) - 1, height + fan * _FANNED + 1).hit_region(
            "tableau"
        )
        lit: Deck = self._found[self._lit].cards if self._found else ()
        for column in range(HAND):
            draw_stacked_backs(area.part(column * (width + 1), 0, width, fan * column))
            place = area.part(column * (width + 1), fan * column, *size)
            if column < len(cards):
                draw_card(place, FRENCH, cards[column], "lit" if cards[column] in lit else "plain")
            else:
                draw_back(place, lit=column == len(cards))
        if self._found:
            name = self._found[self._lit].name
            area.line(
                area.height - 1, f"In yellow: {name}" if lit else sentence(name), "accent bold"
            )

    def ending(self) -> Ending | None:
        if not self._found or self._shows_tables:
            return None
        fact = f"{sentence(listed([found.name for found in self._found]))}."
        if not self.odds_hidden:
            rarest = min(self.game.feats(self.view), key=lambda feat: feat.chance)
            fact = how_many_deals(rarest.chance, f"are {rarest.words}")
        presses = (("enter", "new deal"), ("k", "play it"), ("t", "type cards"))
        return Ending("All seven cards are up", fact, presses=presses, place=0.07)

    def draw_figures(self, sheet: Sheet) -> None:
        """With no chance to win, this is the whole of the first page."""
        if self._found:
            draw_findings(sheet, self._found, self._choose)
        else:
            draw_chances(sheet, self.figures)
        sheet.take(not sheet.roomy)
        sheet.heading("What just happened")
        sheet.note(
            self.now.reason or "Nothing yet: the cards have just been dealt.", "text", rows=4
        )
        if not self._found:
            draw_so_far(sheet, self.view)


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


TABLE_ROWS = 12
_COLUMNS = (("multiples",), ("straights",), ("colours", "flushes"))
_SHORT_NAMES = {"2": "a pair", "2+2": "2 pairs", "2+2+2": "3 pairs", "3+2+2": "3, 2 and 2"}
_TITLES = {
    "multiples": "Of a kind",
    "straights": "Straight",
    "colours": "Colour",
    "flushes": "Suit",
}
_NAME_WIDTH = 18
_NARROW = 23  # a narrower table has bare labels
_WIDE = 34  # a table this wide has whole names and two decimals


def draw_tables(canvas: Canvas, game: Inspection, view: View, figures: Figures) -> None:
    gap = 1 + (canvas.width >= 78) + (canvas.width >= 120)
    width = (canvas.width - 2 * gap) // len(_COLUMNS)
    before = game.figures(View())
    for number, families in enumerate(_COLUMNS):
        sheet = Sheet(canvas.part(number * (width + gap), 0, width, canvas.height))
        for family in families:
            now, at_first = figures[family], before[family]
            assert isinstance(now, Table) and isinstance(at_first, Table)
            _draw_heading(sheet, family)
            for label in patterns.PATTERNS[family]:
                chances = (now.ratios[label], at_first.ratios[label])
                _draw_pattern(sheet.take(1), family, label, chances)
            sheet.take(canvas.height > TABLE_ROWS)
        if families == ("straights",):
            sheet.take(sheet.room > 3)
            left = patterns.completions(len(view.up_cards))
            ways = f", of {left:,} ways to finish" if left > 1 else ""
            sheet.note(
                "Exact." if sheet.width < _NARROW else f"Exact{ways}. Start is before any card."
            )


def _draw_heading(sheet: Sheet, family: str) -> None:
    row = sheet.take(1).fill("bar")
    row.text(0, 0, _TITLES[family], "text bold")
    if row.width < _NARROW:
        row.line(0, "now start", "dim", "right")
        return
    row.text(row.width - _cell_width(row), 0, "now", "dim", align="right")
    row.line(0, "start", "dim", "right")


def _cell_width(row: Canvas) -> int:
    return 9 if row.width >= _WIDE else 8 if row.width >= _NARROW else 7


def _draw_pattern(row: Canvas, family: str, label: str, chances: tuple[mpq, mpq]) -> None:
    cell, name = _cell_width(row), _name(family, label, row.width)
    now, before = chances
    if now == 1:
        row.fill("accent")
        name_ink = now_ink = before_ink = "on_accent bold"
    else:
        name_ink, before_ink = "text" if now else "dim", "dim"
        now_ink = "good bold" if now > before else "text" if now else "faint"
    row.text(0, 0, name, name_ink)
    row.text(row.width - cell, 0, _chance_text(now, row), now_ink, align="right")
    row.line(0, _chance_text(before, row), before_ink, "right")
    if 0 < now < 1 and (room := row.width - _NAME_WIDTH - 2 * cell) >= 4:
        draw_bar(row.part(_NAME_WIDTH, 0, room, 1), float(now))


def _chance_text(chance: mpq, row: Canvas) -> str:
    text = percent(chance, 2 if row.width >= _WIDE else 1)
    return text if len(text) < _cell_width(row) else "<0.01%"


def _name(family: str, label: str, width: int) -> str:
    if width >= _WIDE:
        return patterns.pattern_name(family, label)
    if width < _NARROW:
        return label
    if family == "multiples":
        return _SHORT_NAMES.get(label, label.replace("+", " and "))
    return "none" if label == "1" else f"{label} {'ranks' if family == 'straights' else 'cards'}"
