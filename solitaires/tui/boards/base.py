"""What a board is. It draws the felt from a snapshot, and turns keys and clicks into actions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, NoReturn, Protocol

from msgspec import Struct

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.parts import Move
from solitaires.play.snapshot import G, Snapshot, SnapshotReader, V
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import Look
from solitaires.tui.keys import Key


class _AutoPlay(Protocol):
    def __call__(self, go_on: Callable[[], bool] = ..., pace: float = ...) -> None: ...


def _refuse(*arguments: object, **options: object) -> NoReturn:
    raise InputError("that cannot be done at this table")


class Actions(Struct, frozen=True):
    """All that a board can do to a game. Whatever a table does not offer is refused."""

    move: Callable[..., None] = _refuse  # one move, or several as one action; raises IllegalMove
    step: Callable[[], bool] = _refuse  # the move in which no choice matters, if there is one
    auto_play: _AutoPlay = _refuse  # step by itself, while `go_on` says so after each move
    deal_again: Callable[[], None] = _refuse
    deal_until_won: Callable[[], object] = _refuse
    vary: Callable[..., None] = _refuse  # change an option for this deal alone
    set_up: Callable[[Deck, Sequence[Move]], None] = _refuse  # deal these cards, make these moves
    play_as: Callable[[str], None] = _refuse  # this deal in another game


class Host(Struct, Generic[G, V], frozen=True):
    """All that a board knows of the screen around it."""

    look: Callable[[], Snapshot[G, V]]
    odds_hidden: Callable[[], bool]
    has_ended: Callable[[], bool]  # whether an ending's card lies on the felt
    stock_hidden: Callable[[], bool]
    more_figures: Callable[[], bool]  # whether the second page is asked for
    animated: Callable[[], bool]
    dragging: Callable[[], tuple[object, int, int] | None]  # a hit region's target, and the mouse
    begin: Callable[[str, float], None]  # an animation of this name, for so many seconds
    fraction: Callable[[str], float]  # how far it has run; 1 when it is over
    say: Callable[[str], None]
    ask: Callable[[str, str, Callable[[str], object]], None]  # title, hint, what takes the text


class EndingCard(NamedTuple):
    """Where the ending lies on the felt, and the keys that it offers."""

    presses: tuple[tuple[str, str], ...] = (("enter", "new deal"), ("v", "review"))
    place: float = 1.0  # from 0 at the top of the felt to 1 at its foot
    shrinks: bool = False  # to the bare felt at the foot, so that it hides no card


class Board(SnapshotReader[G, V]):
    """One board lasts through many deals. In a replay it only draws."""

    confetti = True  # False where the board has a winning animation of its own
    play = Actions()

    def __init__(self, host: Host[G, V]) -> None:
        super().__init__(host.look, host.odds_hidden)
        self.host = host

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        """The felt: 52×21 in an 80×24 window, 60×16 at the least. While `odds_hidden`, it must
        show no chances.
        """
        raise NotImplementedError

    def ending_card(self) -> EndingCard | None:
        """Asked once there is an ending. None if there is no room for it."""
        return EndingCard()

    def marked_cards(self) -> Mapping[str, Look]:
        """Those that a lesson points at, by name, so that its words can show them alike."""
        return {}

    def panel_width(self, window_width: int) -> int:
        return min(max(28, window_width * 3 // 10), 48)

    @property
    def is_holding(self) -> bool:
        """Whether the player is in the middle of a move, which the tip then tells of."""
        return False

    def tip(self) -> str:
        """What a newcomer should do next, within 78 columns."""
        return ""

    # Playing

    def keys(self) -> list[Key]:
        """This game's own keys, which come before the shared ones."""
        return []

    def click(self, target: object, double: bool) -> None:
        pass

    def pick(self, number: int) -> None:
        """A numbered row of the panel was clicked."""

    def drop(self, source: object, target: object) -> None:
        pass

    def hover(self, target: object) -> None:
        pass

    def changed(self, forward: bool) -> None:
        """The position is another one; `forward` if by a move, not by an undo, jump or new deal."""
