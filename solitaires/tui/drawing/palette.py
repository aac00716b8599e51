"""Colours by role. Whatever draws names a role, never a colour.

An *ink* is a role with optional attributes: `accent`, `text bold`, `dim underline`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from rich.segment import Segment
from rich.style import Style

from solitaires.core.report import Tone
from solitaires.tui.drawing.few_colours import Colours, chosen_for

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
    | dict.fromkeys(("ground", "panel", "bar", "felt", "shade", "black", "on_accent"), "#000000")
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
    | dict.fromkeys(("ground", "panel", "bar", "felt", "shade", "text"), "default")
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


@cache
def role_colours(theme: str, colours: Colours) -> dict[str, str]:
    """A terminal with few colours gets ones chosen for it, since rounding turns white text pink."""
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
        """From a text, an ink and a ground. Most of a frame's pieces were in the last one too."""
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
