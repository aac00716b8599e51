"""Tail chances: exact ones for counts, and the chi-square law."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, erfc, exp, fsum, lgamma, log, log2, sqrt

import numpy as np

# The chances that one layout adds 0, 1, 2… to a count. None is zero.
Law = tuple[float, ...]

LEAST_CHANCE = 1e-300  # smaller tails are given as this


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


def chi_square_tail(statistic: float, freedom: int) -> float:
    half = statistic / 2
    if half <= 0:
        return 1.0
    start = freedom % 2 / 2
    powers = (start + k for k in range(freedom // 2))
    terms = fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(max(terms + (erfc(sqrt(half)) if start else 0), LEAST_CHANCE), 1.0)
