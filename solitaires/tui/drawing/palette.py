"""Colours by role. Whatever draws names a role, never a colour.

An *ink* is a role with optional attributes: `accent`, `text bold`, `dim underline`. Each theme is
given three times: in full colour, and by the terminal's own numbers for 256 colours and for 16.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Literal

from rich.color import Color
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style

from solitaires.core.report import Tone

Colours = Literal["all", "256", "16"]

_BACKGROUNDS = ("ground", "panel", "bar", "felt", "shade")

_DARK = {
    # Backgrounds
    "ground": "#141615",
    "panel": "#1c1f1e",
    "bar": "#282c2a",
    "felt": "#0e4a2e",
    "shade": "#0a3a24",  # a hollow in the felt
    # Inks on any of those; accent is a background too, under on_accent
    "text": "#ecebe4",
    "dim": "#a9b5ac",
    "faint": "#5f7a6b",
    "accent": "#f2c14e",
    "on_accent": "#1a1a1a",
    "good": "#7fe0a3",
    "bad": "#ff8f80",
    # Cards
    "paper": "#f7f5ef",
    "paper_lit": "#ffdf87",
    "paper_dim": "#aeb5ae",
    "paper_good": "#bdf0c8",
    "paper_bad": "#ffbdb3",
    "edge": "#a8a69e",
    "black": "#1a1a1a",
    "red": "#c4161c",
    "blue": "#0b57c9",
    "green": "#0a7a2f",
    "gold": "#a36200",
    "back": "#24408e",
    "back_ink": "#7f9be0",
}
_THEMES = {
    "dark": _DARK,
    "light": _DARK
    | {
        "ground": "#f3f2ee",
        "panel": "#fbfaf7",
        "bar": "#e2e1dc",
        "felt": "#b4d6bd",
        "shade": "#a0c7ab",
        "text": "#1c2420",
        "dim": "#46574d",
        "faint": "#7d9687",
        "accent": "#8a4500",
        "on_accent": "#ffffff",
        "good": "#0a6330",
        "bad": "#a81c14",
        "paper": "#ffffff",
        "paper_dim": "#dde3dd",
    },
    "contrast": _DARK
    | dict.fromkeys((*_BACKGROUNDS, "black", "on_accent"), "#000000")
    | dict.fromkeys(("text", "dim", "paper", "back_ink"), "#ffffff")
    | {
        "faint": "#b2b2b2",
        "accent": "#ffff00",
        "good": "#00ff87",
        "bad": "#ff8787",
        "paper_lit": "#ffff00",
        "edge": "#000000",
        "red": "#c00000",
        "back": "#0000d7",
    },
    "terminal": _DARK
    | dict.fromkeys((*_BACKGROUNDS, "text"), "default")
    | {
        "dim": "default dim",
        "faint": "default dim",
        "accent": "yellow",
        "good": "green",
        "bad": "red",
        "paper": "#e8e6df",
    },
}
# Without colour, these roles are attributes; the rest are plain.
_MONOCHROME_INKS = {"faint": "dim", "back_ink": "dim", "accent": "bold", "bad": "bold"}
_MONOCHROME_GROUNDS = dict.fromkeys(("accent", "paper_lit", "paper_bad"), "reverse") | {
    "paper_dim": "dim",
    "paper_good": "bold",
}

TONE_INKS: Mapping[Tone, str] = {
    "plain": "text",
    "strong": "text bold",
    "dim": "dim",
    "accent": "accent",
    "good": "good",
    "bad": "bad",
}


# For few colours, by xterm's numbers. Merely rounding the themes would turn white text pink.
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
    to_hex = _hex_of_16 if colours == "16" else _hex_of_256
    return {role: to_hex(number) for role, number in numbers.items()}


def _hex_of_256(number: int) -> str:
    """A value that Rich sends as this number. It spreads the greys evenly, unlike xterm."""
    grey = round((number - 231) * 255 / 25)
    colour = ColorTriplet(grey, grey, grey) if grey > 0 else Color.from_ansi(number).get_truecolor()
    return colour.hex


def _hex_of_16(number: int) -> str:
    """VGA's values, which are the ones that Rich turns back into these numbers."""
    red, green, blue = (170 * (number >> bit & 1) + 85 * (number >> 3) for bit in range(3))
    return ColorTriplet(red, 85 if number == 3 else green, blue).hex


@cache
def role_colours(theme: str, colours: Colours) -> dict[str, str]:
    return _THEMES[theme] | chosen_for(theme, colours)


@dataclass(frozen=True)
class Palette:
    theme: str = "dark"
    four_colour: bool = False
    monochrome: bool = False
    ascii: bool = False  # applied after drawing; here so that a change repaints everything
    colours: Colours = "all"  # how many the terminal has
    _styles: dict[tuple[str | Style, str], Style] = field(default_factory=dict, compare=False)

    def colour(self, role: str) -> str:
        return role_colours(self.theme, self.colours)[role]

    def style(self, ink: str | Style, ground: str) -> Style:
        style = self._styles.get((ink, ground))
        if style is None:
            style = self._styles[ink, ground] = self._ground(ground) + self._ink(ink)
        return style

    @cached_property
    def segment(self) -> Callable[[str, str | Style, str], Segment]:
        """Makes a segment from a text, an ink and a ground. Cached, since most frames repeat."""
        return lru_cache(maxsize=4096)(lambda text, *colours: Segment(text, self.style(*colours)))

    @property
    def tones(self) -> dict[Tone, Style]:
        """For `render_report`."""
        return {tone: self._ink(ink) for tone, ink in TONE_INKS.items()}

    def _ink(self, ink: str | Style) -> Style:
        if isinstance(ink, Style):
            return ink
        role, _, attributes = ink.partition(" ")
        colour = _MONOCHROME_INKS.get(role, "default") if self.monochrome else self.colour(role)
        return Style.parse(f"{colour} {attributes}")

    def _ground(self, role: str) -> Style:
        if self.monochrome:
            return Style.parse(f"default on default {_MONOCHROME_GROUNDS.get(role, '')}")
        return self._ink("text") + Style(bgcolor=self.colour(role).partition(" ")[0])


# Left alone, Textual's widgets would write in the terminal's own colour on our background.
WIDGET_CSS = """
Input, SelectCurrent, SelectOverlay, CommandList { color: $text; background: $bar; }
Input:focus, SelectOverlay:focus, Select:focus > SelectCurrent { background-tint: transparent; }
SelectCurrent Static#label, SelectCurrent .arrow, Input > .input--placeholder { color: $text; }
Input > .input--cursor, Input > .input--selection {
    color: $accent; background: $on_accent; text-style: reverse;
}
SelectOverlay > .option-list--option-highlighted, CommandList > .option-list--option-highlighted {
    color: $on_accent; background: $accent; text-style: bold;
    &:nocolor { text-style: bold underline; }
}
Tab { color: $dim; text-style: none; }
Tab.-active, Tab:hover { color: $accent; text-style: bold; }
Underline > .underline--bar { color: $accent; background: $faint; }
CommandPalette { color: $text; }
CommandPalette > Vertical { background: $bar; }
CommandPalette #--input, CommandList { border: none; }
SearchIcon { display: none; }
"""

# Textual's names for colours, and ours for the rest, by role.
_VARIABLES = {
    "ground": "background scrollbar-corner-color",
    "panel": "surface",
    "bar": "bar block-hover-background "
    "scrollbar-background scrollbar-background-hover scrollbar-background-active",
    "text": "text foreground",
    "dim": "dim",
    "faint": "faint scrollbar",
    "accent": "accent border scrollbar-hover scrollbar-active screen-selection-background",
    "on_accent": "on_accent screen-selection-foreground",
    "bad": "error",
}


def widget_colours(palette: Palette) -> dict[str, str]:
    colours: dict[str, str] = {}
    for role, names in _VARIABLES.items():
        colour = "default" if palette.monochrome else palette.colour(role).split()[0]
        colours |= dict.fromkeys(names.split(), colour if "#" in colour else f"ansi_{colour}")
    return colours
