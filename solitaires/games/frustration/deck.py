"""The deck and the calls that frustration's options stand for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice

from solitaires.core.cards import DECK_LIMIT, PACKS, Face, Pack, Rank, Suit
from solitaires.core.errors import InputError
from solitaires.core.notation import words
from solitaires.core.text import quoted

ALL_RANKS = 13  # as --ranks: every rank that the chosen deck has
JOKER = Rank("X", "★", "joker", "jokers")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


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
        suits.append(Suit(str(number), str(number).translate(_LOWERED), "jokers"))
    return Pack((*ranks, *[JOKER] * bool(jokers)), tuple(suits), faces)


def _suit(base: Pack, number: int) -> Suit:
    lap, place = divmod(number, len(base.suits))
    suit, mark = base.suits[place], str(lap + 1)
    if not lap:
        return suit
    sign = suit.sign + mark.translate(_LOWERED)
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
