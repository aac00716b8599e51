"""Results in a table: which titles its header has, and the games of each row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.rows import column_names
from solitaires.core.text import quoted
from solitaires.lab.tally.outcomes import CARD, WINS, Told
from solitaires.lab.tally.phrases import (
    NOUNS,
    are_results,
    examples,
    games_in,
    number_of,
    words_in,
)

GAMES, LOSSES, LABEL = "games", "losses", "label"
_TITLES = {
    title: kind
    for kind, titles in {
        WINS: "result,results,outcome,won,win,wins,games won,won lost,win loss,won or lost,w l",
        LOSSES: "lost,losses,games lost",
        GAMES: "games,played,games played,deals,count,frequency,times,tries,attempts",
        CARD: "end,ended,ended at,lost at,stopped at",
        LABEL: "name,pupil,student,player,group,game,deal,trial,date,no",
    }.items()
    for title in titles.split(",")
}
_AROUND_A_NOUN = re.compile(r"no|in|the|a|pile|at|on|which|game|deal|ended|lost|turned|last|count")
_BLANK = ("", "-", "–", "—", "n/a", "na")


def kind_of(cell: str) -> str:
    """What a column with this title holds; empty if it is no title that we know."""
    words = [w for w in re.findall(r"[^\W_]+", cell.casefold()) if w not in ("number", "of")]
    nouns = {NOUNS[word] for word in words if word in NOUNS and word != "at"}
    if len(nouns) == 1 and all(word in NOUNS or _AROUND_A_NOUN.fullmatch(word) for word in words):
        return nouns.pop()
    return LABEL if cell.strip() == "#" else _TITLES.get(" ".join(words), "")


@dataclass
class Columns:
    game: AnyGame
    header: Sequence[str]
    places: dict[str, int]  # of the columns that are read, by kind
    _counted: set[object] = field(default_factory=set)

    @property
    def names(self) -> str:
        return column_names(sorted(self.places.values()), self.header)

    def games_of(self, cells: Sequence[str]) -> list[tuple[Told, int]]:
        """Each result in a row, with the number of games that had it."""
        if any(cell.strip() for cell in cells[len(self.header) :]):
            raise InputError("more cells than the header has titles")
        padded = [*cells, *[""] * len(self.header)]
        texts = {kind: padded[place].strip() for kind, place in self.places.items()}
        if texts.keys() & {GAMES, LOSSES}:
            return self._counted_games(texts)
        if WINS in texts and "wins" in self.header[self.places[WINS]].casefold():
            raise InputError("wins out of how many? Add a column games, or call this one result")
        return [(told, 1) for told in self._games(texts)]

    def _games(self, texts: dict[str, str]) -> list[Told]:
        found = [
            self._cell(text, kind) for kind, text in texts.items() if text.lower() not in _BLANK
        ]
        if not found:
            raise InputError(f"no result in {self.names}; give one, or take the line out")
        if len(found) == 1:
            return found[0]
        told: Told = {}
        for first, *others in found:
            if others or any(told.setdefault(name, n) != n for name, n in first.items()):
                raise InputError(f"{self.names} do not tell of one and the same game")
        return [told]

    def _cell(self, text: str, kind: str) -> list[Told]:
        words = words_in(text)
        if not are_results(words, kind) or re.search(r"\d,\d", text):
            raise InputError(
                f"{quoted(text)} is not a result; they look like {examples(self.game)}"
            )
        return games_in(words, self.game, kind)

    def _counted_games(self, texts: dict[str, str]) -> list[tuple[Told, int]]:
        """A row for several games: a pupil's games and wins, or how often one result came."""
        counts = {kind: _count(texts.pop(kind)) for kind in (GAMES, LOSSES) if kind in texts}
        if LOSSES in counts or texts.get(WINS, "")[:1].isdigit():
            if WINS not in texts:
                counts[WINS] = counts.get(GAMES, 0) - counts[LOSSES]
            wins = counts[WINS] if WINS in counts else _count(texts.pop(WINS))
            games = counts.get(GAMES, wins + counts.get(LOSSES, 0))
            if not 0 <= wins <= games or games - wins != counts.get(LOSSES, games - wins):
                raise InputError("its wins, losses and games do not add up")
            shares: list[tuple[Told, int]] = [({WINS: 1}, wins), ({WINS: 0}, games - wins)]
        else:
            shares = [({}, counts[GAMES])]
        told, *others = self._games(texts) if texts else [{}]
        # Otherwise '20 games, 81 matches' would be taken for 20 games of 81 matches each.
        by_pupil = LABEL in map(kind_of, self.header) or tuple(told.items()) in self._counted
        if others or (told.keys() - {WINS} and by_pupil):
            raise InputError(
                "beside a count of games, a number could be a total; give a game a row"
            )
        self._counted.add(tuple(told.items()))
        return [(told | share, count) for share, count in shares if count]


def _count(text: str) -> int:
    count = number_of(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text))
    if count is None:
        raise InputError(f"{quoted(text)} is not a number of games")
    return count
