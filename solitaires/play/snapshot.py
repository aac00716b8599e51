"""What a front end is shown. It holds no state, seed or deal, and so no hidden card."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from solitaires.core.cards import Deck
from solitaires.core.figures import Figures, Number
from solitaires.core.game import AnyGame, Status
from solitaires.core.parts import Hint, Seat
from solitaires.play.analysis.changes import Change

G = TypeVar("G", bound=AnyGame)
V = TypeVar("V")


@dataclass(frozen=True)
class Snapshot(Generic[G, V]):
    """A position as the person at the keyboard has seen it."""

    game: G
    seats: tuple[Seat, ...]
    view: V
    status: Status
    ply: int
    deals: int  # how many this table has dealt, with this one
    live: bool  # whether moves can be made, which in a replay they cannot
    narration: str  # what the last move did
    reason: str  # why the chance changed; in a game with choices, what luck brought
    at_deal: bool  # whether nothing has happened yet in this deal
    figures: Figures  # the quick ones, and the slow ones that have arrived
    headline: Number | None
    opening: Number | None  # the headline at the deal
    change: Change | None  # since this person's last action began
    hopes: Deck | None  # None until they are known
    hint: Hint  # empty unless one was asked for


@dataclass(frozen=True)
class Curtain:
    """What stands in for the table between two people's turns. Anybody may read it."""

    waiting_for: Seat | None  # None while bots are playing
    news: tuple[str, ...]  # the latest turns
