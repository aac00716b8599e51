"""Changing options in place: a game's, an experiment's, or the settings."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.content import Content
from textual.widgets import OptionList, Select

from solitaires.core.options import Option, Value, form_of, from_form
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.prompt import TextField
from solitaires.tui.shell.widgets import WidgetScreen

_FIELD_WIDTH = 26


class FormScreen(WidgetScreen):
    about = ("A choice counts at once, and typed text when you press Enter or leave its line.",)

    def __init__(
        self, title: str, owner: object, apply: Callable[[dict[str, Value]], object]
    ) -> None:
        super().__init__()
        self._title, self._owner, self._apply = title, owner, apply
        rows = form_of(owner)
        self._options = list(rows)
        self._values = {option.name: value for option, value in rows.items()}
        self._fields = [_field(option, self._values[option.name]) for option in self._options]
        self.widgets = [*self._fields]
        self._row = 0

    def on_mount(self) -> None:
        self._go(0)

    def heading(self) -> tuple[str, str, str]:
        return self._title, "", ""

    def keys(self) -> list[Key]:
        option, field = self._options[self._row], self._fields[self._row]
        if isinstance(field, Select) and field.expanded:
            choices = field.query_one(OptionList)
            return [
                Key("down", "choose", choices.action_cursor_down, "Choose a value", "↑↓"),
                Key("up", "", choices.action_cursor_up),
                Key("pageup", "", choices.action_first),  # its own paging needs it to be drawn
                Key("pagedown", "", choices.action_last),
                Key("enter space", "take", lambda: self._close(field, choices.highlighted)),
                Key("escape", "", partial(self._close, field, None)),
            ]
        keys = [
            Key("down tab", "choose", partial(self._go, self._row + 1), "Choose an option", "↑↓"),
            Key("up shift+tab", "", partial(self._go, self._row - 1)),
        ]
        if isinstance(field, Select):
            keys.append(Key("enter", "list", field.action_show_overlay, "List its values"))
        else:
            keys.append(Key("enter", "", self._commit))
        if option.choices or not self._takes_letters:
            names = "right" if self._takes_letters else "right space"
            keys.append(Key(names, "change", partial(self._step, option, 1), "Change it", "←→"))
            keys.append(Key("left", "", partial(self._step, option, -1)))
        reset = self.with_confirmation(Key("d", "defaults", self._reset, "Go back to the defaults"))
        return keys if self._takes_letters else [*keys, reset]

    @property
    def _takes_letters(self) -> bool:
        option = self._options[self._row]
        return isinstance(option.default, str) and not _choices(option)

    def pinned_keys(self) -> list[Key]:
        back = Key("escape", "back", self._leave, "Go back")
        return [back] if self._takes_letters else [back, *super().pinned_keys()[1:]]

    def all_keys(self) -> list[Key]:
        return [*self.keys(), *self.pinned_keys()]

    def unbound_key(self, event: events.Key) -> bool:
        if event.is_printable:
            self.take_paste(event.character or "")
        return event.is_printable

    def take_paste(self, text: str) -> None:
        if isinstance(field := self._fields[self._row], TextField):
            field.put(text)

    def on_descendant_focus(self) -> None:
        """A click has moved the focus."""
        chain = self.focused.ancestors_with_self if self.focused else ()
        for row, field in enumerate(self._fields):
            if field in chain and row != self._row:
                self.attempt(self._commit)
                self._row = row

    def on_select_changed(self, event: Select.Changed) -> None:
        for option, field in zip(self._options, self._fields, strict=True):
            if isinstance(field, Select) and field == event.control and field.selection is not None:
                self.attempt(partial(self._change, {option.name: field.selection}))

    def _go(self, row: int) -> None:
        self._commit()
        self._row = row % len(self._fields)
        field = self._fields[self._row]
        self.set_focus(field if isinstance(field, TextField) else None, scroll_visible=False)
        if isinstance(field, TextField):
            field.select_all()

    def _leave(self) -> None:
        self._commit()
        self.program.go_back()

    def _close(self, field: Select[Value], index: int | None) -> None:
        field.expanded, option = False, self._options[self._row]
        if index is not None:
            self._change({option.name: _choices(option)[index]})

    def _commit(self) -> None:
        option, field = self._options[self._row], self._fields[self._row]
        if isinstance(field, TextField):
            self._change({option.name: field.value.strip() or option.default})

    def _step(self, option: Option, step: int) -> None:
        self._commit()
        value = self._values[option.name]
        if choices := option.choices or _choices(option):
            value = choices[(choices.index(value) + step) % len(choices) if value in choices else 0]
        elif isinstance(value, int):
            low, high = option.limits or (0, value + 1)
            stepped = option.default if value + step < low else min(value + step, high)
            value = low if value < low and step > 0 else stepped
        self._change({option.name: value})

    def _reset(self) -> None:
        self._change({option.name: option.default for option in self._options})

    def _change(self, values: dict[str, Value]) -> None:
        """Afterwards the fields show what counts, whether the change was taken or refused."""
        options = [option for option in self._options if option.name in values]
        try:
            checked = {option.name: option.checked(values[option.name]) for option in options}
            if changes := {n: value for n, value in checked.items() if value != self._values[n]}:
                self._apply(from_form(self._owner, changes))
                self._values |= changes
        finally:
            for option in options:
                field, value = self._fields[self._options.index(option)], self._values[option.name]
                if isinstance(field, Select):
                    field.value = value
                else:
                    field.value = str(value or "")
                    field.select_all()

    def draw(self, canvas: Canvas) -> None:
        pitch = 2 if canvas.height >= 2 * len(self._options) + 5 else 1
        box = canvas.centred(68, pitch * (len(self._options) - 1) + 8).fill("panel").frame()
        top = int(box.height < canvas.height - 2)
        sheet = Sheet(box.part(1, top, box.width - 2, box.height - top))
        for index, (option, field) in enumerate(zip(self._options, self._fields, strict=True)):
            row = sheet.take(pitch).part(0, 0, sheet.width, 1).hit_region(partial(self._go, index))
            mark, ink = ("▸", "accent bold") if index == self._row else (" ", "text")
            row.text(0, 0, f"{mark} {option.label}", ink)
            row.part(row.width - _FIELD_WIDTH, 0, _FIELD_WIDTH, 1).hit_region(field)
        sheet.take(2 - pitch)
        sheet.note(self._options[self._row].help)


def _choices(option: Option) -> tuple[Value, ...]:
    if isinstance(option.default, bool):
        return False, True
    return () if option.open_ended else option.choices


def _field(option: Option, value: Value) -> Select[Value] | TextField:
    if choices := _choices(option):
        words = ("off", "on") if isinstance(value, bool) else [str(c) or "any" for c in choices]
        named = zip(map(Content, words), choices, strict=True)
        return Select(named, value=value, allow_blank=False, type_to_search=False, compact=True)
    field = TextField(str(value or ""))
    field.placeholder = "not set"
    return field
