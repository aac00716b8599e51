"""The library screen: the saved games as a list, with a preview of the chosen one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from rich.cells import cell_len

from solitaires.core.errors import InputError
from solitaires.core.text import quoted, source_name
from solitaires.play.session import Session
from solitaires.play.stored import edits
from solitaires.play.stored.library import SavedGame, in_order, read_shelf
from solitaires.play.stored.saves import game_of, load
from solitaires.present.library import Preview, game_words, preview_of
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.tabs import TabBar
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row
from solitaires.tui.table.panel import draw_graph

_STATE_INKS = {"unfinished": "accent", "won": "good bold", "damaged": "bad bold"}


def _draw_row(canvas: Canvas, entry: SavedGame, chosen: bool) -> None:
    game = game_words(entry)
    mark_row(canvas, chosen).text(1, 0, "★" if entry.starred else "", "accent")
    progress_width = 27 if canvas.width >= 92 else 18 if canvas.width >= 76 else 0
    left = canvas.width - progress_width - 25
    name, indent = canvas.part(3, 0, left - 4, 1), cell_len(game.title) + 2
    name.line(0, game.title, "accent bold" if chosen else "text")
    name.part(indent, 0, name.width - indent, 1).line(0, game.subtitle, "dim")
    canvas.text(left, 0, entry.state, _STATE_INKS.get(entry.state, "dim"))
    progress = canvas.part(left + 11, 0, progress_width - 1, 1)
    fits = len(game.progress) <= progress.width
    progress.line(0, game.progress if fits else game.short_progress, "dim")
    canvas.text(canvas.width - 2, 0, game.day, "dim", align="right")


def _draw_details(sheet: Sheet, entry: SavedGame) -> None:
    """Four rows under the list."""
    if entry.fault:
        sheet.note(entry.fault, "bad")
        return
    game = game_words(entry)
    sheet.row(entry.game, entry.short_id, "dim", "text bold")
    facts = filter(None, [game.deal, game.progress, game.tags, game.rarity])
    sheet.take(1).line(0, " · ".join(facts), "dim")
    sheet.note(game.note, "text")


def _draw_preview(sheet: Sheet, entry: SavedGame, preview: Preview) -> None:
    """The panel beside the list, in a large window."""
    if entry.fault:
        sheet.heading("This save cannot be opened")
        sheet.note(entry.fault, "bad")
        return
    game = game_words(entry)
    sheet.note(game.title, "accent bold")
    sheet.note(game.subtitle, "text")
    sheet.gap()
    sheet.row(entry.state.capitalize(), game.progress, "text", "text bold")
    sheet.row(game.deal, f"id {entry.short_id}", "dim")
    if game.time:
        sheet.row(game.time, game.tags, "dim")
    sheet.note(game.rarity, "text")
    if preview.trail:
        sheet.heading(preview.label)
        draw_graph(sheet.take(9 if sheet.roomy else 5), preview.trail, lambda _: None)
    if game.note:
        sheet.heading("Note")
        sheet.note(game.note, "text")
    if preview.table and sheet.room > 4:
        sheet.heading("The table")
        for line in preview.table:
            if sheet.room > 0:
                sheet.note(line)


TABS: dict[str, Callable[[SavedGame], bool]] = {
    "All": lambda entry: entry.shelf != "deleted",
    "Unfinished": lambda entry: entry.shelf == "own" and entry.state == "unfinished",
    "Won": lambda entry: entry.shelf == "own" and entry.state == "won",
    "Starred": lambda entry: entry.shelf == "own" and entry.starred,
    "Examples": lambda entry: entry.shelf == "notable",
    "Deleted": lambda entry: entry.shelf == "deleted",
}


class LibraryScreen(WidgetScreen):
    about = (
        "Every game is saved after every move. Your unfinished, starred and won games come first, "
        "and the examples that come with the program last. A deleted game can be restored, and "
        "still counts in your record.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[SavedGame] = []
        self._filter = ""
        self._deleted: list[SavedGame] = []  # here, the latest last
        self._away = False  # on a screen that may write saves
        self._preview: tuple[SavedGame, Preview] | None = None
        self.list: RowList[SavedGame] = RowList(self, _draw_row, self._clicked)
        self._tabs = TabBar(self, list(TABS), self._fill)
        self.widgets = [self._tabs, self.list]
        self.read_library(_read_all, self._show)

    def _show(self, entries: list[SavedGame]) -> None:
        self._entries = entries
        self._sort(self.list.chosen)

    def _sort(self, follow: SavedGame | None = None) -> None:
        self._sorted = in_order([e for e in self._entries if e.matches(self._filter)])
        self._fill(follow)

    def _fill(self, follow: SavedGame | None = None) -> None:
        rows = list(filter(TABS[self._tabs.chosen], self._sorted))
        places = (place for place, entry in enumerate(rows) if follow and entry.id == follow.id)
        self.list.show(rows, next(places, self.list.highlighted or 0) if follow else 0)

    def _swap(self, old: SavedGame, new: SavedGame) -> None:
        others = [e for e in self._entries if (e.id, e.shelf) != (old.id, old.shelf)]
        self._entries = [*others, new]
        self._sort(new)

    def came_back(self) -> None:
        if self._away:
            self._away = False
            self.read_library(_read_all, self._show)

    def _set_filter(self, text: str) -> None:
        self._filter = " ".join(text.split())
        self._sort()

    def _clicked(self, twice: bool) -> None:
        if twice and self.list.chosen:
            self._main_key(self.list.chosen).run()

    # Keys

    def heading(self) -> tuple[str, str, str]:
        place, count = (self.list.highlighted or 0) + 1, len(self.list.rows)
        filtered = f"filter {quoted(self._filter)}" if self._filter else ""
        return "Saved games", filtered, f"{place:,} of {count:,}" if count else ""

    def tip(self) -> str:
        if self._filter:
            return "Esc clears the filter."
        if self._tabs.chosen == "Deleted":
            return "Deleted games still count in your record."
        return "←→ tabs, * star, t note, e export, i import, c share code."

    def keys(self) -> list[Key]:
        filtering = partial(
            self.ask, "Filter", "Words such as: klondike won", self._set_filter, self._filter
        )
        keys = [Key("/", "filter", filtering, "Find games by any word")]
        if self._filter:
            keys.append(Key("escape", "", partial(self._set_filter, "")))
        if self._deleted:
            keys.append(Key("u", "undo", self._undo, "Undo the last deletion"))
        if entry := self.list.chosen:
            keys = [self._main_key(entry), *keys, *self._game_keys(entry)]
        importing = Key("i", "import", self._ask_import, "Import a game from a file")
        return [*keys, importing, *self.list.keys("Choose a game"), *self._tabs.keys()]

    def _main_key(self, entry: SavedGame) -> Key:
        if entry.shelf == "deleted":
            return Key("enter", "restore", partial(self._restore, entry), "Restore this game")
        # A game that is stuck can still be undone.
        is_stuck = entry.header and entry.state == "lost" and game_of(entry.header).solver
        if entry.shelf == "own" and (entry.state == "unfinished" or is_stuck):
            resume = partial(self.program.play, path=entry.path)
            label = "resume" if entry.state == "unfinished" else "open"
            return Key("enter", label, partial(self._open, entry, resume), "Play on")
        return Key("enter", "replay", partial(self._open, entry, self.program.replay), "Replay")

    def _game_keys(self, entry: SavedGame) -> list[Key]:
        editing = [
            Key("n", "name", partial(self._ask_name, entry), "Name this game"),
            Key("d delete", "delete", partial(self._delete, entry), "Delete this game"),
            Key("*", "star", partial(self._star, entry), "Star it, or take the star away"),
            Key("t", "note", partial(self._ask_note, entry), "Write a note on it"),
        ]
        return [
            Key("p", "", partial(self._open, entry, self.program.replay), "Replay this game"),
            Key("v", "review", partial(self._open, entry, self.program.review), "Review this game"),
            *(key if entry.shelf == "own" else Key(key.names, "", key.run) for key in editing),
            Key("e", "export", partial(self._ask_export, entry), "Export it to a file"),
            Key("c", "code", partial(self._copy_code, entry), "Copy its deal's share code"),
        ]

    # Doing

    def _load(self, entry: SavedGame) -> Session:
        """Only a replay finds a wrong card or move."""
        try:
            return load(entry.path)
        except InputError as error:
            if entry.header:
                self._swap(entry, replace(entry, header=None, fault=str(error)))
            raise

    def _open(self, entry: SavedGame, show: Callable[[Session], object]) -> None:
        show(self._load(entry))
        self._away = True

    def _ask_name(self, entry: SavedGame) -> None:
        name = edits.editable(entry).name
        hint = "Commands take the name in place of the id."
        self.ask("Name", hint, lambda text: self._swap(entry, edits.rename(entry, text)), name)

    def _ask_note(self, entry: SavedGame) -> None:
        note = edits.editable(entry).note
        hint = "It shows here, and at the start of the replay."
        self.ask("Note", hint, lambda text: self._swap(entry, edits.annotate(entry, text)), note)

    def _star(self, entry: SavedGame) -> None:
        self._swap(entry, edits.star(entry, not entry.starred))

    def _delete(self, entry: SavedGame) -> None:
        if entry.shelf == "deleted":
            raise InputError("it is deleted already; Enter restores it")
        self._deleted.append(edits.delete(entry))
        self._swap(entry, self._deleted[-1])
        self.say("Deleted; u brings it back. It still counts in your record.")

    def _undo(self) -> None:
        self._restore(self._deleted[-1])

    def _restore(self, entry: SavedGame) -> None:
        self._deleted = [other for other in self._deleted if other.id != entry.id]
        self._swap(entry, edits.restore(entry))
        self.say("Restored.")

    def _ask_export(self, entry: SavedGame) -> None:
        def accept(text: str) -> None:
            path = edits.export(entry.path, _typed_path(text))
            self.say(f"Wrote {source_name(path.resolve())}")

        self.ask("Export", "The file or folder to write to.", accept, entry.path.name)

    def _ask_import(self) -> None:
        def accept(text: str) -> None:
            [(entry, is_new)] = edits.import_saves([_typed_path(text)])
            self._filter = ""
            self._tabs.choose("All")
            self._swap(entry, entry)
            self.say("Imported; it is no part of your record." if is_new else "It is here already.")

        self.ask("Import", "The path of a save.", accept)

    def _copy_code(self, entry: SavedGame) -> None:
        code = self._load(entry).deal.code
        self.program.copy_to_clipboard(code)
        self.say(f"Copied, if your terminal allows it: {code}")

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        wide = canvas.width >= 116 and canvas.height >= 26
        if wide:
            width = min(canvas.width // 3, 52)
            side = canvas.part(canvas.width - width, 0, width, canvas.height).fill("panel")
            canvas = canvas.part(0, 0, canvas.width - width, canvas.height)
            self._draw_list(canvas.part(0, 3, canvas.width, canvas.height - 3))
            if entry := self.list.chosen:
                sheet = Sheet(side.part(2, 1, width - 4, side.height - 2))
                _draw_preview(sheet, entry, self._preview_of(entry))
        else:
            self._draw_list(canvas.part(0, 2, canvas.width, canvas.height - 6))
            foot = canvas.part(0, canvas.height - 4, canvas.width, 4).fill("panel")
            if entry := self.list.chosen:
                _draw_details(Sheet(foot.part(1, 0, foot.width - 2, 4)), entry)
        canvas.part(1, wide, canvas.width - 2, 2).hit_region(self._tabs)

    def _preview_of(self, entry: SavedGame) -> Preview:
        if self._preview is None or self._preview[0] is not entry:
            self._preview = entry, preview_of(entry)
        return self._preview[1]

    def _draw_list(self, canvas: Canvas) -> None:
        if self.list.rows:
            canvas.hit_region(self.list)
        else:
            words = "No game matches." if self._filter else "No games here yet."
            words = "Reading your games…" if self.reading else words
            canvas.line(canvas.height // 2, words, "dim", "centre")


def _read_all() -> list[SavedGame]:
    return read_shelf("own") + read_shelf("notable") + read_shelf("deleted")


def _typed_path(text: str) -> Path:
    """Terminals put quotes round a dropped file. `-` is a file here, not the keyboard."""
    path = text.strip().strip("'\"")
    if not path:
        raise InputError("type a path")
    return Path(path)
