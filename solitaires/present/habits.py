"""The words of a mistake's cause, and of the habit that it belongs to."""

from typing import NamedTuple

from solitaires.core.game import AnyGame
from solitaires.core.parts import Lesson


class Habit(NamedTuple):
    title: str  # "The wrong twin"
    advice: str  # what to do next time


def habits_of(game: AnyGame) -> dict[str, Habit]:
    """By the names that causes, saves and JSON use."""
    return {}


def why_words(game: AnyGame, lesson: Lesson) -> str:
    """One sentence, which names the cards and what was lost."""
    return "There is no simple reason."
