"""Reading a list of results from real cards: lines of words, or a table with a header.

Each word is in the vocabulary, or stands where only a name or a note can. Any other is refused.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple
from unicodedata import normalize

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.rows import (
    MERGED,
    MOST_TITLES,
    Titles,
    cell_fault,
    column_names,
    named_columns,
    numbered_lines,
    read_rows,
)
from solitaires.core.text import Source, counted, quoted
from solitaires.lab.tally.outcomes import WINS, Outcome, Told, Value, completed, numbers_of
from solitaires.lab.tally.phrases import (
    ABSENT,
    ANSWERS,
    GAMES,
    LABEL,
    LOSSES,
    NOUNS,
    RESULTS,
    Glossary,
    are_results,
    examples,
    games_in,
    how_to_title,
    kind_of,
    number_of,
    words_in,
)

_ROWS_A_STEP = 1_000
_BLANK = ("", "-", "–", "—", "n/a", "na")
_TOTAL = re.compile(r"(?:grand |class |sub)?(?:totals?|sum|mean|average):?", re.IGNORECASE)
_BULLET = re.compile(r"(?:\d+[.)]|[-*•])\s+")
_ROW_NUMBER = re.compile(r"#?(\d{1,9})[\s,:]+(?=([^\s,]+))")
_DATE = re.compile(
    r"\d+([-/.])\d+\1\d+(?:[ T]\d+:[\d:.]+(?: ?[AP]M)?)?|^\d\d?:\d\d\b", re.IGNORECASE
)
_REMARK = re.compile(r"[\s,]#(?!\d).*")
_NUMBERED_NAME = re.compile(r"(\w+) \d+ (?=won|lost)")  # 'Game 3 won'
_NAME_END = re.compile(r":|\s[-–—]\s(?=\D)")
# Even with a capital, these are no part of a name.
_HEDGE = re.compile(
    r"\b(?:no|not|non|never|nobody|none|almost|nearly|maybe|\w+n['’]t|didnt)\b", re.IGNORECASE
)
_OWN_WORDS = "Say what other words mean, as in --words 'Resultado=result,gana=won,pierde=lost'"

Games = list[tuple[Told, int]]  # each result, with the number of games that had it


@dataclass(frozen=True)
class Results:
    outcomes: list[tuple[Outcome, int]]
    is_counted: bool  # whether its rows give numbers of games, as a summary would


class _Row(NamedTuple):
    line: int
    written: list[str]
    cells: list[str]  # in the tally's own words


class _Entry(NamedTuple):
    line: int
    labels: list[str]  # its name, date and notes
    numbers: tuple[int, ...]  # those that a row of sums would add up


def read_results(
    text: str, game: AnyGame, source: Source, glossary: Glossary | None = None
) -> Iterator[Results | Progress]:
    """Slow. The first line at fault refuses the whole list."""
    translated = (glossary or Glossary()).translated
    lines = numbered_lines(normalize("NFKC", text), source)  # full-width digits too
    found_rows = read_rows(lines, game.pack, source, lambda cells: _is_all_titles(cells, game))
    rows = [_Row(line, cells, list(map(translated, cells))) for line, _, cells in found_rows]
    reader = _Reader(game, source, rows)
    found: Counter[tuple[tuple[str, Value], ...]] = Counter()
    lacking: dict[str, int] = {}  # for each measure, the first line without it
    measures, given = [WINS, *numbers_of(game)], set[str]()
    for place, (line, _, _) in enumerate(rows):
        try:
            for told, count in reader.games_at(place):
                outcome = completed(game, told)
                found[tuple(outcome.items())] += count
                lacking = {name: line for name in measures if name not in outcome} | lacking
                given.update(told)
        except InputError as error:
            source.refuse(line, str(error))
        if not (place + 1) % _ROWS_A_STEP:
            yield Progress(place, len(rows), "reading")
    if reader.titles.first_line and not reader.begun:
        looks = f"they look like {examples(game)}. {how_to_title(game)}. {_OWN_WORDS}"
        source.refuse(reader.titles.first_line, f"no result here or below; {looks}")
    _check_sums(reader.entries, source)
    # Counting a measure only where it was given would favour the games that people found notable.
    for name in sorted(lacking.keys() & given):
        source.chose(0, f"{name} was not counted, because line {lacking[name]} does not give it")
    outcomes = [({k: v for k, v in items if k not in lacking}, n) for items, n in found.items()]
    yield Results(outcomes, reader.is_counted)


def _check_sums(entries: Sequence[_Entry], source: Source) -> None:
    """A row of sums, under whatever name, would count every game twice."""
    whole = [sum(column) for column in zip(*(entry.numbers for entry in entries), strict=False)]
    above, is_named = [0] * len(whole), any(entry.labels for entry in entries)
    for place, (line, labels, numbers) in enumerate(entries):
        rest = [total - number for total, number in zip(whole, numbers, strict=False)]
        others = place if list(numbers) == above else (len(entries) - 1) * (list(numbers) == rest)
        if is_named and not labels:
            fewest = 1
        elif len(numbers) > 1:
            fewest = 2
        else:  # one small number is a sum of others too often by chance
            fewest = 3 if labels and numbers[0] > 4 and list(numbers) == rest else len(entries)
        if others >= fewest and numbers[0] and "name" not in labels:
            name = labels[-1] if labels else "NAME"
            source.refuse(
                line,
                f"its numbers are the sums of {counted(others, 'other row')}; call it Total, "
                f"or if they are one pupil's, say so with --words {quoted(name + '=name')}",
            )
        above = [total + number for total, number in zip(above, numbers, strict=False)]


def _is_all_titles(cells: Sequence[str], game: AnyGame) -> bool:
    kinds = {kind_of(cell) for cell in cells if cell.strip()}
    return "" not in kinds and bool(kinds & {WINS, *numbers_of(game)})


class _Reader:
    """Goes down the rows. A header says how to read those below it."""

    def __init__(self, game: AnyGame, source: Source, rows: list[_Row]) -> None:
        self._game, self._source, self._rows = game, source, rows
        self._header: list[str] = []
        self._columns: dict[str, int] = {}  # the place of each kind that is read
        self._by_spaces = False  # whether those alone set the columns apart
        self._title = ""  # without columns, the measure of a bare number
        self._keys: set[object] = set()  # the results that have had a count of games
        self.titles, self.entries = Titles(source), list[_Entry]()
        self.begun = self.is_counted = False
        top = range(min(len(rows), MOST_TITLES))
        self._first_header = next((place for place in top if self._header_at(place)), 0)
        self._numbered = _count_up([row.cells for row in rows[self._first_header :]])

    def games_at(self, place: int) -> Games:
        line, written, cells = self._rows[place]
        if header := self._header_at(place):
            self._take_header(place, header)
            return []
        if self._by_spaces:
            cells = " ".join(cells).split()
        if _is_total(cells, self._columns):
            self._source.chose(line, "taken for a total")
            return []
        if self._columns:
            games = self._table_row(line, cells)
        elif fault := cell_fault(cell for cell in cells if self.begun or cell != MERGED):
            raise InputError(fault)
        elif place < self._first_header and not RESULTS.keys() & map(str.casefold, cells):
            self.titles.add(line, written)
            return []
        elif (told := self._line_of_words(line, cells)) is not None:
            games = [(one, 1) for one in told]
        elif self._may_be_title(place):
            self.titles.add(line, written)
            return []
        else:
            text = quoted(", ".join(filter(None, map(str.strip, written))))
            raise InputError(
                f"{text} is not understood. Results look like {examples(self._game)}; put a colon "
                f"after a name, and # before a remark. {_OWN_WORDS}"
            )
        if not games:
            self._source.chose(line, "passed over, with no game played")
        self.begun = True
        return games

    # Titles and headers

    def _may_be_title(self, place: int) -> bool:
        """Not if it could be a result in words that are unknown, or is shaped like the next row."""
        line, _, cells = self._rows[place]
        if self.begun or self._title or not self.titles.has_room:
            return False
        text, words = " ".join(cells).strip(), words_in(" ".join(cells))
        if kind_of(cells[0]) == LABEL or text.endswith("?") or {"won", "lost", "and"} <= {*words}:
            return not _HEDGE.search(" ".join(cells[1:]) or text)
        if len("".join(word for word in words if word in RESULTS)) > 1 or text.islower():
            return False
        below = [row for row in self._rows[place + 1 : place + 2] if row.line == line + 1]
        return not any(
            _shape(row.cells) == _shape(cells) != (1, False)
            and are_results(self._name_and_results(",".join(row.cells))[1])
            for row in below
        )

    def _header_at(self, place: int) -> list[str]:
        """The row's titles, if it is a header."""
        cells = self._rows[place].cells
        below = self._rows[place + 1].cells if place + 1 < len(self._rows) else []
        is_phrase = len(cells) == 1 and kind_of(cells[0]) in (WINS, LOSSES)  # as 'Game lost' is
        if len(cells) == 1 == len(below):  # spaces alone may set its columns apart
            words, under = cells[0].split(), below[0].split()
            if len(words) == len(under) and all(map(kind_of, words)):
                cells, below = words, under
        kinds = {i: kind for i, cell in enumerate(cells) if (kind := kind_of(cell))}
        if not set(kinds.values()) & {WINS, LOSSES, *numbers_of(self._game)}:
            return []
        if any(number_of(cell) is not None for cell in cells):
            return []
        # 'Ana,won' and 'King,won' are games. 'name,won' is a header, and so is 'won' above 'yes'.
        unsure = [i for i in kinds if _may_be_result(cells[i])]
        if not unsure:
            return cells
        if self._header:
            return cells if self._columns and cells == self._header else []
        answers = [below[i].casefold() for i in unsure if i < len(below)]
        answered = any(answer in ANSWERS or answer.isdigit() for answer in answers)
        sure = {
            kinds[i] for i in kinds if i not in unsure and cells[i].casefold() not in ("king", "no")
        }
        return cells if not self.begun and (answered or (sure and not is_phrase)) else []

    def _take_header(self, place: int, header: list[str]) -> None:
        source, written = self._source, self._rows[place].written
        self._by_spaces = len(header) > len(written)
        self._header, self._columns, self._title = header, {}, ""
        written = header if self._by_spaces else written
        wanted = {WINS, GAMES, LOSSES, *numbers_of(self._game)}
        named = named_columns(source.column, written, len(header)) if source.column else []
        for column in named or range(len(header)):
            kind = kind_of(header[column])
            if kind in wanted and self._columns.setdefault(kind, column) != column:
                raise InputError(f"two columns hold {kind}; name those to read with --column")
            if named and not kind:
                raise InputError(f"what does {column_names([column], written)} hold? {_OWN_WORDS}")
        if not self._columns.keys() - {GAMES}:
            raise InputError(f"--column names no column of results. {how_to_title(self._game)}")
        if len(self._columns) == 1:
            (only,) = self._columns.values()
            if re.search(r"wins|losses|games|times", header[only].casefold()):
                raise InputError(
                    "wins out of how many? Add a column games, or call this one result"
                )
        if not any(header[1:]):
            self._title, self._columns = kind_of(header[0]), {}
            return
        for column in [] if named else range(len(header)):
            if not kind_of(header[column]) and self._may_matter(place, column):
                raise InputError(
                    f"{column_names([column], written)} could hold results too. Say what it holds, "
                    f"as in --words {quoted(written[column] + '=games')}, or name the columns to "
                    "read with --column"
                )
        read = column_names(sorted(self._columns.values()), written)
        source.chose(0, f"the results were read from {read}")

    def _may_matter(self, place: int, column: int) -> bool:
        """Whether a column with an unknown title holds results, or how often each one came."""
        rows = self._rows[place + 1 : place + 1 + MOST_TITLES]
        table = [row.cells for row in rows if len(row.cells) >= len(self._header)]
        cells = [row[column].casefold() for row in table if row[column]]
        if cells and all(cell in RESULTS and len(cell) > 1 for cell in cells):
            return True
        keys = {tuple(row[i] for i in self._columns.values()) for row in table}
        return (
            self._columns.keys().isdisjoint({GAMES, LOSSES})
            and LABEL not in map(kind_of, self._header)
            and len(keys) == len(table) > 1
            and bool(cells)
            and all(map(str.isdecimal, cells))
            and any(int(b[:9]) != int(a[:9]) + 1 for a, b in pairwise(cells))
        )

    # Rows under a header

    def _table_row(self, line: int, cells: list[str]) -> Games:
        if any(cells[len(self._header) :]):
            raise InputError("more cells than the header has titles")
        padded = [*cells, *[""] * len(self._header)]
        texts = {kind: padded[column] for kind, column in self._columns.items()}
        labels = [cell for i, cell in enumerate(cells) if cell and i not in self._columns.values()]
        if fault := cell_fault(texts.values()):
            raise InputError(fault)
        filled = {text.casefold() for text in texts.values()}.difference(_BLANK)
        is_counted = GAMES in texts or {WINS, LOSSES} <= texts.keys()
        # In a row for one game, an empty cell could as well mean a loss.
        if filled == {ABSENT} or (is_counted and not filled):
            return []
        if is_counted:
            self.is_counted = True
            return self._counted_games(line, labels, texts)
        told = self._games_in_cells(texts)
        self._note(line, labels, told)
        return [(one, 1) for one in told]

    def _note(self, line: int, labels: list[str], told: list[Told]) -> None:
        if len(told) == 1 and (numbers := [n for name, n in told[0].items() if name != WINS]):
            self.entries.append(_Entry(line, labels, (numbers[0],)))

    def _games_in_cells(self, texts: dict[str, str]) -> list[Told]:
        found = []
        for kind, text in texts.items():
            if text.casefold() in _BLANK:
                continue
            if not are_results(words_in(text), kind) or re.search(r"\d,\d", text):
                looks = f"they look like {examples(self._game)}. {_OWN_WORDS}"
                raise InputError(f"{quoted(text)} is not a result; {looks}")
            found.append(games_in(words_in(text), self._game, kind))
        names = column_names(sorted(self._columns[kind] for kind in texts), self._header)
        if not found:
            raise InputError(f"no result in {names}; give one, or write {ABSENT}")
        if len(found) == 1:
            return found[0]
        told: Told = {}
        for first, *others in found:
            if others or any(told.setdefault(name, n) != n for name, n in first.items()):
                raise InputError(f"{names} do not tell of one and the same game")
        return [told]

    def _counted_games(self, line: int, labels: list[str], texts: dict[str, str]) -> Games:
        """A row for several games: a pupil's games and wins, or how often one result came."""
        counts = {kind: _count(texts.pop(kind)) for kind in (GAMES, LOSSES) if kind in texts}
        if LOSSES in counts or texts.get(WINS, "")[:1].isdigit():
            wins = _count(texts.pop(WINS)) if WINS in texts else counts[GAMES] - counts[LOSSES]
            games = counts.get(GAMES, wins + counts.get(LOSSES, 0))
            if not 0 <= wins <= games or games - wins != counts.get(LOSSES, games - wins):
                raise InputError("its wins, losses and games do not add up")
            shares: Games = [({WINS: 1}, wins), ({WINS: 0}, games - wins)]
            if not texts:
                self.entries.append(_Entry(line, labels, (games, wins)))
        else:
            shares = [({}, counts[GAMES])]
        told, *others = self._games_in_cells(texts) if texts else [{}]
        # Otherwise '20 games, 81 matches' would be taken for 20 games of 81 matches each.
        by_pupil = (
            any(map(_is_word, labels[: min(self._columns.values())]))
            or tuple(told.items()) in self._keys
        )
        if others or (told.keys() - {WINS} and (by_pupil or LABEL in map(kind_of, self._header))):
            raise InputError(
                "beside a count of games, a number could be a total; give a game a row"
            )
        self._keys.add(tuple(told.items()))
        return [(told | share, count) for share, count in shares if count]

    # Lines of words

    def _line_of_words(self, line: int, cells: list[str]) -> list[Told] | None:
        """Results side by side, perhaps after a number, a date and a name. None for other lines."""
        if self._source.column and not self._header:
            named = named_columns(self._source.column, self.titles.header, MOST_TITLES)
            cells = [cells[column] for column in named if column < len(cells)]
        text = _DATE.sub("", _REMARK.sub("", ",".join(filter(None, cells)))).strip(" ,:")
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        elif self._numbered and (number := _ROW_NUMBER.match(text)):
            if self._title not in ("", WINS, LOSSES):
                titles = f"game,{self._title} or {self._title},games"
                raise InputError(f"the first numbers count up; title both columns, as {titles}")
            text = text[number.end() :]
        name, words = self._name_and_results(text)
        if words == [ABSENT]:
            return []
        if not are_results(words, self._title) or _HEDGE.search(name):
            return None
        if any(are_results(words_in(part)) and not part.isdigit() for part in name.split(",")):
            return None
        if fault := cell_fault(cells):
            raise InputError(fault)
        told = games_in(words, self._game, self._title)
        if name:
            self._note(line, [name], told)
        return told

    def _name_and_results(self, text: str) -> tuple[str, list[str]]:
        """No words, if it is not clear where the name ends."""
        words = words_in(text)
        if are_results(words, self._title) and words[:1] != ["king"]:
            return "", words
        name, *rest = _NAME_END.split(text, maxsplit=1)
        if rest and not self._ends_in_result(name):
            return name, words_in(rest[0])
        if (numbered := _NUMBERED_NAME.match(text)) and kind_of(numbered[1]) == LABEL:
            return numbered[0], words_in(text[numbered.end() :])
        # Without a colon, only a cell of its own or its capitals show that something is a name.
        name, *rest = re.split(r"[,;|\t]", text, maxsplit=1)
        if rest and not self._ends_in_result(name):
            surname = re.match(r"([^\W\d]{2,}),(?=[^,]+$)", rest[0])
            if surname and _is_capitalised(surname[1]) and not are_results(words_in(surname[1])):
                return f"{name} {surname[1]}", words_in(rest[0][surname.end() :])
            may_be_slip = name.islower() and all(word in RESULTS for word in words[1:3])
            return name, [] if may_be_slip and len(words) > 2 else words_in(rest[0])
        parts = text.split()
        size = len(list(takewhile(_is_capitalised, parts[:-1])))
        name, words = " ".join(parts[:size]), words_in(" ".join(parts[size:]))
        # 'Ana L' is a name, 'Games won' and 'Week 3' are titles, and 'Table 4 3' is unclear.
        is_prose = kind_of(name) or words[:1] in (["l"], ["w"]) or not name
        is_prose = is_prose or (not self._title and all(map(str.isdigit, words)))
        is_one = are_results(words, self._title) and not is_prose
        is_one = is_one and len(games_in(words, self._game, self._title)) == 1
        return name, words if is_one or words == [ABSENT] else []

    def _ends_in_result(self, name: str) -> bool:
        last = "".join(name.split()[-1:])
        return last in RESULTS or last in NOUNS or bool({"won", "lost"} & {*words_in(name)[1:]})


def _may_be_result(title: str) -> bool:
    """'You won' may, but neither 'Did you win?' nor 'Games won'."""
    words = re.findall(r"\w+", title.casefold())
    is_heading = words[:1] in (["did"], ["how"], ["was"], ["have"], ["number"])
    is_heading |= kind_of(title) not in (WINS, LOSSES) or "games" in words or "times" in words
    return are_results(words_in(title)) or (
        sum(w in RESULTS for w in words) == 1 and not is_heading
    )


def _is_capitalised(word: str) -> bool:
    return (
        word[:1].isalpha()
        and not word[0].islower()
        and word.casefold().rstrip(",.") not in ("won", "lost", *NOUNS)
    )


def _is_word(cell: str) -> bool:
    return cell[:1].isalpha()


def _shape(cells: Sequence[str]) -> tuple[int, bool]:
    return sum(map(bool, cells)), ":" in cells[0]


def _is_total(cells: Sequence[str], columns: dict[str, int]) -> bool:
    """By its first words. 'Total' in a pupil's note is no sum."""
    first = next((cell for cell in cells if _is_word(cell)), "")
    return bool(_TOTAL.fullmatch(first if columns else re.split(r":|\s+(?=\d)", first)[0]))


def _count(text: str) -> int:
    count = number_of(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text))
    if count is None:
        raise InputError(f"{quoted(text)} is not a number of games; write 0 for none")
    return count


def _count_up(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows that open with a number and go on are numbered 1, 2, 3…"""
    found = (_ROW_NUMBER.match(",".join(cells)) for cells in rows)
    numbers = [int(match[1]) for match in found if match and match[2].casefold() not in NOUNS]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
