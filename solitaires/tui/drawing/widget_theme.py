"""Textual's own widgets in the palette's colours."""

from solitaires.tui.drawing.palette import Palette

# Left alone, they would write in the terminal's own colour, on our theme's background.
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
