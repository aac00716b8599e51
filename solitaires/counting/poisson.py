"""The guess that matches are independent, and its first correction."""

from gmpy2 import exp, fac, mpfr, mpq


def poisson(mean: mpq, count: int = 0) -> float:
    """The chance of `count` under the Poisson law of this mean."""
    return float(exp(-mean) * mpfr(mean) ** count / fac(count))


def second_order(mean: mpq, variance: mpq) -> float:
    """The Poisson chance of no match, corrected for a variance that differs from the mean."""
    return float(exp(-mean + (variance - mean) / 2))
