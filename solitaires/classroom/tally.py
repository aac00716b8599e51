"""The tally of a class's finished games, kept up to date, as the projector and phones show it.

While the exact figures are hidden, nothing here depends on them: not even the length of a bar.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.jobs import final, finished
from solitaires.core.numbers import percent
from solitaires.core.text import counted, sentence, source_name
from solitaires.lab.tally.measures import measures_of
from solitaires.lab.tally.pools import Pools
from solitaires.lab.tally.sources import pool_save
from solitaires.lab.tally.verdict import Comparison, Share, TallyResult
from solitaires.play.stored.library import save_bytes
from solitaires.play.stored.saves import SaveHeader, decode_as

_SCALES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)


class Line(Struct, frozen=True):
    label: str
    count: str  # "12 of 40"
    share: str
    exact: str  # empty while it is hidden
    bar: float  # the share's length, from 0 to 1
    tick: float  # and the exact figure's place along it


class Lines(Struct, frozen=True):
    title: str
    lines: Sequence[Line]


class Results(Struct, frozen=True):
    summary: str  # "The class has finished 137 games"
    legend: Sequence[str]  # titles for a line's count, its share and its exact figure
    tables: Sequence[Lines]  # the first line of the first is what the lesson leads with


class LiveTally:
    def __init__(self, game: AnyGame, paths: Iterable[Path]) -> None:
        self._pools, self._measures = Pools(), finished(measures_of(game))
        self.pool = self._pools.of(game)
        self.trail: list[float] = []  # the leading share, after each game
        self._results: dict[bool, Results] = {}
        self.found = self._compare()
        saves = []
        for path in paths:
            try:
                saves.append(decode_as(SaveHeader, save_bytes(str(path)), source_name(path)))
            except InputError as error:
                self._pools.faults[path.name] = str(error)
        for save in sorted(saves, key=lambda save: save.updated):
            self.add(save)

    def add(self, save: SaveHeader) -> None:
        games, pools = self.pool.games, self._pools
        try:
            final(pool_save(pools, save, name := f"a game of {save.pupil}", ""))
        except InputError as error:
            pools.faults[name] = str(error)
        if self.pool.games > games:
            first = self._measures[0]
            hits = sum(self.pool.seen[first.name][value] for value in first.bins[0].values)
            self.trail.append(hits / self.pool.games)
        self.found, self._results = self._compare(), {}

    def _compare(self) -> TallyResult:
        return TallyResult(self._pools, [Comparison(self.pool, self._measures)])

    @property
    def lead(self) -> Share:
        return self.found.variants[0].shares[self._measures[0].name][0]

    def results(self, hidden: bool) -> Results:
        if hidden not in self._results:
            shares, games = self.found.variants[0].shares, self.pool.games
            self._results[hidden] = Results(
                f"The class has finished {counted(games, 'game')}",
                ("games", "the class", "exact")[: 3 - hidden],
                [Lines(sentence(m.title), _lines(shares[m.name], hidden)) for m in self._measures],
            )
        return self._results[hidden]

    def record_of(self, name: str) -> str:
        """'won 1 of 3'."""
        if not (row := self.pool.pupil(name)):
            return "first game"
        can_win = self.pool.game.headline_name
        return f"won {row.wins:,} of {row.games:,}" if can_win else counted(row.games, "deal")


def _lines(shares: Sequence[Share], hidden: bool) -> list[Line]:
    pairs = [(share.observed or 0.0, 0.0 if hidden else float(share.exact)) for share in shares]
    scale = next(scale for scale in _SCALES if scale >= max(map(max, pairs)))
    return [
        Line(
            share.label,
            f"{share.hits:,} of {share.games:,}",
            percent(observed, 1) if share.games else "–",
            "" if hidden else "<0.01%" if 0 < share.exact < 1e-4 else percent(share.exact),
            round(observed / scale, 3),
            round(exact / scale, 3),
        )
        for share, (observed, exact) in zip(shares, pairs, strict=True)
    ]
