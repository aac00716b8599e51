"""The tally screen: a class's saves, or its results from real cards, beside the exact chances."""

from functools import partial

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.report import Block, Prose, Report
from solitaires.core.text import counted, source_name, typed_path
from solitaires.lab.logbooks import RESULT_FORMS, Logbook, ResultForm
from solitaires.lab.tally import report_on
from solitaires.lab.tally.sources import Sources, own_folders
from solitaires.play.background.jobs import Job
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.screens.page import ReportView, export_key
from solitaires.tui.shell.prompt import PromptScreen
from solitaires.tui.shell.tabs import TabBar
from solitaires.tui.shell.widgets import WidgetScreen

_SAVES = "Saves"
_WIDEST = 104


class TallyScreen(WidgetScreen):
    about = (
        "Pool the games of a whole class, and see them beside the exact chances. The first tab "
        "reads a folder of saves. The others take results from real cards, for the deck that the "
        "game has on the menu, and keep them between runs.",
        "Count every game, and not only the remarkable ones. Look as often as you like: at most "
        "1 fair class in 100 is ever called suspicious.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._tabs = TabBar(self, [_SAVES, *RESULT_FORMS], self._count)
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
    def _form(self) -> ResultForm | None:
        """None on the tab of saves."""
        return RESULT_FORMS.get(self._tabs.chosen)

    def _game(self, form: ResultForm) -> AnyGame:
        return self.program.settings.game(form.game)

    def _logbook(self, form: ResultForm) -> Logbook:
        return form.logbook(self._game(form))

    def heading(self) -> tuple[str, str, str]:
        own = "typed from real cards" if self._form else "saves on this computer"
        path = self._opened.get(self._tabs.chosen)
        return "Tally", source_name(path) if path else own, ""

    def help_blocks(self) -> list[Block]:
        where = [Prose(f"This list is {self._logbook(self._form).path}.")] if self._form else []
        return [*super().help_blocks(), *where]

    def tip(self) -> str:
        if self._progress:
            return f"Counting… {self._progress.done / (self._progress.total or 1):.0%}"
        if form := self._form:
            return f"Enter adds games: {form.asks}."
        return "Enter opens a folder of saves. The other tabs take results from real cards."

    def keys(self) -> list[Key]:
        if (form := self._form) is None:
            own = [Key("enter o", "folder", self._ask_path, "Pool a folder of saves")]
        else:
            own = [Key("enter", "add", partial(self._ask_results, form), "Type results")]
            if self._report and self._tabs.chosen not in self._opened:
                clear = partial(self._set_aside, form)
                new = Key("n", "new", clear, "Set this list aside, and start another")
                own += [
                    Key("u", "undo", partial(self._take_back, form), "Take the last game back"),
                    self.with_confirmation(new),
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
                Sources([path])  # refuses a path that is not there, while it can still be mended
                self._opened[self._tabs.chosen] = path
            self._count()

        if self._form:
            self.ask("A list of results", "The path of a text file, CSV or workbook.", accept)
        else:
            self.ask("A folder of saves", "Its path, or nothing for your own games.", accept)

    def _ask_results(self, form: ResultForm) -> None:
        def accept(text: str) -> str:
            if not text.strip():
                return "Type more games, or press Esc to close this box."
            games = form.read(text, self._game(form))
            is_written = self.program.writer.write_now(partial(self._logbook(form).add, games))
            added = f"Added {counted(len(games), 'game')}"
            added += "." if is_written else ", to be counted once the disk takes them."
            self._changed(added)
            return f"{added} Type the next, or press Esc."

        hint = f"For each game, {form.asks}. Several may share a line: "
        hint += form.example
        self.program.open(PromptScreen(self._game(form).title, hint, accept, "", stays=True))

    def _take_back(self, form: ResultForm) -> None:
        self.program.writer.flush()  # a game that waits for the disk is the last one
        logbook = self._logbook(form)
        if not (entries := logbook.entries()):
            raise InputError("nothing to undo")
        logbook.remove(entries[-1])
        self._changed(f"Took back the last game: {entries[-1].text}.")

    def _set_aside(self, form: ResultForm) -> None:
        self._changed(f"The old list is kept as {storage.set_aside(self._logbook(form).path)}")

    def _changed(self, message: str) -> None:
        self._opened.pop(self._tabs.chosen, None)
        self._count(self._report)
        self.say(message)

    # Counting them

    def _count(self, meanwhile: Report | None = None) -> None:
        self.stop_job(self._job)
        self._report, self._progress = meanwhile, None
        form, opened = self._form, self._opened.get(self._tabs.chosen)
        if opened:
            paths = [opened]
        elif form:
            paths = [str(path)] if (path := self._logbook(form).path).exists() else []
        else:
            paths = own_folders()
        if not paths:
            self._report = None
            return
        sources = Sources(paths, self._game(form) if form else None)
        self._progress = Progress(0, 1)
        self._job = self.start_job(partial(report_on, sources), self._take, self._ended)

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
        if form := self._form:
            return [
                Prose(
                    f"Play {self._game(form).title} with real cards, and type in every game.",
                    "strong",
                ),
                Prose(f"Press Enter. For each game, give {form.asks}, like this:"),
                Prose(form.example, "accent"),
            ]
        return [
            Prose("Does a whole class win as often as the mathematics says?", "strong"),
            Prose("1. Everyone picks a game on the menu, presses s and types their name."),
            Prose("2. They play, and press n for each new deal."),
            Prose("3. Copy their saves into one folder. Press Enter here to open it."),
            Prose("If you played with real cards, type the results into the other tabs."),
        ]
