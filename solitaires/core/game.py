"""What a game is: a frozen dataclass of options, with pure functions over frozen positions.

A *state* is the whole table. A *view* is what one seat has seen: its own type, with no seed and
no way back to the state. Odds, hints and bots get only a view.

Methods that return an iterator are *slow*. The screen runs them in the worker, which drops a job
between two yields, so they yield every few tens of milliseconds and import kernels only when run.
They budget in samples or states, never in seconds, so that a result can be reproduced.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar, Generic, Literal

from gmpy2 import mpq

from solitaires.core import parts
from solitaires.core.cards import FRENCH, Deck, Pack
from solitaires.core.figures import Figures, Number, Progress, Unit
from solitaires.core.options import Value, changes_of, options_of
from solitaires.core.parts import Move, State, View
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted

Status = Literal["playing", "won", "lost", "done"]


@dataclass(frozen=True)
class Feat:
    """Something that a game showed, and the chance that a fair deal shows as much."""

    words: str  # "got past card 40"
    chance: mpq


@dataclass(frozen=True)
class Game(ABC, Generic[State, View]):
    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]  # one line for the menu
    rules: ClassVar[tuple[str, ...]]  # paragraphs
    labels: ClassVar[Mapping[str, str]]  # every figure's name, to its words
    headline_name: ClassVar[str | None] = "win"  # None where there is nothing to win
    ceiling_name: ClassVar[str | None] = None  # a figure that assumes perfect foresight

    # The deal and the rules

    @property
    def pack(self) -> Pack:
        return FRENCH

    @property
    def essentials(self) -> dict[str, Value]:
        """The options that change the play. Ways of asking for one game give the same."""
        personal = {option.name for option in options_of(self) if option.personal}
        return {name: value for name, value in changes_of(self).items() if name not in personal}

    @property
    def key(self) -> str:
        """What a variant's results are kept under, in every release: `klondike,draw=1`."""
        pairs = sorted(self.essentials.items())
        return ",".join([self.name, *(f"{name}={value}" for name, value in pairs)])

    @property
    def file_tag(self) -> str:
        """For the name of a variant's file, which must hold nothing that a user typed."""
        return f"-{sha256(self.key.encode()).hexdigest()[:6]}" if self.essentials else ""

    @property
    def full_title(self) -> str:
        """'Klondike, draw 1'."""
        return ", ".join(filter(None, [self.title, self.variant]))

    @property
    def variant(self) -> str:
        """The options in a few words, only ever to be shown; empty for the standard game."""
        changes = changes_of(self)
        return ", ".join(
            option.label.lower() + ("" if value is True else f" {value}")
            for option in options_of(self)
            if (value := changes.get(option.name)) is not None
        )

    @abstractmethod
    def start(self, dealer: Dealer) -> State: ...

    @abstractmethod
    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        """The state after a move by whoever is to move, or `IllegalMove` with the reason."""

    def read_move(self, text: str) -> Move:
        """A typed move in its one true spelling."""
        return text.strip().lower()

    @abstractmethod
    def view(self, state: State, seat: int) -> View: ...

    @abstractmethod
    def status(self, view: View) -> Status:
        """A game is lost once nothing is left to play for, even if the rules allow a move."""

    @abstractmethod
    def moves(self, view: View) -> tuple[Move, ...]:
        """The legal moves of the seat whose view this is."""

    @abstractmethod
    def unseen(self, view: View) -> Deck:
        """The cards of the present deal that this seat has never been shown."""

    def obvious_move(self, view: View) -> Move | None:
        """The next move, where no choice matters."""
        return next(iter(self.moves(view)), None)

    # Figures

    @abstractmethod
    def figures(self, view: View) -> Figures:
        """Every figure that is ready within the move's own frame."""

    def main_figures(self, view: View) -> Figures:
        """At least those behind the panel's three answers. Override where that saves time."""
        return self.figures(view)

    def headline(self, view: View) -> Number | None:
        """The headline figure alone, if it is quick. Override where that saves time."""
        figure = self.figures(view).get(self.headline_name) if self.headline_name else None
        return figure if isinstance(figure, Number) else None

    @property
    def headline_label(self) -> str:
        return self.labels[self.headline_name] if self.headline_name else ""

    @property
    def money_name(self) -> str | None:
        """In a game for money, the figure that is shown before the headline."""
        return self.scorer.money_name if self.scorer else None

    @property
    def unit(self) -> Unit:
        """In which a move's cost is graded."""
        return "dollars" if self.money_name else "chance"

    def has_slow_figures(self, view: View) -> bool:
        return False

    def slow_figures(self, view: View, samples: int | None = None) -> Iterator[Figures | Progress]:
        """Ever better figures, until they rest on `samples` or, without it, are good enough."""
        yield from ()

    def first_guess(self, view: View) -> Figures:
        """Provisional figures that need no compiled code, for the wait before the slow ones."""
        return {}

    def warm_up(self) -> Iterator[Progress]:
        """Compile or load the kernels that its slow methods need."""
        yield from ()

    def odds(self) -> Figures:
        """The quick figures before any card is seen."""
        return self.figures(self.view(self.start(Dealer("")), 0))

    def slow_odds(self, samples: int | None = None) -> Iterator[Figures | Progress]:
        """The slow figures before any card is seen. A game with choices has measured its own."""
        view = self.view(self.start(Dealer("")), 0)
        if not self.adviser and self.has_slow_figures(view):
            yield from self.slow_figures(view, samples)

    def feats(self, view: View) -> tuple[Feat, ...]:
        """How far a finished deal got, and whatever else was rare. Asked after every move."""
        return ()

    # Words

    def position_title(self, seen: int = 0) -> str:
        """For figures that belong to no deal: 'Clock · after 3 cards'."""
        when = f"after {counted(seen, 'card')}" if seen else "before any card is seen"
        return " · ".join(filter(None, [self.title, self.variant, when]))

    @abstractmethod
    def narrate(self, before: View, move: Move, after: View) -> str:
        """What a move did, in a few words: 'Q♦ missed'."""

    @abstractmethod
    def progress(self, view: View) -> str:
        """How far the game has come: 'card 17 of 52'."""

    @abstractmethod
    def describe(self, view: View) -> list[str]:
        """The table as lines of plain words, for screen readers and pipes."""

    @abstractmethod
    def explain(self, view: View, figures: Figures) -> Report:
        """How the figures come about. Slow ones may not be among them yet."""

    # Optional parts

    @property
    def multiplayer(self) -> parts.Multiplayer[View] | None:
        return None

    @property
    def match(self) -> parts.Match[View] | None:
        return None

    @property
    def adviser(self) -> parts.Adviser[State, View] | None:
        return None

    @property
    def auto_play(self) -> parts.AutoPlay[View] | None:
        return None

    @property
    def scorer(self) -> parts.Scorer[View] | None:
        return None

    @property
    def solver(self) -> parts.Solver[State] | None:
        return None

    @property
    def picker(self) -> parts.Picker | None:
        return None

    @property
    def exchange(self) -> parts.Exchange | None:
        return None


AnyGame = Game[Any, Any]
