"""Going through files and folders. A file that cannot be read is named, and the rest go on."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from solitaires.core.documents import read_document, read_sheets
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.report import Prose, Report
from solitaires.core.text import (
    MEGABYTE,
    Source,
    listed,
    read_bytes,
    sheet_names,
    source_name,
    user_path,
)
from solitaires.games import GAMES, make_game
from solitaires.lab.audit.layouts import COLUMNS, unpacked
from solitaires.lab.audit.reader import read_log
from solitaires.lab.tally.outcomes import has_law, layout_outcome, numbers_of
from solitaires.lab.tally.phrases import Glossary
from solitaires.lab.tally.pools import Pools, add_save
from solitaires.lab.tally.results import Results, read_results
from solitaires.lab.tally.typed import is_for_another
from solitaires.play.stored.library import folder_of, save_bytes
from solitaires.play.stored.saves import SAVE_LIMIT, SaveHeader, decode_as

LIST_LIMIT = MEGABYTE  # characters
FILE_COUNT_LIMIT = 200_000  # in the folders, of any kind
_MOST_TOLD = 200  # messages on a screen
_FILES_A_STEP = 200
_NOTES = re.compile(r"notes?|read ?me|instructions|about|info", re.IGNORECASE)  # a sheet's name
_LIST_ENDINGS = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True)
class Reading:
    """What to pool. With a `game`, whatever is not a save is a list of its results."""

    paths: Sequence[str]
    game: AnyGame | None = None
    column: str = ""
    sheet: str = ""
    words: Sequence[str] = ()  # the user's own, as in `gana=won`

    def __post_init__(self) -> None:
        if self.game and not has_law(self.game):
            lawful = listed([name for name in GAMES if has_law(make_game(name))])
            raise InputError(f"{self.game.title} has no exact law; --game is for {lawful}")
        Glossary(self.words)  # refuses them before any file is read
        for path in self.paths:
            if path != "-" and not os.path.lexists(user_path(path)):
                raise InputError(f"{source_name(path)}: there is no such file or folder")

    @property
    def nothing_found(self) -> str:
        if self.game:
            return f"no game of {self.game.title} was found"
        return "no save was found; for a list of results, name its --game"

    def pools(self) -> Iterator[Pools | Progress]:
        """Slow."""
        pools = Pools()
        files = {os.path.abspath(path): path for path in self._files(pools)}  # noqa: PTH100
        for done, path in enumerate(files.values()):
            if not done % _FILES_A_STEP:
                yield Progress(done, len(files), "reading")
            try:
                if self.game and not _is_save(path):
                    yield from self._add_list(pools, self.game, path)
                else:
                    yield from self._add_save(pools, path)
            except InputError as error:
                pools.faults[source_name(path)] = str(error)
        yield pools

    def reports(self) -> Iterator[Report | Progress | None]:
        """Slow, for a screen: ends with the report and every message, or with None for no games."""
        from solitaires.lab.tally.findings import compare
        from solitaires.lab.tally.report import tally_report

        for step in self.pools():
            if isinstance(step, Progress):
                yield step
        assert isinstance(step, Pools)
        told = [Prose(f"{choice}.", "dim") for choice in step.choices[:_MOST_TOLD]]
        told += [Prose(fault, "bad") for fault in list(step.faults.values())[:_MOST_TOLD]]
        if not step.by_variant:
            yield Report("", told) if step.faults else None
            return
        for found in compare(step):
            if isinstance(found, Progress):
                yield found
            else:
                report = tally_report(found)
                yield Report(report.title, [*report.blocks, *told])

    def _files(self, pools: Pools) -> Iterator[str]:
        for typed in self.paths:
            path = typed if typed == "-" else str(user_path(typed))
            if os.path.isdir(path) and path != "-":  # noqa: PTH112 - never raises
                yield from filter(self._is_wanted, _files_under(path, pools))
            else:
                yield path

    def _is_wanted(self, path: str) -> bool:
        name = path.rpartition(os.sep)[2].lower()
        if name.endswith(".json"):
            return not name.startswith("settings")  # in a whole data folder that was handed in
        return bool(self.game) and name.endswith(_LIST_ENDINGS)

    def _add_save(self, pools: Pools, path: str) -> Iterator[Progress]:
        name = source_name(path)
        try:
            data = read_bytes(path, SAVE_LIMIT) if path == "-" else save_bytes(path)
            header = decode_as(SaveHeader, data, name)
        except InputError as error:
            if _is_save(path):
                raise
            raise InputError(f"{error}. If it is a list of results, name its --game") from error
        if self.game is None or header.game == self.game.name:
            yield from add_save(pools, header, name)

    def _add_list(self, pools: Pools, game: AnyGame, path: str) -> Iterator[Progress]:
        source = Source(source_name(path), self.column)
        if is_for_another(Path(path), game):
            source.refuse(0, "it was typed for another game or deck")
        if numbers_of(game):
            sheets = read_sheets(path, source, self.sheet)
            notes = [name for name in sheets if _NOTES.fullmatch(name) and not self.sheet]
            if 0 < len(notes) < len(sheets):
                source.chose(0, f"read without {sheet_names(notes)}; --sheet reads it")
                sheets = {name: text for name, text in sheets.items() if name not in notes}
        else:
            sheets = {"": read_document(path, game.pack, source, self.sheet)}
        if sum(map(len, sheets.values())) > LIST_LIMIT:
            source.refuse(0, f"larger than the limit of {LIST_LIMIT // MEGABYTE} MB")
        if numbers_of(game):
            yield from self._add_results(pools, game, sheets, source)
        else:
            yield from _add_layouts(pools, game, sheets[""], source)
        pools.choices += source.choices

    def _add_results(
        self, pools: Pools, game: AnyGame, sheets: dict[str, str], source: Source
    ) -> Iterator[Progress]:
        """Every sheet or, if one is refused, none."""
        found: dict[str, Results] = {}
        glossary = Glossary(self.words)
        sources = {name: source.sheet(name) for name in sheets if len(sheets) > 1}
        for name, text in sheets.items():
            try:
                for step in read_results(text, game, sources.get(name, source), glossary):
                    if isinstance(step, Progress):
                        yield step
                    else:
                        found[name] = step
            except InputError as error:
                hint = ". --sheet names the sheets to read" if sources else ""
                raise InputError(f"{error}{hint}") from error
        if sources:
            if not self.sheet and (summaries := _summaries(found)):
                fault = f"{sheet_names(summaries)} could sum up the other sheets"
                source.refuse(0, f"{fault}; name those to read with --sheet")
            source.chose(0, f"the sheets {sheet_names(sheets)} were pooled")
        pools.choices += (choice for each in sources.values() for choice in each.choices)
        for results in found.values():
            for outcome, games in results.outcomes:
                pools.of(game).add(outcome, games)


def own_folders() -> list[str]:
    """Deleted games count too, or deleting the losses would bias the tally."""
    return [str(folder) for folder in (folder_of("own"), folder_of("deleted")) if folder.is_dir()]


def _is_save(path: str) -> bool:
    return path.lower().endswith(".json")


def _files_under(top: str, pools: Pools) -> Iterator[str]:
    """In order of name, without what is hidden or is an open workbook's lock."""

    def refused(error: OSError) -> None:
        name = source_name(error.filename)
        pools.faults[name] = f"{name}: {error.strerror}"

    count = 0
    for folder, folders, names in os.walk(top, onerror=refused):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if (count := count + len(names) + 1) > FILE_COUNT_LIMIT:
            limit = f"more than the limit of {FILE_COUNT_LIMIT:,} files"
            raise InputError(f"{source_name(top)}: {limit}")
        start = "" if folder == "." else f"{Path(folder)}{os.sep}"
        yield from (start + name for name in sorted(names) if not name.startswith((".", "~$")))


def _summaries(sheets: dict[str, Results]) -> list[str]:
    """The sheets that count games where others list them, or hold as many as all the others."""
    counting = [name for name, results in sheets.items() if results.is_counted]
    if 0 < len(counting) < len(sheets):
        return counting
    games = {name: sum(n for _, n in results.outcomes) for name, results in sheets.items()}
    return [name for name, n in games.items() if len(games) > 2 and 2 * n == sum(games.values())]


def _add_layouts(pools: Pools, game: AnyGame, text: str, source: Source) -> Iterator[Progress]:
    for step in read_log(text, source):
        if isinstance(step, Progress):
            yield step
            continue
        for start in range(0, len(step.layouts), COLUMNS):
            layout = step.layouts[start : start + COLUMNS]
            if pools.of(game).is_new(layout):
                pools.of(game).add(layout_outcome(unpacked(layout)))
