"""The words of a mistake's cause, and of the habit that it belongs to.

A game that finds causes has a module in `present/games/`, with its `HABITS` and its `cause_words`.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from solitaires.core.game import AnyGame
from solitaires.core.parts import Lesson
from solitaires.present import games

NO_CAUSE = "There is no simple reason: compare the two lines."


class Habit(NamedTuple):
    title: str  # "The wrong twin"
    advice: str  # what to do next time


def habits_of(game: AnyGame) -> dict[str, Habit]:
    """By the names that causes, saves and JSON use."""
    return dict(_words_of(game).HABITS) if game.name in games.HABIT_WORDS else {}


def why_words(game: AnyGame, lesson: Lesson) -> str:
    """One sentence, which names the cards and what was lost."""
    return str(_words_of(game).cause_words(lesson.cause)) if lesson.cause else NO_CAUSE


def _words_of(game: AnyGame) -> ModuleType:
    return import_module(f"{games.__name__}.{games.HABIT_WORDS[game.name]}")
