"""`audit`: test a log of Klondike layouts, or our own shuffle."""

from pathlib import Path

import click

from solitaires.cli.flags import given, jobs_flag, json_flag, out_flag, sheet_flags
from solitaires.cli.output import print_json, print_report, tell_choices, with_progress, write_out
from solitaires.core.errors import InputError
from solitaires.core.report import Report
from solitaires.core.shuffle import clean_seed
from solitaires.core.text import Source, source_name

OWN_LIMIT = 10_000_000


@click.command("audit")
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--own",
    type=click.IntRange(1, OWN_LIMIT),
    metavar="N",
    help="Test this program's own shuffle, on the seeds 1 to N.",
)
@click.option("--seed", metavar="TEXT", help="With --own, use the seeds TEXT-1 to TEXT-N.")
@sheet_flags
@out_flag
@jobs_flag
@json_flag
def command(
    file: str | None,
    own: int | None,
    seed: str | None,
    out: Path | None,
    jobs: int | None,
    as_json: bool,
    **where: str | None,
) -> None:
    """Test whether a log of Klondike layouts fits a fair shuffle.

    FILE is text, CSV or a workbook, with the seven up-cards of one deal on each line, first
    column first; - is standard input. Without FILE, tests the log typed on the audit screen.

    \b
    Examples:
      solitaires audit layouts.csv
      solitaires audit class.xlsx --column C-I
      solitaires audit --own 10000 --json
    """
    from solitaires.api.reports import audit, audit_of

    if own and file is not None:
        raise InputError("give FILE or --own, not both")
    if seed is not None and not own:
        raise InputError("--seed goes with --own")
    if file is None and (flag := next(iter(given(where)), None)):
        raise InputError(f"--{flag} goes with FILE")
    if own:
        report = audit_of(_own(own, seed, jobs))
    elif file is None:
        report = audit_of(*_typed_log())
    else:
        report = audit(file, **given(where))
    tell_choices(report.choices)
    if as_json:
        print_json(report.to_json())
    else:
        print_report(Report("", report.blocks))  # the verdict leads
    write_out(out, report)


def _own(size: int, seed: str | None, jobs: int | None) -> bytes:
    from solitaires.lab.audit.sources import own_layouts

    prefix = "" if seed is None else f"{clean_seed(seed)}-"
    (layouts,) = with_progress(own_layouts(size, prefix, jobs))
    return layouts


def _typed_log() -> tuple[bytes, tuple[str, ...]]:
    """As the screen reads it, so that both give one verdict."""
    from solitaires.lab.logbooks import layout_logbook, layouts_of, read_layout

    logbook = layout_logbook()
    if not logbook.path.exists():
        raise InputError("no layouts have been typed on the audit screen; give FILE or --own N")
    entries, source = logbook.entries(), Source(source_name(logbook.path))
    faults = ((entry.line + 1, read_layout(entry.text).fault) for entry in entries)
    left_out = (source.message(line, f"left out: {fault}") for line, fault in faults if fault)
    return layouts_of(entries), tuple(left_out)
