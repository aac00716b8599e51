"""Two ways to find a key: the help page of a screen, and the command palette."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest
from textwrap import wrap
from typing import Any

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, SimpleCommand, SimpleProvider

from solitaires.core.report import Picture, Report, Tone
from solitaires.games import GAMES
from solitaires.play.deals import daily_deal, fresh_deal
from solitaires.render.report import render_report
from solitaires.tui.keys import Key
from solitaires.tui.screens.menu import PLACES
from solitaires.tui.screens.page import PageScreen
from solitaires.tui.shell.screen import CanvasScreen

Line = list[tuple[str, Tone]]


class HelpScreen(PageScreen):
    """The keys are always shown. Paragraphs that do not fit above them get a page of their own."""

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
        more = Key("r", "read more", lambda: self.program.show(lambda: self._about))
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


class CommandsScreen(CommandPalette):
    def __init__(self, screen: CanvasScreen) -> None:
        commands: list[Any] = [
            SimpleCommand(title, partial(_run_on, screen, run), help)
            for title, help, run in _commands(screen)
        ]
        providers: list[Any] = [SimpleProvider(screen, commands)]
        super().__init__(providers, placeholder="Type a command's name")

    def dismiss(self, result: None = None) -> AwaitComplete:
        """A burst of clicks asks more than once, and would close the screens below too."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


def _run_on(screen: CanvasScreen, run: Callable[[], object]) -> None:
    """The palette runs it later, by when the screen or the program may be closing."""
    if screen.program.is_running and screen in screen.program.screen_stack:
        screen.attempt(run)


def _commands(screen: CanvasScreen) -> Iterator[tuple[str, str, Callable[[], object]]]:
    program = screen.program
    for key in screen.listed_keys():
        if not key.shown:
            yield key.help, f"key: {key.sign}".replace("[", r"\["), key.run
    for game in map(program.settings.game, GAMES):
        yield f"Play {game.title}", game.blurb, partial(program.start, fresh_deal(game))
        daily = partial(program.start, daily_deal(game))
        yield f"Daily deal: {game.title}", "The same cards for everyone today", daily
    for place, _, title, help in PLACES:
        yield title, help, partial(program.visit, place)
