"""What a game's board is. It draws a view, and turns keys and clicks into moves."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from solitaires.core.figures import Figures
from solitaires.core.game import AnyGame
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

if TYPE_CHECKING:
    from solitaires.tui.screens.play import PlayScreen
    from solitaires.tui.table.screen import TableScreen

G = TypeVar("G", bound=AnyGame)
V = TypeVar("V")


class Board(Generic[G, V]):
    """One board lasts through many deals. In a replay it only draws."""

    confetti = True  # False where the board has a winning animation of its own

    def __init__(self, table: "TableScreen") -> None:
        self.table = table

    @property
    def game(self) -> G:
        return cast(G, self.table.session.game)

    @property
    def view(self) -> V:
        return cast(V, self.table.session.view)

    @property
    def figures(self) -> Figures:
        """The quick figures, and the slow ones that have arrived."""
        return self.table.figures

    @property
    def play(self) -> "PlayScreen":
        """Where moves are made. For keys and clicks, which never come in a replay."""
        return cast("PlayScreen", self.table)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        """The felt: 52×21 in an 80×24 window, 60×16 at the least. While `table.odds_hidden`,
        it must show no chances.
        """
        raise NotImplementedError

    def draw_odds(self, sheet: Sheet) -> None:
        """The whole panel. A game with a headline figure overrides `draw_figures` instead."""
        self.table.panel.draw_headline(sheet)
        if not self.table.draw_aside(sheet):
            self.draw_figures(sheet)

    def draw_figures(self, sheet: Sheet) -> None:
        """The panel below the headline figure: 26×14 in an 80×24 window."""

    def folded_odds(self) -> str:
        """The panel as one line, in a small window."""
        return self.table.panel.one_line()

    def panel_width(self, window_width: int) -> int:
        return min(max(28, window_width * 3 // 10), 48)

    def tip(self) -> str:
        """What a newcomer should do next, within 78 columns."""
        return ""

    # Playing

    def keys(self) -> list[Key]:
        """This game's own keys, which come before the shared ones."""
        return []

    def click(self, target: object, double: bool) -> None:
        pass

    def drop(self, source: object, target: object) -> None:
        pass

    def hover(self, target: object) -> None:
        pass

    def changed(self, forward: bool) -> None:
        """The position is another one; `forward` if by a move, not by an undo, jump or new deal."""

    def follow_up(self) -> str | None:
        """A move to make unasked after the player's, and to undo with it."""
        return None


def board_for(table: "TableScreen") -> Board[AnyGame, object]:
    module = table.session.game.name.replace("-", "_")
    board: Board[AnyGame, object] = resolve_name(f"solitaires.tui.boards.{module}.board:BOARD")(
        table
    )
    return board
