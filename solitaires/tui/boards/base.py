"""What a game's board is. It draws a snapshot, and turns keys and clicks into actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from solitaires.core.cards import Deck
from solitaires.core.figures import Figures
from solitaires.core.parts import Move
from solitaires.play.snapshot import G, Snapshot, V
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key


class _Act(Protocol):
    def __call__(self, *moves: Move) -> None: ...


class _Vary(Protocol):
    def __call__(self, **options: object) -> None: ...


class _AutoPlay(Protocol):
    def __call__(self, go_on: Callable[[], bool] = ..., pace: float = ...) -> None: ...


@dataclass(frozen=True)
class Actions:
    """All that a board can do to a game."""

    move: _Act  # as one action; raises IllegalMove
    step: Callable[[], bool]  # the move in which no choice matters, if there is one
    auto_play: _AutoPlay  # step by itself, while `go_on` says so after each move
    deal_again: Callable[[], None]
    deal_until_won: Callable[[], object]
    vary: _Vary  # change an option for this deal alone
    set_up: Callable[[Deck, Sequence[Move]], None]  # a deal of these cards, with these moves made
    play_as: Callable[[str], None]  # this deal in another game


@dataclass(frozen=True)
class Stage(Generic[G, V]):
    """All that a board knows of the screen around it."""

    look: Callable[[], Snapshot[G, V]]
    odds_hidden: Callable[[], bool]
    more_figures: Callable[[], bool]  # whether the second page is asked for
    animated: Callable[[], bool]
    dragging: Callable[[], tuple[object, int, int] | None]  # a hit region's target, and the mouse
    begin: Callable[[str, float], None]  # an animation of this name, for so many seconds
    fraction: Callable[[str], float]  # how far it has run; 1 when it is over
    say: Callable[[str], None]
    ask: Callable[[str, str, Callable[[str], object]], None]  # a title, a hint, and the taker


@dataclass(frozen=True)
class Ending:
    """The card that is laid on the table at the end."""

    result: str  # "You won!"
    fact: str  # one thing worth knowing; no chance in it while the odds are hidden
    won: bool = False
    presses: tuple[tuple[str, str], ...] = (("enter", "new deal"), ("v", "review"))
    place: float = 1.0  # from 0 at the top of the felt to 1 at its foot
    gives_way: bool = False  # whether it shrinks to the bare felt at the foot, to hide no card


class Board(Generic[G, V]):
    """One board lasts through many deals. In a replay it only draws, and has no actions."""

    confetti = True  # False where the board has a winning animation of its own
    play: Actions

    def __init__(self, stage: Stage[G, V]) -> None:
        self.stage = stage

    @property
    def now(self) -> Snapshot[G, V]:
        return self.stage.look()

    @property
    def game(self) -> G:
        return self.now.game

    @property
    def view(self) -> V:
        return self.now.view

    @property
    def figures(self) -> Figures:
        return self.now.figures

    @property
    def variant(self) -> str:
        """For the title bar."""
        return self.game.variant

    @property
    def odds_hidden(self) -> bool:
        return self.stage.odds_hidden()

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        """The felt: 52×21 in an 80×24 window, 60×16 at the least. While `odds_hidden`, it must
        show no chances.
        """
        raise NotImplementedError

    def ending(self) -> Ending | None:
        """None while play goes on."""
        return None

    def draw_hopes(self, sheet: Sheet) -> None:
        """What the player is hoping for, under a heading: 26×4 in an 80×24 window."""
        if rows := self.game.prospects(self.view, self.figures):
            sheet.heading("The next card", "new chance")
            for words, value in rows:
                sheet.row(words, value, "text bold", "text")

    def draw_figures(self, sheet: Sheet) -> None:
        """The rest of the panel's first page, from a heading on: 26×7 in an 80×24 window."""

    def draw_more(self, sheet: Sheet) -> None:
        """The second page. At 80×24 it has 26×18, less about six rows under an estimate."""

    def folded_odds(self) -> str:
        """The panel as one line, in a small window, if the headline figure will not do."""
        return ""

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
