"""A slow job's progress, on a terminal or under a notebook's cell."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

from solitaires.core.figures import Progress

T = TypeVar("T")

_EVERY = 0.25  # seconds between two lines in a notebook
_LINE = 60


def with_progress(steps: Iterable[T | Progress]) -> Iterator[T]:
    """A slow job's results, while its progress shows to whoever is watching."""
    if type(sys.stdout).__module__.startswith("ipykernel"):
        return _in_a_notebook(steps)
    if sys.stderr and sys.stderr.isatty():
        return _on_a_terminal(steps)
    return (step for step in steps if not isinstance(step, Progress))


def _on_a_terminal(steps: Iterable[T | Progress]) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import Progress as ProgressBar

    # Lines printed meanwhile go above the bar, unless they are bound for a file or a pipe.
    with ProgressBar(
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("", total=None)
        for step in steps:
            if isinstance(step, Progress):
                bar.update(task, description=step.doing, completed=step.done, total=step.total)
            else:
                yield step


def _in_a_notebook(steps: Iterable[T | Progress]) -> Iterator[T]:
    """Rich's bar needs ipywidgets there. This is one line, rewritten in place."""
    due, shown = monotonic() + _EVERY, False
    try:
        for step in steps:
            if not isinstance(step, Progress):
                yield step
            elif monotonic() > due:
                due, shown = monotonic() + _EVERY, True
                words = f"{step.doing} {step.done / (step.total or 1):.0%}"
                print(f"\r{words:{_LINE}}", end="", flush=True)
    finally:
        if shown:
            print(f"\r{'':{_LINE}}\r", end="", flush=True)
