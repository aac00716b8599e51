"""Experiments on a frustration deck of the user's choosing."""

from dataclasses import dataclass
from functools import cached_property

from solitaires.core.cards import DECK_LIMIT
from solitaires.core.errors import InputError
from solitaires.core.options import option
from solitaires.counting.rooks import Polynomial, rook_numbers
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.lab.experiments.base import MOST_SUITS, Experiment, ranks_option, suits_option


@dataclass(frozen=True)
class DeckExperiment(Experiment):
    ranks: int = ranks_option()
    suits: int = suits_option()
    jokers: int = option(0, "Jokers", "Cards that match no call.", limits=(0, DECK_LIMIT))
    sizes: str = option("", "Rank sizes", "The cards of each rank, lowest first: 4,4,3,2.")

    def __post_init__(self) -> None:
        if max(self.game.rank_sizes) > MOST_SUITS:
            raise InputError(f"--sizes: the lab's limit is {MOST_SUITS} cards of a rank")

    @cached_property
    def game(self) -> Frustration:
        return Frustration(ranks=self.ranks, suits=self.suits, jokers=self.jokers, sizes=self.sizes)

    @property
    def cards(self) -> int:
        return len(self.game.pack.cards)


def rooks_of(game: Frustration) -> Polynomial:
    """The rook numbers of a game without a band, before any card."""
    board = game.board(View())
    return rook_numbers(zip(board.calls, board.cards, strict=True))
