"""Frustration's options, the deck and calls that they stand for, and what is on the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle, islice

from solitaires.core.cards import DECK_LIMIT, PACKS, Card, Deck, Face, Pack, Rank, Suit
from solitaires.core.errors import InputError
from solitaires.core.notation import words
from solitaires.core.options import option
from solitaires.core.text import counted, quoted
from solitaires.counting.bands import countable, widest_band
from solitaires.counting.rooks import Board

ALL_RANKS = 13  # as --ranks: every rank that the chosen deck has
JOKER = Rank("X", "★", "joker", "jokers")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def read_sizes(deck: str, ranks: int, suits: int, sizes: str, jokers: int) -> tuple[int, ...]:
    """How many cards each rank has."""
    own = len(PACKS[deck].ranks)
    if sizes and (ranks, suits) != (ALL_RANKS, 4):
        raise InputError("--sizes says how many ranks and suits there are; give it without them")
    counts = _typed_sizes(sizes) if sizes else (suits,) * (own if ranks == ALL_RANKS else ranks)
    if deck != "french" and len(counts) > own:
        raise InputError(f"the {deck} deck has {own} ranks, not {len(counts):,}")
    cards = sum(counts) + jokers
    if max(cards, len(counts)) > DECK_LIMIT:
        size = f"{cards:,} cards" if cards > DECK_LIMIT else f"{len(counts):,} ranks"
        raise InputError(f"that deck has {size}; the limit is {DECK_LIMIT:,}")
    if not sum(counts):
        raise InputError("--sizes leaves the deck without a card")
    return counts


def _typed_sizes(text: str) -> tuple[int, ...]:
    typed = words(text)
    for place, word in enumerate(typed, 1):
        if not word.isdecimal() or len(word) > 9:
            raise InputError(
                f"--sizes, number {place}: {quoted(word)} is not a number of cards; "
                "sizes look like 4,4,3"
            )
    return tuple(map(int, typed))


@lru_cache(maxsize=8)
def make_pack(deck: str, sizes: tuple[int, ...], jokers: int) -> Pack:
    """Suit by suit with ranks rising, and then the jokers. A short rank lacks the last suits.

    Ranks go on 14, 15, … after the king, and suits go round again as C2, D2, ….
    """
    base = PACKS[deck]
    ranks = list(base.ranks[: len(sizes)])
    ranks += [Rank(n, n, n, f"{n}s") for n in map(str, range(len(ranks) + 1, len(sizes) + 1))]
    suits = [_suit(base, number) for number in range(max(sizes))]
    places = sorted((suit, rank) for rank, size in enumerate(sizes) for suit in range(size))
    faces = {ranks[rank].code + suits[suit].code: Face(rank, suit) for suit, rank in places}
    for number in range(1, jokers + 1):
        faces[f"{JOKER.code}{number}"] = Face(len(ranks), len(suits))
        suits.append(Suit(str(number), str(number).translate(_SUBSCRIPTS), "jokers"))
    return Pack((*ranks, *[JOKER] * bool(jokers)), tuple(suits), faces)


def _suit(base: Pack, number: int) -> Suit:
    lap, place = divmod(number, len(base.suits))
    suit, mark = base.suits[place], str(lap + 1)
    if not lap:
        return suit
    sign = suit.sign + mark.translate(_SUBSCRIPTS)
    return Suit(suit.code + mark, sign, f"{suit.name} {mark}", suit.red, (suit.sign + mark,))


def read_calls(text: str, ranks: Sequence[Rank], cards: int) -> tuple[int, ...]:
    """The rank called for each card: the typed calls, or else the ranks in order, over and over."""
    known = {str(number): number - 1 for number in range(1, len(ranks) + 1)} | {
        spelling.lower(): number
        for number, rank in enumerate(ranks)
        for spelling in (rank.code, rank.sign, rank.name, *rank.spellings)
    }
    typed = words(text.lower())
    if len(typed) > cards:
        raise InputError(f"--calls has {len(typed):,} calls, for a deck of {cards:,} cards")
    for place, word in enumerate(typed, 1):
        if word not in known:
            raise InputError(
                f"--calls, call {place}: {quoted(word)} is not a rank of this deck, "
                f"whose ranks run from {ranks[0].sign} to {ranks[-1].sign}"
            )
    return tuple(islice(cycle([known[word] for word in typed] or range(len(ranks))), cards))


@dataclass(frozen=True)
class State:
    deal: Deck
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

    @lru_cache(maxsize=8)  # noqa: B019 - one move asks for the same two many times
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
