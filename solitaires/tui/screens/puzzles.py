"""Choosing a set of puzzles: today's, your own mistakes, or one habit's."""

from collections.abc import Callable
from functools import partial

from solitaires.core.errors import InputError
from solitaires.games import make_game
from solitaires.play.puzzles.puzzle import games_with_puzzles
from solitaires.play.puzzles.sets import Practice
from solitaires.present.lesson import NO_OWN_PUZZLES, SetRow, set_rows
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.drawing.sheet import Sheet, draw_bar
from solitaires.tui.keys import Key
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_TITLES, _STATES = 30, 12  # columns


class PuzzlesScreen(WidgetScreen):
    has_stock_widgets = False
    about = (
        "A puzzle is a position at which a player went wrong. It counts as solved if your first "
        "answer is right. Puzzles are no part of your record.",
        "Your own mistakes are the blunders of your finished games, and come back until you get "
        "them. A deal is left out while any game of it is still open.",
    )

    def __init__(
        self, practice: Practice, game: str, name: str, begin: Callable[[str, str], object]
    ) -> None:
        """`begin` is given the game and the set that are chosen."""
        super().__init__()
        self._practice, self._begin = practice, begin
        self._games = {game: make_game(game) for game in games_with_puzzles()}
        self._list: RowList[SetRow] = RowList(self, self._draw_set, lambda _: self._start())
        self.widgets = [self._list]
        self._show(game, name)

    def _show(self, game: str, name: str = "") -> None:
        self._game, rows = game, set_rows(self._practice, self._games[game])
        self._list.show(rows, next((n for n, row in enumerate(rows) if row.name == name), 0))

    def _turn(self, step: int) -> None:
        names, chosen = list(self._games), self._list.chosen
        following = names[(names.index(self._game) + step) % len(names)]
        self._show(following, chosen.name if chosen else "")

    def _start(self) -> None:
        if not (row := self._list.chosen) or not row.size:
            raise InputError(NO_OWN_PUZZLES)
        self.program.go_back()
        self._begin(self._game, row.name)

    def heading(self) -> tuple[str, str, str]:
        return "Puzzles", self._games[self._game].title, ""

    def tip(self) -> str:
        return "Enter starts the set. ← and → choose the game."

    def keys(self) -> list[Key]:
        return [
            *self._list.keys("Choose a set"),
            Key("enter space", "start", self._start, "Start this set"),
            Key("right tab", "game", partial(self._turn, 1), "The other game's puzzles", "←→"),
            Key("left shift+tab", "", partial(self._turn, -1)),
        ]

    def draw(self, canvas: Canvas) -> None:
        count = len(self._list.rows)
        self._list.row_height = pitch = 1 + (canvas.height >= 2 * count + 10)
        page = canvas.fill("felt").centred(min(canvas.width - 4, 76), count * pitch + 7)
        sheet = Sheet(page, roomy=False)
        self._draw_games(sheet.take(2))
        sheet.row("  Puzzles", "solved ", "dim")
        sheet.take(min(count * pitch, sheet.room - 3)).hit_region(self._list)
        sheet.take(1)
        if row := self._list.chosen:
            Sheet(sheet.take(3).part(2, 0, page.width - 3, 3)).note(row.about, "text")

    def _draw_games(self, row: Canvas) -> None:
        x = 0
        for name, game in self._games.items():
            tab = row.part(x, 0, len(game.title) + 4, 1).hit_region(partial(self._show, name))
            is_chosen = name == self._game
            tab.fill("accent" if is_chosen else "shade")
            tab.line(0, game.title, "on_accent bold" if is_chosen else "text", "centre")
            x += tab.width + 1

    def _draw_set(self, canvas: Canvas, row: SetRow, chosen: bool) -> None:
        line = mark_row(canvas.fill("felt").part(0, 0, canvas.width, 1), chosen, ("felt", "shade"))
        line.text(2, 0, clipped(row.title, _TITLES - 3), "accent bold" if chosen else "text")
        if row.size > 1:
            bar = line.part(_TITLES, 0, line.width - _TITLES - _STATES, 1)
            draw_bar(bar, row.solved / row.size, "good")
        is_done = row.size and row.solved == row.size
        line.text(line.width - 1, 0, row.state, "good" if is_done else "dim", align="right")
