"""A saved game as the library tells it: in a list, in a preview, and in JSON."""

from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

import msgspec

from solitaires.core.errors import InputError
from solitaires.core.numbers import one_in
from solitaires.core.report import Block, Column, Prose, Report, Rows
from solitaires.core.text import printable, sentence
from solitaires.play.stored.library import SavedGame
from solitaires.play.stored.saves import load
from solitaires.present.change import Trail, trail_of

_LONGEST_PREVIEW = 1500  # moves; replaying a longer game would hold up the cursor
_TAG_WORDS = {
    "known-deal": "chosen deal",
    "undo": "undo used",
    "hint": "hint used",
    "tutor": "tutor used",
    "explored": "deal tried again",
}


class GameWords(NamedTuple):
    """What a save's header says. A damaged save has only a title."""

    title: str
    subtitle: str = ""  # the game, if the title is a name
    progress: str = ""
    day: str = ""
    time: str = ""  # empty for an example
    deal: str = ""
    tags: str = ""
    rarity: str = ""
    note: str = ""

    @property
    def short_progress(self) -> str:
        return self.progress.partition(" · ")[0]


class Preview(NamedTuple):
    """What only a replay of the save can show."""

    label: str = ""  # of the graph
    trail: Trail | None = None
    table: tuple[str, ...] = ()


def game_words(entry: SavedGame) -> GameWords:
    if (header := entry.header) is None:
        return GameWords(printable(entry.id))
    played, is_example = header.updated.astimezone(), entry.shelf == "notable"
    day = f"today {played:%H:%M}" if played.date() == date.today() else f"{played:%F}"
    rare = header.result.rarest
    rare = rare if rare and rare.chance and rare.is_notable else None
    return GameWords(
        title=printable(header.name or entry.game),
        subtitle=printable(entry.game) if header.name else "",
        progress=header.summary.progress,
        day="example" if is_example else day,
        time="" if is_example else f"{played:%F %H:%M}",
        deal="typed deal" if header.seed is None else f"seed {header.seed}",
        tags=", ".join(_TAG_WORDS.get(tag, tag) for tag in entry.tags),
        rarity=printable(f"{sentence(rare.words)}: {one_in(rare.chance)}") if rare else "",
        note=printable(header.note),
    )


def preview_of(entry: SavedGame) -> Preview:
    """A game that people shared has none, as it would show one person's cards."""
    if (header := entry.header) and header.ply <= _LONGEST_PREVIEW and not header.summary.shared:
        with suppress(InputError):
            session = load(entry.path)
            label, table = session.game.headline_label, session.game.describe(session.view)
            return Preview(label, trail_of(session) if label else None, tuple(table))
    return Preview()


def library_report(title: str, entries: list[SavedGame], most: int | None) -> Report:
    rows = []
    for entry in entries[:most]:
        if header := entry.header:
            played = "example" if entry.shelf == "notable" else f"{header.updated.astimezone():%F}"
            parts = filter(None, [header.name, entry.game, header.summary.progress, header.note])
            words = "★ " * header.starred + " · ".join(parts)
            rows.append([entry.short_id, played, entry.state, words])
    columns = [Column(name) for name in ("Id", "Played", "State", "Game")]
    blocks: list[Block] = [Rows(columns, rows)] if rows else []
    if more := len(entries) - len(entries[:most]):
        blocks.append(Prose(f"And {more:,} more; --all lists them.", "dim"))
    blocks += [Prose(f"Cannot be opened: {e.fault}", "bad") for e in entries if e.header is None]
    return Report(title, blocks or [Prose("None.")])


def entry_json(entry: SavedGame) -> dict[str, Any]:
    data = {"id": entry.id, "path": str(entry.path), "shelf": entry.shelf}
    if (header := entry.header) is None:
        return data | {"status": "damaged", "error": entry.fault}
    fields: dict[str, Any] = msgspec.to_builtins(header)
    names = ("game", "options", "seed", "name", "note", "starred", "started", "updated", "assists")
    kept = {name: fields[name] for name in (*names, "imported", "ply")}
    return {**data, **kept, **fields["summary"], "chance": header.result.chance}
