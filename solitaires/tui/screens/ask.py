"""Asking a question: of the position at a table or, from the lab, of any exact game's start."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events

from solitaires.core.exact import AnyExactGame
from solitaires.core.figures import Progress
from solitaires.core.options import Value, options_of, values_of
from solitaires.core.report import Prose, Report
from solitaires.counting.questions import (
    Answer,
    Question,
    QuestionError,
    count_answer,
    read_question,
    suggestions,
)
from solitaires.games import make_game
from solitaires.play.background.jobs import Job
from solitaires.play.real_deck import exact, exact_games, session_after
from solitaires.present.questions import answer_report, question_guide
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.page import ReportView, export_key
from solitaires.tui.shell.prompt import TextField
from solitaires.tui.shell.widgets import WidgetScreen

_WIDEST = 104
_LABEL = "The chance of"


class AskScreen(WidgetScreen):
    about = (
        "Type a question and press Enter. Every way in which the game can go is counted, so the "
        "answer is exact. It uses only the cards that you have seen.",
        "At a table, Enter once more pins the question to the panel, where it changes with each "
        "card. The same questions work as a command: solitaires odds GAME --event TEXT.",
    )

    def __init__(
        self,
        game: AnyExactGame | None = None,
        view: Any = None,
        pin: Callable[[Question | None], object] | None = None,
        pinned: Question | None = None,
    ) -> None:
        """A table gives its position, and `pin` to take a question. Else a game is chosen here."""
        super().__init__()
        self._pin, self._pinned = pin, pinned
        self._field, self._page = TextField(str(pinned or "")), ReportView()
        self.widgets = [self._field, self._page]
        self._job: Job | None = None
        self._answered: tuple[str, Question] | None = None  # as typed, and as read
        self._set(game or exact(self.program.settings.game(exact_games()[0])), view)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        if self._pinned:
            self._field.select_all()
            self.attempt(self._ask)

    def _set(self, game: AnyExactGame, view: Any = None) -> None:
        self._game, self._view = game, view or session_after(game, "").view
        self._show_guide()

    def _show_guide(self) -> None:
        self.stop_job(self._job)
        self._answered, self._page.scroll_y = None, 0
        self._report = Report("", question_guide(self._game))

    def _choose(self, name: str) -> None:
        self._set(exact(self.program.settings.game(name)))

    def _change_options(self, changes: dict[str, Value]) -> None:
        self._set(exact(make_game(self._game.name, values_of(self._game) | changes)))

    # Asking

    def _ask(self) -> None:
        game, view, text = self._game, self._view, self._field.value
        self._show_guide()
        try:
            question = read_question(game.quantities, text)
        except QuestionError as error:
            self._field.cursor_position = error.place
            raise

        def take(step: Answer | Progress) -> None:
            if isinstance(step, Answer):
                self._report = answer_report(game, view, question, step)
                self._answered = (text, question)

        def end() -> None:
            if not self._answered:
                self._show_guide()

        self._report = Report("", [Prose("Counting…", "dim")])
        self._job = self.start_job(partial(count_answer, game, view, question), take, end, True)

    def _leave_with(self, question: Question | None) -> None:
        if self._pin:
            self._pin(question)
        self.program.go_back()

    def _enter_key(self) -> Key:
        text, question = self._answered or ("", None)
        if not (self._pin and question and text == self._field.value):
            return Key("enter", "ask", self._ask, "Count the answer")
        if question == self._pinned:
            return Key("enter", "unpin", partial(self._leave_with, None), "Take it off the panel")
        return Key("enter", "pin", partial(self._leave_with, question), "Keep it in the panel")

    # Typing

    @property
    def _suggested(self) -> tuple[int, list[str]]:
        text, (start, end) = self._field.value, self._field.selection
        is_answered = self._answered and self._answered[0] == text
        if is_answered or start != end or text[end : end + 1].isalnum():
            return 0, []
        return suggestions(self._game.quantities, text[:end])

    def _complete(self, place: int = 0) -> None:
        begun, words = self._suggested
        if words[place:]:
            end = self._field.cursor_position
            self._field.replace(f"{words[place]} ", end - begun, end)

    def on_input_changed(self) -> None:
        if not self._field.value:
            self._show_guide()
        self.redraw()

    def take_paste(self, text: str) -> None:
        self.interrupt()
        self._field.put(text)

    def take_key(self, event: events.Key) -> bool:
        if not event.is_printable:
            return super().take_key(event)
        self.take_paste(event.character or "")
        return True

    def keys(self) -> list[Key]:
        game = self._game
        keys = [
            self._enter_key(),
            Key("tab", "complete" * bool(self._suggested[1]), self._complete, "Finish the word"),
        ]
        if not self._pin:
            names = exact_games()
            choose = partial(self._choose, names[(names.index(game.name) + 1) % len(names)])
            keys.append(Key("ctrl+g", "game", choose, "Ask about the next game"))
        scrolling = self._page.keys()
        keys += [key for key in scrolling if key.names not in ("home", "end", "space")]
        if self._answered:
            keys.append(export_key(self, lambda: self._report))
        if options_of(game) and not self._pin:
            edit = partial(self.program.edit, f"{game.title}: options", game, self._change_options)
            keys.append(Key("ctrl+o", "options", edit, "Change the game's options"))
        return keys

    def pinned_keys(self) -> list[Key]:
        return [super().pinned_keys()[0], Key("f1", "help", self.program.show_help, "This help")]

    def all_keys(self) -> list[Key]:
        return [*self.keys(), *self.pinned_keys()]

    # Drawing

    def heading(self) -> tuple[str, str, str]:
        return "Ask", self._game.position_title(len(self._game.seen(self._view))), ""

    def tip(self) -> str:
        return {
            "pin": "Enter pins this question to the panel, where it changes with each card.",
            "unpin": "This question is pinned. Enter unpins it, or you can type another.",
        }.get(self._enter_key().label, "Type a question, and press Enter.")

    def draw(self, canvas: Canvas) -> None:
        width = min(canvas.width - 2, _WIDEST)
        sheet = Sheet(canvas.centred(width, canvas.height))
        sheet.gap()
        if not self._pin:
            self._draw_games(sheet.take(1))
        sheet.take(1)
        label, indent = sheet.take(1), len(_LABEL) + 1
        label.text(0, 0, _LABEL, "accent bold")
        label.part(indent, 0, width - indent, 1).hit_region(self._field)
        self._draw_suggestions(sheet.take(1).part(indent, 0, width - indent, 1))
        sheet.take(1)
        self._page.draw(sheet.take(sheet.room), self._report)

    def _draw_games(self, row: Canvas) -> None:
        x = 0
        for name in exact_games():
            button = row.part(x, 0, len(name), 1).hit_region(partial(self._choose, name))
            button.text(0, 0, name, "accent bold underline" if name == self._game.name else "dim")
            x += len(name) + 3

    def _draw_suggestions(self, row: Canvas) -> None:
        """Those that fit. One alone has its meaning beside it."""
        x, (_, words) = 0, self._suggested
        for place, word in enumerate(words):
            if x + len(word) + 2 > row.width:
                row.text(x, 0, "…", "dim")
                return
            button = row.part(x, 0, len(word), 1).hit_region(partial(self._complete, place))
            button.text(0, 0, word, "text" if place else "accent")
            x += len(word) + 2
        if len(words) == 1 and (quantity := self._game.quantities.get(words[0])):
            row.text(x, 0, clipped(quantity.meaning, row.width - x), "dim")
