"""Words that the games without choices share: what the next card would leave, and how rare."""

from gmpy2 import mpq

from solitaires.core.numbers import percent, times

_LONGEST_RANGE = 13
_RARE, _BILLION = 0.05, 10**9
_SINGULAR = {"are": "is", "do": "does", "have": "has"}


def left_with(now: mpq, least: mpq, most: mpq | None = None) -> str:
    """Where a card takes the chance from `now`: '▲ 3.12%', '▲ 3.04–3.12%', 'you lose'."""
    most = least if most is None else most
    if least == 1 or most == 0:
        return "you win" if most else "you lose"
    sign = "▲ " if least > now else "▼ " if most < now else ""
    low, high = percent(least), percent(most)
    text = sign + (high if low == high else f"{low.removesuffix('%')}–{high}")
    return text if low == high or len(text) <= _LONGEST_RANGE else f"up to {high}"


def how_many_deals(chance: mpq, do_this: str) -> str:
    """With 'get this far': '67% of deals get this far.' or '1 deal in 3.86 gets this far.'"""
    if 2 * chance > 1:
        return f"{'Over 99%' if 0.99 < chance < 1 else percent(chance, 0)} of deals {do_this}."
    verb, _, rest = do_this.partition(" ")
    share = f"{'Only ' if chance < _RARE else ''}1 deal in {times(1 / chance)}"
    share = share if chance * _BILLION > 1 else "Under 1 in a billion"
    return f"{share} {_SINGULAR.get(verb, f'{verb}s')} {rest}."
