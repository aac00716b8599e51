"""A key is declared once; the key bar, the help page and the command palette all read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from textual import events

from solitaires.tui.drawing.canvas import Canvas

_SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc"}
_SIGNS |= {"pageup": "pgup", "pagedown": "pgdn"}
# AZERTY's top row without Shift, as in France and then as in Belgium and on a Mac.
_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
_MODIFIERS = ("_lock", "_shift", "_control", "_alt", "_super", "_hyper", "_meta")


@dataclass(frozen=True)
class Key:
    names: str  # Textual's key names or plain characters, with spaces between: "space enter"
    label: str  # a word or two for the key bar; empty keeps the key off it
    run: Callable[[], object]
    help: str = ""  # for the help page and the palette; empty keeps the key off them
    shown: str = ""  # what to print for the key, if not its first name: "1-7"

    @property
    def sign(self) -> str:
        first = self.names.split()[0]
        return self.shown or _SIGNS.get(first, first)


def step_keys(
    step: Callable[[int], object], label: str, help: str, page: int, whole: int
) -> list[Key]:
    """The keys that move through rows. `page` and `whole` are numbers of rows."""
    steps = {"up k": -1, "pagedown": page, "pageup": -page, "home": -whole, "end": whole}
    others = (Key(names, "", partial(step, rows)) for names, rows in steps.items())
    return [Key("down j", label, partial(step, 1), help, "↑↓"), *others]


def is_lone_modifier(event: events.Key) -> bool:
    """Some terminals report Shift or Caps Lock by itself, even with a letter attached."""
    return event.key.endswith(_MODIFIERS)


def key_for(event: events.Key, keys: Sequence[Key]) -> Key | None:
    """A character that matches no key is tried again in lower case, and as an AZERTY digit."""
    small = (event.character or "").lower()
    for typed in ({event.key, event.character}, {small, _DIGITS.get(small)}):
        for key in keys:
            if not typed.isdisjoint(key.names.split()):
                return key
    return None


def draw_key_bar(canvas: Canvas, keys: Sequence[Key], pinned: Sequence[Key]) -> None:
    """As many keys as fit, in order; the pinned ones always stand at the right."""
    canvas.fill("bar")
    right = canvas.width - sum(_width(key) for key in pinned) + 1
    x = right
    for key in pinned:
        x = _draw_key(canvas, x, key)
    x = 1
    taken = {key.sign for key in pinned}
    for key in keys:
        if key.label and key.sign not in taken and x + _width(key) <= right:
            x = _draw_key(canvas, x, key)
        taken.add(key.sign)


def _width(key: Key) -> int:
    return len(key.sign) + len(key.label) + 3


def _draw_key(canvas: Canvas, x: int, key: Key) -> int:
    canvas.spans(x, 0, [(key.sign, "accent bold"), (f" {key.label}", "dim")])
    canvas.part(x, 0, _width(key) - 2, 1).hit_region(key.run)
    return x + _width(key)
