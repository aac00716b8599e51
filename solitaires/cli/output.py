"""Printing: JSON lines, reports and progress."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from solitaires.core.report import Heading, Report
from solitaires.render.progress import with_progress as with_progress


def print_json(data: Any) -> None:
    print(json.dumps(data), flush=True)


def print_csv(report: Report) -> None:
    from solitaires.render.export import write_csv

    write_csv(report, sys.stdout)


def print_report(report: Report) -> None:
    from rich.console import Console

    from solitaires.render.report import render_report

    console = Console(highlight=False, markup=False, emoji=False)
    for line in render_report(report, min(console.width, 110)):
        console.print(line, no_wrap=True, crop=False)


def write_out(out: Path | None, *reports: Report) -> None:
    """For `--out` and `--slide`. Later reports follow the first, each under its own title."""
    slide = click.get_current_context().meta.get("slide")
    if out is None and slide is None:
        return
    from solitaires.render.choose import slide_list, slides_of
    from solitaires.render.export import write_report

    first, *others = reports
    later = (block for report in others for block in (Heading(report.title), *report.blocks))
    whole = Report(first.title, [*first.blocks, *later])
    if slide == "list":
        print("", slide_list(slides_of(whole)) or "No plot or table.", sep="\n", file=sys.stderr)
    if out:
        print(write_report(whole, out, None if slide == "list" else slide), file=sys.stderr)


def tell_choices(choices: Iterable[str]) -> None:
    """What was chosen in reading the user's cards."""
    for choice in choices:
        print(choice, file=sys.stderr)


def report_unsaved(trouble: str) -> None:
    """On leaving, if the last try to save failed too."""
    if trouble:
        print(f"solitaires: your latest moves could not be saved: {trouble}", file=sys.stderr)
