"""The hint: the choices in order, sharpening while the player looks."""

from functools import partial
from typing import TYPE_CHECKING

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import Choice, Hint
from solitaires.core.numbers import number_text
from solitaires.core.text import sentence
from solitaires.play.worker import Job
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

if TYPE_CHECKING:
    from solitaires.tui.screens.play import PlayScreen


class Hints:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self.choices: Hint = ()
        self._job: Job | None = None
        self._play_when_ready = False

    @property
    def showing(self) -> bool:
        return bool(self._job or self.choices)

    @property
    def best(self) -> Choice | None:
        return self.choices[0] if self.choices else None

    def keys(self) -> list[Key]:
        if not self.showing:
            return []
        return [
            Key("enter", "play the best", self._play_best, "Play the hint's best choice"),
            Key("escape h", "", self.close),
        ]

    def ask(self) -> None:
        session = self._screen.session
        if session.status != "playing" or session.bot_to_move:
            raise InputError("there is nothing for you to choose just now")
        self.close()
        call = partial(session.game.hints, session.view)
        self._job = self._screen.start_job(call, self._receive, self._done, urgent=True)

    def close(self) -> None:
        self._screen.stop_job(self._job)
        self.choices, self._job, self._play_when_ready = (), None, False

    def _receive(self, step: Hint | Progress) -> None:
        if not isinstance(step, Progress) and step:
            self.choices = step
            self._screen.assisted("hint")
            if self._play_when_ready:
                self._play_best()

    def _done(self) -> None:
        self._job = None
        if not self.choices and not self._screen.message:
            self._screen.say("The hint finds no move that helps here.")

    def _play_best(self) -> None:
        if self.best:
            self._screen.move(*self.best.moves)
        else:
            self._play_when_ready = True

    def words(self) -> str:
        if self.best:
            return f"Hint: {self.best.words}. Enter plays it."
        compiling = self._screen.program.worker.compiling
        return "The hint is being compiled, this once; play on." if compiling else "Thinking…"

    def draw(self, sheet: Sheet) -> None:
        sheet.heading("Hint", "thinking" if self._job else "best first")
        for rank, choice in enumerate(self.choices[: sheet.room]):
            shown = choice.chance and not self._screen.odds_hidden
            chance = number_text(choice.chance, 1) if shown and choice.chance else ""
            ink = "text" if rank else "accent bold"
            row = sheet.row(sentence(choice.words), chance, ink, ink)
            row.spot(partial(self._screen.move, *choice.moves))
        if self._screen.session.game.is_ceiling and len(self.choices) > 1:
            sheet.take(1)
            sheet.note("Ranked by play without foresight, so not always by these ceilings.")
