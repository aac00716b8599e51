"""Reading a list of results from real cards: which rows are titles, totals or games.

Each word is in the vocabulary, or stands where only a name or a note can. Any other is refused.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from solitaires.core import rows
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.text import Source, counted, quoted
from solitaires.lab.tally import phrases
from solitaires.lab.tally.columns import Columns, RowResults
from solitaires.lab.tally.measures import WINS, Outcome, Value, complete_outcome, numbers_of
from solitaires.lab.tally.phrases import OWN_WORDS, RESULTS, are_results, kind_of, words_in

_ROWS_A_STEP = 1_000
_TOTAL = re.compile(r"(?:grand |class |sub)?(?:totals?|sum|mean|average):?", re.IGNORECASE)
_BULLET = re.compile(r"(?:\d+[.)]|[-*•])\s+")
_ROW_NUMBER = re.compile(r"#?(\d{1,9})[\s,:]+(?=([^\s,]+))")
_DATE = re.compile(
    r"\d+([-/.])\d+\1\d+(?:[ T]\d+:[\d:.]+(?: ?[AP]M)?)?|^\d\d?:\d\d\b", re.IGNORECASE
)
_TRAILING_REMARK = re.compile(r"[\s,]#(?!\d).*")


class Results(NamedTuple):
    outcomes: list[tuple[Outcome, int, str]]  # each with its number of games, and its pupil
    counts_games: bool  # whether its rows give numbers of games, as a summary would


class _Row(NamedTuple):
    line: int
    written: list[str]
    cells: list[str]  # in the tally's own words


def read_results(
    text: str, game: AnyGame, source: Source, glossary: phrases.Glossary
) -> Iterator[Results | Progress]:
    """Slow. The first line at fault refuses the whole list."""
    lines = rows.numbered_lines(normalize("NFKC", text), source)  # full-width digits too
    read = rows.read_rows(lines, game.pack, source, lambda cells: _is_all_titles(cells, game))
    table = [_Row(line, cells, list(map(glossary.translate, cells))) for line, _, cells in read]
    reader = _Reader(game, source, table)
    found: Counter[tuple[str, tuple[tuple[str, Value], ...]]] = Counter()
    summable: dict[int, RowResults] = {}  # by line
    lacking: dict[str, int] = {}  # for each measure, the first line without it
    measures, given = [WINS, *numbers_of(game)], set[str]()
    for place, (line, _, _) in enumerate(table):
        try:
            row = reader.read_row(place)
            for reported, count in row.games:
                outcome = complete_outcome(game, reported)
                found[row.pupil, tuple(outcome.items())] += count
                lacking = {name: line for name in measures if name not in outcome} | lacking
                given.update(reported)
        except InputError as error:
            source.refuse(line, str(error))
        if row.summands:
            summable[line] = row
        if not (place + 1) % _ROWS_A_STEP:
            yield Progress(place, len(table), "reading")
    if reader.titles.first_line and not reader.has_results:
        looks = f"they look like {phrases.examples(game)}. {phrases.how_to_title(game)}"
        source.refuse(reader.titles.first_line, f"no result here or below; {looks}. {OWN_WORDS}")
    _refuse_sums(summable, source)
    # Counting a measure only where it was given would favour the games that people found notable.
    for name in sorted(lacking.keys() & given):
        source.chose(0, f"{name} was not counted, because line {lacking[name]} does not give it")
    outcomes = [
        ({k: v for k, v in items if k not in lacking}, n, pupil)
        for (pupil, items), n in found.items()
    ]
    yield Results(outcomes, reader.columns.count_games)


def _refuse_sums(table: Mapping[int, RowResults], source: Source) -> None:
    """A row that sums those above it, or all the others, would count their games twice."""
    whole = [sum(column) for column in zip(*(row.summands for row in table.values()), strict=False)]
    above, is_named = [0] * len(whole), any(row.labels for row in table.values())
    for place, (line, (_, labels, numbers, _)) in enumerate(table.items()):
        rest = [total - number for total, number in zip(whole, numbers, strict=False)]
        summed = place if list(numbers) == above else (len(table) - 1) * (list(numbers) == rest)
        if is_named and not labels:
            fewest = 1
        elif len(numbers) > 1:
            fewest = 2
        else:  # one small number is a sum of others too often by chance
            fewest = 3 if labels and numbers[0] > 4 and list(numbers) == rest else len(table)
        if summed >= fewest and numbers[0] and "name" not in labels:
            name = labels[-1] if labels else "NAME"
            source.refuse(
                line,
                f"its numbers are the sums of {counted(summed, 'other row')}; call it Total, "
                f"or if they are one pupil's, say so with --words {quoted(name + '=name')}",
            )
        above = [total + number for total, number in zip(above, numbers, strict=False)]


def _is_all_titles(cells: Sequence[str], game: AnyGame) -> bool:
    kinds = {kind_of(cell) for cell in cells if cell.strip()}
    return "" not in kinds and bool(kinds & {WINS, *numbers_of(game)})


class _Reader:
    """Goes down the rows. Those under a header are read by its columns, and others as phrases."""

    def __init__(self, game: AnyGame, source: Source, table: list[_Row]) -> None:
        self._game, self._source, self._table = game, source, table
        self.titles, self.columns = rows.Titles(source), Columns(game, source)
        self.has_results = False
        top = range(min(len(table), rows.MOST_TITLES))
        self._first_header = next((place for place in top if self._header_at(place)), 0)
        self._is_numbered = _count_up([row.cells for row in table[self._first_header :]])

    def read_row(self, place: int) -> RowResults:
        (line, written, cells), columns = self._table[place], self.columns
        if header := self._header_at(place):
            below = self._table[place + 1 : place + 1 + rows.MOST_TITLES]
            columns.take_header(header, written, [row.cells for row in below])
            return RowResults()
        if columns.by_spaces:
            cells, written = " ".join(cells).split(), " ".join(written).split()
        if _is_total(cells, in_table=bool(columns.places)):
            self._source.chose(line, "taken for a total")
            return RowResults()
        found = columns.read_row(cells) if columns.places else self._read_line(place, cells)
        if found is None:
            self.titles.add(line, written)
            return RowResults()
        if not found.games:
            self._source.chose(line, "passed over, with no game played")
        self.has_results = True
        return found._replace(pupil=columns.pupil_in(written)) if columns.places else found

    def _header_at(self, place: int) -> list[str]:
        below = self._table[place + 1].cells if place + 1 < len(self._table) else []
        return self.columns.titles_in(self._table[place].cells, below, self.has_results)

    def _read_line(self, place: int, cells: list[str]) -> RowResults | None:
        """A row that is not in a table. None for a title."""
        line, written, _ = self._table[place]
        if fault := rows.cell_fault(c for c in cells if self.has_results or c != rows.MERGED):
            raise InputError(fault)
        if place < self._first_header and not RESULTS.keys() & map(str.casefold, cells):
            return None
        if self._source.column and not self.columns.header:
            named = rows.named_columns(self._source.column, self.titles.header, rows.MOST_TITLES)
            cells = [cells[column] for column in named if column < len(cells)]
        measure = self.columns.measure
        name, words, by_capitals = phrases.split_name(self._phrase(cells), self._game, measure)
        if words == [phrases.ABSENT]:
            return RowResults()
        if are_results(words, measure) and phrases.may_be_name(name):
            if fault := rows.cell_fault(cells):
                raise InputError(fault)
            if by_capitals:
                self._source.chose(line, "taken to open with a name, by the capitals")
            found = RowResults.one_each(phrases.games_in(words, self._game, measure), [name])
            pupil = phrases.pupil_named(name, self._phrase(list(map(str.strip, written))))
            return found._replace(pupil=pupil) if name else RowResults(found.games)
        if self._may_be_title(place):
            return None
        text = quoted(", ".join(filter(None, map(str.strip, written))))
        raise InputError(
            f"{text} is not understood. Results look like {phrases.examples(self._game)}; put a "
            f"colon after a name, and # before a remark. {OWN_WORDS}"
        )

    def _phrase(self, cells: list[str]) -> str:
        """The row without its remark, its date, and its bullet or number."""
        text = _DATE.sub("", _TRAILING_REMARK.sub("", ",".join(filter(None, cells)))).strip(" ,:")
        if bullet := _BULLET.match(text):
            return text[bullet.end() :]
        if self._is_numbered and (number := _ROW_NUMBER.match(text)):
            if (measure := self.columns.measure) not in ("", WINS, phrases.LOSSES):
                titles = f"game,{measure} or {measure},games"
                raise InputError(f"the first numbers count up; title both columns, as {titles}")
            return text[number.end() :]
        return text

    def _may_be_title(self, place: int) -> bool:
        """Not if it could be a result in words that are unknown, or is shaped like the next row."""
        line, _, cells = self._table[place]
        if self.has_results or self.columns.measure or not self.titles.has_room:
            return False
        text, words = " ".join(cells).strip(), words_in(" ".join(cells))
        is_heading = kind_of(cells[0]) == phrases.LABEL or text.endswith("?")
        if is_heading or {"won", "lost", "and"} <= {*words}:
            return not phrases.HEDGE.search(" ".join(cells[1:]) or text)
        if len("".join(word for word in words if word in RESULTS)) > 1 or text.islower():
            return False
        below = [row for row in self._table[place + 1 : place + 2] if row.line == line + 1]
        return not any(
            _shape(row.cells) == _shape(cells) != (1, False)
            and are_results(phrases.split_name(",".join(row.cells), self._game).words)
            for row in below
        )


def _shape(cells: Sequence[str]) -> tuple[int, bool]:
    """How many cells are filled, and whether the first has a colon."""
    return sum(map(bool, cells)), ":" in cells[0]


def _is_total(cells: Sequence[str], in_table: bool) -> bool:
    """Only the row's first words decide: 'Total' in a pupil's note is no sum."""
    first = next((cell for cell in cells if cell[:1].isalpha()), "")
    return bool(_TOTAL.fullmatch(first if in_table else re.split(r":|\s+(?=\d)", first)[0]))


def _count_up(table: Sequence[Sequence[str]]) -> bool:
    """Whether the rows that open with a number and go on are numbered 1, 2, 3…"""
    found = (_ROW_NUMBER.match(",".join(cells)) for cells in table)
    numbers = [int(m[1]) for m in found if m and m[2].casefold() not in phrases.NOUNS]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
