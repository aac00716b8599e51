"""The tally: many people's games beside the exact distribution.

`measures` says what is counted of each game. `sources` adds saves and lists to `pools`; it reads a
list with `results`, which leaves a row to `columns` or to `phrases`. `verdict` judges the pools,
and `report` shows them.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from solitaires.core.figures import Progress
from solitaires.core.jobs import relay
from solitaires.core.report import Prose, Report

if TYPE_CHECKING:
    from solitaires.lab.tally.sources import Sources

_MOST_MESSAGES = 200  # of each kind
_MOST_PUPILS = 500  # of each variant


def report_on(sources: "Sources") -> Iterator[Report | Progress | None]:
    """The screen's job: the report and every message about the files, or else None."""
    from solitaires.lab.tally.report import tally_report  # numpy stays in the worker
    from solitaires.lab.tally.verdict import compare

    pools = yield from relay(sources.pool())
    messages = [Prose(f"{choice}.", "dim") for choice in pools.choices[:_MOST_MESSAGES]]
    messages += [Prose(fault, "bad") for fault in list(pools.faults.values())[:_MOST_MESSAGES]]
    if pools.by_variant:
        report = tally_report((yield from relay(compare(pools))), most_pupils=_MOST_PUPILS)
        yield Report(report.title, [*report.blocks, *messages])
    else:
        yield Report("", messages) if pools.faults else None
