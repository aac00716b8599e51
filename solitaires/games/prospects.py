"""Words that the games without choices share: what the next card would leave, and how rare."""

from gmpy2 import mpq

from solitaires.core.numbers import percent, times

_LONGEST_RANGE = 13
_BILLION = 10**9


def left_with(now: mpq, least: mpq, most: mpq | None = None) -> str:
    """Where a card takes the chance from `now`: '▲ 3.12%', '▲ 3.04–3.12%', 'you lose'."""
    most = least if most is None else most
    if least == 1 or most == 0:
        return "you win" if most else "you lose"
    sign = "▲ " if least > now else "▼ " if most < now else ""
    low, high = percent(least), percent(most)
    text = sign + (high if low == high else f"{low.removesuffix('%')}–{high}")
    return text if low == high or len(text) <= _LONGEST_RANGE else f"≤ {high}"


def deals_in(chance: mpq) -> str:
    """'1 deal in 61.6', as the subject of a sentence."""
    if chance > 0.995:
        return "every deal" if chance == 1 else "nearly every deal"
    if chance * _BILLION <= 1:
        return "at most 1 deal in a billion"
    return f"1 deal in {times(1 / chance)}"
