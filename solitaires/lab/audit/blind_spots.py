"""How large a bias a log of this length could have missed.

A bias is *caught* if the exact test of that one count fails nine times in ten. The other tests
only add to that chance, so the audit is at least as keen as these figures say.
"""

from bisect import bisect_left
from dataclasses import replace
from math import ceil, expm1, log1p

from solitaires.lab.audit.findings import FALSE_ALARMS, Audit, Check, Count
from solitaires.lab.audit.tails import at_least, mean_of, solve, tilted

POWER = 0.9
_STEEPEST = 40  # as a tilt: all but certain, even from a chance of 1e-12


def caught_above(audit: Audit, check: Check, count: Count) -> float | None:
    """The least mean of the count that is caught; None if even its greatest value would pass."""
    level = FALSE_ALARMS / len(audit.checks) / check.chances_taken
    law, draws = count.law, count.draws
    start = ceil(count.expected)
    values = range(start, min(start + ceil(8 * count.deviation) + 30, draws * (len(law) - 1) + 1))
    critical = start + bisect_left(values, True, key=lambda k: at_least(law, draws, k) <= level)
    if critical not in values:
        return None
    # The search starts where the mean is critical, and so spends few steps on exact tails.
    low = solve(lambda t: draws * mean_of(tilted(law, t)) > critical - 0.5, 0, _STEEPEST, 30)
    high = low + min(8 / count.deviation, 6)
    tilt = solve(lambda t: at_least(tilted(law, t), draws, critical) >= POWER, low, high, 13)
    return draws * mean_of(tilted(law, tilt))


def caught_below(audit: Audit, check: Check, count: Count) -> float | None:
    """The greatest mean below the fair one that is caught; None if even zero would pass."""
    mirrored = caught_above(audit, check, replace(count, law=count.law[::-1]))
    return None if mirrored is None else count.draws * (len(count.law) - 1) - mirrored


def largest_stock_caught(audit: Audit) -> int:
    """A dealer who picks among this many stored deals, or fewer, is caught by the repeats."""
    check = audit["repeats"]
    needed = caught_above(audit, check, check.counts[0]) or audit.layouts
    stocks = range(2, 10**15)
    return 1 + bisect_left(stocks, True, key=lambda n: expected_repeats(audit.layouts, n) < needed)


def expected_repeats(draws: int, kinds: int) -> float:
    """How many of the draws, among equally likely kinds, repeat an earlier one."""
    if draws < kinds * 1e-6:  # the exact form below would cancel to nothing
        return draws * (draws - 1) / (2 * kinds)
    return draws + kinds * expm1(draws * log1p(-1 / kinds))
