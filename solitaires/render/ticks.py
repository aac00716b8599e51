"""Round values to label an axis with."""

from math import ceil, floor, log10

Ticks = dict[float, str]


def ticks(low: float, high: float, most: int, least_step: float = 0) -> Ticks:
    """Round values, about `most` steps of them, that cover the range."""
    span = max(high - low, 1e-9 * abs(high)) if high > low else abs(high) or 1
    rough = max(span / most, least_step, 1e-300)
    power = floor(log10(rough))
    step = next(n * 10.0**power for n in (1, 2, 5, 10) if n * 10.0**power >= rough * 0.8)
    first = floor(low / step + 1e-9)
    values = [i * step for i in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]
    if -7 < power < 8:
        decimals = max(0, -floor(log10(step) + 1e-9))
        return {value: f"{value:,.{decimals}f}" for value in values}
    return {value: f"{value:.4g}" for value in values}


def with_unit(number: str, shows: str) -> str:
    """A tick's label: '20%', '−$20' or '20'."""
    if shows == "dollars":
        return f"−${number[1:]}" if number[0] in "-−" else f"${number}"
    return f"{number}%" if shows == "percent" else number


def y_axis(ys: list[float], height: int) -> tuple[Ticks, float, float, int]:
    """Ticks, limits and at most `height` rows that hold the values closely, with each tick exactly
    on a row.
    """
    low, high = min(ys), max(ys)
    found = ticks(low, high, 5)
    first, second, *_ = found
    if high - low < (second - first) / 2:
        low, high = first, max(found)
    for rows_a_step in range(2 * height, 0, -1):
        row = (second - first) / rows_a_step
        bottom, top = floor(low / row + 1e-6), ceil(high / row - 1e-6)
        if top - bottom <= height:
            break
    shown = {y: text for y, text in found.items() if bottom <= round(y / row) <= top}
    return shown, bottom * row, top * row, top - bottom
