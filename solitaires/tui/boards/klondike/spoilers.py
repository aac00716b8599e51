"""Klondike's spoilers: the only part of the table that looks at hidden cards, and only if asked."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from solitaires.core.figures import Progress
from solitaires.core.text import counted
from solitaires.games.klondike.words import move_words
from solitaires.play.worker import Job
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key

if TYPE_CHECKING:
    from solitaires.games.klondike.advice.spoilers import LastWinnable, Solution
    from solitaires.tui.screens.play import PlayScreen

_PACE = 0.3  # seconds a move, while a win is shown
_NOT_WON = {
    "loss": "Spoiler: this position cannot be won.",
    "unknown": "Spoiler: unknown. The solver gave up before it could prove a win or a loss.",
}


class Spoilers:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self.offered = False
        self._job: Job | None = None
        self._showing_win = False

    @property
    def _choices(self) -> list[tuple[str, Callable[[], None]]]:
        return [
            ("Is this very position winnable?", partial(self._solve, self._tell)),
            ("Show me the win", partial(self._solve, self._show)),
            ("Take me back to the last winnable position", self._look_back),
        ]

    def keys(self) -> list[Key]:
        if self.offered:
            choices = enumerate(self._choices, 1)
            keys = [
                Key(str(number), "", run, f"Spoiler: {words}") for number, (words, run) in choices
            ]
            return [*keys, Key("escape s", "no spoilers", self.close)]
        words = "Spoilers: is it winnable, show the win, go back to where it was"
        stop = [Key("escape", "stop", self.close)] if self._job else []
        return [*stop, Key("s", "spoilers", self._offer, words)]

    def _offer(self) -> None:
        self.close()
        self.offered = True

    def close(self) -> None:
        self._screen.stop_job(self._job)
        self._job, self.offered = None, False
        self._showing_win = self._showing_win and self._screen.pacer.running

    @property
    def banner(self) -> str:
        if self._job:
            compiling = self._screen.program.worker.compiling
            return "SPOILER: compiling the solver, once" if compiling else "SPOILER: solving…"
        return "SPOILER: a winning line" * (self._showing_win and self._screen.pacer.running)

    def draw(self, canvas: Canvas) -> None:
        if not self.offered:
            return
        box = canvas.centred(50, 9).fill("panel").spot(lambda: None)
        inside = box.frame("accent", "Spoilers", "accent bold")
        for number, (words, run) in enumerate(self._choices, 1):
            row = inside.part(1, number, inside.width - 2, 1).spot(run)
            row.spans(0, 0, [(f"{number}  ", "accent bold"), (words, "text")])
        inside.text(1, 5, "These look at the hidden cards, so the game", "dim")
        inside.text(1, 6, "will count as assisted.", "dim")

    def _start(self, call: Callable[[], Iterator[Any]], answer: Callable[[Any], None]) -> None:
        def receive(step: object) -> None:
            if not isinstance(step, Progress):
                self.close()
                self._screen.assisted("spoiler")
                answer(step)

        self.close()
        self._job = self._screen.start_job(call, receive, self.close, urgent=True)

    def _solve(self, answer: Callable[["Solution"], None]) -> None:
        from solitaires.games.klondike.advice.spoilers import verdict

        self._start(partial(verdict, self._screen.session.state), answer)

    def _tell(self, solution: "Solution") -> None:
        moves = counted(len(solution.moves), "move")
        won = f"Spoiler: this position can be won; the solver's way takes {moves}."
        self._screen.say(_NOT_WON.get(solution.verdict, won), "accent")

    def _show(self, solution: "Solution") -> None:
        if solution.verdict != "win":
            self._tell(solution)
            return
        line = list(solution.moves)

        def step() -> bool:
            self._screen.move(line.pop(0))
            return bool(line)

        self._screen.pacer.start(_PACE, step)
        self._showing_win = True

    def _look_back(self) -> None:
        from solitaires.games.klondike.advice.spoilers import last_winnable

        session = self._screen.session
        self._start(partial(last_winnable, session.states[: session.ply + 1]), self._go_back)

    def _go_back(self, found: "LastWinnable") -> None:
        screen, session = self._screen, self._screen.session
        if found.position is None:
            words = "this deal could never be won" if found.proved else "no win was found anywhere"
        elif found.position == session.ply:
            words = "this position can still be won"
        else:
            lost_by = move_words(session.view_at(found.position), session.moves[found.position])
            back = counted(session.ply - found.position, "move")
            then = "lost it" if found.proved else "left it undecided"
            words = f"back {back}, where it can be won; “{lost_by}” {then}"
            session.take_back(found.position)
            screen.went_back()
        screen.say(f"Spoiler: {words}.", "accent")
