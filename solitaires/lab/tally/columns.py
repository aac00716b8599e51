"""Results in a table: telling its header from a result, and reading the rows below it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.rows import cell_fault, column_names, named_columns
from solitaires.core.text import Source, quoted
from solitaires.lab.tally import phrases
from solitaires.lab.tally.measures import WINS, Reported, numbers_of
from solitaires.lab.tally.phrases import ABSENT, GAMES, LABEL, LOSSES, OWN_WORDS, kind_of, words_in

_BLANK = ("", "-", "–", "—", "n/a", "na")
_NAME_TITLES = [
    re.compile(titles, re.IGNORECASE)
    for titles in (
        r"(.*\W)?(first|last|sur|full)?name\W*",
        "pupil|student|player",
        "username|group",
    )
]


class RowResults(NamedTuple):
    games: Sequence[tuple[Reported, int]] = ()  # each result, and the number of games that had it
    labels: Sequence[str] = ()  # the row's name, date and notes
    summands: tuple[int, ...] = ()  # the numbers that a row of sums would add up
    pupil: str = ""

    @classmethod
    def one_each(cls, games: list[Reported], labels: Sequence[str]) -> "RowResults":
        numbers = [n for name, n in games[0].items() if name != WINS] if len(games) == 1 else []
        return cls([(game, 1) for game in games], labels, tuple(numbers[:1]))


class Columns:
    """What the latest header says about the rows below it."""

    def __init__(self, game: AnyGame, source: Source) -> None:
        self._game, self._source = game, source
        self._counted_results: set[object] = set()  # those that have had a count of games
        self.header: list[str] = []
        self.places: dict[str, int] = {}  # the column of each kind that is read
        self._names: list[int] = []  # the columns that say whose a row is
        self.measure = ""  # under a header of one title, what a bare number counts
        self.by_spaces = False  # whether spaces alone set the columns apart
        self.count_games = False  # whether any row gave a number of games, as a summary would

    def titles_in(self, cells: list[str], below: list[str], has_results: bool) -> list[str]:
        """The row's titles, if it is a header. `has_results` says that some stand above it."""
        is_phrase = len(cells) == 1 and kind_of(cells[0]) in (WINS, LOSSES)  # as 'Game lost' is
        if len(cells) == 1 == len(below):  # spaces alone may set its columns apart
            words, under = cells[0].split(), below[0].split()
            if len(words) == len(under) and all(map(kind_of, words)):
                cells, below = words, under
        kinds = {i: kind for i, cell in enumerate(cells) if (kind := kind_of(cell))}
        if not set(kinds.values()) & {WINS, LOSSES, *numbers_of(self._game)}:
            return []
        if any(phrases.number_of(cell) is not None for cell in cells):
            return []
        # 'Ana,won' and 'King,won' are games. 'name,won' is a header, and so is 'won' above 'yes'.
        unsure = [i for i in kinds if _may_be_result(cells[i])]
        if not unsure:
            return cells
        if self.header:
            return cells if self.places and cells == self.header else []
        answers = [below[i].casefold() for i in unsure if i < len(below)]
        answered = any(answer in phrases.ANSWERS or answer.isdigit() for answer in answers)
        sure = any(i not in unsure and cells[i].casefold() not in ("king", "no") for i in kinds)
        return cells if not has_results and (answered or (sure and not is_phrase)) else []

    def take_header(self, header: list[str], written: list[str], below: list[list[str]]) -> None:
        """`header` is in the tally's words, and `written` in the user's, for messages."""
        source = self._source
        self.by_spaces = len(header) > len(written)
        self.header, self.places, self.measure = header, {}, ""
        written = header if self.by_spaces else written
        wanted = {WINS, GAMES, LOSSES, *numbers_of(self._game)}
        named = named_columns(source.column, written, len(header)) if source.column else []
        for column in named or range(len(header)):
            kind = kind_of(header[column])
            if kind in wanted and self.places.setdefault(kind, column) != column:
                raise InputError(f"two columns hold {kind}; name those to read with --column")
            if named and not kind:
                raise InputError(f"what does {column_names([column], written)} hold? {OWN_WORDS}")
        if not self.places.keys() - {GAMES}:
            remedy = phrases.how_to_title(self._game)
            raise InputError(f"--column names no column of results. {remedy}")
        first, *others = (header[column].casefold() for column in self.places.values())
        if not others and re.search(r"wins|losses|games|times", first):
            raise InputError("wins out of how many? Add a column games, or call this one result")
        if not any(header[1:]):
            self.measure, self.places = kind_of(header[0]), {}
            return
        for column in [] if named else range(len(header)):
            if not kind_of(header[column]) and self._may_matter(column, below):
                raise InputError(
                    f"{column_names([column], written)} could hold results too. Say what it holds, "
                    f"as in --words {quoted(written[column] + '=games')}, or name the columns to "
                    "read with --column"
                )
        self._names = self._name_columns()
        read = column_names(sorted(self.places.values()), written)
        source.chose(0, f"the results were read from {read}")

    def _name_columns(self) -> list[int]:
        """Those with the surest titles or, without any, the unknown ones before the results."""
        for titles in _NAME_TITLES:
            if found := [i for i, title in enumerate(self.header) if titles.fullmatch(title)]:
                return found
        return [i for i in range(min(self.places.values())) if not kind_of(self.header[i])]

    def pupil_in(self, written: list[str]) -> str:
        cells = [written[column].strip() for column in self._names if column < len(written)]
        is_titled = any(kind_of(self.header[column]) == LABEL for column in self._names)
        return " ".join(cell for cell in cells if is_titled or any(map(str.isalpha, cell)))

    def _may_matter(self, column: int, below: list[list[str]]) -> bool:
        """Whether a column with an unknown title holds results, or how often each one came."""
        table = [row for row in below if len(row) >= len(self.header)]
        cells = [row[column].casefold() for row in table if row[column]]
        if cells and all(cell in phrases.RESULTS and len(cell) > 1 for cell in cells):
            return True
        results = {tuple(row[i] for i in self.places.values()) for row in table}
        return (
            self.places.keys().isdisjoint({GAMES, LOSSES})
            and LABEL not in map(kind_of, self.header)
            and len(results) == len(table) > 1
            and all(map(str.isdecimal, cells))
            and any(int(b[:9]) != int(a[:9]) + 1 for a, b in pairwise(cells))  # not row numbers
        )

    def read_row(self, cells: list[str]) -> RowResults:
        if any(cells[len(self.header) :]):
            raise InputError("more cells than the header has titles")
        padded = [*cells, *[""] * len(self.header)]
        texts = {kind: padded[column] for kind, column in self.places.items()}
        labels = [cell for i, cell in enumerate(cells) if cell and i not in self.places.values()]
        if fault := cell_fault(texts.values()):
            raise InputError(fault)
        filled = {text.casefold() for text in texts.values()}.difference(_BLANK)
        counts_games = GAMES in texts or {WINS, LOSSES} <= texts.keys()
        # In a row for one game, an empty cell could as well mean a loss.
        if filled == {ABSENT} or (counts_games and not filled):
            return RowResults()
        if counts_games:
            self.count_games = True
            return self._read_counts(texts, labels)
        return RowResults.one_each(self._games_in(texts), labels)

    def _games_in(self, texts: dict[str, str]) -> list[Reported]:
        """One cell may list several games, but several cells must tell of the same one."""
        found = []
        for kind, text in texts.items():
            if text.casefold() in _BLANK:
                continue
            if not phrases.are_results(words_in(text), kind) or re.search(r"\d,\d", text):
                looks = f"they look like {phrases.examples(self._game)}. {OWN_WORDS}"
                raise InputError(f"{quoted(text)} is not a result; {looks}")
            found.append(phrases.games_in(words_in(text), self._game, kind))
        names = column_names(sorted(self.places[kind] for kind in texts), self.header)
        if not found:
            raise InputError(f"no result in {names}; give one, or write {ABSENT}")
        if len(found) == 1:
            return found[0]
        game: Reported = {}
        for first, *others in found:
            if others or any(game.setdefault(name, n) != n for name, n in first.items()):
                raise InputError(f"{names} do not tell of one and the same game")
        return [game]

    def _read_counts(self, texts: dict[str, str], labels: list[str]) -> RowResults:
        """A row for several games: a pupil's games and wins, or how often one result came."""
        counts = {kind: _count(texts.pop(kind)) for kind in (GAMES, LOSSES) if kind in texts}
        summands: tuple[int, ...] = ()
        if LOSSES in counts or texts.get(WINS, "")[:1].isdigit():
            wins = _count(texts.pop(WINS)) if WINS in texts else counts[GAMES] - counts[LOSSES]
            games = counts.get(GAMES, wins + counts.get(LOSSES, 0))
            if not 0 <= wins <= games or games - wins != counts.get(LOSSES, games - wins):
                raise InputError("its wins, losses and games do not add up")
            shares = [({WINS: 1}, wins), ({WINS: 0}, games - wins)]
            summands = () if texts else (games, wins)
        else:
            shares = [({}, counts[GAMES])]
        result, *others = self._games_in(texts) if texts else [{}]
        # Otherwise '20 games, 81 matches' would be taken for 20 games of 81 matches each.
        is_a_pupils = (
            any(label[:1].isalpha() for label in labels[: min(self.places.values())])
            or tuple(result.items()) in self._counted_results
            or LABEL in map(kind_of, self.header)
        )
        if others or (result.keys() - {WINS} and is_a_pupils):
            raise InputError(
                "beside a count of games, a number could be a total; give a game a row"
            )
        self._counted_results.add(tuple(result.items()))
        return RowResults([(result | share, n) for share, n in shares if n], labels, summands)


def _may_be_result(title: str) -> bool:
    """'You won' may, but neither 'Did you win?' nor 'Games won'."""
    words = re.findall(r"\w+", title.casefold())
    is_heading = words[:1] in (["did"], ["how"], ["was"], ["have"], ["number"])
    is_heading |= kind_of(title) not in (WINS, LOSSES) or "games" in words or "times" in words
    has_one_result = sum(word in phrases.RESULTS for word in words) == 1
    return phrases.are_results(words_in(title)) or (has_one_result and not is_heading)


def _count(text: str) -> int:
    count = phrases.number_of(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text))
    if count is None:
        raise InputError(f"{quoted(text)} is not a number of games; write 0 for none")
    return count
