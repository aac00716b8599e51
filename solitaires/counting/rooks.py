"""Deals that avoid forbidden cells: rook numbers, inclusion–exclusion, and the Poisson guess.

A *board* has a row for each call and a column for each card. A *block* is one rank's rectangle of
forbidden cells: (calls of it, cards of it). Without a band, blocks share no row or column, so the
rook polynomial of a board is the product of its blocks' polynomials.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log2, prod
from operator import mul

from gmpy2 import divexact, exp, fac, mpfr, mpq, mpz, pack, unpack

Block = tuple[int, int]
Polynomial = Sequence[mpz]

# Past this many cards, a board of a few small blocks, often repeated, goes by recurrence.
_RECURRENCE_FROM = 400
_RECURRENCE_DEGREE = 120


@dataclass(frozen=True)
class Board:
    """The calls and the cards that are left. Ranks within `band` of a call match it."""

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


@lru_cache(maxsize=128)
def block_rooks(calls: int, cards: int) -> tuple[mpz, ...]:
    """The ways to put k rooks on one block: C(calls, k) · cards! / (cards − k)!."""
    ways = [mpz(1)]
    for k in range(min(calls, cards)):
        ways.append(ways[-1] * (calls - k) * (cards - k) // (k + 1))
    return tuple(ways)


def rook_numbers(blocks: Iterable[Block]) -> list[mpz]:
    """The ways to put 0, 1, 2… rooks on the blocks, no two in a line."""
    repeats = Counter(block for block in blocks if all(block))
    powers = {block_rooks(*block): 0 for block in repeats}
    for block, count in repeats.items():
        powers[block_rooks(*block)] += count
    degree = sum((len(factor) - 1) * count for factor, count in powers.items())
    if degree > _RECURRENCE_FROM and sum(map(len, powers)) < _RECURRENCE_DEGREE:
        return _product_by_recurrence(powers, degree)
    return _packed_product(powers)


def _packed_product(powers: Mapping[tuple[mpz, ...], int]) -> list[mpz]:
    """Multiply polynomials as integers, each coefficient in a field too wide to overflow."""
    width = prod(sum(factor) ** count for factor, count in powers.items()).bit_length()
    packed = [pack(list(factor), width) ** count for factor, count in powers.items()]
    while len(packed) > 1:  # in pairs, so that the factors stay about equally long
        packed = [prod(packed[i : i + 2]) for i in range(0, len(packed), 2)]
    return list(unpack(packed[0], width)) if packed else [mpz(1)]


def _product_by_recurrence(powers: Mapping[tuple[mpz, ...], int], degree: int) -> list[mpz]:
    """F = Π Pᵐ satisfies F′·Q = F·R, with Q = Π P and R = Q · Σ m·P′/P, both short."""
    q = _packed_product(dict.fromkeys(powers, 1))
    r = [mpz(0)] * (len(q) - 1)
    for factor, count in powers.items():
        others = _packed_product({other: 1 for other in powers if other != factor})
        for power, coefficient in enumerate(factor[1:]):
            for i, other in enumerate(others, power):
                r[i] += count * (power + 1) * coefficient * other
    product = [mpz(1)]
    for k in range(degree):
        weights = [r[i] - (k - i) * q[i + 1] for i in range(min(k + 1, len(r)))]
        product.append(divexact(sum(map(mul, weights, reversed(product))), k + 1))
    return product


def no_match(rooks: Polynomial, cards: int) -> mpq:
    """The chance that a deal puts no card on a forbidden cell: Σ (−1)ᵏ rₖ (N − k)! / N!."""
    total, orders = mpz(1), mpz(1)
    for k in range(1, len(rooks)):
        orders *= cards - k + 1
        total *= cards - k + 1
        total += -rooks[k] if k % 2 else rooks[k]
    return mpq(total, orders)


def match_distribution(rooks: Polynomial, cards: int, most: int | None = None) -> list[mpq]:
    """The chance of exactly 0, 1, … `most` matches; by default, of up to one a card."""
    size, total = 1 + (cards if most is None else most), fac(cards)
    deals = match_counts(rooks, cards, size)
    return [mpq(count, total) for count in deals] + [mpq(0)] * (size - len(deals))


def match_counts(rooks: Polynomial, cards: int, size: int) -> list[mpz]:
    """The deals with 0, 1, … matches: the first coefficients of Σ rₖ (N − k)! (x − 1)ᵏ."""
    return _at_x_minus_one(_times_free_orders(rooks, cards), size)


def match_counts_after(board: Board, safe: Sequence[int], size: int) -> list[mpz]:
    """The same without a band, among deals in which so many of each rank's calls are safe.

    Let r(a, b) have a rooks on the safe calls and b on the others. The sum is then
    Σ (−1)ᵃ r(a, b) (N − a − b)! (x − 1)ᵇ. One polynomial holds r(a, b) at power a + stride · b.
    """
    if not any(safe):
        numbers = rook_numbers(zip(board.calls, board.cards, strict=True))
        return match_counts(numbers, board.size, size)
    stride = sum(safe) + 1
    blocks = Counter(zip(safe, board.calls, board.cards, strict=True))
    powers: Counter[tuple[mpz, ...]] = Counter()
    for (kept, calls, cards), count in blocks.items():
        others = block_rooks(calls - kept, cards)
        factor = [mpz(0)] * (stride * len(others))
        for b, ways in enumerate(others):
            for a, more in enumerate(block_rooks(kept, cards - b)):
                factor[a + stride * b] = ways * more
        powers[tuple(factor)] += count
    numbers, terms = _packed_product(powers), []
    for b, start in enumerate(range(0, len(numbers), stride)):
        signed = [(-1) ** a * ways for a, ways in enumerate(numbers[start : start + stride])]
        terms.append(sum(_times_free_orders(signed, board.size - b)))
    return _at_x_minus_one(reversed(terms), size)


def _times_free_orders(rooks: Polynomial, cards: int) -> Iterator[mpz]:
    """rₖ (N − k)!, from the highest k down."""
    free_orders = fac(cards - len(rooks) + 1)
    for k in reversed(range(len(rooks))):
        yield rooks[k] * free_orders
        free_orders *= cards - k + 1


def _at_x_minus_one(falling: Iterable[mpz], size: int) -> list[mpz]:
    """The lowest coefficients of P(x − 1), from those of P with the highest first."""
    found: list[mpz] = []
    for term in falling:
        found = [high - low for high, low in zip([term, *found][:size], [*found, 0], strict=False)]
    return found


def cost(board: Board, safe: Sequence[int] = ()) -> float:
    """About how many microseconds the rook numbers take without a band: it goes by their bits."""
    blocks = Counter(zip(board.calls, board.cards, strict=True))
    width = sum(log2(int(sum(block_rooks(*block)))) * count for block, count in blocks.items())
    degree = sum(min(block) * count for block, count in blocks.items())
    if any(safe):  # dearer, for the memory's sake too
        return width * (sum(safe) + 1) * min(degree, board.size - sum(safe)) / 25
    is_short = sum(min(block) + 1 for block in blocks) < _RECURRENCE_DEGREE
    return width * degree / (400 if is_short else 80)


def counts_cost(cards: int, size: int) -> float:
    """And about how many it takes to turn them into the deals with fewer than `size` matches."""
    return cards * (size + 30) * (0.1 + cards * log2(cards + 1) / 40_000)


def survival(calls: Sequence[int], cards: Sequence[int], total: int) -> Iterator[mpq]:
    """The chance of no match in the first 1, 2, … of the calls, each of which names a rank.

    `cards` counts each rank, and `total` may include cards that are never called. One more call
    changes one block, so the packed product only trades one factor for another.
    """
    wanted = Counter(calls)
    width = prod(sum(block_rooks(n, cards[rank])) for rank, n in wanted.items()).bit_length()
    made: Counter[int] = Counter()
    factors: dict[int, mpz] = {}
    product = mpz(1)
    for rank in calls:
        made[rank] += 1
        factor = pack(list(block_rooks(made[rank], cards[rank])), width)
        product = divexact(product, factors.get(rank, 1)) * factor
        factors[rank] = factor
        yield no_match(unpack(product, width), total)


def sum_terms(rooks: Polynomial, cards: int) -> Iterator[mpq]:
    """The signed terms of the cancelling sum, whose total is `no_match`."""
    orders = mpz(1)
    for k, ways in enumerate(rooks):
        yield mpq(-ways if k % 2 else ways, orders)
        orders *= cards - k


def mean_and_variance(rooks: Polynomial, cards: int) -> tuple[mpq, mpq]:
    """The mean and variance of the number of matches. The first two rook numbers decide both."""
    mean = mpq(rooks[1], cards) if len(rooks) > 1 else mpq(0)
    pairs = mpq(2 * rooks[2], cards * (cards - 1)) if len(rooks) > 2 else mpq(0)
    return mean, pairs + mean - mean**2


def variance_parts(blocks: Iterable[Block], cards: int) -> tuple[mpq, mpq, mpq]:
    """The variance of the matches, from single calls, pairs of one rank and pairs of two.

    The first is the sum of the calls' own variances, and the others are sums of covariances.
    """
    single = same = mean = squares = mpq(0)
    for calls, size in blocks:
        chance = mpq(size, cards)
        both = chance * mpq(size - 1, max(cards - 1, 1))
        single += calls * chance * (1 - chance)
        same += calls * (calls - 1) * (both - chance**2)
        mean, squares = mean + calls * chance, squares + (calls * chance) ** 2
    return single, same, (mean**2 - squares) / max(cards - 1, 1)


def laguerre(degree: int, calls: int | None = None) -> list[mpz]:
    """(−1)ⁿ n! Lₙ(x), lowest power first, by the three-term recurrence and not from rooks.

    For a rank of n cards with more calls or fewer, Lₙ is the generalised one, of order calls − n.
    """
    order = 0 if calls is None else calls - degree
    before: list[mpz] = []
    now = [mpz(1)]
    for n in range(degree):
        terms = zip([0, *now], [*now, 0], [*before, 0, 0], strict=True)
        a, b = 2 * n + 1 + order, n * (n + order)
        before, now = now, [x - a * same - b * older for x, same, older in terms]
    return now


def laguerre_no_match(blocks: Sequence[Block]) -> mpq:
    """`no_match` by a second route. Every card is in a block: a joker's is (0, 1).

    It is ∫ e⁻ˣ Π (−1)ⁿ n! Lₙ(x) dx / N!, taken exactly: ∫ e⁻ˣ xᵏ dx is k!.
    """
    # The signs alternate, so multiply the magnitudes and put the signs back in the integral.
    product = _packed_product(
        Counter(tuple(map(abs, laguerre(size, calls))) for calls, size in blocks)
    )
    cards = sum(size for _, size in blocks)
    integral = mpz(0)
    for power in reversed(range(cards + 1)):
        integral = integral * (power + 1) + (-1) ** (cards - power) * product[power]
    return mpq(integral, fac(cards))


def poisson(mean: mpq, count: int = 0) -> float:
    """The chance of `count` under the Poisson distribution with this mean."""
    return float(exp(-mean) * mpfr(mean) ** count / fac(count))


def second_order(mean: mpq, variance: mpq) -> float:
    """The Poisson chance of no match, corrected for a variance that differs from the mean."""
    return float(exp(-mean + (variance - mean) / 2))
