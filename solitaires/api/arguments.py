"""Checks on what a caller passes."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from os import PathLike, fsdecode

from solitaires.core.errors import InputError
from solitaires.core.options import Value
from solitaires.core.shuffle import clean_seed, random_seed


def count_of(name: str, count: int) -> int:
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"{name} must be at least 1, and a whole number")
    return int(count)


def optional_count(name: str, count: int | None) -> int | None:
    return None if count is None else count_of(name, count)


def path_of(path: str | PathLike[str]) -> str:
    if not isinstance(path, str | PathLike):
        raise InputError(f"a file is named by its path, not by {path!r:.40}")
    return fsdecode(path)


def text_of(cards: object) -> str:
    """Cards as one text, whether they came as text or as a list."""
    if isinstance(cards, Iterable) and not isinstance(cards, str):
        return " ".join(map(str, cards))
    return str(cards)


def seed_of(seed: str | int | None) -> str:
    return random_seed() if seed is None else clean_seed(str(seed))


def plain(options: Mapping[str, Value]) -> dict[str, Value]:
    """A number from numpy or pandas becomes Python's own, and a seed becomes text."""
    return {
        name: str(value) if name == "seed" else value.item() if hasattr(value, "item") else value
        for name, value in options.items()
    }
