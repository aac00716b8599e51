"""What one seat has seen, as frozen data.

Each is copied, field by field, from the game's own view. That holds no hidden card and no seed,
and stays free to change.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from solitaires.core.cards import FRENCH
from solitaires.core.game import AnyGame

if TYPE_CHECKING:
    from solitaires.games.chance.table import View as ChanceTable
    from solitaires.games.klondike.table import View as KlondikeTable
    from solitaires.games.racko.view import View as RackoTable

Cards = tuple[str, ...]
Places = tuple[str | None, ...]  # None for a card that has not been seen
Moves = tuple[str, ...]


class Turn(NamedTuple):
    """A finished turn of RACK-O, as the whole table saw it."""

    seat: int
    face_up: int  # when it began
    move: str  # take-3, keep-3 or discard
    discarded: int


@dataclass(frozen=True)
class RackoView:
    rack: tuple[int, ...]  # front first
    face_up: int
    drawn: int | None  # the card just drawn blind, until it is kept or discarded
    top: int  # the deck's highest card
    cards_away: int
    seat: int
    scores: tuple[int, ...]  # by seat
    discards: tuple[int, ...]  # the face-up card last
    turns: tuple[Turn, ...]  # of this deal
    legal_moves: Moves


@dataclass(frozen=True)
class KlondikeView:
    columns: tuple[Places, ...]  # each from its bottom card
    waste: Cards  # the playable card last
    stock: Places  # first drawn first
    foundations: tuple[Cards, ...]  # clubs, diamonds, hearts, spades; each from its ace
    draw: int
    redeals_left: int | None  # None without a limit
    legal_moves: Moves


@dataclass(frozen=True)
class ChanceView:
    rows: tuple[Places, ...]
    pile: Cards  # seen, and not yet played
    hand: str | None
    legal_moves: Moves


@dataclass(frozen=True)
class TurnedView:
    """Of a game in which cards are only turned."""

    turned: Cards
    legal_moves: Moves


def _racko(view: "RackoTable", moves: Moves) -> RackoView:
    turns = tuple(Turn(turn.seat, turn.offered, turn.move, turn.discarded) for turn in view.turns)
    return RackoView(
        view.rack,
        view.face_up,
        view.drawn,
        view.rules.top,
        view.cards_away,
        view.seat,
        view.scores,
        view.discards,
        turns,
        moves,
    )


def _klondike(view: "KlondikeTable", moves: Moves) -> KlondikeView:
    from solitaires.games.klondike.table import KING, UNSEEN

    def seen(cards: Cards) -> Places:
        return tuple(None if card == UNSEEN else card for card in cards)

    return KlondikeView(
        tuple(seen(down) + up for down, up in view.columns),
        view.waste,
        seen(view.stock),
        tuple(FRENCH.cards[KING * suit :][:rank] for suit, rank in enumerate(view.foundations)),
        view.draw,
        view.redeals_left if view.passes else None,
        moves,
    )


def _chance(view: "ChanceTable", moves: Moves) -> ChanceView:
    rows = tuple(tuple(map(view.face_up.get, row)) for row in view.rows)
    return ChanceView(rows, view.pile, view.hand, moves)


_COPIERS: dict[str, Callable[[Any, Moves], Any]] = {
    "frustration": lambda view, moves: TurnedView(view.turned, moves),
    "chance": _chance,
    "clock": lambda view, moves: TurnedView(view.turned, moves),
    "klondike-deal": lambda view, moves: TurnedView(view.up_cards, moves),
    "klondike": _klondike,
    "racko": _racko,
}


def public_view(game: AnyGame, view: Any) -> Any:
    return _COPIERS[game.name](view, game.moves(view))
