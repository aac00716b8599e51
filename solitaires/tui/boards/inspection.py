"""Deal inspection's board: the seven up-cards and, on the second page, all 28 patterns."""

from functools import partial

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Figures
from solitaires.core.numbers import percent
from solitaires.core.shuffle import Dealer, random_seed
from solitaires.core.text import counted, sentence
from solitaires.counting.patterns import HAND
from solitaires.games.klondike.inspection import (
    Finding,
    Inspection,
    View,
    findings,
    typed_view,
)
from solitaires.present.games.inspection import FAMILY_TITLES, Pattern, pattern_table, table_note
from solitaires.tui.boards.base import Board, EndingCard
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_back, draw_card, draw_stacked_backs, largest_size
from solitaires.tui.drawing.sheet import Sheet, draw_bar
from solitaires.tui.keys import Key

_FANNED = HAND - 1  # rows that the longest column's face-down cards take
_ENDING_ROWS = 7
_BOTH_PAGES = 40  # rows


class InspectionBoard(Board[Inspection, View]):
    """The 28 patterns need the whole width, so they lie under the cards and not in the panel."""

    _found: tuple[Finding, ...] = ()
    _lit = 0  # the finding whose cards are lit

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

    def pick(self, number: int) -> None:
        self._lit = number

    def _ask(self) -> None:
        hint = "Up to seven, such as QS JD 6S 3C 10c K♣ 4C."
        self.host.ask("The up-cards of a deal", hint, self._show_typed)

    def _show_typed(self, text: str) -> None:
        cards = typed_view(text).up_cards
        if not cards:
            raise InputError("no cards; they look like QS or 10d")
        state, _ = self.game.stacked(self.game.start(Dealer(random_seed())), cards)
        self.play.set_up(state.deal, ["turn"] * len(cards))
        self.host.say(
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
        return self.host.more_figures() and not self.odds_hidden

    def panel_width(self, window_width: int) -> int:
        return 0 if self._shows_tables else super().panel_width(window_width)

    def draw(self, canvas: Canvas) -> None:
        if self._shows_tables or (canvas.height >= _BOTH_PAGES and not self.odds_hidden):
            margin = int(canvas.height >= 30)
            rows = TABLE_ROWS + 3 * margin
            tables = canvas.part(0, canvas.height - rows, canvas.width, rows).fill("panel")
            tables = tables.part(1 + margin, margin, canvas.width - 2 - 2 * margin, rows - margin)
            draw_tables(tables, self.view, self.figures)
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
        area = canvas.centred(HAND * (width + 1) - 1, height + fan * _FANNED + 1)
        area.hit_region("tableau")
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
            words = f"In yellow: {name}" if lit else sentence(name)
            area.line(area.height - 1, words, "accent bold")

    def ending_card(self) -> EndingCard | None:
        presses = (("enter", "new deal"), ("k", "play it"), ("t", "type cards"))
        return None if self._shows_tables else EndingCard(presses, place=0.07)


TABLE_ROWS = 12
_COLUMNS = (("multiples",), ("straights",), ("colours", "flushes"))
_NAME_WIDTH = 18
_NARROW = 23  # a narrower table has bare labels
_WIDE = 34  # a table this wide has whole names and two decimals


def draw_tables(canvas: Canvas, view: View, figures: Figures) -> None:
    gap = 1 + (canvas.width >= 78) + (canvas.width >= 120)
    width = (canvas.width - 2 * gap) // len(_COLUMNS)
    for number, families in enumerate(_COLUMNS):
        sheet = Sheet(canvas.part(number * (width + gap), 0, width, canvas.height))
        for family in families:
            _draw_heading(sheet, family)
            for pattern in pattern_table(figures, family):
                _draw_pattern(sheet.take(1), pattern)
            sheet.take(canvas.height > TABLE_ROWS)
        if families == ("straights",):
            sheet.take(sheet.room > 3)
            sheet.note("Exact." if sheet.width < _NARROW else table_note(view))


def _draw_heading(sheet: Sheet, family: str) -> None:
    row = sheet.take(1).fill("bar")
    row.text(0, 0, FAMILY_TITLES[family], "text bold")
    if row.width < _NARROW:
        row.line(0, "now start", "dim", "right")
        return
    row.text(row.width - _cell_width(row), 0, "now", "dim", align="right")
    row.line(0, "start", "dim", "right")


def _cell_width(row: Canvas) -> int:
    return 9 if row.width >= _WIDE else 8 if row.width >= _NARROW else 7


def _draw_pattern(row: Canvas, pattern: Pattern) -> None:
    cell, name = _cell_width(row), pattern.names[(row.width < _WIDE) + (row.width < _NARROW)]
    now, before = pattern.now, pattern.at_start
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
