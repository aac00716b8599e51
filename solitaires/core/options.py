"""Options: fields of a frozen dataclass, from which flags, menu forms and saves all follow."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from solitaires.core.errors import InputError
from solitaires.core.text import listed, quoted

Value = bool | int | str
V = TypeVar("V", bool, int, str)
T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    label: str
    help: str
    choices: tuple[Value, ...]
    limits: tuple[int, int] | None
    open_ended: bool  # the choices are suggestions, and other text is allowed
    personal: bool  # a name: it keeps its capitals, and stays out of share codes
    joins: str  # for a flag: the option among whose choices a form offers it

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def named_choices(self) -> list[str]:
        """Without the empty one, which leaves the option unset."""
        return [str(choice) for choice in self.choices if choice != ""]

    def checked(self, value: object) -> Value:
        """The value, which may have been typed, as this option's own type."""
        if isinstance(value, str):
            value = value.strip() if self.personal else value.strip().lower()
            if type(self.default) is int and len(value) < 20:
                digits = value.replace(",", "").replace("_", "")
                value = int(digits) if digits.removeprefix("-").isdecimal() else value
        if not isinstance(value, bool | int | str) or type(value) is not type(self.default):
            kind = {bool: "true or false", int: "a whole number", str: "text"}[type(self.default)]
            raise InputError(f"{self.flag} takes {kind}, not {quoted(str(value))}")
        if self.choices and not self.open_ended and value not in self.choices:
            allowed = ", ".join(self.named_choices)
            raise InputError(f"{self.flag} is one of {allowed}, not {quoted(str(value))}")
        if self.limits and value != self.default:
            low, high = self.limits
            if not low <= int(value) <= high:
                raise InputError(f"{self.flag} runs from {low:,} to {high:,}, not {value:,}")
        return value


def option(
    default: V,
    label: str,
    help: str,
    choices: tuple[V, ...] = (),
    limits: tuple[int, int] | None = None,
    open_ended: bool = False,
    personal: bool = False,
    joins: str = "",
) -> V:
    """Declare a dataclass field as an option. A flag's default is False; 0 or "" means unset."""
    details = (label, help, choices, limits, open_ended, personal, joins)
    return dataclasses.field(default=default, metadata={"option": details})


def options_of(owner: Any) -> tuple[Option, ...]:
    """The options of a dataclass or of one of its instances."""
    return tuple(
        Option(field.name, field.default, *field.metadata["option"])  # type: ignore[arg-type]
        for field in dataclasses.fields(owner)
        if "option" in field.metadata
    )


def values_of(instance: object) -> dict[str, Value]:
    return {option.name: getattr(instance, option.name) for option in options_of(instance)}


def changes_of(instance: object) -> dict[str, Value]:
    """The options that differ from their defaults."""
    defaults = {option.name: option.default for option in options_of(instance)}
    return {name: value for name, value in values_of(instance).items() if value != defaults[name]}


def form_of(instance: object) -> dict[Option, Value]:
    """The rows of a form. A flag that `joins` an option becomes that option's second choice."""
    values = values_of(instance)
    rows = {option.name: option for option in options_of(instance)}
    for flag in (option for option in options_of(instance) if option.joins):
        del rows[flag.name]
        unset, *others = rows[flag.joins].choices
        choices = (unset, flag.name, *others)
        rows[flag.joins] = dataclasses.replace(rows[flag.joins], choices=choices)
        if values[flag.name] and not values[flag.joins]:
            values[flag.joins] = flag.name
    return {option: values[name] for name, option in rows.items()}


def from_form(owner: object, changes: Mapping[str, Value]) -> dict[str, Value]:
    """Turn changes to a form's rows into changes to the options."""
    values = dict(changes)
    for flag in options_of(owner):
        if flag.joins in changes:
            values[flag.name] = changes[flag.joins] == flag.name
            values[flag.joins] = "" if values[flag.name] else changes[flag.joins]
    return values


def configured(kind: type[T], title: str, values: Mapping[str, object]) -> T:
    """An instance with the given options, each checked first."""
    known = {option.name: option for option in options_of(kind)}
    for name in values:
        if name not in known:
            others = f"; it has {listed(list(known), 12)}" if known else ""
            raise InputError(f"{title} has no option {quoted(name)}{others}")
    return kind(**{name: known[name].checked(value) for name, value in values.items()})
