"""What the command palette offers: the screen's keys, every game, and every place."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import SystemCommand

from solitaires.games import GAMES, game_class
from solitaires.play.deals import daily_deal, fresh_deal
from solitaires.tui.app import Solitaires, screen_class
from solitaires.tui.screens.base import CanvasScreen

# A screen's module, its key on the menu, its name there, and what it is for.
PLACES = (
    ("library", "l", "Saved games", "Resume, replay, name or share a game"),
    ("record", "y", "Your record", "Wins beside the wins that the odds expected"),
    ("lab", "x", "The lab", "Experiments behind every number"),
    ("audit", "a", "Is my app rigged?", "Test another program's shuffle"),
)


def visit(program: Solitaires, place: str) -> None:
    program.catch_up()
    program.open(screen_class(place)())


def commands(program: Solitaires, screen: CanvasScreen) -> Iterator[SystemCommand]:
    def command(title: str, help: str, run: Callable[[], object]) -> SystemCommand:
        return SystemCommand(title, help, partial(screen.attempt, run))

    keys = {key.help: key for key in screen.all_keys() if key.help and not key.shown}
    for key in keys.values():
        yield command(key.help, f"key: {key.sign}".replace("[", r"\["), key.run)
    for name in GAMES:
        game, title = program.settings.game(name), game_class(name).title
        yield command(f"Play {title}", game.blurb, partial(program.start, fresh_deal(game)))
        daily = partial(program.start, daily_deal(game))
        yield command(f"Daily deal: {title}", "The same cards for everyone today", daily)
    for place, _, title, help in PLACES:
        yield command(title, help, partial(visit, program, place))
