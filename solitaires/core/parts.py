"""The parts that a game may have or lack, and what they say.

Like a game, a part is frozen, pickles, and keeps to the rules on slow methods in `core.game`.
Only the `Solver` is ever given a state.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from solitaires.core.cards import Deck
from solitaires.core.figures import Estimate, Figures, Number, Progress
from solitaires.core.options import Value
from solitaires.core.text import Source

Move = str
State = TypeVar("State")
View = TypeVar("View")
Verdict = Literal["loss", "win", "unknown"]


class Seat(NamedTuple):
    name: str
    bot: str = ""  # its level; empty for a person


class Reason(NamedTuple):
    """Why something is so, without words. Those of a hint's reasons are in `present/hints.py`."""

    kind: str  # "turns"
    cards: Deck = ()
    numbers: tuple[int, ...] = ()
    parts: tuple["Reason", ...] = ()  # of a cause that is told in several clauses


@dataclass(frozen=True)
class Choice:
    """One thing that a player could do, as a hint ranks it."""

    moves: tuple[Move, ...]
    words: str  # names the moves: "9♣ onto 10♦"
    chance: Number | None = None  # the headline figure after it
    behind: Estimate | None = None  # what it gives up against the first choice, on the same samples
    reason: Reason | None = None  # what it does for the player
    money: Number | None = None  # in a game for money, the result to expect, which ranks it

    @property
    def worth(self) -> Number | None:
        """The figure by which it is ranked."""
        return self.money or self.chance


Hint = tuple[Choice, ...]  # best first


class Lesson(NamedTuple):
    """Why a move was wrong. Both lines start before it, and stop at the first unseen card."""

    cause: Reason | None  # its kind names the habit; None if there is no simple reason
    better: tuple[Move, ...]
    played: tuple[Move, ...]  # the move, and then the best that was left


@dataclass(frozen=True)
class Cost:
    """What one move gave away, on what could be seen before it."""

    chance: float = 0.0  # 0 or more, and 0 if it lies within the sampling error
    margin: float = 0.0  # half of its 95% interval
    better: Choice | None = None  # the hint's first choice, if the move cost anything
    money: float = 0.0  # in a game for money, the dollars given away, by which it is graded
    money_margin: float = 0.0
    uncharged: float = 0.0  # a measured loss that lies within the error; signed, so a gain is < 0
    lesson: Lesson | None = None  # wherever there is a `better`

    @property
    def habit(self) -> str | None:
        return self.lesson.cause.kind if self.lesson and self.lesson.cause else None


class Luck(NamedTuple):
    """What the cards that a move showed were worth, above the mean of all that might have come."""

    chance: float = 0.0
    money: float = 0.0


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # of a win, to the last card
    states: int


class LastWinnable(NamedTuple):
    position: int | None  # the index of the last state proved winnable
    proved: bool  # whether all the later ones are proved lost
    moves: tuple[Move, ...] = ()  # the win from there


class Multiplayer(ABC, Generic[View]):
    """Several seats at one table. Each method gets the view of the seat that it is asked about."""

    @property
    @abstractmethod
    def seats(self) -> tuple[Seat, ...]: ...

    @abstractmethod
    def to_move(self, view: View) -> int | None:
        """None while every card lies open, and any person may go on."""

    @abstractmethod
    def quick_move(self, view: View) -> Move | None:
        """A bot's move, or None if it thinks slowly. For a person, the best quick bot's."""

    @abstractmethod
    def slow_move(self, view: View) -> Iterator[Move | Progress]:
        """The move of a bot that has no quick one."""


class Match(ABC, Generic[View]):
    """A game of several deals."""

    result_name: str  # the figure that is the chance of winning all of it

    @abstractmethod
    def deal_number(self, view: View) -> int:
        """From 0."""

    @property
    @abstractmethod
    def one_deal(self) -> dict[str, bool]:
        """The options that make it a game of one deal."""


class Adviser(ABC, Generic[State, View]):
    """For a game in which a choice can change the result."""

    @abstractmethod
    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        """Ever better rankings of the choices."""

    def choices(self, view: View) -> Iterator[Hint | Progress]:
        """Like `hints`, with every `decision` that can be made here, however poor."""
        return self.hints(view)

    def decision(self, view: View, moves: Sequence[Move]) -> str | None:
        """What these moves commit the player to, or None while they commit to nothing.

        All ways to do one thing give the same text. It is quick, and loads no kernel.
        """
        return moves[-1] if moves else None

    def is_real_choice(self, view: View, move: Move) -> bool:
        """False if the move is forced or cannot be wrong, and so says nothing of skill."""
        return True

    @abstractmethod
    def foresee(self, view: View, move: Move) -> View:
        """The view after this seat's move, with any card that it brings to light still unseen."""

    def is_harmless(self, view: View, move: Move) -> bool:
        """Whether the move plainly gives nothing away. It is quick, and loads no kernel."""
        return False

    @abstractmethod
    def words(self, view: View, moves: Sequence[Move]) -> str:
        """Moves that are about to be made, as one choice: '9♣ onto 10♦'."""

    def luck_words(self, before: View, after: View) -> str:
        """What luck brought between two views, if anything: 'you drew the 41'."""
        return ""

    def chance(
        self, view: View, samples: int | None = None
    ) -> Iterator[Figures | Number | Progress]:
        """The headline and any money alone, ending with those that `slow_figures` ends with."""
        yield from ()

    def judge(
        self, view: View, move: Move, samples: int | None = None
    ) -> Iterator[Cost | Progress]:
        """Ever better measures of what this seat's move gives away."""
        yield from ()

    def luck(
        self, before: View, move: Move, after: View, samples: int | None = None
    ) -> Iterator[Luck | Progress]:
        """Ever better measures of the luck of this seat's move. One that shows no card has none."""
        yield Luck()

    def hopes(self, view: View) -> Iterator[Deck | Progress]:
        """The unseen cards that would help most, best first."""
        yield from ()


class AutoPlay(ABC, Generic[View]):
    """Moves that a table may make for the player, because they cannot be wrong."""

    @abstractmethod
    def safe_move(self, view: View) -> Move | None: ...

    @abstractmethod
    def finishing_move(self, view: View) -> Move | None:
        """The next move of a game that is sure to come out."""

    @abstractmethod
    def luck_words(self, before: View, chosen: View, after: View) -> str:
        """What luck brought, if these moves showed a card. The player's own led to `chosen`."""


class Scorer(ABC, Generic[View]):
    """For a game that is played for a score, and against the clock."""

    @property
    @abstractmethod
    def money_name(self) -> str | None:
        """If the score is in dollars, the figure that is the final score to expect."""

    @abstractmethod
    def score(self, view: View) -> int | None:
        """None if the player has asked for no score."""

    @abstractmethod
    def time_bonus(self, seconds: int) -> int:
        """For a win. It is kept apart from the score."""


class Solver(ABC, Generic[State]):
    """Looks at the hidden cards, so whatever it says is a spoiler."""

    @abstractmethod
    def solve(self, state: State) -> Iterator[Solution | Progress]: ...

    @abstractmethod
    def last_winnable(
        self, states: Sequence[State], patient: bool = True
    ) -> Iterator[LastWinnable | Progress]:
        """Among one game's states in order of play, the last from which a win is proved."""


class Picker(ABC):
    """For a game that takes only some deals."""

    @abstractmethod
    def seeds(self, seed: str) -> Iterator[str | Progress]:
        """Ends with the seed to play when `seed` is asked for."""

    @property
    @abstractmethod
    def any_deal(self) -> dict[str, Value]:
        """The options that make it take any deal."""


class Exchange(ABC):
    """Deals to and from other programs."""

    @abstractmethod
    def read(self, text: str, source: Source) -> Deck: ...

    @abstractmethod
    def write(self, deck: Deck, form: str) -> str: ...

    @abstractmethod
    def numbered(self, number: str) -> Deck:
        """PySolFC's deal of that number."""
