"""Changing options: a game's, an experiment's, or the settings."""

from collections.abc import Callable, Sequence
from functools import partial

from solitaires.core.options import Option, Value
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.base import CanvasScreen


class FormScreen(CanvasScreen):
    """Each change goes to `apply` at once, which may refuse it with `InputError`."""

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        values: dict[str, Value],
        apply: Callable[[dict[str, Value]], object],
    ) -> None:
        super().__init__()
        self._title, self._options, self._values, self._apply = title, options, values, apply
        self._row = 0

    def heading(self) -> tuple[str, str, str]:
        return self._title, "", ""

    def tip(self) -> str:
        return "Changes count at once."

    def keys(self) -> list[Key]:
        return [
            Key("down tab", "choose", partial(self.wheel, 1), "Choose an option", "↑↓"),
            Key("up shift+tab", "", partial(self.wheel, -1)),
            Key("right space", "change", partial(self._step, 1), "Change it", "←→"),
            Key("left", "", partial(self._step, -1)),
            Key("enter", "type", self._edit, "Type a value"),
            Key("d", "defaults", self._reset, "Go back to the defaults"),
        ]

    def all_keys(self) -> list[Key]:
        return [*self.keys(), *self.pinned_keys()]

    def wheel(self, rows: int) -> None:
        self._row = (self._row + (1 if rows > 0 else -1)) % len(self._options)

    def draw(self, canvas: Canvas) -> None:
        pitch = 2 if canvas.height >= 2 * len(self._options) + 7 else 1
        box = canvas.centred(64, pitch * len(self._options) + 7).fill("panel").frame()
        sheet = Sheet(box.part(1, 1, box.width - 2, box.height - 1))
        for index, option in enumerate(self._options):
            chosen = index == self._row
            row = sheet.take(pitch).part(0, 0, sheet.width, 1).spot(partial(self._pick, index))
            ink = "on_accent bold" if chosen else "text"
            row.fill("accent" if chosen else "panel")
            row.text(0, 0, f"{'▸' if chosen else ' '} {option.label}", ink)
            value = clipped(_words(option, self._values[option.name]), sheet.width // 2)
            row.line(0, f"‹ {value} › " if chosen else f"{value}   ", ink, "right")
        sheet.take(2 - pitch)
        sheet.note(self._options[self._row].help)

    def _pick(self, index: int) -> None:
        self._row = index
        if _cycle(self._options[index]):
            self._step(1)
        else:
            self._edit()

    def _step(self, step: int) -> None:
        option = self._options[self._row]
        value = self._values[option.name]
        if cycle := _cycle(option):
            place = cycle.index(value) + step if value in cycle else 0
            self._set(option, cycle[place % len(cycle)])
        elif isinstance(value, int):
            low, high = option.limits or (0, value + 1)
            stepped = option.default if value + step < low else min(value + step, high)
            self._set(option, low if value < low and step > 0 else stepped)
        else:
            self._edit()

    def _edit(self) -> None:
        option = self._options[self._row]
        if _cycle(option) and not option.open_ended:
            self._step(1)
            return
        self.ask(
            option.label,
            option.help,
            lambda text: self._set(option, text.strip() or option.default),
            str(self._values[option.name] or ""),
        )

    def _set(self, option: Option, value: Value) -> None:
        self._change(self._values | {option.name: option.checked(value)})

    def _reset(self) -> None:
        self._change({option.name: option.default for option in self._options})

    def _change(self, values: dict[str, Value]) -> None:
        self._apply(values)
        self._values = values


def _cycle(option: Option) -> tuple[Value, ...]:
    return (False, True) if isinstance(option.default, bool) else option.choices


def _words(option: Option, value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "not set" if not value and value == option.default else str(value)
