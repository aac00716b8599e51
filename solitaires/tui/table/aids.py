"""What a player can ask of the table: a hint, a spoiler, or to guess the odds first."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from solitaires.core.errors import InputError
from solitaires.core.numbers import number_text, percent
from solitaires.core.parts import LastWinnable, Solution
from solitaires.core.text import counted
from solitaires.play.analysis.guessing import read_guess, score_guess
from solitaires.play.controller import Controller
from solitaires.present.hints import short_words, solution_words
from solitaires.present.table import Presenter
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.autoplay import Pacer
from solitaires.tui.table.panel import draw_advice


class Hints:
    """The choices in order, sharpening while the player looks."""

    def __init__(self, screen: CanvasScreen, controller: Controller, presenter: Presenter) -> None:
        self._screen, self._controller, self._presenter = screen, controller, presenter
        self._asked = self._play_when_ready = False

    @property
    def _thinking(self) -> bool:
        return "hint" in self._controller.jobs

    @property
    def showing(self) -> bool:
        return self._thinking or bool(self._controller.hint)

    def keys(self) -> list[Key]:
        if not self.showing:
            return []
        return [
            Key("enter", "play the best", self._play_best, "Play the hint's best choice"),
            Key("escape h", "", self.close),
        ]

    def ask(self) -> None:
        self._controller.ask_hint()
        self._asked = True

    def close(self) -> None:
        self._controller.close_hint()
        self._asked = self._play_when_ready = False

    def news(self) -> None:
        if self._play_when_ready and self._controller.hint:
            self._play_best()
        elif self._asked and not self.showing:
            self.close()
            if not self._screen.message:
                self._screen.say(self._presenter.game.no_hint())

    def _play_best(self) -> None:
        if hint := self._controller.hint:
            self._controller.act(*hint[0].moves)
        else:
            self._play_when_ready = True

    def words(self) -> str:
        if hint := self._controller.hint:
            return f"{short_words(hint)} Enter plays it."
        getting_ready = "The hint is getting ready, this once. You can play on."
        return getting_ready if self._controller.jobs.runner.compiling else "Thinking…"

    def draw(self, sheet: Sheet) -> None:
        aside, act = "thinking…" if self._thinking else "best first", self._controller.act
        draw_advice(sheet, self._presenter.advice(), aside, lambda moves: act(*moves))


T = TypeVar("T")

_WIN_PACE = 0.3  # seconds a move, while a win is shown


class Spoilers:
    """The only part of the table that looks at hidden cards, and only if asked."""

    def __init__(
        self, screen: CanvasScreen, controller: Controller, presenter: Presenter, pacer: Pacer
    ) -> None:
        self._screen, self._controller, self._pacer = screen, controller, pacer
        self._presenter = presenter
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
        if not self._controller.game.solver or self._controller.snapshot.status == "won":
            return []
        if self.offered:
            choices = enumerate(self._choices, 1)
            keys = [Key(str(n), "", run, f"Spoiler: {words}") for n, (words, run) in choices]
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
        self._screen.say(solution_words(solution), "accent")

    def _show(self, solution: Solution) -> None:
        if solution.verdict != "win":
            self._tell(solution)
            return
        line = list(solution.moves)

        def step() -> bool:
            self._controller.act(line.pop(0))
            return bool(line)

        self._pacer.start(_WIN_PACE, step)
        self._showing_win = True

    def _going_back(self, found: LastWinnable) -> None:
        self._screen.say(self._presenter.last_winnable_words(found), "accent")


class Guessing:
    """While it is on, each position's odds stay hidden until they have been guessed."""

    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self.on = False
        self.waiting = True  # for this position's guess
        self.scores: list[int] = []

    @property
    def odds_hidden(self) -> bool:
        return self.waiting if self.on else self._screen.program.settings.hide_odds

    def ask(self) -> None:
        screen, label = self._screen, self._controller.game.headline_label
        already_seen = not self.odds_hidden
        self.on, self.waiting = True, self.waiting and not already_seen
        if already_seen:
            screen.say("From the next move, you guess the odds before you see them. o stops that.")
        else:
            screen.ask(label, "Your guess, such as 25% or 1 in 4. Esc passes.", self._score)

    def _score(self, text: str) -> None:
        guess, truth = read_guess(text), self._controller.snapshot.headline
        if truth is None:
            raise InputError("the true figure is still being worked out; try again in a moment")
        self.scores.append(score_guess(guess, truth.value))
        self.waiting = False
        count = counted(len(self.scores), "guess", "guesses")
        self._screen.say(
            f"You said {percent(guess, 1)}; it is {number_text(truth)}. Score {self.scores[-1]} "
            f"of 100; average {sum(self.scores) / len(self.scores):.0f} over {count}."
        )
