"""A game as a stream of positions, for `trace` and `replay`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from solitaires.core.figures import Figures
from solitaires.core.game import Move, Status
from solitaires.play.session import Session


@dataclass(frozen=True)
class Position:
    ply: int
    move: Move | None
    status: Status
    figures: Figures
    seat: int | None = None  # who made the move
    narration: str = ""

    def to_json(self) -> dict[str, Any]:
        return {
            "ply": self.ply,
            "move": self.move,
            "seat": self.seat,
            "status": self.status,
            "figures": {name: figure.to_json() for name, figure in self.figures.items()},
        }


def positions(session: Session, samples: int | None = None) -> Iterator[Position]:
    """Every position from the deal to the last move."""
    game = session.game
    for ply in range(len(session.states)):
        session.ply = ply
        move = session.moves[ply - 1] if ply else None
        seat = game.to_move(session.view_at(ply - 1)) if ply else None
        figures = session.all_figures(samples)
        yield Position(ply, move, session.status, figures, seat, session.narration())


def play_out(session: Session) -> None:
    """Go on to the end, with the best quick bot in the player's seat if the game has bots."""
    game = session.game
    while game.moves(session.mover_view):
        if game.has_choices and not session.bot_to_move and game.bot_move(session.view) is None:
            return
        move = session.next_move() or game.bot_move(session.view)
        if move is None:
            return
        session.move(move)
