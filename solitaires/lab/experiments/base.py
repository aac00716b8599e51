"""What an experiment is: a frozen dataclass of options, and a slow job that yields reports."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from solitaires.core.cards import DECK_LIMIT, PACKS
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.options import option
from solitaires.core.report import Report
from solitaires.core.text import counted
from solitaires.games.frustration.table import read_sizes

Steps = Iterator[Report | Progress]

MOST_SUITS = 24  # beyond this, the matches no longer fit a table


@dataclass(frozen=True)
class Experiment(ABC):
    """Options that cannot run are refused in `__post_init__`, before any work."""

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]  # one line
    example: ClassVar[str]  # flags, for the command's help
    details: ClassVar[str] = ""  # the heading from which a command prints only with --full
    compiles: ClassVar[bool] = False  # a first run may then be slow to start, and to stop

    @abstractmethod
    def run(self, jobs: int | None = 1) -> Steps:
        """Slow: ever fuller reports, the last of which is the result."""


def deck_option(help: str = "The deck; with it, 13 ranks means all that it has.") -> str:
    return option("french", "Deck", help, tuple(PACKS))


def ranks_option(default: int = 13, most: int = DECK_LIMIT, least: int = 1) -> int:
    return option(default, "Ranks", "How many ranks the deck has.", limits=(least, most))


def suits_option(default: int = 4, most: int = MOST_SUITS) -> int:
    return option(default, "Suits", "How many suits the deck has.", limits=(1, most))


def ranks_of(deck: str, ranks: int) -> int:
    """How many ranks the two options stand for, as in a game."""
    return len(read_sizes(deck, ranks, 1, "", 0))


def deck_words(ranks: int, suits: int) -> str:
    return f"{counted(ranks, 'rank')} in {counted(suits, 'suit')}"


def refuse_above(limit: int, cards: int) -> None:
    if cards > limit:
        raise InputError(f"that deck has {cards:,} cards; this experiment's limit is {limit:,}")
