"""Frustration: the deck, the call, and every card turned so far in the place of its call."""

from solitaires.core.figures import Exact, Figures
from solitaires.core.numbers import one_in
from solitaires.core.text import counted
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.tui.boards.base import Board, Stage
from solitaires.tui.boards.frustration.odds import draw_deal_among_all, draw_laws
from solitaires.tui.boards.frustration.run import Run
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import (
    SIZES,
    Look,
    Size,
    draw_back,
    draw_card,
    draw_hollow,
    largest_size,
    turning,
)
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

_TRACK_COLUMNS, _TRACK_ROWS = 13, 4


class FrustrationBoard(Board[Frustration, View]):
    def __init__(self, stage: Stage[Frustration, View]) -> None:
        super().__init__(stage)
        self._run = Run()
        self._at_start: Figures = {}

    def changed(self, forward: bool) -> None:
        self._run.note(self.now)
        if forward:
            self.stage.begin("turn", 0.09)

    def _start_figures(self) -> Figures:
        """The same for every deal; slow ones are kept if they came before the first card."""
        if not self.view.turned:
            self._at_start = self._at_start | self.figures
        elif not self._at_start:
            self._at_start = self.game.odds()
        return self._at_start

    # Keys

    def keys(self) -> list[Key]:
        until_won = Key(
            "W", "until I win", self.play.deal_until_won, "Deal and play until a game is won"
        )
        if self._can_play_on:
            count = Key("m", "count matches", self._play_on, "Play on, to count the deal's matches")
            return [Key("n", "new", self.play.deal_again), count, until_won]
        turn = Key("space", "turn", self.play.step, "Turn the next card")
        auto = Key("a", "auto", self.play.auto_play, "Turn the cards by themselves")
        return [turn, auto, until_won] if self.game.moves(self.view) else [until_won]

    @property
    def _can_play_on(self) -> bool:
        return bool(self.view.matches and self.game.cards_left(self.view) and not self.game.play_on)

    def click(self, target: object, double: bool) -> None:
        if target and not self.play.step() and not double:
            self.play.deal_again()

    def _play_on(self) -> None:
        self.play.vary(play_on=True)
        self.play.auto_play(pace=0.04)

    def tip(self) -> str:
        view, left = self.view, self.game.cards_left(self.view)
        if self._can_play_on:
            return (
                f"Lost at card {view.matches[0]}. Enter deals again; m plays on to count matches."
            )
        if left:
            call = self.game.call(len(view.turned) + 1).name
            return f"Space turns a card as you call “{call}”. A card of that rank loses."
        return "Enter deals again." if view.matches else "You won! Enter deals again; v reviews it."

    # Drawing

    def panel_width(self, window_width: int) -> int:
        return super().panel_width(window_width) - 1  # a margin beside thirteen cards

    def draw_figures(self, sheet: Sheet) -> None:
        if self.game.cards_left(self.view):
            draw_laws(sheet, self.game, self.view, self.figures)
        else:
            draw_deal_among_all(sheet, self._start_figures(), len(self.view.matches))

    def draw(self, canvas: Canvas) -> None:
        columns = min(max(len(self.game.called_ranks), 1), _TRACK_COLUMNS)
        columns = columns if columns >= 4 else _TRACK_COLUMNS
        rows = min(-(-len(self.game.call_order) // columns), _TRACK_ROWS)
        small = largest_size((canvas.width - 1) // _TRACK_COLUMNS - 1, (canvas.height - 12) // 7)
        small = small if canvas.height >= 28 else (max(small[0], 3), 1)
        pitch = small[1] + (small[1] > 1)
        track_height = rows * pitch - (small[1] > 1)
        big = largest_size(canvas.width // 4, min(canvas.height - track_height - 7, 11))
        gap = min((canvas.height - big[1] - track_height - 4) // 4, 2)
        sheet = Sheet(canvas.centred(canvas.width, big[1] + track_height + 4 + 3 * gap))
        win = None if self.odds_hidden else self._start_figures().get("win")
        line = self._run.words(win.ratio if isinstance(win, Exact) else None)
        if len(line) > canvas.width - 2:
            line = line.replace(" cards", "")
        sheet.take(1 + gap).line(0, line if self.now.live else "", "dim", "centre")
        self._draw_piles(sheet.take(big[1] + gap), big)
        track = sheet.take(track_height).centred(columns * (small[0] + 1) - 1, track_height)
        self._draw_track(track, small, columns, rows, pitch)
        sheet.take(gap)
        self._draw_left(sheet.take(3))

    def _draw_piles(self, canvas: Canvas, size: Size) -> None:
        (width, height), view = size, self.view
        left, words_width = self.game.cards_left(view), min(canvas.width - 2 * size[0] - 7, 30)
        area = canvas.centred(2 * width + 5 + words_width, canvas.height)
        deck = area.part(0, 0, width, height).spot("deck")
        pile = area.part(width + 2, 0, width, height).spot("pile")
        if left:
            draw_back(deck)
            deck.text(width // 2, height // 2, f" {left:,} ", "paper bold", align="centre")
        else:
            draw_hollow(deck)
        draw_hollow(pile)
        if view.turned:
            face = turning(pile, self.stage.fraction("turn"))
            draw_card(face, self.game.pack, view.turned[-1], self._look(len(view.turned)))
        words = area.part(2 * width + 5, max(height - 7, 0) // 2, words_width, height)
        self._draw_call(Sheet(words))

    def _draw_call(self, sheet: Sheet) -> None:
        view, game = self.view, self.game
        turned, matches = len(view.turned), len(view.matches)
        if turned:
            ink = "bad bold" if turned in view.matches else "text bold"
            called = [("called ", "dim"), (game.call(turned).name.upper(), ink)]
            sheet.take(1).spans(0, 0, called)
            verdict = ("× a match", "bad") if turned in view.matches else ("✓ safe", "good")
            sheet.take(2).text(7, 0, *verdict)
        if game.moves(view):
            call = game.call(turned + 1).name.upper()
            sheet.take(2).spans(0, 0, [("next   ", "dim"), (call, "accent bold")])
        if not game.cards_left(view):
            sheet.note(
                counted(matches, "match", "matches") if matches else "YOU WON", "accent bold"
            )
            sheet.note(self._rarity(matches))
        elif game.play_on and matches:
            sheet.note(f"{counted(matches, 'match', 'matches')} so far", "text")
        elif matches:
            sheet.note(f"Lost at card {turned}", "text")

    def _rarity(self, matches: int) -> str:
        rarity = self.game.match_rarity(matches, self._start_figures())
        if not rarity or self.odds_hidden:
            return ""
        or_more = f"; this many or more, {one_in(rarity[1])}" if matches > 1 else ""
        return f"{one_in(rarity[0])} deals{or_more}"

    def _look(self, number: int) -> Look:
        return "bad" if number in self.view.matches else "plain"

    def _draw_track(self, canvas: Canvas, size: Size, columns: int, rows: int, pitch: int) -> None:
        turned, total = len(self.view.turned), len(self.game.call_order)
        first = max(min(turned, total - 1) // columns + 1 - rows, 0) * columns
        for index in range(first, min(first + rows * columns, total)):
            row, column = divmod(index - first, columns)
            place = canvas.part(column * (size[0] + 1), row * pitch, *size)
            if index < turned:
                draw_card(place, self.game.pack, self.view.turned[index], self._look(index + 1))
                if size[1] < SIZES[3][1] and index + 1 in self.view.matches:
                    canvas.text(column * (size[0] + 1) - 1, row * pitch, "×", "bad bold")
            else:
                is_next = index == turned and bool(self.game.moves(self.view))
                draw_hollow(place, self.game.call(index + 1).sign, is_next)

    def _draw_left(self, canvas: Canvas) -> None:
        """Cards and calls left by rank; of a wide deck, the ranks from the next call on."""
        board, ranks = self.game.board(self.view), self.game.called_ranks
        longest = max(len(ranks[-1].sign), len(str(max(*board.cards, *board.calls))), 2)
        pitch = longest + (1 if canvas.width < 80 else 2)
        count = min((canvas.width - 12) // pitch, len(ranks))
        following = self.game.call_order[len(self.view.turned) :][:1]
        first = min(following[0], len(ranks) - count) if following else 0
        area = canvas.centred(10 + count * pitch, 3)
        area.text(0, 1, "cards left", "dim")
        area.text(0, 2, "calls left", "dim")
        for column, rank in enumerate(range(first, first + count), 1):
            x, is_next = 10 + column * pitch, rank in following
            sign_ink = "accent bold underline" if is_next else "dim"
            area.text(x, 0, ranks[rank].sign, sign_ink, align="right")
            for y, left in ((1, board.cards[rank]), (2, board.calls[rank])):
                ink = "accent bold" if is_next else "text" if left else "faint"
                area.text(x, y, str(left), ink, align="right")
