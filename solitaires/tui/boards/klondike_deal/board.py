"""Klondike deal inspection: the tableau, its four patterns, and the chances of all 28."""

from functools import partial

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.errors import InputError
from solitaires.core.shuffle import random_seed, shuffled
from solitaires.core.text import counted
from solitaires.counting.patterns import HAND, classify, pattern_name
from solitaires.games.klondike.inspection.game import Inspection
from solitaires.games.klondike.inspection.table import (
    Finding,
    View,
    deck_showing,
    findings,
    typed_view,
)
from solitaires.tui.boards.base import Board, Stage
from solitaires.tui.boards.klondike_deal.odds import TABLE_ROWS, draw_tables
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import Size, draw_back, draw_card, largest_size, turning
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

_FINDINGS_WIDTH = 36
_FANNED = HAND - 1  # rows that the longest column's face-down cards take
_LEAST_FANNED_FELT = (76, 9)


class InspectionBoard(Board[Inspection, View]):
    """The 28 patterns need the whole width, so they lie under the felt and not beside it."""

    def __init__(self, stage: Stage[Inspection, View]) -> None:
        super().__init__(stage)
        self._found: tuple[Finding, ...] = findings(self.view)
        self._lit = 0  # the finding whose cards are lit

    def changed(self, forward: bool) -> None:
        found = self._found = findings(self.view)
        self._lit = min(
            range(len(found)), key=lambda n: (not found[n].cards, found[n].chance), default=0
        )
        if forward:
            self.stage.begin("turn", 0.09)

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
            Key("n", "next deal", self.play.deal_again),
            Key(
                "down right tab", "light", partial(self._light, 1), "Light a pattern's cards", "↑↓"
            ),
            Key("up left", "", partial(self._light, -1)),
            type_in,
            Key(
                "k", "play it", partial(self.play.play_as, "klondike"), "Play this deal as Klondike"
            ),
        ]

    def _light(self, step: int) -> None:
        self._lit = (self._lit + step) % len(self._found)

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
        self.hover(target)

    def hover(self, target: object) -> None:
        if isinstance(target, int):
            self._lit = target

    def tip(self) -> str:
        if self._found:
            return "Enter deals the next layout. ↑ and ↓ light each pattern's cards."
        return "Space turns the next card; t types in the seven cards of another program."

    # Drawing

    def panel_width(self, window_width: int) -> int:
        return 0

    def folded_odds(self) -> str:
        return self.now.narration or "The chance of each pattern, card by card"

    def draw(self, canvas: Canvas) -> None:
        margin = int(canvas.height >= 30)
        rows = TABLE_ROWS + 3 * margin
        felt = canvas.part(0, 0, canvas.width, canvas.height - rows)
        panel = canvas.part(0, felt.height, canvas.width, rows).fill("panel")
        panel = panel.part(1 + margin, margin, canvas.width - 2 - 2 * margin, rows - margin)
        compact = felt.width < _LEAST_FANNED_FELT[0] or felt.height < _LEAST_FANNED_FELT[1]
        if compact:
            self._draw_tableau(felt, largest_size(felt.width // HAND - 1, felt.height - 1), 0)
        else:
            self._draw_felt(felt)
        if compact and self._found:
            self._draw_findings(panel)
        else:
            draw_tables(panel, self.game, self.view, self.figures, self.odds_hidden)

    def _draw_felt(self, felt: Canvas) -> None:
        words = max(_FINDINGS_WIDTH, min(felt.width // 3, 44))
        size = largest_size((felt.width - words - 2) // HAND - 1, felt.height - _FANNED)
        fan = 2 if felt.height - size[1] >= 2 * _FANNED + 2 else 1
        self._draw_tableau(felt.part(0, 0, felt.width - words - 1, felt.height), size, fan)
        self._draw_findings(felt.part(felt.width - words - felt.width // 45, 0, words, felt.height))

    def _draw_tableau(self, canvas: Canvas, size: Size, fan: int) -> None:
        (width, height), cards = size, self.view.up_cards
        area = canvas.centred(HAND * (width + 1) - 1, height + fan * _FANNED).spot("tableau")
        lit: Deck = self._found[self._lit].cards if self._found else ()
        for column in range(HAND):
            places = [area.part(column * (width + 1), n * fan, *size) for n in range(column + 1)]
            for place in places:
                draw_back(place, lit=column == len(cards) and place is places[-1])
            if column < len(cards):
                is_new = column == len(cards) - 1
                face = turning(places[-1], self.stage.fraction("turn") if is_new else 1)
                draw_card(face, FRENCH, cards[column], "lit" if cards[column] in lit else "plain")

    def _draw_findings(self, canvas: Canvas) -> None:
        rows = min(canvas.height // len(self.game.labels), 5)
        if not self._found:
            self._draw_so_far(Sheet(canvas.centred(canvas.width, 6)))
            return
        sheet = Sheet(canvas.centred(canvas.width, rows * len(self._found) - (rows > 2)))
        for number, found in enumerate(self._found):
            self._draw_finding(sheet.take(rows).spot(number), found, number == self._lit)

    def _draw_so_far(self, sheet: Sheet) -> None:
        if not self.view.up_cards:
            sheet.note("Seven cards will show.", "text bold")
            sheet.note("Which patterns will they make, and how rare will those be?")
            return
        sheet.heading("So far", f"{HAND - len(self.view.up_cards)} to come")
        for family, label in classify(self.view.up_cards).items():
            sheet.note(pattern_name(family, label).capitalize(), "text")

    def _draw_finding(self, canvas: Canvas, found: Finding, lit: bool) -> None:
        indent = 1 + (canvas.width > _FINDINGS_WIDTH)
        canvas.text(0, 0, "▸" * lit, "accent bold")
        sheet = Sheet(canvas.part(indent, 0, canvas.width - indent, canvas.height))
        hidden, ink = self.odds_hidden, "accent" if lit else "text"
        wider, wider_rarity = ("", "") if hidden else found.wider_rarity
        sheet.row(found.name.capitalize(), wider, "dim", f"{ink} bold")
        sheet.row("" if hidden else found.rarity, wider_rarity, "dim", ink)
        if sheet.room > 1:
            chips = sheet.take(1)
            for number, card in enumerate(found.cards):
                draw_card(chips.part(4 * number, 0, 3, 1), FRENCH, card)
