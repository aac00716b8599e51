"""The themes again, for terminals with 256 colours or with 16.

Each colour is a number in the terminal's table, written as a value that Rich sends as that number.
"""

from typing import Literal

from rich.color import Color
from rich.color_triplet import ColorTriplet

Colours = Literal["all", "256", "16"]

_BACKGROUNDS = ("ground", "panel", "bar", "felt", "shade")

# By xterm's numbers.
_CARDS_256 = {"paper": 231, "paper_lit": 222, "paper_dim": 249, "paper_good": 157, "paper_bad": 217}
_CARDS_256 |= {"edge": 247, "black": 233, "red": 160, "blue": 26, "green": 28, "on_accent": 233}
_CARDS_256 |= {"gold": 130, "back": 25, "back_ink": 111}
_DARK_256 = {"ground": 233, "panel": 234, "bar": 236, "felt": 22, "shade": 234}
_DARK_256 |= {"text": 255, "dim": 250, "faint": 65, "accent": 221, "good": 120, "bad": 217}
_LIGHT_256 = {"ground": 255, "panel": 231, "bar": 253, "felt": 151, "shade": 108, "on_accent": 231}
_LIGHT_256 |= {"text": 233, "dim": 237, "faint": 65, "accent": 94, "good": 22, "bad": 124}
_CONTRAST_256 = dict.fromkeys((*_BACKGROUNDS, "black", "edge", "on_accent"), 16)
_CONTRAST_256 |= {"text": 231, "dim": 231, "faint": 249, "accent": 226, "good": 48, "bad": 210}
_CONTRAST_256 |= {"paper_lit": 226, "back": 20, "back_ink": 231}

# Black, red, green, yellow, blue, magenta, cyan and white are 0 to 7, and bright from 8. No ink can
# be read on that green, so the felt is plain.
_CARDS_16 = {"paper": 15, "paper_lit": 11, "paper_dim": 7, "paper_good": 10, "paper_bad": 13}
_CARDS_16 |= {"edge": 8, "black": 0, "red": 1, "blue": 4, "green": 2, "on_accent": 0}
_CARDS_16 |= {"gold": 3, "back": 4, "back_ink": 14}
_DARK_16 = {"ground": 0, "panel": 0, "bar": 8, "felt": 0, "shade": 8}
_DARK_16 |= {"text": 15, "dim": 7, "faint": 2, "accent": 11, "good": 10, "bad": 9}
_LIGHT_16 = {"ground": 15, "panel": 15, "bar": 7, "felt": 7, "shade": 6, "on_accent": 15}
_LIGHT_16 |= {"text": 0, "dim": 0, "faint": 8, "accent": 4, "good": 2, "bad": 1}

_CHOSEN = {
    "256": {"dark": _DARK_256, "light": _LIGHT_256, "contrast": _CONTRAST_256},
    "16": {"dark": _DARK_16, "light": _LIGHT_16, "contrast": _DARK_16},
}


def colours_of(system: str | None) -> Colours:
    """From Rich's name for what a terminal can show."""
    return "256" if system == "256" else "16" if system in ("standard", "windows") else "all"


def chosen_for(theme: str, colours: Colours) -> dict[str, str]:
    """The terminal theme keeps the terminal's own backgrounds and inks, and gets only cards."""
    if colours == "all":
        return {}
    numbers = (_CARDS_16 if colours == "16" else _CARDS_256) | _CHOSEN[colours].get(theme, {})
    value = _sixteen if colours == "16" else _of_256
    return {role: value(number) for role, number in numbers.items()}


def _of_256(number: int) -> str:
    """Rich spreads the greys evenly from black to white, unlike the terminal's table."""
    grey = round((number - 231) * 255 / 25)
    return (
        ColorTriplet(grey, grey, grey).hex
        if grey > 0
        else Color.from_ansi(number).get_truecolor().hex
    )


def _sixteen(number: int) -> str:
    """VGA's values, which are the ones that Rich turns back into these numbers."""
    red, green, blue = (170 * (number >> bit & 1) + 85 * (number >> 3) for bit in range(3))
    return ColorTriplet(red, 85 if number == 3 else green, blue).hex
