"""The registry of games. A game's folder is imported only when the game is asked for."""

from collections.abc import Mapping
from pkgutil import resolve_name

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.options import configured
from solitaires.core.text import listed, quoted

GAMES = {
    "frustration": "frustration.game:Frustration",
    "chance": "chance.game:Chance",
    "clock": "clock.game:Clock",
    "klondike-deal": "klondike.inspection:Inspection",
    "klondike": "klondike.game:Klondike",
    "racko": "racko.game:Racko",
}


def game_class(name: str) -> type[AnyGame]:
    if name not in GAMES:
        raise InputError(f"there is no game {quoted(name)}; there are {listed(list(GAMES), 20)}")
    kind: type[AnyGame] = resolve_name(f"{__name__}.{GAMES[name]}")
    return kind


def make_game(name: str, options: Mapping[str, object] | None = None) -> AnyGame:
    return configured(game_class(name), name, options or {})
