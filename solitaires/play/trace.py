"""A game as a stream of positions, for `trace` and `replay`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from solitaires.core.figures import Figures
from solitaires.core.game import Status
from solitaires.core.parts import Move
from solitaires.play.analysis.changes import Change, change_between
from solitaires.play.controller import Controller


@dataclass(frozen=True)
class TraceRow:
    ply: int
    move: Move | None
    status: Status
    figures: Figures
    seat: int | None = None  # who made the move
    narration: str = ""
    change: Change | None = None  # since the position before
    keeps_score: bool = False
    score: int | None = None

    def to_json(self) -> dict[str, Any]:
        score = {"score": self.score} if self.keeps_score else {}
        return {
            "ply": self.ply,
            "move": self.move,
            "seat": self.seat,
            "status": self.status,
            **score,
            "figures": {name: figure.to_json() for name, figure in self.figures.items()},
        } | ({"change": self.change and self.change.to_json()} if "win" in self.figures else {})


def positions(controller: Controller, samples: int | None = None) -> Iterator[TraceRow]:
    """Every position from the deal to the last move, as the first person saw it."""
    session = controller.session
    for ply in range(len(session.states)):
        controller.go_to(ply)
        controller.analysis.start_figures(session, samples)
        scored = partial(TraceRow, keeps_score=bool(session.game.scorer), score=session.score)
        if not ply:
            yield scored(ply, None, session.status, session.figures)
            continue
        move, seat = session.moves[ply - 1], session.mover_at(ply - 1)
        change = None
        if session.deal_at(ply - 1) == session.deal_at(ply):
            controller.analysis.start_change(session, ply - 1, samples)
            change = change_between(session, ply - 1, ply)
        yield scored(ply, move, session.status, session.figures, seat, session.narration(), change)


def play_out(controller: Controller) -> None:
    """Go on to the end if no choice matters, or if a bot can stand in for each person."""
    session, game = controller.session, controller.game
    controller.move_bots()
    while game.moves(view := session.mover_view) and (game.multiplayer or not game.adviser):
        move = game.obvious_move(view) or (game.multiplayer and game.multiplayer.quick_move(view))
        if not move:
            return
        controller.act(move)
        controller.move_bots()
