"""Evidence against a fair shuffle, and the exact tail of a count.

*Evidence* is the logarithm of an e-value: a likelihood ratio against a fair shuffle, averaged over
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
Distribution = tuple[float, ...]

LEAST_CHANCE = 1e-300  # smaller tails are given as this

# The biases of one count: each further unit is exp(tilt) times as likely. The steepest are for
# things that a fair shuffle all but never shows.
_STEEPNESS = np.array([*(2 ** (k / 2) for k in range(-18, 4)), *range(4, 30, 2)])
_TILTS = np.concatenate([-_STEEPNESS, _STEEPNESS])
# The biases of a table: Dirichlet priors round the fair chances, with these concentrations.
_CONCENTRATIONS = [4.0**k for k in range(1, 11)]
_COLUMN_CONCENTRATIONS = np.array(_CONCENTRATIONS[2:8]).reshape(-1, 1, 1)
# The layouts at which the columns' forecasts are renewed, each an eighth later than the last.
_RENEWALS = np.array([*accumulate(range(200), lambda start, _: start + 1 + start // 8, initial=0)])
_CHUNK = 1 << 13  # layouts


def coin(chance: float) -> Distribution:
    return (1 - chance, chance)


def mean_of(chances: Distribution) -> float:
    return fsum(k * chance for k, chance in enumerate(chances))


def variance_of(chances: Distribution) -> float:
    mean = mean_of(chances)
    return fsum((k - mean) ** 2 * chance for k, chance in enumerate(chances))


def _weights(chances: Distribution, tilt: float) -> list[float]:
    return [chance * exp(tilt * k) for k, chance in enumerate(chances)]


def tilted(chances: Distribution, tilt: float) -> Distribution:
    """The distribution with each further unit made exp(tilt) times as likely."""
    weights = _weights(chances, tilt)
    total = fsum(weights)
    return tuple(weight / total for weight in weights)


def threshold(rises: Callable[[float], bool], low: float, high: float, steps: int) -> float:
    """Where between `low` and `high` a condition turns true."""
    for _ in range(steps):
        middle = (low + high) / 2
        low, high = (low, middle) if rises(middle) else (middle, high)
    return high


@lru_cache(maxsize=1 << 14)
def at_least(chances: Distribution, draws: int, count: int) -> float:
    """The chance that `draws` values from the distribution add up to `count` or more.

    The sum's Fourier transform is a power of one draw's. Rounding errors would swamp a far tail,
    so the distribution is first tilted to put its peak at `count`; the tilt is then undone exactly.
    """
    top = draws * (len(chances) - 1)
    if not 0 < count <= top:
        return float(count <= 0)
    if count < draws * mean_of(chances) - 1:
        return 1 - at_most(chances, draws, count - 1)
    aim = min(count, top - 0.5) / draws
    tilt = threshold(lambda t: mean_of(tilted(chances, t)) > aim, 0, 64, 22)
    peaked = tilted(chances, tilt)
    # Sums are taken modulo `size`; what wraps round lies over eight deviations out.
    size = 1 << ceil(log2(16 * sqrt(draws * variance_of(peaked)) + 128))
    waves = np.fft.rfft(peaked, size)
    lasting = np.abs(waves) > exp(-50 / draws)  # the others' powers are negligible
    sums = np.fft.irfft(np.power(waves, draws, out=np.zeros_like(waves), where=lasting))
    beyond = np.arange(size // 2)
    tail = float(sums[(count + beyond) % size] @ np.exp(-tilt * beyond))
    return max(exp(draws * log(fsum(_weights(chances, tilt))) - tilt * count) * tail, LEAST_CHANCE)


def at_most(chances: Distribution, draws: int, count: int) -> float:
    return at_least(chances[::-1], draws, draws * (len(chances) - 1) - count)


# Evidence


def _log_mean(logs: Sequence[float] | NDArray[np.float64]) -> float:
    return float(np.logaddexp.reduce(logs)) - log(len(logs))


@lru_cache(maxsize=1024)
def _log_moments(chances: Distribution) -> NDArray[np.float64]:
    """For each tilt, the logarithm of the mean of exp(tilt × one draw)."""
    terms = np.log(chances) + np.outer(_TILTS, range(len(chances)))
    return np.asarray(np.logaddexp.reduce(terms, axis=1))


def count_evidence(chances: Distribution, draws: int, seen: int) -> float:
    """Evidence that a sum of draws from the distribution is too high or too low."""
    return _log_mean(_TILTS * seen - draws * _log_moments(chances))


def table_evidence(seen: Sequence[int], chances: Sequence[float]) -> float:
    """Evidence that the classes have other chances. It finds many small errors together.

    It holds for draws without replacement too: by Maclaurin's inequality, they can only lower
    the mean of a product of weights.
    """
    met = [(count, chance) for count, chance in zip(seen, chances, strict=True) if count]
    total, fair = sum(seen), fsum(count * log(chance) for count, chance in met)

    def likelihood(weight: float) -> float:
        classes = fsum(lgamma(weight * p + count) - lgamma(weight * p) for count, p in met)
        return classes + lgamma(weight) - lgamma(weight + total)

    return _log_mean([likelihood(weight) for weight in _CONCENTRATIONS]) - fair


def column_evidence(columns: NDArray[np.integer], kinds: int, deck: int) -> float:
    """Evidence that some columns favour some kinds of card. `columns` holds each card's kind.

    A layout's columns depend on each other, so their tables cannot be multiplied. Instead each
    card is forecast, among those still in the deck, by what its column showed in earlier layouts.
    """
    width, size = columns.shape
    places = np.arange(width).reshape(-1, 1)
    starts = _RENEWALS[: np.searchsorted(_RENEWALS, size)]
    earlier = np.zeros((len(starts) + 1, width, kinds))  # the counts before each renewal
    totals = np.zeros(len(_COLUMN_CONCENTRATIONS))
    prior, left = _COLUMN_CONCENTRATIONS / kinds, deck - places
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
