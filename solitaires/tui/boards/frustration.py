"""Frustration: the deck, the call, and every card turned so far in the place of its call.

Frustration's felt: the deck, the last card and the call, over a place for every call.

Frustration's second page: the cards that are left, the game's end, and the matches.

The tally of a sitting's games of frustration.
"""

from dataclasses import dataclass
from itertools import pairwise

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures, Table
from solitaires.core.numbers import percent
from solitaires.core.text import counted
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.games.frustration.words import match_words
from solitaires.games.prospects import how_many_deals
from solitaires.play.snapshot import Snapshot
from solitaires.tui.boards.base import Board, Ending, Stage
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import (
    Look,
    Size,
    draw_card,
    draw_hollow,
    draw_named_back,
    largest_size,
)
from solitaires.tui.drawing.sheet import Sheet, draw_columns
from solitaires.tui.keys import Key

_OVER_THE_PILES = 0.07


class FrustrationBoard(Board[Frustration, View]):
    def __init__(self, stage: Stage[Frustration, View]) -> None:
        super().__init__(stage)
        self._run = Run()
        self._at_start: Figures = {}

    def changed(self, forward: bool) -> None:
        self._run.note(self.now)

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
        if not self.game.moves(self.view):
            return "Enter deals again. W keeps dealing until a game is won."
        call = self.game.call(len(self.view.turned) + 1).name
        loses = "is near" if self.game.band else "matches"
        if self.view.matches:
            return f"Space turns a card as you call “{call}”, to count the deal's matches."
        return f"Space turns a card as you call “{call}”. You win if no card {loses} its call."

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        Felt(self.game, self.view).draw(canvas)

    def ending(self) -> Ending | None:
        game, view = self.game, self.view
        if game.moves(view):
            return None
        place = 1 if Felt(game, view).shows_piles else _OVER_THE_PILES
        if not view.matches:
            cards = counted(len(view.turned), "card")
            rarity = self._rarity("do that", len(view.turned))
            return Ending("You won!", f"{cards}, and not one match.\n{rarity}", True, place=place)
        lost_at = view.matches[0]
        if game.play_on:
            result = f"This deal had {counted(len(view.matches), 'match', 'matches')}"
            return Ending(result, self._match_rarity(), place=place)
        presses = (("enter", "new deal"), ("m", "count matches"), ("v", "review"))
        result = f"Lost at card {lost_at:,}" if game.cards_left(view) else "Lost at the last card"
        fact = f"{match_words(game, view, lost_at)}.\n{self._rarity('get this far', lost_at - 1)}"
        return Ending(result, fact, presses=presses, place=place)

    def _rarity(self, verb: str, passed: int) -> str:
        """Of getting past so many cards; empty if that is hidden, or not yet counted."""
        if self.odds_hidden or not passed:
            return ""
        chance, win = self.game.chance_to_pass(passed), self._start_figures().get("win")
        if passed == len(self.game.call_order) and isinstance(win, Exact):
            chance = win.ratio
        return "" if not chance else how_many_deals(chance, verb)

    def _match_rarity(self) -> str:
        count = len(self.view.matches)
        rarity = self.game.match_rarity(count, self._start_figures())
        if not rarity or self.odds_hidden:
            return f"The first was card {self.view.matches[0]:,}."
        if count == 1:
            return f"A near miss.\n{how_many_deals(rarity[0], 'have just one')}"
        return how_many_deals(rarity[1], "have that many or more")

    def panel_width(self, window_width: int) -> int:
        return super().panel_width(window_width) - 1  # a margin beside thirteen cards

    def draw_hopes(self, sheet: Sheet) -> None:
        if self.view.matches and self.game.moves(self.view):
            sheet.heading("Playing on")
            sheet.row("matches so far", f"{len(self.view.matches):,}", label_ink="text")
        super().draw_hopes(sheet)

    def draw_figures(self, sheet: Sheet) -> None:
        view = self.view
        passed = view.matches[0] - 1 if view.matches else len(view.turned)
        aim = passed or len(self.game.call_order)
        verb = "are won" if aim == len(self.game.call_order) else f"get past card {aim:,}"
        on_the_card = not (self.game.moves(view) or self.game.play_on) and passed
        if not on_the_card and (rarity := self._rarity(verb, aim)):
            sheet.heading("How rare is this?" if passed else "How rare is a win?")
            sheet.note(rarity, "text", rows=2)
        if self.now.live:
            win = self._start_figures().get("win")
            self._run.draw(sheet, win.ratio if isinstance(win, Exact) else None)

    def draw_more(self, sheet: Sheet) -> None:
        if self.game.cards_left(self.view):
            draw_laws(sheet, self.game, self.view, self.figures)
        else:
            draw_deal_among_all(sheet, self._start_figures(), len(self.view.matches))


_COLUMNS, _ROWS = 13, 4
_WORDS_WIDTH = 20


@dataclass(frozen=True)
class Felt:
    game: Frustration
    view: View

    @property
    def _columns(self) -> int:
        ranks = len(self.game.called_ranks)
        return ranks if 4 <= ranks < _COLUMNS else _COLUMNS

    @property
    def shows_piles(self) -> bool:
        """The ending card lies on the two lower rows while they are empty, or else here."""
        return bool(self.game.moves(self.view)) or len(self.view.turned) <= 2 * self._columns

    def draw(self, canvas: Canvas) -> None:
        width, height = largest_size((canvas.width - 1) // _COLUMNS - 1, (canvas.height - 6) // 7)
        small = (width, height)
        track_height = _ROWS * (height + 1) - 1
        big = largest_size(canvas.width // 4, min(canvas.height - track_height - 3, 11))
        gap = 1 + (canvas.height >= 30)
        area = canvas.centred(canvas.width, big[1] + gap + track_height)
        if self.shows_piles:
            self._draw_piles(area.part(0, 0, area.width, big[1]), big)
        track = area.part(0, big[1] + gap, area.width, track_height)
        self._draw_track(track.centred(self._columns * (width + 1) - 1, track_height), small)

    def _draw_piles(self, canvas: Canvas, size: Size) -> None:
        (width, height), turned = size, self.view.turned
        area = canvas.centred(2 * width + 5 + _WORDS_WIDTH, height)
        deck = area.part(0, 0, width, height).hit_region("deck")
        pile = area.part(width + 2, 0, width, height).hit_region("pile")
        if left := self.game.cards_left(self.view):
            draw_named_back(deck, f"{left:,}")
        else:
            draw_hollow(deck)
        if turned:
            draw_card(pile, self.game.pack, turned[-1], self._look(len(turned)))
        else:
            draw_hollow(pile)
        self._draw_calls(area.part(2 * width + 5, (height - 5) // 2, _WORDS_WIDTH, 5))

    def _draw_calls(self, canvas: Canvas) -> None:
        turned = len(self.view.turned)
        if turned:
            verdict = ("× a match", "bad") if turned in self.view.matches else ("✓ safe", "good")
            canvas.spans(0, 0, [("You called ", "dim"), (self.game.call(turned).name, "text")])
            canvas.text(0, 1, *verdict)
        if self.game.moves(self.view):
            call = self.game.call(turned + 1)
            number = f" ({call.sign})" if self.game.deck != "french" else ""
            canvas.text(0, 3, "Next call" if turned else "First call", "dim")
            canvas.text(0, 4, call.name.upper() + number, "accent bold")

    def _look(self, number: int) -> Look:
        return "bad" if number in self.view.matches else "plain"

    def _draw_track(self, canvas: Canvas, size: Size) -> None:
        """Of a long deck, the four rows that end with the next call's."""
        game, columns, (width, height) = self.game, self._columns, size
        turned, total = len(self.view.turned), len(game.call_order)
        first = max(min(turned, total - 1) // columns + 1 - _ROWS, 0) * columns
        for index in range(first, min(first + _ROWS * columns, total)):
            row, column = divmod(index - first, columns)
            x, y = column * (width + 1), row * (height + 1)
            if index < turned:
                look = self._look(index + 1)
                draw_card(canvas.part(x, y, *size), game.pack, self.view.turned[index], look)
                if look == "bad" and width < 5:
                    canvas.text(x + width // 2, y + height, "×", "bad bold")
            elif index == turned and game.moves(self.view):
                draw_named_back(canvas.part(x, y, *size), game.call(index + 1).sign, lit=True)
            else:
                sign = game.call(index + 1).sign
                canvas.text(x + width // 2, y + (height - 1) // 2, sign, "faint", align="centre")


def draw_laws(sheet: Sheet, game: Frustration, view: View, figures: Figures) -> None:
    """Under the first page, in a tall window, only the parts that have room."""
    safe, ends, matches = (figures.get(name) for name in ("next_safe", "ends", "matches"))
    board = game.board(view)
    if isinstance(safe, Exact) and game.moves(view) and _has_room(sheet, 2):
        sheet.heading("The next card is safe")
        sheet.row(f"{int(safe.ratio * board.size):,} of {board.size:,}", percent(safe.ratio))
    if isinstance(matches, Table) and _has_room(sheet, 7):
        _draw_matches(sheet, matches, game.poisson_guess(view, sheet.width // 3))
    if isinstance(ends, Table) and not view.matches and len(ends.ratios) > 1:
        _draw_ends(sheet, ends)
    if _has_room(sheet, 4):
        _draw_left(sheet, game, view)


def _has_room(sheet: Sheet, rows: int) -> bool:
    return sheet.room >= rows + sheet.roomy


def draw_deal_among_all(sheet: Sheet, at_start: Figures, count: int) -> None:
    """How many matches deals have, with this deal's count marked."""
    law = at_start.get("matches")
    if not (isinstance(law, Table) and _has_room(sheet, 2)):
        return
    sheet.heading("Matches in a deal")
    rows, top = list(law.ratios.items()), float(max(law.ratios.values()))
    room = min(sheet.room, 14)
    for label, chance in rows[max(count + 1 - room, 0) :][:room]:
        is_ours = label == str(count)
        name, ink = f"{'▸' if is_ours else ' '}{label:>2}", "accent" if is_ours else "dim"
        sheet.bar(name, float(chance) / top, f"{percent(chance):>7}", ink)


def _draw_matches(sheet: Sheet, matches: Table, guesses: list[float]) -> None:
    sheet.heading("Matches still to come")
    rows = list(zip(matches.ratios.items(), guesses, strict=False))
    top = max(max(float(chance), guess) for (_, chance), guess in rows) or 1
    plot, axis = sheet.take(3), sheet.take(1)
    for index, ((label, chance), guess) in enumerate(rows):
        draw_columns(plot.part(3 * index, 0, 1, plot.height), [float(chance) / top])
        draw_columns(plot.part(3 * index + 1, 0, 1, plot.height), [guess / top], "dim")
        axis.text(3 * index, 0, label, "dim")
    (_, none), guess = rows[0]
    sheet.row("█ none at all", percent(none), "accent", "accent")
    sheet.row("█ Poisson guess" if guess >= 1e-5 else "█ Poisson", percent(guess), "dim")


def _draw_ends(sheet: Sheet, ends: Table) -> None:
    """The chance of a loss at each card; where room is short, a column is a few cards' mean."""
    if not _has_room(sheet, 5):
        return
    stretches = [
        (int(label.partition("-")[0]), int(label.rpartition("-")[2]), chance)
        for label, chance in ends.ratios.items()
        if label != "win"
    ]
    per_card = [float(p) / (b - a + 1) for a, b, p in stretches for _ in range(a, b + 1)]
    cuts = [len(per_card) * column // sheet.width for column in range(sheet.width + 1)]
    groups = [per_card[a : max(b, a + 1)] for a, b in pairwise(cuts)]
    means = [sum(group) / len(group) for group in groups]
    sheet.heading("Where a loss would come")
    draw_columns(sheet.take(2), [mean / (max(means) or 1) for mean in means], "dim")
    sheet.row(f"card {stretches[0][0]:,}", f"card {stretches[-1][1]:,}", "dim")
    lost, middle = mpq(0), sheet.take(1)
    for _, last, chance in stretches:
        lost += chance
        if 2 * lost >= 1:
            middle.line(0, f"{percent(lost, 0)} lost by card {last:,}")
            return


def _draw_left(sheet: Sheet, game: Frustration, view: View) -> None:
    """Cards and calls left by rank; of a wide deck, the ranks from the next call on."""
    board, ranks = game.board(view), game.called_ranks
    signs = [rank.code if sheet.width < 38 else rank.sign for rank in ranks]
    pitch = 1 + max(*map(len, signs), len(str(max(*board.cards, *board.calls))))
    count = min((sheet.width + 1) // pitch, len(ranks))
    following = game.call_order[len(view.turned)]
    first = min(following, len(ranks) - count)
    sheet.heading("Cards, then calls, left")
    area = sheet.take(3)
    for column, rank in enumerate(range(first, first + count), 1):
        x, is_next = column * pitch - 1, rank == following
        area.text(x, 0, signs[rank], "accent bold underline" if is_next else "dim", align="right")
        for y, left in ((1, board.cards[rank]), (2, board.calls[rank])):
            area.text(x, y, str(left), "text" if left else "faint", align="right")


class Run:
    def __init__(self) -> None:
        self._deal = 0
        self._finished = self._won = self._furthest = 0
        self._counted = False

    def note(self, now: Snapshot[Frustration, View]) -> None:
        """Each deal counts once, as it first ends; one that is left unfinished does not."""
        if now.deals != self._deal:
            self._deal, self._counted = now.deals, False
        view = now.view
        reached = view.matches[0] if view.matches else len(view.turned)
        self._furthest = max(self._furthest, reached)
        if now.status != "playing" and not self._counted:
            self._counted = True
            self._finished += 1
            self._won += now.status == "won"

    def draw(self, sheet: Sheet, chance: mpq | None) -> None:
        if not self._finished:
            return
        sheet.heading("Since you sat down")
        sheet.row("games won", f"{self._won:,} of {self._finished:,}", "text")
        if chance is not None:
            expected = float(self._finished * chance)
            sheet.row(
                "wins expected", "<0.01" if 0 < expected < 0.01 else f"{expected:,.2f}", "text"
            )
        sheet.row("furthest card", f"{self._furthest:,}", "text")
