"""The audit screen: type each deal's up-cards as you play, and read what the log shows."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_letters, digits

from solitaires.core import storage
from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.jobs import final
from solitaires.core.notation import words_of
from solitaires.core.report import Block, Prose, Report
from solitaires.core.text import Source, counted, typed_path
from solitaires.counting.patterns import classify, pattern_name
from solitaires.lab.audit.layouts import COLUMNS, layout_in, read_log, unpack_all
from solitaires.lab.audit.sources import report_on, report_on_file
from solitaires.lab.logbooks import Entry, layout_logbook, layouts_of, read_layout
from solitaires.play.background.jobs import Job
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.audit_editor import LayoutEditor, card_ink, draw_editor, draw_picker
from solitaires.tui.screens.page import ReportView, export_key
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_SIGNS = digits + ascii_letters + "♣♦♥♠"
_WIDE = 124  # from here the report has a pane of its own
_WAITING = Report("", [Prose("Counting…", "dim")])


class AuditScreen(WidgetScreen):
    about = (
        "Each time that your solitaire app deals a game of Klondike, type its seven face-up cards "
        "from left to right, rank then suit (jd qh 10c), and press Enter.",
        "Log every deal, not only the odd ones, and leave out restarts. Thirty give a first "
        "verdict; a small bias takes hundreds. Look as often as you like: at most 1 fair log in "
        "100 is ever called suspicious.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = []
        self._logbook = layout_logbook()
        self._unread = 0
        self._removed: list[Entry] = []
        self._new = self._editor = LayoutEditor()
        self._chosen: int | None = None  # the entry being edited
        self._report = _WAITING
        self._job: Job | None = None
        self._view = ReportView()
        self._log: RowList[tuple[int, Entry]] = RowList(
            self, _draw_entry, lambda _: self._choose(self._log.chosen and self._log.chosen[0])
        )
        self.widgets = [self._log, self._view]

    def on_mount(self) -> None:
        self.attempt(self._reload)

    def stored(self) -> None:
        self.attempt(self._reload)

    def heading(self) -> tuple[str, str, str]:
        aside = counted(len(self._entries) - self._unread, "layout")
        aside += f", {self._unread} unread" if self._unread else ""
        return "Shuffle audit", "is your app's deal fair?", aside

    def help_blocks(self) -> list[Block]:
        return [*super().help_blocks(), Prose(f"The log is the text file {self._logbook.path}.")]

    def tip(self) -> str:
        if self._chosen is not None:
            fault = read_layout(self._entries[self._chosen].text).fault
            return (
                f"Not counted: {fault}." if fault else "Type over a card; Enter saves the change."
            )
        if all(self._editor.words) and not self._editor.is_half_typed:
            return "Enter adds this layout to the log."
        return "Type the up-cards from the left, rank then suit: jd qh 10c"

    def keys(self) -> list[Key]:
        editor, editing = self._editor, self._chosen is not None
        remove = Key("delete ctrl+d", "delete", self._remove, "Delete this layout", "del")
        undo = Key("u", "undo", self._restore, "Bring a deleted layout back")
        older = Key("down", "edit", partial(self._step, 1), "Choose a layout to edit", "↑↓")
        erase = Key("backspace", "erase", editor.erase, "Take a card back", "bksp")
        new = Key("n", "new log", self._set_aside, "Set this log aside, and start another")
        return [
            Key("enter", "save" if editing else "add", self._save, "Save the layout"),
            *([remove] if editing else []),
            Key("tab r", "report", self._open_report, "Read the whole report"),
            *([undo] if self._removed else []),
            *([older, Key("up", "", partial(self._step, -1))] if self._entries else []),
            *([erase] if any(editor.words) else []),
            Key("right", "", lambda: editor.go(editor.cursor + 1), "Move along the cards", "←→"),
            Key("left", "", lambda: editor.go(editor.cursor - 1)),
            Key("o", "file", self._ask_file, "Audit a file"),
            *([self.with_confirmation(new)] if self._entries else []),
            export_key(self, self._finished_report),
            Key("pagedown", "", partial(self._view.scroll, 10)),
            Key("pageup", "", partial(self._view.scroll, -10)),
            Key("space , ;", "", editor.separate),
            *(Key(sign, "", partial(editor.type, sign)) for sign in _SIGNS),
        ]

    def all_keys(self) -> list[Key]:
        return [*self.keys(), *self.pinned_keys()]

    def pinned_keys(self) -> list[Key]:
        """Here q is a queen, so it cannot quit."""
        back, help_key, _ = super().pinned_keys()
        if self._chosen is not None:
            back = Key("escape", "cancel", partial(self._choose, None), "Stop editing")
        return [back, help_key]

    def take_paste(self, text: str) -> None:
        self.interrupt()
        self.attempt(partial(self._paste, text))

    # The log

    def _reload(self) -> None:
        """Another running copy may have changed the log too."""
        self._choose(None)
        self._entries = self._logbook.entries()
        self._log.show(list(enumerate(self._entries))[::-1], None)
        layouts = layouts_of(self._entries)
        self._unread = len(self._entries) - len(layouts) // COLUMNS
        self.stop_job(self._job)
        self._job = self.start_job(partial(report_on, layouts), self._take_report)

    def _take_report(self, report: Report) -> None:
        unread = self._unread
        verdict, *rest = report.blocks
        note = Prose(f"Left out: {counted(unread, 'line')} marked ! in the log.", "bad")
        self._report = Report("", [verdict, note, *rest] if unread else report.blocks)
        self.program.rewrite_page()

    def _step(self, older: int) -> None:
        count = len(self._entries)
        index = max((count if self._chosen is None else self._chosen) - older, 0)
        self._choose(index if index < count else None)

    def _choose(self, index: int | None) -> None:
        self._chosen, self._editor = index, self._new
        self._log.choose(None if index is None else len(self._entries) - 1 - index)
        if index is not None:
            text = self._entries[index].text
            words = [word[:3] for word, _ in words_of(text, FRENCH)]
            self._editor = LayoutEditor(read_layout(text).cards or words)

    def _store(self, change: Callable[[], None]) -> None:
        if not self.program.writer.write_now(change):
            self.say("The disk will not take this yet. It joins the log as soon as it does.", "bad")

    def _save(self) -> None:
        cards = self._editor.layout()
        if self._chosen is None:
            self._store(partial(self._logbook.add, [" ".join(cards)]))
            self._new = LayoutEditor()
            if self._entries and read_layout(self._entries[-1].text).cards == cards:
                self.say("Added, but it is the same as the last. If by mistake: ↓, then Delete.")
            self._reload()
            return
        entry = self._entries[self._chosen]
        old = read_layout(entry.text).cards
        try:
            if cards != old:
                has_more = entry.text != " ".join(old)  # such as a note, which must not be lost
                self._store(partial(self._logbook.replace, entry, " ".join(cards), keep=has_more))
        finally:
            self._reload()

    def _remove(self) -> None:
        entry = self._entries[self._chosen or 0]
        try:
            self._logbook.remove(entry)
        finally:
            self._reload()
        self._removed.append(entry)
        self.say("Deleted. u brings it back.")

    def _restore(self) -> None:
        self._logbook.restore(self._removed[-1])
        self._removed.pop()
        self._reload()

    def _paste(self, text: str) -> None:
        """Several lines go straight to the log; one is as if typed."""
        if len(text.strip().splitlines()) < 2:
            for word in _pasted_words(text):
                self._editor.put(word)
                self._editor.separate()
        elif log := final(read_log(text, Source("pasted"))):
            lines = list(map(" ".join, unpack_all(log.layouts)))
            self._store(partial(self._logbook.add, lines))
            self._reload()
            self.say("; ".join([f"Added {counted(len(lines), 'layout')}", *log.choices]) + ".")

    def _set_aside(self) -> None:
        kept = storage.set_aside(self._logbook.path)
        self._removed.clear()
        self._reload()
        self.say(f"The old log is kept as {kept}")

    # Reports

    def _open_report(self) -> None:
        self.program.show(lambda: Report("Shuffle audit", self._report.blocks))

    def _finished_report(self) -> Report:
        if self._job in self._jobs:
            raise InputError("the report is still being counted")
        return Report("Shuffle audit", self._report.blocks)

    def _ask_file(self) -> None:
        def accept(text: str) -> None:
            if (path := typed_path(text)) in ("", "-"):
                raise InputError("type a file's path")
            self.start_job(partial(report_on_file, path), partial(self._take_file_step, path))

        self.ask(
            "Audit a file",
            "The path of a text file, CSV or workbook, with a layout a line.",
            accept,
        )

    def _take_file_step(self, path: str, step: Report | Progress) -> None:
        if isinstance(step, Progress):
            self.say(f"Reading line {step.done:,}…")
        else:
            self.message = None
            self.program.show(lambda: Report(f"Audit of {path}", step.blocks))

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.width, canvas.height
        if width >= _WIDE:
            left = 73 if width >= 138 else 61
            top = 17 if height >= 30 else 13
            self._draw_workspace(canvas.part(0, 0, left, top))
            self._draw_log(canvas.part(0, top, left, height - top))
            self._view.draw(canvas.part(left + 2, 1, width - left - 2, height - 1), self._report)
        elif width >= 80:
            left, top = width - 36, min(height - 4, 14)
            self._draw_workspace(canvas.part(0, 0, left, top))
            self._draw_verdict(canvas.part(1, top + 1, left - 2, height - top - 1))
            self._draw_log(canvas.part(left, 0, width - left, height))
        else:
            self._draw_workspace(canvas.part(0, 0, width, 10))
            self._draw_log(canvas.part(0, 10, width, height - 12))
            self._draw_verdict(canvas.part(1, height - 2, width - 2, 2))

    def _draw_workspace(self, canvas: Canvas) -> None:
        canvas.fill("felt")
        margin = int(canvas.height > 10)
        sheet = Sheet(canvas.part(1, margin, canvas.width - 2, canvas.height - 2 * margin))
        title = "The next deal" if self._chosen is None else f"Editing layout {self._chosen + 1}"
        fault = self._editor.first_fault
        sheet.take(1).line(0, fault or title, "bad bold" if fault else "text bold", "centre")
        draw_editor(sheet.take(sheet.room - 4), self._editor)
        draw_picker(sheet.take(4), self._editor)

    def _draw_log(self, canvas: Canvas) -> None:
        inside = canvas.fill("panel").frame(title="Log, newest first")
        if self._entries:
            inside.hit_region(self._log)
        else:
            inside.line(0, " Empty. It is kept between runs.", "dim")

    def _draw_verdict(self, canvas: Canvas) -> None:
        sheet = Sheet(canvas.hit_region(self._open_report))
        for block in self._report.blocks[:2]:
            if isinstance(block, Prose) and sheet.room > 0:
                sheet.note(block.text, TONE_INKS[block.tone])
        if sheet.room > 0 and self._entries:
            sheet.note("Tab opens the whole report.")


def _pasted_words(text: str) -> Sequence[str]:
    """A whole layout without its date or note, or else every word, to be mended in place."""
    try:
        return layout_in([text])
    except InputError:
        return [card or word[:2] for word, card in words_of(text, FRENCH)]


def _draw_entry(row: Canvas, numbered: tuple[int, Entry], chosen: bool) -> None:
    index, entry = numbered
    mark_row(row, chosen, ("panel", "bar"))
    x = row.text(1, 0, f"{index + 1:>3} ", "accent bold" if chosen else "dim")
    row, cards = row.part(x, 0, row.width - x, 1), read_layout(entry.text).cards
    if not cards:
        row.text(0, 0, clipped(f"! {entry.text[:200]}", row.width), "bad")
    pitch = max(3, min((row.width + 1) // COLUMNS, 4))
    if cards and row.width > pitch * COLUMNS + 20:
        names = [pattern_name(*found) for found in classify(cards).items()]
        words = ", ".join(names[: 2 if row.width > 62 else 1])
        row.text(pitch * COLUMNS + 2, 0, words, "dim")
    for column, card in enumerate(cards):
        row.text(column * pitch + 3, 0, FRENCH.show(card), card_ink(card), align="right")
