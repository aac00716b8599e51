"""The words of a mistake's cause, and of the habit that it belongs to.

A game that finds causes has a module in `present/games/`, with its `HABITS`, `USUAL_ADVICE`,
`cause_words`, `advice_for`, `step_words` and `legend`.
"""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from solitaires.core.game import AnyGame
from solitaires.core.parts import Lesson, Move, Reason
from solitaires.present import games

NO_CAUSE = "There is no simple reason."


class Habit(NamedTuple):
    title: str  # "Shifting the stock"
    advice: str  # what to do next time


def habits_of(game: AnyGame) -> dict[str, Habit]:
    """By the names that causes, saves and JSON use."""
    return dict(_words_of(game).HABITS) if game.name in games.HABIT_WORDS else {}


def why_words(game: AnyGame, lesson: Lesson, view: Any) -> str:
    """One sentence, which names the cards and what was lost. The view is from before the move."""
    cause, better, _ = lesson
    return str(_words_of(game).cause_words(cause, view, better)) if cause else NO_CAUSE


def advice_words(game: AnyGame, cause: Reason | None) -> str:
    """Its habit's advice, unless the game has some that fits this cause better."""
    if cause is None:
        return str(_words_of(game).USUAL_ADVICE)
    return _words_of(game).advice_for(cause) or habits_of(game)[cause.kind].advice


def step_words(game: AnyGame, view: Any, line: Sequence[Move]) -> list[str]:
    """The line as a player would tell it, in playing order."""
    return list(_words_of(game).step_words(view, line))


def legend_words(game: AnyGame, view: Any) -> str:
    """What a newcomer needs to read a lesson's table, within 78 columns."""
    return str(_words_of(game).legend(view))


def _words_of(game: AnyGame) -> ModuleType:
    return import_module(f"{games.__name__}.{games.HABIT_WORDS[game.name]}")
