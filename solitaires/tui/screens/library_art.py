"""How the library draws its rows and the chosen game."""

from datetime import date

from rich.cells import cell_len

from solitaires.core.numbers import one_in
from solitaires.core.text import printable, sentence
from solitaires.play.library import SavedGame
from solitaires.play.saves import Cover
from solitaires.play.session import Session
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.table.graph import draw_graph, trail_of
from solitaires.tui.widgets import mark_row

_STATE_INKS = {"unfinished": "accent", "won": "good bold", "damaged": "bad bold"}
_TAG_WORDS = {
    "known-deal": "chosen deal",
    "undo": "undo used",
    "hint": "hint used",
    "explored": "deal tried again",
}


def draw_row(row: Canvas, entry: SavedGame, chosen: bool) -> None:
    cover = entry.cover
    mark_row(row, chosen).text(1, 0, "★" if entry.starred else "", "accent")
    progress_width = 27 if row.width >= 92 else 18 if row.width >= 76 else 0
    left = row.width - progress_width - 25
    name = row.part(3, 0, left - 4, 1)
    title = printable((cover.name or entry.game) if cover else entry.id)
    name.line(0, title, "accent bold" if chosen else "text")
    if cover and cover.name:
        name.part(cell_len(title) + 2, 0, name.width - cell_len(title) - 2, 1).line(
            0, entry.game, "dim"
        )
    row.text(left, 0, entry.state, _STATE_INKS.get(entry.state, "dim"))
    if cover:
        progress = row.part(left + 11, 0, progress_width - 1, 1)
        fits = len(cover.summary.progress) <= progress.width
        progress.line(0, cover.summary.progress.split(" · ", 0 if fits else 1)[0], "dim")
        when = "example" if entry.shelf == "notable" else _when(cover)
        row.text(row.width - 2, 0, when, "dim", align="right")


def _when(cover: Cover) -> str:
    moment = cover.updated.astimezone()
    return f"today {moment:%H:%M}" if moment.date() == date.today() else f"{moment:%Y-%m-%d}"


def _deal_words(cover: Cover) -> str:
    return "typed deal" if cover.seed is None else f"seed {cover.seed}"


def _tags(entry: SavedGame) -> str:
    return ", ".join(_TAG_WORDS.get(tag, tag) for tag in entry.tags)


def _rarity(cover: Cover) -> str:
    rarest = cover.standing.rarest
    if not rarest or not 0 < rarest.chance <= 0.25:
        return ""
    return f"{sentence(rarest.words)}: {one_in(rarest.chance)}"


def draw_details(sheet: Sheet, entry: SavedGame) -> None:
    """Four rows under the list."""
    if (cover := entry.cover) is None:
        sheet.note(entry.fault, "bad")
        return
    sheet.row(entry.game, entry.short_id, "dim", "text bold")
    facts = [_deal_words(cover), cover.summary.progress, _tags(entry), _rarity(cover)]
    sheet.take(1).line(0, " · ".join(filter(None, facts)), "dim")
    sheet.note(printable(cover.note), "text")


def draw_preview(sheet: Sheet, entry: SavedGame, session: Session | None) -> None:
    """The panel beside the list, in a large window."""
    if (cover := entry.cover) is None:
        sheet.heading("This save cannot be opened")
        sheet.note(entry.fault, "bad")
        return
    sheet.note(printable(cover.name or entry.game), "accent bold")
    if cover.name:
        sheet.note(printable(entry.game), "text")
    sheet.gap()
    sheet.row(entry.state.capitalize(), cover.summary.progress, "text", "text bold")
    sheet.row(_deal_words(cover), f"id {entry.short_id}", "dim")
    if entry.shelf != "notable":
        sheet.row(f"{cover.updated.astimezone():%Y-%m-%d %H:%M}", _tags(entry), "dim")
    sheet.note(printable(_rarity(cover)), "text")
    session = None if cover.summary.shared else session  # a preview would show one person's cards
    if session and (label := session.game.headline_label):
        sheet.heading(label)
        draw_graph(sheet.take(9 if sheet.roomy else 5), trail_of(session), lambda _: None)
    if cover.note:
        sheet.heading("Note")
        sheet.note(printable(cover.note), "text")
    if session and sheet.room > 4:
        sheet.heading("The table")
        for line in session.game.describe(session.view):
            if sheet.room > 0:
                sheet.note(line)
