"""The hint: the choices in order, sharpening while the player looks."""

from functools import partial
from textwrap import wrap

from solitaires.core.text import sentence
from solitaires.play.change_words import whole_text
from solitaires.play.controller import Controller
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen

_CHANCE_WIDTH, _MONEY_WIDTH, _MOST_CHOICES = 5, 6, 5


class Hints:
    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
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
                self._screen.say("The hint finds no move that helps here.")

    def _play_best(self) -> None:
        if hint := self._controller.hint:
            self._controller.act(*hint[0].moves)
        else:
            self._play_when_ready = True

    def words(self) -> str:
        if hint := self._controller.hint:
            return f"Hint: {hint[0].words}. Enter plays it."
        compiling = self._controller.jobs.runner.compiling
        return (
            "The hint is getting ready, this once. You can play on." if compiling else "Thinking…"
        )

    def draw(self, sheet: Sheet) -> None:
        sheet.heading("Hint", "thinking…" if self._thinking else "best first")
        for rank, choice in enumerate(self._controller.hint[:_MOST_CHOICES]):
            worth = whole_text(choice.worth) if choice.worth else ""
            width = sheet.width - (_MONEY_WIDTH if choice.money else _CHANCE_WIDTH)
            words = wrap(sentence(choice.words), width, subsequent_indent=" ")
            why = wrap(f"It {choice.reason}.", sheet.width) if choice.reason and not rank else []
            if len(words) + len(why) > sheet.room:
                return
            area = sheet.take(len(words) + len(why)).hit_region(
                partial(self._controller.act, *choice.moves)
            )
            ink = "text" if rank else "accent bold"
            area.line(0, worth, ink, "right")
            for y, line in enumerate(words):
                area.text(0, y, line, ink)
            for y, line in enumerate(why, len(words)):
                area.text(0, y, line, "accent")
