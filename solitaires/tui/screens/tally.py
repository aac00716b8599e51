"""The tally screen: a class's saves, or its results from real cards, beside the exact law."""

from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.report import Block, Prose, Report
from solitaires.core.text import counted, source_name, typed_path
from solitaires.lab.tally.sources import Reading, own_folders
from solitaires.lab.tally.typed import QUESTIONS, TypedList
from solitaires.play.background.jobs import Job
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.screens.export import export_key
from solitaires.tui.screens.page import ReportView
from solitaires.tui.shell.prompt import PromptScreen
from solitaires.tui.shell.tabs import TabBar
from solitaires.tui.shell.widgets import WidgetScreen

_SAVES = "Saves"
_WIDEST = 104


class TallyScreen(WidgetScreen):
    about = (
        "Pool the games of a whole class, and see them beside the exact law. The first tab reads "
        "a folder of saves. The others take results from real cards, for the deck that the game "
        "has on the menu, and keep them between runs.",
        "Count every game, and not only the remarkable ones. Look as often as you like: at most "
        "1 fair class in 100 is ever called suspicious.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._tabs = TabBar(self, [_SAVES, *QUESTIONS], self._count)
        self._view = ReportView()
        self.widgets = [self._tabs, self._view]
        self._opened: dict[str, str] = {}  # by tab, a path that is shown instead of its own games
        self._report: Report | None = None
        self._progress: Progress | None = None
        self._job: Job | None = None

    def on_mount(self) -> None:
        self._count()

    def stored(self) -> None:
        self._count(self._report)

    @property
    def _list(self) -> TypedList | None:
        question = QUESTIONS.get(self._tabs.chosen)
        return question and TypedList(question, self.program.settings.game(question.game))

    def heading(self) -> tuple[str, str, str]:
        own = "typed from real cards" if self._list else "saves on this computer"
        path = self._opened.get(self._tabs.chosen)
        return "Tally", source_name(path) if path else own, ""

    def help_blocks(self) -> list[Block]:
        typed = self._list
        return [*super().help_blocks(), *([Prose(f"This list is {typed.path}.")] if typed else [])]

    def tip(self) -> str:
        if self._progress:
            return f"Counting… {self._progress.done / (self._progress.total or 1):.0%}"
        if typed := self._list:
            return f"Enter adds games, like this: {typed.question.example}"
        return "Enter opens a folder of saves. The other tabs take results from real cards."

    def keys(self) -> list[Key]:
        typed = self._list
        if typed is None:
            own = [Key("enter o", "folder", self._ask_path, "Pool a folder of saves")]
        else:
            own = [Key("enter", "add", partial(self._ask_results, typed), "Type results")]
            if self._report and self._tabs.chosen not in self._opened:
                clear = partial(self._set_aside, typed)
                own += [
                    Key("u", "undo", partial(self._take_back, typed), "Take the last game back"),
                    self.with_confirmation(
                        Key("n", "new", clear, "Set this list aside, and start another")
                    ),
                ]
            own.append(Key("o", "file", self._ask_path, "Read a list of results from a file"))
        reading = [*self._view.keys(), export_key(self, self._finished)] if self._report else []
        return [*own, *self._tabs.keys(), *reading]

    def _finished(self) -> Report:
        if self._progress or not self._report:
            raise InputError("the games are still being counted")
        return self._report

    # Choosing the games

    def _ask_path(self) -> None:
        def accept(text: str) -> None:
            self._opened.pop(self._tabs.chosen, None)
            if (path := typed_path(text)) not in ("", "-"):
                Reading([path])  # refuses a path that is not there, while it can still be mended
                self._opened[self._tabs.chosen] = path
            self._count()

        if self._list:
            self.ask("A list of results", "The path of a text file, CSV or workbook.", accept)
        else:
            self.ask("A folder of saves", "Its path, or nothing for your own games.", accept)

    def _ask_results(self, typed: TypedList) -> None:
        def accept(text: str) -> str:
            if not text.strip():
                return "Type more games, or press Esc to close this box."
            games = typed.read(text)
            is_written = self.program.writer.write_now(partial(typed.add, games))
            added = f"Added {counted(len(games), 'game')}"
            added += "." if is_written else ", to be counted once the disk takes them."
            self._changed(added)
            return f"{added} Type the next, or press Esc."

        hint = f"For each game, {typed.question.asks}. Several may share a line: "
        hint += typed.question.example
        self.program.open(PromptScreen(typed.game.title, hint, accept, "", stays=True))

    def _take_back(self, typed: TypedList) -> None:
        self.program.writer.flush()  # a game that waits for the disk is the last one
        self._changed(f"Took back the last game: {typed.take_back()}.")

    def _set_aside(self, typed: TypedList) -> None:
        self._changed(f"The old list is kept as {typed.set_aside()}")

    def _changed(self, message: str) -> None:
        self._opened.pop(self._tabs.chosen, None)
        self._count(self._report)
        self.say(message)

    # Counting them

    def _count(self, meanwhile: Report | None = None) -> None:
        self.stop_job(self._job)
        self._report, self._progress = meanwhile, None
        typed, opened = self._list, self._opened.get(self._tabs.chosen)
        if opened:
            paths = [opened]
        else:
            paths = own_folders() if typed is None else [str(typed.path)] * typed.path.exists()
        if not paths:
            self._report = None
            return
        reading = Reading(paths, typed.game if typed else None)
        self._progress = Progress(0, 1)
        self._job = self.start_job(reading.reports, self._take, self._ended)

    def _take(self, step: Report | Progress | None) -> None:
        if isinstance(step, Progress):
            self._progress = step
        else:
            self._report = step

    def _ended(self) -> None:
        self._progress = None

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        width = min(canvas.width - 1, _WIDEST)
        page = canvas.part((canvas.width - width + 1) // 2, 0, width, canvas.height)
        page.part(0, 0, width - 1, 2).hit_region(self._tabs)
        if self._report or not self._progress:
            body = page.part(0, 2, width, page.height - 2)
            self._view.draw(body, self._report or Report("", self._invitation()))

    def _invitation(self) -> list[Block]:
        if path := self._opened.get(self._tabs.chosen):
            return [Prose(f"No game was found in {source_name(path)}.", "strong")]
        if typed := self._list:
            question = typed.question
            return [
                Prose(
                    f"Play {typed.game.title} with real cards, and type in every game.", "strong"
                ),
                Prose(f"Press Enter. For each game, give {question.asks}, like this:"),
                Prose(question.example, "accent"),
            ]
        return [
            Prose("Does a whole class win as often as the mathematics says?", "strong"),
            Prose("1. Everyone picks a game on the menu, presses s and types their name."),
            Prose("2. They play, and press n for each new deal."),
            Prose("3. Copy their saves into one folder. Press Enter here to open it."),
            Prose("If you played with real cards, type the results into the other tabs."),
        ]
