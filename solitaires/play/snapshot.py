"""What a front end is shown. It holds no state, seed or deal, and so no hidden card."""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from solitaires.core.cards import Deck
from solitaires.core.figures import Figures, Number
from solitaires.core.game import AnyGame, Status
from solitaires.core.parts import Hint, Move, Seat
from solitaires.play.analysis.changes import Change

G = TypeVar("G", bound=AnyGame)
V = TypeVar("V")
# A game that is played and saved here, one that is stepped through, or one played elsewhere.
TableKind = Literal["live", "replay", "advise"]


class Pointers(Struct, frozen=True):
    """What a lesson marks on the table."""

    played: tuple[Move, ...] = ()  # each is one decision, after the moves that prepare it
    better: tuple[Move, ...] = ()
    named: Deck = ()  # the cards that its sentence names


class Snapshot(Struct, Generic[G, V], frozen=True):
    """A position as the person at the keyboard has seen it."""

    game: G
    kind: TableKind
    seats: tuple[Seat, ...]
    seat: int  # whose view this is
    view: V
    status: Status
    ply: int
    deals: int  # how many this table has dealt, with this one
    narration: str  # what the last move did
    before: V | None  # the view as this person's last action began; None at the deal
    earlier: Figures  # the figures of that view
    figures: Figures  # the quick ones, and the slow ones that have arrived
    headline: Number | None
    opening: Number | None  # the headline at the deal
    change: Change | None  # since then
    hopes: Deck | None  # None until they are known
    hint: Hint  # empty unless one was asked for
    pointers: Pointers | None = None  # in a lesson


class SnapshotReader(Generic[G, V]):
    """The base of a game's board and of its presenter, which see the game only in snapshots."""

    def __init__(self, look: Callable[[], Snapshot[G, V]], odds_hidden: Callable[[], bool]) -> None:
        self._look, self._odds_hidden = look, odds_hidden

    @property
    def now(self) -> Snapshot[G, V]:
        return self._look()

    @property
    def game(self) -> G:
        return self._look().game

    @property
    def view(self) -> V:
        return self._look().view

    @property
    def figures(self) -> Figures:
        return self._look().figures

    @property
    def odds_hidden(self) -> bool:
        return self._odds_hidden()


class Curtain(Struct, frozen=True):
    """What stands in for the table between two people's turns. Anybody may read it."""

    waiting_for: Seat | None  # None while bots are playing
    news: tuple[str, ...]  # the latest turns
