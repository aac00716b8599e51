"""The graph of the game so far."""

from collections.abc import Callable
from functools import partial
from math import expm1, log

from gmpy2 import log as exact_log

from solitaires.core.figures import Exact, Number
from solitaires.core.numbers import number_text
from solitaires.play.session import Session
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.charts import draw_columns

_LOG_BEYOND = log(10)  # with the peak further above the median, a plain scale would be flat
_LEAST_SHARE = 0.12


def draw_graph(
    canvas: Canvas, session: Session, last: int, jump: Callable[[int], object] | None = None
) -> None:
    """Plies 0 to `last`, scaled to their own range so that a small change shows.

    The bottom row names that range.
    """
    count = min(last + 1, canvas.width)
    plies = [round(i * last / max(count - 1, 1)) for i in range(count)]
    thickness = min(canvas.width // count, canvas.width if jump else 3)
    figures = _carried([session.headline_at(ply) for ply in plies])
    shares, legend = _scaled(figures)
    plot = canvas.part(0, 0, canvas.width, canvas.height - 1)
    columns = [share for share in shares for _ in range(thickness)]
    draw_columns(plot, columns, "faint")
    played = sum(ply <= session.ply for ply in plies) * thickness
    draw_columns(plot, columns[:played], "accent")
    plot.text(len(columns), plot.height - 1, "▁" * canvas.width, "faint")
    for index, (ply, figure) in enumerate(zip(plies, figures, strict=True)):
        if isinstance(figure, Exact) and not figure.ratio:
            plot.text(index * thickness, plot.height - 1, "×" * thickness, "bad")
        elif not shares[index]:
            plot.text(index * thickness, plot.height - 1, "▁" * thickness, "faint")
        if jump:
            canvas.part(index * thickness, 0, thickness, canvas.height).spot(partial(jump, ply))
    canvas.line(plot.height, legend, "dim")


def _carried(figures: list[Number | None]) -> list[Number | None]:
    """A position that was left before its estimate came takes the one before it."""
    carried: list[Number | None] = []
    for figure in figures:
        carried.append(figure or (carried[-1] if carried else None))
    return carried


def _log(figure: Number | None) -> float | None:
    if isinstance(figure, Exact):
        return float(exact_log(figure.ratio)) if figure.ratio else None
    return log(figure.value) if figure and figure.value > 0 else None


def _scaled(figures: list[Number | None]) -> tuple[list[float], str]:
    logs = [_log(figure) for figure in figures]
    known = [
        (x, figure) for x, figure in zip(logs, figures, strict=True) if x is not None and figure
    ]
    if not known:
        return [0.0] * len(figures), ""
    (low, lowest), (high, highest) = min(known, key=lambda k: k[0]), max(known, key=lambda k: k[0])
    if not all(isinstance(figure, Exact) for _, figure in known):
        # A magnified scale would only show the sampling noise.
        return [figure.value if figure else 0.0 for figure in figures], "scale 0–100%"
    if high - low < 1e-9:
        return [0.0 if x is None else 0.3 for x in logs], ""
    logarithmic = high - sorted(x for x, _ in known)[len(known) // 2] > _LOG_BEYOND

    def height(x: float) -> float:
        share = (x - low) / (high - low) if logarithmic else 1 - expm1(x - high) / expm1(low - high)
        return _LEAST_SHARE + (1 - _LEAST_SHARE) * share

    legend = f"{number_text(lowest, 1)}–{number_text(highest, 1)}"
    shares = [0.0 if x is None else height(x) for x in logs]
    return shares, f"{'log scale' if logarithmic else 'scale'} {legend}"
