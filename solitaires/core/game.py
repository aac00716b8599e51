"""What a game is: a frozen dataclass of options, with pure functions over frozen positions.

A *state* is the whole table. A *view* is what one seat has seen: its own type, with no seed and
no way back to the state. Odds, hints and bots get only a view.

Methods that return an iterator are *slow*. The screen runs them in the worker, which drops a job
between two yields, so they yield every few tens of milliseconds and import kernels only when run.
They budget in samples or states, never in seconds, so that a result can be reproduced.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from gmpy2 import mpq

from solitaires.core.cards import Deck, Pack
from solitaires.core.figures import Estimate, Figures, Number, Progress
from solitaires.core.notation import read_deck
from solitaires.core.options import changes_of, options_of
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer

Status = Literal["playing", "won", "lost", "done"]
Move = str
State = TypeVar("State")
View = TypeVar("View")

PLAYER = 0  # the person's seat


@dataclass(frozen=True)
class Choice:
    """One thing that a player could do, as a hint ranks it."""

    moves: tuple[Move, ...]
    words: str
    chance: Number | None = None  # the headline figure after it
    behind: Estimate | None = None  # what it gives up against the first choice, on the same samples


Hint = tuple[Choice, ...]  # best first


@dataclass(frozen=True)
class Feat:
    """Something that a game showed, and the chance that a fair deal shows as much."""

    words: str  # "got past card 40"
    chance: mpq


@dataclass(frozen=True)
class Judgement:
    """The player's move at one position of a deal, beside the best one on what could be seen."""

    ply: int  # of the position before it
    played: Choice
    best: Choice
    cost: Estimate  # unbiased, and so below 0 now and then

    @property
    def is_mistake(self) -> bool:
        """Whether it cost a point or more, and more than the sampling error."""
        return self.cost.low > 0 and self.cost.value >= 0.01


@dataclass(frozen=True)
class Valuation:
    """The headline figure at one position of a deal."""

    ply: int
    chance: Number


@dataclass(frozen=True)
class Spoiler:
    """What a review finds by looking at hidden cards."""

    words: str
    ply: int | None = None  # the position that it is about


@dataclass(frozen=True)
class Game(ABC, Generic[State, View]):
    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]  # one line for the menu
    rules: ClassVar[tuple[str, ...]]  # paragraphs
    labels: ClassVar[Mapping[str, str]]  # every figure's name, to its words
    headline_name: ClassVar[str] = "win"
    has_choices: ClassVar[bool] = False  # whether a choice can change the result
    is_ceiling: ClassVar[bool] = False  # whether the headline figure assumes perfect foresight

    # The deal

    @property
    @abstractmethod
    def pack(self) -> Pack: ...

    @abstractmethod
    def start(self, dealer: Dealer) -> State: ...

    def read_deal(self, text: str, source: str = "") -> Deck:
        """The deck that a typed or saved deal stands for."""
        return read_deck(text, self.pack, source)

    def seeds(self, seed: str) -> Iterator[str | Progress]:
        """Slow, if `picks_deals`: ends with the seed to play when `seed` is asked for."""
        yield seed

    @property
    def picks_deals(self) -> bool:
        return False

    @property
    def variant(self) -> str:
        """The options in a few words; empty for the standard game."""
        changes = changes_of(self)
        return ", ".join(
            option.label.lower() + ("" if value is True else f" {value}")
            for option in options_of(self)
            if (value := changes.get(option.name)) is not None
        )

    # The rules

    @abstractmethod
    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        """The state after a move by whoever is to move, or `IllegalMove` with the reason."""

    def read_move(self, text: str) -> Move:
        """A typed move in its one true spelling."""
        return text.strip().lower()

    @abstractmethod
    def view(self, state: State, seat: int = PLAYER) -> View: ...

    @abstractmethod
    def status(self, view: View) -> Status: ...

    @abstractmethod
    def moves(self, view: View) -> tuple[Move, ...]:
        """The legal moves of the seat whose view this is."""

    @abstractmethod
    def unseen(self, view: View) -> Deck:
        """The cards of the present deal that this seat has never been shown."""

    def obvious_move(self, view: View) -> Move | None:
        """The next move, where no choice matters."""
        return None if self.has_choices else next(iter(self.moves(view)), None)

    # Bots

    def to_move(self, view: View) -> int:
        return PLAYER

    def bot_move(self, view: View) -> Move | None:
        """In plain Python, the move of the bot in this view's seat; in the player's seat, of the
        best quick bot. None in a game without bots.
        """
        return None

    def thinks_slowly(self, seat: int) -> bool:
        """Whether `bot_move` only stands in for this seat's `slow_bot_move`."""
        return False

    def slow_bot_move(self, view: View) -> Iterator[Move | Progress]:
        yield from ()

    # Figures

    @abstractmethod
    def figures(self, view: View) -> Figures:
        """Every figure that is ready within the move's own frame."""

    def headline(self, view: View) -> Number | None:
        """The headline figure alone, if it is quick. Override where that saves time."""
        figure = self.figures(view).get(self.headline_name)
        return figure if isinstance(figure, Number) else None

    def has_slow_figures(self, view: View) -> bool:
        return False

    def slow_figures(self, view: View, samples: int | None = None) -> Iterator[Figures | Progress]:
        """Ever better figures, until they rest on `samples` or, without it, are good enough."""
        yield from ()

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        """Ever better rankings of the choices."""
        yield from ()

    def odds(self) -> Figures:
        """The quick figures before any card is seen."""
        return self.figures(self.view(self.start(Dealer(""))))

    def slow_odds(self, samples: int | None = None) -> Iterator[Figures | Progress]:
        """The slow figures before any card is seen."""
        view = self.view(self.start(Dealer("")))
        if self.has_slow_figures(view):
            yield from self.slow_figures(view, samples)

    # After the game

    @property
    def result_name(self) -> str:
        """The figure that is the chance of status "won"."""
        return self.headline_name

    def deal_number(self, view: View) -> int:
        """From 0, in a game of several deals."""
        return 0

    def feats(self, view: View) -> tuple[Feat, ...]:
        """How far a finished deal got, and whatever else was rare. Asked after every move."""
        return ()

    def judge(
        self, states: Sequence[State], moves: Sequence[Move], samples: int | None = None
    ) -> Iterator[Judgement | Valuation | Spoiler | Progress]:
        """Slow, if `has_choices`: the player's choices in one deal, where `moves[n]` was made at
        `states[n]`, and the first and last positions' values, unless those are quick.
        """
        yield from ()

    # Words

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


AnyGame = Game[Any, Any]
