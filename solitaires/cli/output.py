"""Printing: JSON lines, reports and progress."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from solitaires.core.figures import Progress
from solitaires.core.report import Heading, Report

T = TypeVar("T")


def print_json(data: Any) -> None:
    print(json.dumps(data), flush=True)


def print_report(report: Report) -> None:
    from rich.console import Console

    from solitaires.render.report import render_report

    console = Console(highlight=False, markup=False, emoji=False)
    for line in render_report(report, min(console.width, 110)):
        console.print(line, no_wrap=True, crop=False)


def write_out(out: Path | None, *reports: Report) -> None:
    """For `--out`. Later reports follow the first, each under its own title."""
    if out is None:
        return
    from solitaires.render.files import write_report

    first, *others = reports
    later = (block for report in others for block in (Heading(report.title), *report.blocks))
    print(write_report(Report(first.title, [*first.blocks, *later]), out), file=sys.stderr)


def tell_choices(choices: Iterable[str]) -> None:
    """What was chosen in reading the user's cards."""
    for choice in choices:
        print(choice, file=sys.stderr)


def report_unsaved(trouble: str) -> None:
    """On leaving, if the last try to save failed too."""
    if trouble:
        print(f"solitaires: your latest moves could not be saved: {trouble}", file=sys.stderr)


def with_progress(steps: Iterable[T | Progress]) -> Iterator[T]:
    """A slow job's results, while its progress shows on a terminal."""
    if not sys.stderr.isatty():
        yield from (step for step in steps if not isinstance(step, Progress))
        return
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
