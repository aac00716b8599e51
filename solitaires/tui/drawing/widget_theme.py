"""A palette as a Textual theme, for the few stock widgets."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

from solitaires.tui.drawing.palette import Palette


def widget_theme(palette: Palette) -> Theme:
    if palette.monochrome or palette.theme == "terminal":
        return replace(BUILTIN_THEMES["ansi-dark"], name="own-terminal", accent="ansi_yellow")
    colour = palette.colour
    return Theme(
        f"own-{palette.theme}",
        primary=colour("accent"),
        accent=colour("accent"),
        error=colour("bad"),
        foreground=colour("text"),
        background=colour("ground"),
        surface=colour("panel"),
        panel=colour("bar"),
        dark=palette.theme != "light",
        variables={"block-cursor-foreground": colour("on_accent")},
    )
