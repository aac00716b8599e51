"""An exact game: no choice in it matters, so whatever may still happen can be counted.

Such a game answers questions, which `counting/questions.py` reads, and follows a real deck.
"""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Protocol

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.game import Game
from solitaires.core.jobs import Slow
from solitaires.core.parts import Move, State, View
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted


class Quantity(NamedTuple):
    """A whole number that every finished game has."""

    meaning: str
    spellings: tuple[str, ...] = ()  # what else people type
    yes_or_no: bool = False  # it is 1 or 0, and may stand without a comparison


WIN = Quantity("the game is won", ("won", "wins"), yes_or_no=True)

# For each quantity that a question names, every t where it tells "at most t" from "more than t".
Cuts = Mapping[str, Set[int]]


class Outcomes(Protocol):
    """The ways in which a game can end. Sets of them combine with `&`, `|` and `~`."""

    def where(self, quantity: str, test: Callable[[Any], Any]) -> Any:
        """The set of those whose value passes the test."""

    def count(self, chosen: Any) -> int: ...


class ListedOutcomes:
    """Rows of values, each with its number of ways. A set has a bit for each row."""

    def __init__(self, rows: Iterable[tuple[Mapping[str, int], int]]) -> None:
        self._ways: list[int] = []
        self._sets: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for row, (values, ways) in enumerate(rows):
            self._ways.append(ways)
            for quantity, value in values.items():
                self._sets[quantity][value] |= 1 << row

    def where(self, quantity: str, test: Callable[[int], bool]) -> int:
        return sum(rows for value, rows in self._sets[quantity].items() if test(value))

    def count(self, chosen: int) -> int:
        return sum(ways for row, ways in enumerate(self._ways) if chosen >> row & 1)


class ExactGame(Game[State, View]):
    """Its state is a dataclass that keeps the whole deck in a field `deal`."""

    quantities: ClassVar[Mapping[str, Quantity]]
    examples: ClassVar[tuple[str, ...]]  # of questions
    ways: ClassVar[str] = "orders of the unseen cards"  # what `outcomes` counts
    past_the_end: ClassVar[str] = ""  # advice for whoever gives cards after the last

    @abstractmethod
    def outcomes(self, view: View, cuts: Cuts) -> Slow[Outcomes]:
        """The joint counts of the quantities. Values that no cut parts may share one of them.

        If that would take too long, it raises `InputError` before it starts.
        """

    @abstractmethod
    def seen(self, view: View) -> Deck:
        """The cards that have been shown, in order."""

    @abstractmethod
    def next_card(self, view: View) -> str:
        """What the player of a real deck sees next: 'the card from 3 o'clock'."""

    def cards_wanted(self, state: State) -> int:
        """How many cards are next shown together; 0 once the game is over."""
        move = self.obvious_move(self.view(state, 0))
        return max(len(self._shown(state, move)), 1) if move else 0

    def stacked(self, state: State, cards: Deck) -> tuple[State, list[tuple[Move, ...]]]:
        """The state with its hidden cards so arranged that these come next, and the actions
        that show them. The cards are all different.
        """
        now: Any = state
        if again := set(cards).intersection(self.seen(self.view(state, 0))):
            raise InputError(f"{min(again, key=cards.index)} has been seen already")
        deal, done = list(now.deal), 0
        places = {card: place for place, card in enumerate(deal)}
        actions: list[tuple[Move, ...]] = []
        blind: list[Move] = []  # moves that show no card wait for the next that does
        while move := self.obvious_move(view := self.view(now, 0)):
            if done == len(cards) and self.unseen(view):
                break
            shown = self._shown(now, move)
            if len(shown) > len(cards) - done:
                raise InputError(f"give {self.next_card(view)} together")
            for place in [places[card] for card in shown]:
                card, other = cards[done], deal[place]
                deal[place], deal[places[card]] = card, other
                places[card], places[other], done = place, places[card], done + 1
            now = self.apply(replace(now, deal=tuple(deal)), move, Dealer(""))
            blind.append(move)
            if shown:
                actions.append(tuple(blind))
                blind = []
        if done < len(cards):
            seen = counted(len(self.seen(view)), "card")
            fault = f"the game is over after {seen}, so {cards[done]} is one too many"
            raise InputError(fault + self.past_the_end)
        if blind:
            actions[-1:] = [(*(actions[-1] if actions else ()), *blind)]
        start: Any = state
        return replace(start, deal=tuple(deal)), actions

    def _shown(self, state: State, move: Move) -> Deck:
        before, after = self.view(state, 0), self.view(self.apply(state, move, Dealer("")), 0)
        return self.seen(after)[len(self.seen(before)) :]


AnyExactGame = ExactGame[Any, Any]
