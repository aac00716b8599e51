"""Spoilers: the only part of the table that looks at hidden cards, and only if asked."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from solitaires.core.parts import LastWinnable, Solution
from solitaires.core.text import counted
from solitaires.play.controller import Controller
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.pacer import Pacer

T = TypeVar("T")

_PACE = 0.3  # seconds a move, while a win is shown
_NOT_WON = {
    "loss": "Spoiler: this position cannot be won.",
    "unknown": "Spoiler: unknown. The solver gave up before it could prove a win or a loss.",
}


class Spoilers:
    def __init__(self, screen: CanvasScreen, controller: Controller, pacer: Pacer) -> None:
        self._screen, self._controller, self._pacer = screen, controller, pacer
        self.offered = False
        self._showing_win = False

    @property
    def _solving(self) -> bool:
        return "spoiler" in self._controller.jobs

    @property
    def _choices(self) -> list[tuple[str, Callable[[], None]]]:
        solve, go_back = self._controller.solve, self._controller.go_back_to_winnable
        return [
            ("Is this very position winnable?", partial(self._start, solve, self._tell)),
            ("Show me the win", partial(self._start, solve, self._show)),
            (
                "Take me back to the last winnable position",
                partial(self._start, go_back, self._going_back),
            ),
        ]

    def keys(self) -> list[Key]:
        if not self._controller.game.solver or self._controller.session.status == "won":
            return []
        if self.offered:
            choices = enumerate(self._choices, 1)
            keys = [
                Key(str(number), "", run, f"Spoiler: {words}") for number, (words, run) in choices
            ]
            return [*keys, Key("escape s", "no spoilers", self.close)]
        words = "Spoilers: is it winnable, show the win, go back to where it was"
        stop = [Key("escape", "stop", self.close)] if self._solving else []
        return [*stop, Key("s", "spoilers", self._offer, words)]

    def _offer(self) -> None:
        self.close()
        self.offered = True

    def close(self) -> None:
        self._controller.jobs.stop("spoiler")
        self.offered = False
        self._showing_win = self._showing_win and self._pacer.running

    @property
    def _banner(self) -> str:
        if self._solving:
            compiling = self._controller.jobs.runner.compiling
            return "SPOILER: compiling the solver, once" if compiling else "SPOILER: solving…"
        return "SPOILER: a winning line" if self._showing_win and self._pacer.running else ""

    def draw(self, canvas: Canvas) -> None:
        if self._banner:
            row = canvas.part(0, canvas.height - 1, canvas.width, 1).fill("accent")
            row.line(0, self._banner, "on_accent bold", "centre")
        if not self.offered:
            return
        box = canvas.centred(50, 9).fill("panel").hit_region(lambda: None)
        inside = box.frame("accent", "Spoilers", "accent bold")
        for number, (words, run) in enumerate(self._choices, 1):
            row = inside.part(1, number, inside.width - 2, 1).hit_region(run)
            row.spans(0, 0, [(f"{number}  ", "accent bold"), (words, "text")])
        inside.text(1, 5, "These look at the hidden cards, so the game", "dim")
        inside.text(1, 6, "will count as assisted.", "dim")

    def _start(
        self, ask: Callable[[Callable[[T], None]], None], answer: Callable[[T], None]
    ) -> None:
        self.close()
        ask(answer)

    def _tell(self, solution: Solution) -> None:
        moves = counted(len(solution.moves), "move")
        won = f"Spoiler: this position can be won; the solver's way takes {moves}."
        self._screen.say(_NOT_WON.get(solution.verdict, won), "accent")

    def _show(self, solution: Solution) -> None:
        if solution.verdict != "win":
            self._tell(solution)
            return
        line = list(solution.moves)

        def step() -> bool:
            self._controller.act(line.pop(0))
            return bool(line)

        self._pacer.start(_PACE, step)
        self._showing_win = True

    def _going_back(self, found: LastWinnable) -> None:
        session, adviser = self._controller.session, self._controller.game.adviser
        if found.position is None:
            words = "this deal could never be won" if found.proved else "no win was found anywhere"
        elif found.position == session.ply:
            words = "this position can still be won"
        else:
            view, move = session.view_at(found.position), session.moves[found.position]
            lost_by = adviser.words(view, [move]) if adviser else move
            back = counted(session.ply - found.position, "move")
            then = "lost it" if found.proved else "left it undecided"
            words = f"back {back}, where it can be won; “{lost_by}” {then}"
        self._screen.say(f"Spoiler: {words}.", "accent")
