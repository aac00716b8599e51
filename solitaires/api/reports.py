"""The reports of the lab, the audit and the tally."""

import shutil
from collections.abc import Iterable, Mapping
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Any

from solitaires.api.arguments import optional_count, path_of, plain, text_of
from solitaires.core import report as core
from solitaires.core.errors import InputError
from solitaires.core.jobs import final
from solitaires.core.options import Value, configured, values_of
from solitaires.core.text import Source, counted
from solitaires.render.choose import slides_of
from solitaires.render.export import plain_rows, report_json, tables_of
from solitaires.render.progress import with_progress

if TYPE_CHECKING:
    import pandas

_WIDEST = 100


class Report(core.Report, frozen=True):
    """It prints as its command does, and shows in a notebook with its tables and plots."""

    _json: Any

    def to_json(self) -> Any:
        """What its command prints with `--json`: a dict, or for a tally a list of its lines."""
        return self._json

    def to_pandas(self, table: int = 0) -> "pandas.DataFrame":
        """One of its tables, counted from 0."""
        import pandas

        tables = tables_of(self)
        if not (isinstance(table, Integral) and -len(tables) <= table < len(tables)):
            raise InputError(f"no table {table}: this report has {counted(len(tables), 'table')}")
        titles, rows = plain_rows(tables[table])
        return pandas.DataFrame(rows, columns=titles)

    @property
    def slides(self) -> dict[int, str]:
        """Its plots and tables, by the numbers that `save` takes."""
        return {slide.number: f"{slide.kind}: {slide.name}" for slide in slides_of(self)}

    def save(self, path: str | PathLike[str], slide: int | str | None = None) -> None:
        """Write it as a page (.html), or one plot or table as a slide (.svg, .png or .pdf)."""
        from solitaires.render.export import target_of, write_report

        write_report(self, target_of(path_of(path), slide), slide)

    def __repr__(self) -> str:
        from solitaires.render.report import render_report

        width = min(max(shutil.get_terminal_size().columns, 40), _WIDEST)
        return "\n".join(line.plain for line in render_report(self, width))

    def _repr_html_(self) -> str:
        from solitaires.render.page import fragment

        return fragment(self)


class Judged(Report, frozen=True):
    """An audit or a tally."""

    verdict: str  # consistent, suspicious or too-few
    p: float
    choices: tuple[str, ...]  # made in reading the files


def experiment(name: str, *, jobs: int | None = 1, **options: Value) -> Report:
    """Run one of the lab's experiments: `experiment("matches", ranks=10)`."""
    from solitaires.lab.experiments import experiment_named

    chosen = configured(experiment_named(str(name)), name, plain(options))
    report = final(with_progress(chosen.run(optional_count("jobs", jobs))))
    assert report
    data = {"experiment": name, "options": values_of(chosen)} | report_json(report)
    return Report(report.title, report.blocks, data)


def audit(
    layouts: str | PathLike[str] | Iterable[str | Iterable[str]],
    *,
    column: str = "",
    sheet: str = "",
) -> Judged:
    """Test Klondike layouts, each of seven up-cards, for a bad shuffle.

    Give a list of them, or lines of text, or a file's path.
    """
    from solitaires.lab.audit.layouts import read_log
    from solitaires.lab.audit.sources import log_in_file

    column, sheet = ("" if name is None else str(name) for name in (column, sheet))
    if isinstance(layouts, PathLike) or (isinstance(layouts, str) and "\n" not in layouts):
        steps = log_in_file(path_of(layouts), column, sheet)
    else:
        steps = read_log(_text_of(layouts), Source("layouts", column))
    (log,) = with_progress(steps)
    return audit_of(log.layouts, log.choices)


def _text_of(layouts: str | Iterable[str | Iterable[str]]) -> str:
    if isinstance(layouts, str):
        return layouts
    if hasattr(layouts, "to_csv"):  # a pandas table, which would iterate over its titles
        return str(layouts.to_csv(index=False))
    lines = map(text_of, layouts if isinstance(layouts, Iterable) else [layouts])
    return "".join(line.rstrip("\r\n") + "\n" for line in lines)


def audit_of(packed: bytes, choices: tuple[str, ...] = ()) -> Judged:
    from solitaires.lab.audit import checks
    from solitaires.lab.audit.report import audit_json, audit_report

    found = checks.audit(packed)
    blocks = audit_report(found).blocks
    return Judged("Shuffle audit", blocks, audit_json(found), found.verdict, found.p, choices)


def tally(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    game: str | None = None,
    *,
    column: str = "",
    sheet: str = "",
    words: str | Mapping[str, str] | Iterable[str] = (),
    **options: Value,
) -> Judged:
    """Pool saves, or folders of them, and set them beside the exact chances.

    With a `game` and its options, a file that is not a save is a list of its results.
    """
    from solitaires.games import make_game
    from solitaires.lab.tally.report import tally_json, tally_report
    from solitaires.lab.tally.sources import Sources
    from solitaires.lab.tally.verdict import compare

    if isinstance(words, Mapping):
        words = [f"{word}={meaning}" for word, meaning in words.items()]
    column, sheet = ("" if name is None else str(name) for name in (column, sheet))
    for_lists = {"column": column, "sheet": sheet, "words": words}
    if not game and (named := [*filter(for_lists.get, for_lists), *options]):
        raise InputError(f"--{named[0].replace('_', '-')} goes with --game")
    chosen = make_game(str(game), plain(options)) if game else None
    entries = [str(entry) for entry in _each(words or ())]
    sources = Sources([path_of(path) for path in _each(paths)], chosen, column, sheet, entries)
    (pools,) = with_progress(sources.pool())
    if not pools.by_variant:
        raise InputError("\n".join(pools.faults.values()) or sources.nothing_found)
    (found,) = with_progress(compare(pools))
    report, lines = tally_report(found), list(tally_json(found))
    p = min((line["p"] for line in lines if line["p"] is not None), default=1.0)
    notices = (*pools.choices, *pools.faults.values())
    return Judged(report.title, report.blocks, lines, found.verdict, p, notices)


def _each(given: Any) -> Iterable[Any]:
    """One thing, or several."""
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
