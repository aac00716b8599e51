"""Frustration's options, and the cards and calls that they leave on the table."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from solitaires.core.cards import DECK_LIMIT, PACKS, Card, Deck, Pack, Rank
from solitaires.core.errors import InputError
from solitaires.core.options import option
from solitaires.core.text import counted
from solitaires.counting.bands import Board, countable, widest_band
from solitaires.games.frustration.deck import ALL_RANKS, make_pack, read_calls, read_sizes


@dataclass(frozen=True)
class State:
    deck: Deck
    turned: int = 0
    matches: tuple[int, ...] = ()


@dataclass(frozen=True)
class View:
    turned: Deck = ()
    matches: tuple[int, ...] = ()  # the numbers, from 1, of the cards that matched


@dataclass(frozen=True)
class Setup:
    deck: str = option("french", "Deck", "The deck to play with.", choices=tuple(PACKS))
    ranks: int = option(
        ALL_RANKS, "Ranks", "How many ranks; 13 is all of any deck's.", limits=(1, DECK_LIMIT)
    )
    suits: int = option(4, "Suits", "How many suits; 1 is the hat problem.", limits=(1, DECK_LIMIT))
    jokers: int = option(0, "Jokers", "Cards that match no call.", limits=(0, DECK_LIMIT))
    sizes: str = option("", "Rank sizes", "The cards of each rank, lowest first: 4,4,3,2.")
    calls: str = option("", "Calls", "Your own calls, repeated as often as needed: A,A,K,7.")
    band: int = option(0, "Band", "Ranks this close to the call lose too.", limits=(0, DECK_LIMIT))
    wrap: bool = option(False, "Wrap", "With a band, king and ace are neighbours.")
    play_on: bool = option(False, "Play on", "Go on after a loss, to count the deal's matches.")

    def __post_init__(self) -> None:
        board = self.board(View())
        if not countable(board):
            raise InputError(
                f"--band {self.band} is too costly to count with this deck"
                f"{' and --wrap' if self.wrap else ''}; "
                f"the widest band that works is {widest_band(board)}"
            )

    @cached_property
    def rank_sizes(self) -> tuple[int, ...]:
        return read_sizes(self.deck, self.ranks, self.suits, self.sizes, self.jokers)

    @cached_property
    def pack(self) -> Pack:
        return make_pack(self.deck, self.rank_sizes, self.jokers)

    @property
    def called_ranks(self) -> tuple[Rank, ...]:
        """The pack's ranks without the joker."""
        return self.pack.ranks[: len(self.rank_sizes)]

    @cached_property
    def call_order(self) -> tuple[int, ...]:
        """For each card in turn, the index of the rank called."""
        return read_calls(self.calls, self.called_ranks, len(self.pack.cards))

    def is_match(self, card: Card, number: int) -> bool:
        """Whether the card loses when it is turned as card `number`, from 1."""
        rank, ranks = self.pack.faces[card].rank, len(self.rank_sizes)
        gap = abs(rank - self.call_order[number - 1])
        return rank < ranks and (min(gap, ranks - gap) if self.wrap else gap) <= self.band

    def cards_left(self, view: View) -> int:
        return len(self.call_order) - len(view.turned)

    def call(self, number: int) -> Rank:
        """The rank called for card `number`, from 1."""
        return self.pack.ranks[self.call_order[number - 1]]

    def board(self, view: View) -> Board:
        """The calls and the cards that are left, by rank."""
        gone = Counter(self.pack.faces[card].rank for card in view.turned)
        calls = Counter(self.call_order[len(view.turned) :])
        ranks = len(self.rank_sizes)
        return Board(
            tuple(calls[rank] for rank in range(ranks)),
            tuple(size - gone[rank] for rank, size in enumerate(self.rank_sizes)),
            self.band,
            self.wrap,
            self.jokers - gone[ranks],
        )

    def danger(self, view: View) -> str:
        """What the next card must not be: '3 fives among 35 cards'."""
        board, number = self.board(view), len(view.turned) + 1
        if not board.size:
            return "no cards left"
        call, losing = self.call(number), board.losing_cards(self.call_order[number - 1])
        names = ("losing card", "") if self.band else (call.name, call.plural)
        if call.name.isdecimal() and not self.band:
            names = (f"card of rank {call.name}", f"cards of rank {call.name}")
        return f"{counted(losing, *names)} among {counted(board.size, 'card')}"
