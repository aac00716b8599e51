"""The command palette: the screen's keys, every game, and every place."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, SimpleCommand, SimpleProvider

from solitaires.games import GAMES
from solitaires.play.deals import daily_deal, fresh_deal
from solitaires.tui.screens.base import CanvasScreen
from solitaires.tui.screens.menu import PLACES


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
