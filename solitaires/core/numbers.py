"""Chances in words and digits. A rounded figure never reads 0% or 100% unless it is."""

from math import floor, log10
from typing import TypeAlias

from gmpy2 import mpfr, mpq

from solitaires.core.figures import Estimate, Exact, Number

Chance: TypeAlias = mpq | float


def percent(chance: Chance, decimals: int = 2) -> str:
    """'19.70%'. Small chances get the digits that they need: '0.0047%', '8.06e-60%'."""
    if chance == 0 or chance == 1:
        return f"{int(chance) * 100}%"
    points = chance * 100
    if points < 0.0001:
        return f"{scientific(points)}%"
    if points < 1:
        decimals = max(decimals, min(decimals, 2) - 1 - floor(log10(points)), 1)
    text = f"{float(points):.{decimals}f}"
    if float(text) >= 100:
        return f">{100 - 10**-decimals:.{decimals}f}%"
    return f"{text}%" if float(text) else f"<{10**-decimals:.{decimals}f}%"


def unless_tiny(chance: mpq) -> mpq | str:
    """For a player's table of percentages, in which '2.69e-40%' would be hard to read."""
    return "<0.0001%" if 0 < chance * 100 < 0.0001 else chance


def scientific(value: Chance) -> str:
    """'8.06e-62', even beyond the range of a float."""
    digits, exponent, _ = mpfr(value).digits(10, 3)
    sign, digits = ("-", digits[1:]) if digits.startswith("-") else ("", digits)
    return f"{sign}{digits[0]}.{digits[1:]}e{exponent - 1}"


def decimal_text(value: Chance, decimals: int) -> str:
    """Fixed decimals, unless they would keep too few digits of a small value, or run too long."""
    least = 10**-decimals * (10 if decimals > 2 else 0.5)
    if value and not least < abs(value) < 10**12:
        return scientific(value)
    return f"{float(value):,.{decimals}f}"


def times(count: Chance) -> str:
    """'2.93', '61.6', '2,436', '1.24e61'."""
    if count >= 10**9:
        return scientific(count)
    if count >= 999.95 or count == int(count):
        return f"{float(count):,.0f}"
    return f"{float(count):.{2 if count < 9.995 else 1}f}"


def one_in(chance: Chance) -> str:
    """'1 in 61.6'."""
    if chance == 0 or chance == 1:
        return "certain" if chance else "impossible"
    return "nearly certain" if chance > 0.995 else f"1 in {times(1 / chance)}"


def estimated_percent(chance: float, decimals: int = 0) -> str:
    """A sampled share. It never reads 0% or 100%, because samples cannot prove either."""
    step = 10**-decimals
    points = round(chance * 100, decimals)
    if points < step:
        return f"<{step:.{decimals}f}%"
    return f">{100 - step:.{decimals}f}%" if points >= 100 else f"{points:.{decimals}f}%"


def dollars(amount: Chance, decimals: int = 0) -> str:
    """'−$52', '$0', '+$8.50'."""
    rounded = round(float(amount), decimals)
    return f"{'−' if rounded < 0 else '+' if rounded else ''}${abs(rounded):,.{decimals}f}"


def interval(estimate: Estimate) -> str:
    """'24.1–28.0%', with more decimals where the two ends would look the same."""
    if estimate.unit == "dollars":
        return f"{dollars(estimate.low, 2)} to {dollars(estimate.high, 2)}"
    scale, least, unit = (1, 2, "") if estimate.unit == "count" else (100, 1, "%")
    for decimals in range(least, least + 3):
        low, high = (f"{end * scale:.{decimals}f}" for end in (estimate.low, estimate.high))
        if low != high or estimate.low == estimate.high:
            break
    return f"{low}–{high}{unit}"


def number_text(figure: Number, decimals: int = 2) -> str:
    """A figure's value. An estimate is marked, so that it never passes for exact."""
    if figure.unit == "dollars":
        is_whole = isinstance(figure, Exact) and figure.ratio.denominator == 1
        return ("" if is_whole else "≈") + dollars(figure.value)
    if isinstance(figure, Exact):
        return percent(figure.ratio, decimals) if figure.unit == "chance" else times(figure.ratio)
    text = estimated_percent(figure.value) if figure.unit == "chance" else f"{figure.value:.1f}"
    return text if text[0] in "<>" else f"≈{text}"
