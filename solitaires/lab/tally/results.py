"""Reading a list of results from real cards: lines of words, or a table with a header."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from unicodedata import normalize

from solitaires.core.deck_rows import numbered_lines
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.rows import MOST_TITLES, TITLE, delimiter_of, is_remark, named_columns
from solitaires.core.source import Source
from solitaires.core.text import quoted
from solitaires.lab.tally.columns import GAMES, LABEL, LOSSES, Columns, kind_of
from solitaires.lab.tally.outcomes import WINS, Outcome, Told, Value, completed, numbers_of
from solitaires.lab.tally.phrases import (
    ANSWERS,
    NOUNS,
    RESULTS,
    are_results,
    examples,
    games_in,
    how_to_title,
    number_of,
    words_in,
)

Row = tuple[int, list[str]]
Results = list[tuple[Outcome, int]]  # each with the number of games that had it

_LONGEST_LINE = 10_000
_ROWS_A_STEP = 1_000
_SAMPLE = 12  # lines that decide the delimiter
_TOTAL = re.compile(r"\s*(?:(?:grand |class |sub)?totals?|sum|mean|average)\b", re.IGNORECASE)
_LISTED = re.compile(r"\s*(?:\d+[.)]|[-*•])\s+")
_ROW_NUMBER = re.compile(r"[\s,]*#?(\d{1,9})[\s,:]+(?=([^\s,]+))")
_NAME_END = re.compile(r":(?!\d\d\b)")  # not in a time of day


def read_results(text: str, game: AnyGame, source: Source) -> Iterator[Results | Progress]:
    """Slow. The first line at fault refuses the whole list."""
    rows = list(_rows(text, game, source))
    reader = _Reader(game, source, rows)
    found: Counter[tuple[tuple[str, Value], ...]] = Counter()
    lacking: dict[str, int] = {}  # for each measure, the first line without it
    measures = [WINS, *numbers_of(game)]
    for place, (line, _) in enumerate(rows):
        try:
            outcomes = [(completed(game, told), count) for told, count in reader.games_at(place)]
        except InputError as error:
            source.refuse(line, str(error))
        for outcome, count in outcomes:
            found[tuple(outcome.items())] += count
            lacking = {name: line for name in measures if name not in outcome} | lacking
        if not (place + 1) % _ROWS_A_STEP:
            yield Progress(place, len(rows), "reading")
    if reader.titles and not found:
        words = f"no result here or below; they look like {examples(game)}. {how_to_title(game)}"
        source.refuse(reader.titles[0], words)
    for line in reader.titles:
        source.chose(line, TITLE)
    # Counting a measure only where it was given would favour the games that people found notable.
    for name in sorted(lacking.keys() & reader.given):
        source.chose(0, f"{name} was not counted, because line {lacking[name]} does not give it")
    yield [({k: v for k, v in items if k not in lacking}, n) for items, n in found.items()]


def _rows(text: str, game: AnyGame, source: Source) -> Iterator[Row]:
    lines = [line for _, line in numbered_lines(normalize("NFKC", text))]  # full-width digits too
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            source.refuse(number, f"longer than the limit of {_LONGEST_LINE:,} characters")
    sample = list(islice((line for line in lines if not is_remark(line)), _SAMPLE))
    delimiter = delimiter_of(sample, game.pack)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            text = " ".join(cells)
            is_header = text.startswith("#") and all(map(kind_of, filter(None, cells)))
            if text.strip(' ,;|"\ufeff') and (is_header or not is_remark(text)):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        source.refuse(number, "a quotation mark is out of place")


class _Reader:
    """Goes down the rows. A header says how to read those below it."""

    def __init__(self, game: AnyGame, source: Source, rows: list[Row]) -> None:
        self._game, self._source, self._rows = game, source, rows
        self._columns: Columns | None = None
        self._by_spaces = False  # whether those alone set the columns apart
        self._title = ""  # without columns, the measure of a bare number
        self._begun = False
        self.titles: list[int] = []
        self.given: set[str] = set()
        top = range(min(len(rows), MOST_TITLES))
        self._first_header = next((place for place in top if self._header_at(place)), 0)
        self._numbered = _count_up([cells for _, cells in rows[self._first_header :]])

    def games_at(self, place: int) -> list[tuple[Told, int]]:
        line, cells = self._rows[place]
        if header := self._header_at(place):
            self._take_header(header, len(header) > len(cells))
            return []
        if self._begun and _TOTAL.match(" ".join(cells)):
            self._source.chose(line, "taken for a total")
            return []
        if self._columns:
            games = self._columns.games_of(" ".join(cells).split() if self._by_spaces else cells)
        elif place < self._first_header and not _is_result_word(cells[-1]):
            games = []
        else:
            games = [(told, 1) for told in self._games_in_words(",".join(cells))]
        if not games and not self._columns:
            if self._begun or self._title or len(self.titles) == MOST_TITLES:
                text = quoted(" ".join(cells).strip())
                looks = f"results look like {examples(self._game)}, and a remark starts with #"
                raise InputError(f"no result in {text}; {looks}")
            self.titles.append(line)
        self._begun = self._begun or bool(games)
        self.given.update(*(told for told, _ in games))
        return games

    # Headers

    def _header_at(self, place: int) -> list[str]:
        """The row's titles, if it is a header."""
        cells = self._rows[place][1]
        below = self._rows[place + 1][1] if place + 1 < len(self._rows) else []
        if len(cells) == 1 == len(below):  # spaces alone may set its columns apart
            words, under = cells[0].split(), below[0].split()
            if len(words) == len(under) and all(map(kind_of, words)):
                cells, below = words, under
        kinds = {i: kind for i, cell in enumerate(cells) if (kind := kind_of(cell))}
        if not set(kinds.values()) & {WINS, *numbers_of(self._game)}:
            return []
        # 'Ana,won' is a game, but 'name,won' is a header, and so is 'won' above 'yes'.
        sure = [kind for i, kind in kinds.items() if not are_results(words_in(cells[i]))]
        answered = any(below[i].strip().casefold() in ANSWERS for i in kinds if i < len(below))
        if self._begun:
            sure, answered = [kind for kind in sure if kind != LABEL], False
            if self._columns and cells == self._columns.header:
                return cells
        has_number = any(number_of(cell.strip()) is not None for cell in cells)
        return cells if (sure or answered) and not has_number else []

    def _take_header(self, header: list[str], by_spaces: bool) -> None:
        source, wanted = self._source, {WINS, GAMES, LOSSES, *numbers_of(self._game)}
        self._columns, self._title, self._by_spaces = None, "", by_spaces
        if not any(cell.strip() for cell in header[1:]):
            self._title = kind_of(header[0])
            return
        named = named_columns(source.column, header, len(header)) if source.column else None
        places: dict[str, int] = {}
        for place in named or range(len(header)):
            kind = kind_of(header[place])
            if kind in wanted and places.setdefault(kind, place) != place:
                raise InputError(f"two columns hold {kind}; name those to read with --column")
        if not places.keys() - {GAMES}:
            raise InputError(f"--column names no column of results. {how_to_title(self._game)}")
        self._columns = Columns(self._game, header, places)
        source.chose(0, f"the results were read from {self._columns.names}")

    # Lines of words

    def _games_in_words(self, text: str) -> list[Told]:
        if listed := _LISTED.match(text):
            text = text[listed.end() :]
        elif self._numbered and (number := _ROW_NUMBER.match(text)):
            if self._title not in ("", WINS):
                titles = f"game,{self._title} or {self._title},games"
                raise InputError(f"the first numbers count up; title both columns, as {titles}")
            text = text[number.end() :]
        name, *rest = _NAME_END.split(text, maxsplit=1)
        if rest and not set(words_in(name)[-1:]) & NOUNS.keys():
            text = rest[0]
        return self._games_among([words_in(cell) for cell in re.split(r"[,;|\t]", text)])

    def _games_among(self, cells: list[list[str]]) -> list[Told]:
        """Results stand side by side, perhaps after a name and before a note."""
        cells = [words for words in cells if words]
        places = [i for i, words in enumerate(cells) if are_results(words, self._title)]
        before = cells[places[0] - 1] if places and places[0] else []
        if not places:
            words = self._ending(cells[-1]) if cells else []
        else:
            words = [word for place in places for word in cells[place]]
        games = games_in(words, self._game, self._title)
        if (not places and len(games) > 1) or self._ending(before):
            raise InputError("it is not clear where the results begin; put a colon after the name")
        if len(games) > 1 and len(places) < len(cells) - places[0]:
            stranger = next(w for w in cells[places[0] :] if not are_results(w, self._title))
            raise InputError(f"{quoted(' '.join(stranger))} is not a result")
        return games

    def _ending(self, words: list[str]) -> list[str]:
        """The result in 'Ana lost at 17', but none in 'Games won', 'Ana L' or 'Week 3'."""
        start = len(words)
        for place in reversed(range(len(words))):
            if are_results(words[place:], self._title):
                start = place
            elif start < len(words) or words[place] not in NOUNS:
                break
        name, ending = words[:start], words[start:]
        while ending and not self._title and _is_plain_number(ending):
            name, ending = [*name, ending[0]], ending[1:]
        is_prose = any(word in RESULTS or kind_of(word) not in ("", LABEL) for word in name)
        return [] if is_prose or ending in (["l"], ["w"]) else ending


def _is_plain_number(words: Sequence[str]) -> bool:
    """Whether they open with a number that no noun follows."""
    return number_of(words[0]) is not None and not set(words[1:2]) & (NOUNS.keys() - {"at"})


def _is_result_word(cell: str) -> bool:
    return cell.strip().casefold() in RESULTS


def _count_up(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows that open with a number and go on are numbered 1, 2, 3…"""
    found = (_ROW_NUMBER.match(",".join(cells)) for cells in rows)
    numbers = [int(match[1]) for match in found if match and match[2].casefold() not in NOUNS]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
