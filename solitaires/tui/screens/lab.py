"""The lab: a list of experiments, each run in the worker and read in place."""

from dataclasses import dataclass
from functools import partial
from shlex import quote

from solitaires.core.figures import Progress
from solitaires.core.options import Value, changes_of, configured, options_of, values_of
from solitaires.core.report import Report
from solitaires.lab.experiments import EXPERIMENTS
from solitaires.lab.experiments.base import Experiment
from solitaires.lab.experiments.seeds import SeedReport
from solitaires.play.background.jobs import Job
from solitaires.play.deals import Deal
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.drawing.sheet import Sheet, draw_bar
from solitaires.tui.keys import Key
from solitaires.tui.screens.ask import AskScreen
from solitaires.tui.screens.page import ReportView, export_key
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_WIDE = 110  # from here the list stays beside the report
_LIST_WIDTH = 27


@dataclass
class _Run:
    experiment: Experiment
    report: Report | None = None
    deals: tuple[Deal, ...] = ()
    progress: Progress | None = None
    job: Job | None = None
    state: str = "new"  # then running, and then stopped or done


class LabScreen(WidgetScreen):
    about = (
        "Experiments on the mathematics behind the games. Choose one, read it, and press e to "
        "change its deck or its other options. A long run shows its progress, and s stops it.",
        "Each is also a command, with JSON and CSV output: solitaires lab NAME.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._runs = [_Run(kind()) for kind in EXPERIMENTS.values()]
        self._chosen = 0
        self._reading = False  # the arrows scroll the report, and do not move in the list
        self._view = ReportView()
        self._list: RowList[type[Experiment]] = RowList(self, _draw_row, self._open, self._moved)
        self._list.show(list(EXPERIMENTS.values()))
        self.widgets = [self._list, self._view]

    @property
    def _run(self) -> _Run:
        return self._runs[self._chosen]

    @property
    def _shows_report(self) -> bool:
        return self._reading or self.app.size.width >= _WIDE

    def on_screen_resume(self) -> None:
        self._start_if_new()

    def on_resize(self) -> None:
        self._start_if_new()

    def heading(self) -> tuple[str, str, str]:
        if not self._shows_report:
            return "Lab", "the mathematics, to see and to change", ""
        return "Lab", self._run.experiment.title, f"{self._chosen + 1} of {len(self._runs)}"

    def tip(self) -> str:
        if not self._reading:
            return f"{self._run.experiment.blurb}. Enter opens it."
        return "Press a seed's number to play it." if self._run.deals else self._command

    @property
    def _command(self) -> str:
        experiment = self._run.experiment
        flags = [
            f"--{name}" + ("" if value is True else f" {quote(str(value))}")
            for name, value in changes_of(experiment).items()
        ]
        return " ".join(["solitaires lab", experiment.name, *flags])

    def keys(self) -> list[Key]:
        run, running = self._run, self._run.state == "running"
        keys = [
            Key("e", "options", self._edit, "Change the experiment's options"),
            Key("t", "", self._open_tally, "Tally a class's games"),
            Key("/", "ask", self._open_question, "Ask for the chance of anything"),
        ]
        if self._shows_report:
            plays = [partial(self.program.start, deal) for deal in run.deals]
            sign = "1" if len(plays) == 1 else f"1-{len(plays)}"
            keys += [
                Key(str(n), "play", go, "Play that seed", sign) for n, go in enumerate(plays, 1)
            ]
            if running:
                keys.append(Key("s", "stop", self._stop, "Stop the run"))
            elif run.state == "stopped":
                keys.append(Key("r", "run", self._start, "Run it again"))
            if report := run.report:
                keys.append(export_key(self, lambda: report))
        if self._reading:
            return [
                *keys,
                *self._view.keys(),
                Key("right", "next", partial(self._list.step, 1), "Another experiment", "←→"),
                Key("left", "", partial(self._list.step, -1)),
            ]
        read = Key("enter space right tab", "read", self._open, "Read it")
        return [*self._list.keys("Choose an experiment"), read, *keys]

    def pinned_keys(self) -> list[Key]:
        back, *others = super().pinned_keys()
        if self._reading:
            back = Key("escape tab", "list", self._close, "Back to the list")
        return [back, *others]

    # Choosing

    def _moved(self) -> None:
        if self._list.highlighted != self._chosen:
            self._leave()
            self._chosen, self._view.scroll_y = self._list.highlighted or 0, 0
        self._start_if_new()

    def _open(self, twice: bool = False) -> None:
        self._reading = True
        self._start_if_new()

    def _close(self) -> None:
        self._reading = False
        if not self._shows_report:
            self._leave()

    def _open_tally(self) -> None:
        self._leave()
        self.program.visit("tally")

    def _open_question(self) -> None:
        self._leave()
        self.program.open(AskScreen())

    def _edit(self) -> None:
        old = self._run.experiment

        def apply(changes: dict[str, Value]) -> None:
            changed = configured(type(old), old.name, values_of(self._run.experiment) | changes)
            self._leave()
            self._runs[self._chosen], self._reading = _Run(changed), True

        self.program.edit(f"{old.title}: options", old, apply)

    # Running

    def _start_if_new(self) -> None:
        wanted = self._reading or (self._shows_report and not self._run.experiment.compiles)
        if self.is_active and wanted and self._run.state == "new":
            self._start()

    def _start(self) -> None:
        self._stop()
        run = self._runs[self._chosen] = _Run(self._run.experiment, state="running")

        def take(step: Report | Progress) -> None:
            if isinstance(step, Progress):
                run.progress = step
            else:
                run.report = step
                run.deals = tuple(step.deals) if isinstance(step, SeedReport) else ()

        def end() -> None:
            run.state = "done" if run.report else "stopped"

        run.job = self.start_job(run.experiment.run, take, end)

    def _stop(self) -> None:
        if self._run.state == "running":
            self.stop_job(self._run.job)
            self._run.state = "stopped"

    def _leave(self) -> None:
        """A run that is left half way starts again when it is next shown."""
        if self._run.state == "running":
            self._stop()
            self._run.state = "new"

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if canvas.width >= _WIDE:
            self._draw_list(canvas.part(0, 0, _LIST_WIDTH, canvas.height))
            left = _LIST_WIDTH + 2
            self._draw_run(canvas.part(left, 1, canvas.width - left - 1, canvas.height - 1))
        elif self._reading:
            self._draw_run(canvas.part(1, 0, canvas.width - 2, canvas.height))
        else:
            self._draw_list(canvas)

    def _draw_list(self, canvas: Canvas) -> None:
        sheet = Sheet(canvas.fill("felt").centred(canvas.width, len(self._runs) + 2))
        sheet.take(len(self._runs)).hit_region(self._list)
        sheet.take(1)
        row = sheet.take(1).hit_region(self._open_tally)
        row.spans(2, 0, [("t  ", "accent"), ("Tally a class", "text bold")])
        if row.width >= 76:
            row.text(26, 0, "Many people's games, beside the exact chances", "dim")

    def _draw_run(self, canvas: Canvas) -> None:
        run, sheet = self._run, Sheet(canvas)
        if run.state != "done":
            self._draw_progress(sheet.take(1), run)
        else:
            sheet.take(1).hit_region(self._edit).line(0, _settings(run.experiment), "accent")
        sheet.gap()
        for number, deal in enumerate(run.deals, 1):
            button = sheet.take(1).hit_region(partial(self.program.start, deal))
            button.spans(0, 0, [(f"{number}  ", "accent bold"), (f"Play seed {deal.seed}", "text")])
        sheet.take(bool(run.deals))
        if run.report:
            self._view.draw(sheet.take(sheet.room), run.report)

    def _draw_progress(self, row: Canvas, run: _Run) -> None:
        if run.state == "new":
            row.hit_region(self._open).line(0, "Enter runs this experiment.", "accent")
            return
        if run.state == "stopped":
            row.hit_region(self._start).line(0, "Stopped before the end; r runs it again.", "bad")
            return
        progress = run.progress or Progress(0, 1, "starting")
        doing = "compiling, once" if self.program.worker.compiling else progress.doing
        draw_bar(row.part(0, 0, 20, 1), progress.done / (progress.total or 1))
        row.text(22, 0, clipped(f"{doing}…", row.width - 22), "dim")


def _draw_row(row: Canvas, kind: type[Experiment], chosen: bool) -> None:
    mark_row(row, chosen, ("felt", "shade"))
    row.text(2, 0, kind.title, "accent bold" if chosen else "text bold")
    if row.width >= 76:
        row.text(26, 0, clipped(kind.blurb, row.width - 27), "dim")


def _words(value: Value) -> str:
    return "on" if value is True else value if isinstance(value, str) else f"{value:,}"


def _settings(experiment: Experiment) -> str:
    """'Ranks: 13 · Suits: 4': the first options, and any other that was changed."""
    values, changes = values_of(experiment), changes_of(experiment)
    first = 0 if "deck" in changes else 3  # its 13 ranks may then be 10
    return " · ".join(
        f"{option.label}: {_words(value)}"
        for place, option in enumerate(options_of(experiment))
        if (value := values[option.name]) and (place < first or option.name in changes)
    )
