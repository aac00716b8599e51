"""Help on one screen: what the screen is about, and the keys that work on it now."""

from itertools import zip_longest
from textwrap import wrap

from solitaires.core.report import Picture, Report, Tone
from solitaires.render.report import render_report
from solitaires.tui.keys import Key
from solitaires.tui.screens.base import CanvasScreen
from solitaires.tui.screens.page import PageScreen

Line = list[tuple[str, Tone]]


class HelpScreen(PageScreen):
    """The keys come first in their claim to room. Words that do not fit are one key away."""

    def __init__(self, screen: CanvasScreen) -> None:
        title = screen.heading()[0]
        super().__init__(lambda: Report(f"{title}: help", []))
        self._about = Report(title, screen.help_blocks())
        self._listed = [(key.sign, key.help) for key in screen.listed_keys()]
        self._listed.append(("ctrl+p", "Find a command by name"))
        self._has_more = False

    def report_for(self, width: int, height: int) -> Report:
        keys, blocks = Picture(_two_columns(self._listed, width)), list(self._about.blocks)
        while blocks and len(render_report(Report("", [*blocks, keys]), width)) > height:
            blocks.pop()
        self._has_more = len(blocks) < len(self._about.blocks)
        return Report("", [*blocks, keys])

    def keys(self) -> list[Key]:
        more = Key("r", "read more", lambda: self.show(lambda: self._about))
        return [more, *self._view.keys()] if self._has_more else self._view.keys()


def _two_columns(keys: list[tuple[str, str]], width: int) -> list[Line]:
    """Split where the columns come out most nearly level."""
    half = width // 2
    splits = [
        (_column(keys[:n], half), _column(keys[n:], half + 2)) for n in range(len(keys), 0, -1)
    ]
    left, right = min(splits, key=lambda columns: max(map(len, columns)))
    gap: Line = [(" " * half, "plain")]
    return [(first or gap) + (second or []) for first, second in zip_longest(left, right)]


def _column(keys: list[tuple[str, str]], width: int) -> list[Line]:
    indent = max((len(sign) for sign, _ in keys), default=0) + 1
    return [
        [(("" if row else sign).ljust(indent), "accent"), (words.ljust(width - indent), "plain")]
        for sign, help in keys
        for row, words in enumerate(wrap(help, width - indent - 2))
    ]
