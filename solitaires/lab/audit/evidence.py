"""Evidence against a fair shuffle, and the exact tail of a count.

*Evidence* is the logarithm of an e-value: a likelihood ratio against the fair law, averaged over
biases that are fixed beforehand. As fair entries are added, the ratio is a supermartingale that
starts at 1. By Ville's inequality, its chance of ever reaching 1/p is at most p.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, exp, fsum, lgamma, log, log2, sqrt

import numpy as np
from numpy.typing import NDArray

# The chances that one layout adds 0, 1, 2… to a count. None is zero.
Law = tuple[float, ...]

LEAST_CHANCE = 1e-300  # smaller tails are given as this

# The biases of one count: each further unit is exp(tilt) times as likely. The steepest are for
# things that a fair shuffle all but never shows.
_STEEPNESS = np.array([*(2 ** (k / 2) for k in range(-18, 4)), *range(4, 30, 2)])
_TILTS = np.concatenate([-_STEEPNESS, _STEEPNESS])
# The biases of a table: Dirichlet laws round the fair one, as firm as this many draws would be.
_FIRMNESS = [4.0**k for k in range(1, 11)]
_COLUMN_FIRMNESS = np.array(_FIRMNESS[2:8]).reshape(-1, 1, 1)
# The layouts at which the columns' forecasts are renewed, each an eighth later than the last.
_RENEWALS = np.array([*accumulate(range(200), lambda start, _: start + 1 + start // 8, initial=0)])
_CHUNK = 1 << 13  # layouts


def coin(chance: float) -> Law:
    return (1 - chance, chance)


def mean_of(law: Law) -> float:
    return fsum(k * chance for k, chance in enumerate(law))


def variance_of(law: Law) -> float:
    mean = mean_of(law)
    return fsum((k - mean) ** 2 * chance for k, chance in enumerate(law))


def _weights(law: Law, tilt: float) -> list[float]:
    return [chance * exp(tilt * k) for k, chance in enumerate(law)]


def tilted(law: Law, tilt: float) -> Law:
    """The law with each further unit made exp(tilt) times as likely."""
    weights = _weights(law, tilt)
    total = fsum(weights)
    return tuple(weight / total for weight in weights)


def solve(rises: Callable[[float], bool], low: float, high: float, steps: int) -> float:
    """Where between `low` and `high` a condition turns true."""
    for _ in range(steps):
        middle = (low + high) / 2
        low, high = (low, middle) if rises(middle) else (middle, high)
    return high


@lru_cache(maxsize=1 << 14)
def at_least(law: Law, draws: int, count: int) -> float:
    """The chance that `draws` values from the law add up to `count` or more.

    The sum's law is a power of the law's Fourier transform. Taken plainly, a far tail would
    drown in rounding; tilting first moves the peak to `count`, and is undone exactly.
    """
    top = draws * (len(law) - 1)
    if not 0 < count <= top:
        return float(count <= 0)
    if count < draws * mean_of(law) - 1:
        return 1 - at_most(law, draws, count - 1)
    aim = min(count, top - 0.5) / draws
    tilt = solve(lambda t: mean_of(tilted(law, t)) > aim, 0, 64, 22)
    peaked = tilted(law, tilt)
    # Sums are taken modulo `size`; what wraps round lies over eight deviations out.
    size = 1 << ceil(log2(16 * sqrt(draws * variance_of(peaked)) + 128))
    waves = np.fft.rfft(peaked, size)
    lasting = np.abs(waves) > exp(-50 / draws)  # in a long log, few outlast the power
    chances = np.fft.irfft(np.power(waves, draws, out=np.zeros_like(waves), where=lasting))
    beyond = np.arange(size // 2)
    tail = float(chances[(count + beyond) % size] @ np.exp(-tilt * beyond))
    return max(exp(draws * log(fsum(_weights(law, tilt))) - tilt * count) * tail, LEAST_CHANCE)


def at_most(law: Law, draws: int, count: int) -> float:
    return at_least(law[::-1], draws, draws * (len(law) - 1) - count)


# Evidence


def _log_mean(logs: Sequence[float] | NDArray[np.float64]) -> float:
    return float(np.logaddexp.reduce(logs)) - log(len(logs))


@lru_cache(maxsize=1024)
def _log_moments(law: Law) -> NDArray[np.float64]:
    """For each tilt, the logarithm of the mean of exp(tilt × one draw)."""
    terms = np.log(law) + np.outer(_TILTS, range(len(law)))
    return np.asarray(np.logaddexp.reduce(terms, axis=1))


def count_evidence(law: Law, draws: int, seen: int) -> float:
    """That a sum of draws from the law is too high or too low."""
    return _log_mean(_TILTS * seen - draws * _log_moments(law))


def table_evidence(seen: Sequence[int], chances: Sequence[float]) -> float:
    """That the classes have other chances than these, which finds many small errors together.

    It holds for draws without replacement too: by Maclaurin's inequality, they can only lower
    the mean of a product of weights.
    """
    met = [(count, chance) for count, chance in zip(seen, chances, strict=True) if count]
    total, fair = sum(seen), fsum(count * log(chance) for count, chance in met)

    def likelihood(firmness: float) -> float:
        classes = fsum(lgamma(firmness * p + count) - lgamma(firmness * p) for count, p in met)
        return classes + lgamma(firmness) - lgamma(firmness + total)

    return _log_mean([likelihood(firmness) for firmness in _FIRMNESS]) - fair


def column_evidence(columns: NDArray[np.integer], kinds: int, deck: int) -> float:
    """That some columns favour some kinds of card. `columns` holds each card's kind.

    A layout's columns depend on each other, so their tables cannot be multiplied. Instead each
    card is forecast, among those still in the deck, by what its column showed in earlier layouts.
    """
    width, size = columns.shape
    places = np.arange(width).reshape(-1, 1)
    starts = _RENEWALS[: np.searchsorted(_RENEWALS, size)]
    earlier = np.zeros((len(starts) + 1, width, kinds))  # the counts before each renewal
    totals = np.zeros(len(_COLUMN_FIRMNESS))
    prior, left = _COLUMN_FIRMNESS / kinds, deck - places
    for first in range(0, size, _CHUNK):
        shown = columns[:, first : first + _CHUNK]
        period = np.searchsorted(starts, first + np.arange(shown.shape[1]), "right") - 1
        rows = (period * width + places) * kinds
        added = np.bincount((rows + shown).ravel(), minlength=earlier[1:].size)
        earlier[1:] += added.reshape(-1, width, kinds).cumsum(axis=0)
        remaining = np.tile(starts[period] * float(deck // kinds), (width, 1))
        for place in range(1, width):
            remaining[place:] -= earlier.take(rows[place:] + shown[place - 1])
        ratios = (prior + earlier.take(rows + shown)) / (prior + remaining / left)
        totals += np.log(ratios.prod(axis=1)).sum(axis=1)
    return _log_mean(totals)
