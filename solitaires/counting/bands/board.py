"""The board of a game in which ranks near the call lose too."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from solitaires.core.figures import Progress

T = TypeVar("T")
Counting: TypeAlias = Generator[Progress, None, T]  # reports as it goes, and returns its result


@dataclass(frozen=True)
class Board:
    calls: tuple[int, ...]  # how often each rank is called
    cards: tuple[int, ...]  # how many cards each rank has
    band: int = 0
    wrap: bool = False
    jokers: int = 0  # cards that match no call

    @property
    def size(self) -> int:
        return sum(self.cards) + self.jokers

    def losers(self, call: int) -> list[int]:
        """The ranks that match a call."""
        ranks = len(self.cards)
        if not self.wrap:
            return list(range(max(call - self.band, 0), min(call + self.band + 1, ranks)))
        span = min(2 * self.band + 1, ranks)
        return [(call - self.band + step) % ranks for step in range(span)]

    def losing_cards(self, call: int) -> int:
        return sum(self.cards[rank] for rank in self.losers(call))


def finished(counting: Counting[T]) -> T:
    """The result of a count, run to its end."""
    try:
        while True:
            next(counting)
    except StopIteration as stop:
        result: T = stop.value
        return result
