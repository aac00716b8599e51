"""Slow jobs that gather layouts and audit them. numpy is imported only when one runs."""

from collections.abc import Iterator
from functools import partial

from solitaires.core.cards import FRENCH
from solitaires.core.documents import read_document
from solitaires.core.figures import Progress
from solitaires.core.jobs import relay, spread
from solitaires.core.report import Prose, Report
from solitaires.core.shuffle import shuffled
from solitaires.core.text import Source, source_name
from solitaires.games.klondike.inspection import UP_CARDS
from solitaires.lab.audit.layouts import COLUMNS, Layouts, Log, pack_layouts, read_log

_BATCH = 1_000
_WORTH_SPREADING = 10_000


def own_layouts(size: int, prefix: str = "", jobs: int | None = 1) -> Iterator[Layouts | Progress]:
    """The up-cards that this program deals for the seeds `prefix`1 to `prefix``size`."""
    batches = [range(n, min(n + _BATCH, size + 1)) for n in range(1, size + 1, _BATCH)]
    layouts = bytearray()
    jobs = jobs if size > _WORTH_SPREADING else 1
    for batch in spread(partial(_deal_batch, prefix), batches, jobs):
        layouts += batch
        yield Progress(len(layouts) // COLUMNS, size, "dealing")
    yield bytes(layouts)


def _deal_batch(prefix: str, numbers: range) -> Layouts:
    decks = (shuffled(FRENCH.cards, f"{prefix}{number}") for number in numbers)
    return pack_layouts([deck[place] for deck in decks for place in UP_CARDS])


def report_on(layouts: Layouts) -> Iterator[Report]:
    from solitaires.lab.audit.checks import audit
    from solitaires.lab.audit.report import audit_report

    yield audit_report(audit(layouts))


def log_in_file(path: str, column: str = "", sheet: str = "") -> Iterator[Log | Progress]:
    source = Source(source_name(path), column)
    yield from read_log(read_document(path, FRENCH, source, sheet), source)


def report_on_file(path: str) -> Iterator[Report | Progress]:
    """The report opens with whatever was chosen in reading the file."""
    log = yield from relay(log_in_file(path))
    (report,) = report_on(log.layouts)
    yield Report("", [*(Prose(f"{choice}.", "dim") for choice in log.choices), *report.blocks])
