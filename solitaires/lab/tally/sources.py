"""Going through files and folders, and pooling their games by variant.

A file that cannot be read is named, and the rest go on. A save's moves are not replayed: in a game
without choices, the cards decide the result.
"""

import os
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from solitaires.core.cards import Deck
from solitaires.core.documents import read_document, read_sheets
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.jobs import relay
from solitaires.core.notation import deck_fault
from solitaires.core.shuffle import shuffled
from solitaires.core.text import MEGABYTE, Source, listed, sheet_names, source_name, user_path
from solitaires.games import GAMES, make_game
from solitaires.lab.audit.layouts import read_log, unpack_all
from solitaires.lab.logbooks import is_another_variants
from solitaires.lab.tally import measures
from solitaires.lab.tally.measures import WINS, is_judged, numbers_of, outcome_of
from solitaires.lab.tally.phrases import Glossary
from solitaires.lab.tally.pools import Pool, Pools
from solitaires.lab.tally.results import Results, read_results
from solitaires.play.deals import place_of
from solitaires.play.results import Run
from solitaires.play.stored.library import folder_of, save_bytes
from solitaires.play.stored.saves import SaveHeader, decode_as, game_of

RUN_LIMIT = 100_000  # deals
_NEVER_TWICE = 20  # with this many cards or more, two fair shuffles never give the same order
_CARDS_A_STEP = 25_000
LIST_LIMIT = MEGABYTE  # characters
FILE_COUNT_LIMIT = 200_000  # in the folders, of any kind
_FILES_A_STEP = 200
_NOTES = re.compile(r"notes?|read ?me|instructions|about|info", re.IGNORECASE)  # a sheet's name
_DATA_FOLDERS = ("saves", "deleted", "results")
_LIST_ENDINGS = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")


def pool_save(pools: Pools, header: SaveHeader, name: str, owner: str) -> Iterator[Progress]:
    """Slow for a long run. A save that is refused adds nothing."""
    deck = tuple(header.shuffles.get("0", "").split())
    try:
        game = game_of(header)
        if len(deck) != len(game.pack.cards) or set(deck) != game.pack.faces.keys():
            raise InputError(f"shuffle 0: {deck_fault(deck, game.pack.cards)}")
        if header.run and header.run.losses > RUN_LIMIT:
            raise InputError(f"its run has more than the limit of {RUN_LIMIT:,} deals")
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    pool, status = pools.of(game), header.summary.status
    series, following = place_of(header.next_seed)
    pupil = header.pupil or (series if any(map(str.isalpha, series)) else owner)
    if pool.is_new(_identity(header.seed, deck), status != "playing"):
        pool.add(outcome_of(game, deck) if is_judged(game) else {WINS: status == "won"}, 1, pupil)
    if not is_judged(game):
        return
    if header.seed is not None and deck != shuffled(game.pack.cards, header.seed):
        pools.restacked.append(name)
    if header.next_seed:
        pool.series[series].add(following - 1)
    if header.run:
        yield from _add_run(pool, header.run, pupil)


def _identity(seed: str | None, deck: Deck) -> Hashable:
    """A small deck comes up in the same order by chance, and that is no repeat."""
    return " ".join(deck), seed if len(deck) < _NEVER_TWICE else None


def _add_run(pool: Pool, run: Run, pupil: str) -> Iterator[Progress]:
    """Without the deals that were lost on the way, every run would count as one win."""
    cards, total = pool.game.pack.cards, run.losses
    for number in range(1, total + 1):
        seed = run.seed_of(number)
        deck = shuffled(cards, seed)
        if pool.is_new(_identity(seed, deck)):
            pool.add(outcome_of(pool.game, deck), 1, pupil)
            pool.from_runs += 1
        if number * len(cards) % _CARDS_A_STEP < len(cards):
            yield Progress(number, total, "dealing a run again")


@dataclass(frozen=True)
class Sources:
    """What to pool. With a `game`, whatever is not a save is a list of its results."""

    paths: Sequence[str]
    game: AnyGame | None = None
    column: str = ""
    sheet: str = ""
    words: Sequence[str] = ()  # the user's own, as in `gana=won`

    def __post_init__(self) -> None:
        if self.game and not is_judged(self.game):
            judged = listed(judged_games())
            raise InputError(f"{self.game.title} depends on the player; --game is for {judged}")
        Glossary(self.words)  # refuses them before any file is read
        for path in self.paths:
            if path != "-" and not os.path.lexists(user_path(path)):
                raise InputError(f"{source_name(path)}: there is no such file or folder")

    @property
    def nothing_found(self) -> str:
        if self.game:
            return f"no game of {self.game.title} was found"
        return "no save was found; for a list of results, name its --game"

    def pool(self) -> Iterator[Pools | Progress]:
        """Slow."""
        pools = Pools()
        files = {os.path.abspath(path): path for path in self._files(pools)}  # noqa: PTH100
        for done, (path, owner) in enumerate(
            zip(files.values(), _owners(list(files)), strict=True)
        ):
            if not done % _FILES_A_STEP:
                yield Progress(done, len(files), "reading")
            try:
                if self.game and not _is_save(path):
                    yield from self._add_list(pools, self.game, path, owner)
                else:
                    yield from self._add_save(pools, path, owner)
            except InputError as error:
                pools.faults[source_name(path)] = str(error)
        yield pools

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

    def _add_save(self, pools: Pools, path: str, owner: str) -> Iterator[Progress]:
        name = source_name(path)
        try:
            header = decode_as(SaveHeader, save_bytes(path), name)
        except InputError as error:
            if _is_save(path):
                raise
            raise InputError(f"{error}. If it is a list of results, name its --game") from error
        if self.game is None or header.game == self.game.name:
            yield from pool_save(pools, header, name, owner)

    def _add_list(self, pools: Pools, game: AnyGame, path: str, owner: str) -> Iterator[Progress]:
        source = Source(source_name(path), self.column)
        if is_another_variants(Path(path), game):
            source.refuse(0, "it was typed for another game or deck")
        if numbers_of(game):
            sheets = read_sheets(path, source, self.sheet)
            yield from self._add_results(pools, game, sheets, source, owner)
        else:
            text = read_document(path, game.pack, source, self.sheet)
            _refuse_long(len(text), source)
            for layout in unpack_all((yield from relay(read_log(text, source))).layouts):
                if pools.of(game).is_new(layout):
                    pools.of(game).add(measures.layout_outcome(layout), 1, owner)
        pools.choices += source.choices

    def _add_results(
        self, pools: Pools, game: AnyGame, sheets: dict[str, str], source: Source, owner: str
    ) -> Iterator[Progress]:
        """Adds every sheet, or none if one of them is refused."""
        notes = [name for name in sheets if _NOTES.fullmatch(name) and not self.sheet]
        if 0 < len(notes) < len(sheets):
            source.chose(0, f"read without {sheet_names(notes)}; --sheet reads it")
            sheets = {name: text for name, text in sheets.items() if name not in notes}
        _refuse_long(sum(map(len, sheets.values())), source)
        found: dict[str, Results] = {}
        glossary = Glossary(self.words)
        sources = {name: source.sheet(name) for name in sheets if len(sheets) > 1}
        for name, text in sheets.items():
            try:
                steps = read_results(text, game, sources.get(name, source), glossary)
                found[name] = yield from relay(steps)
            except InputError as error:
                hint = ". --sheet names the sheets to read" if sources else ""
                raise InputError(f"{error}{hint}") from error
        if sources:
            if not self.sheet and (summaries := _summaries(found)):
                fault = f"{sheet_names(summaries)} could sum up the other sheets"
                source.refuse(0, f"{fault}; name those to read with --sheet")
            source.chose(0, f"the sheets {sheet_names(sheets)} were pooled")
        pools.choices += (choice for each in sources.values() for choice in each.choices)
        for sheet, results in found.items():
            for outcome, games, pupil in results.outcomes:
                pools.of(game).add(outcome, games, pupil or (sheet if sources else owner))


def judged_games() -> list[str]:
    return [name for name in GAMES if is_judged(make_game(name))]


def own_folders() -> list[str]:
    """Deleted games count too, or deleting the losses would bias the tally."""
    return [str(folder) for folder in (folder_of("own"), folder_of("deleted")) if folder.is_dir()]


def _is_save(path: str) -> bool:
    return path.lower().endswith(".json")


def _owners(paths: list[str]) -> Iterator[str]:
    """Whose each file is, by the part of its path that sets it apart: `ana/saves/1.json` is ana's.

    A list's own name counts too, as in `ana.txt`, but a save's does not.
    """
    split = [path.split(os.sep) for path in paths]  # noqa: PTH206 - far quicker than Path
    shared = len(os.path.commonprefix(split))  # noqa: RUF071 - of lists, so by whole parts
    for *folders, name in split:
        parts = [*folders, "" if _is_save(name) else Path(name).stem][shared:]
        yield "/".join(takewhile(lambda part: part and part not in _DATA_FOLDERS, parts))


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
    counting = [name for name, results in sheets.items() if results.counts_games]
    if 0 < len(counting) < len(sheets):
        return counting
    games = {name: sum(n for _, n, _ in results.outcomes) for name, results in sheets.items()}
    return [name for name, n in games.items() if len(games) > 2 and 2 * n == sum(games.values())]


def _refuse_long(characters: int, source: Source) -> None:
    if characters > LIST_LIMIT:
        source.refuse(0, f"larger than the limit of {LIST_LIMIT // MEGABYTE} MB")
