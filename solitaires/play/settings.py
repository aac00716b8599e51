"""Remembered settings."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.options import Value, option, options_of
from solitaires.core.storage import data_folder
from solitaires.core.text import decoded
from solitaires.games import make_game

_DAMAGE = (ValueError, RecursionError, msgspec.DecodeError)


@dataclass(frozen=True)
class Settings:
    theme: str = option(
        "dark",
        "Theme",
        "The terminal theme keeps your own background.",
        ("dark", "light", "contrast", "terminal"),
    )
    four_colour: bool = option(False, "Four-colour deck", "Green clubs and blue diamonds.")
    ascii: bool = option(False, "ASCII only", "For terminals that lack suit signs, or widen them.")
    animations: bool = option(True, "Animations", "They are short, and any key skips them.")
    hide_odds: bool = option(False, "Hide the odds", "In a game, o does this until you quit.")
    hide_score: bool = option(False, "Hide the score", "It is still kept, for your record.")
    hide_time: bool = option(False, "Hide the time", "It is still kept, for your record.")
    hide_moves: bool = option(False, "Hide the move count", "It is still kept, for your record.")
    hide_stock: bool = option(
        False, "Hide the stock's order", "Klondike then leaves the cards drawn to your memory."
    )
    safe_moves: bool = option(
        True, "Safe auto-play", "Cards that no column needs go up by themselves."
    )
    tutor: bool = option(
        False, "Tutor", "It stops a blunder before its card turns. The game counts as assisted."
    )
    bot_pace: str = option(
        "steady", "Bots' pace", "Space hurries them at any pace.", ("slow", "steady", "quick")
    )
    more_figures: bool = False  # whether the panel is on its second page
    games: dict[str, dict[str, Value]] = field(default_factory=dict)  # the menu's options

    def game(self, name: str) -> AnyGame:
        """A game as the menu last set it up."""
        try:
            return make_game(name, self.games.get(name))
        except InputError:
            return make_game(name)


def _path() -> Path:
    return data_folder() / "settings.json"


def read_settings() -> Settings:
    """Raises InputError if the file is damaged."""
    try:
        return _settings_in(storage.read(_path()))
    except _DAMAGE as error:
        raise InputError("settings.json cannot be read; using the defaults") from error


def _settings_in(data: bytes | None) -> Settings:
    if data is None:
        return Settings()
    settings = msgspec.json.decode(decoded(data), type=Settings)
    checked = {o.name: o.checked(getattr(settings, o.name)) for o in options_of(Settings)}
    return replace(settings, **checked)  # type: ignore[arg-type]


def write_settings(before: Settings, after: Settings) -> None:
    """Store what changed, keeping what another running copy has set."""

    def merged(found: bytes | None) -> bytes:
        try:
            stored = _settings_in(found)
        except _DAMAGE:
            storage.set_aside(_path(), "damaged")
            stored = before
        changes = {name: new for name, new in vars(after).items() if new != getattr(before, name)}
        changes["games"] = stored.games | {
            name: options
            for name, options in after.games.items()
            if options != before.games.get(name)
        }
        return msgspec.json.format(msgspec.json.encode(replace(stored, **changes))) + b"\n"

    storage.update(_path(), merged)
