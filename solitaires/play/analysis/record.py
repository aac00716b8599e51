"""The player's record, which adds up what was written down in the saves, deleted ones included.

A win chance is its own mean over whatever comes next. So if a game that is left, or helped, counts
at the chance that it had just then, no way of choosing when to stop can improve the record.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from math import exp, lgamma, log, log1p
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import astuple, replace

from solitaires.core.game import AnyGame
from solitaires.games import GAMES
from solitaires.play.results import Rarity, Result, Reviewed
from solitaires.play.stored.ledger import Row, games_among, row_of
from solitaires.play.stored.library import OWN_SHELVES, SavedGame, collector_paused, read_shelf
from solitaires.play.stored.saves import SaveHeader, game_of

_RARE = 0.25  # what is likelier than this is not worth a mention


class Played(NamedTuple):
    """A game, and the result at which it counts."""

    entry: SavedGame
    header: SaveHeader
    result: Result
    seconds: float | None = None  # of play; a game helped part-way splits them
    times: int = 1  # a run's like losses stand together


@dataclass(frozen=True)
class Luck:
    """Wins beside the wins that the odds expected."""

    games: int
    wins: int
    open_chances: list[float]  # of the games that were left, or went on with help
    expected: float

    @cached_property
    def percentile(self) -> float:
        """The share of records of this length that the odds would make worse."""
        return percentile(self.wins, self.open_chances, self.games, self.expected)


class Bests(NamedTuple):
    """Each is None until a game has set it."""

    score: int | None = None
    seconds: int | None = None
    moves: int | None = None


@dataclass
class Line:
    """The games of one variant, with help or without, in the order played."""

    kind: AnyGame
    assisted: bool
    balance: int | None = None  # the whole variant's, if it is played for money
    played: list[Played] = field(default_factory=list)

    @cached_property
    def games(self) -> int:
        return sum(played.times for played in self.played)

    @property
    def title(self) -> str:
        return self.played[0].entry.game

    @cached_property
    def _results(self) -> list[Result]:
        return [played.result for played in self.played]

    @cached_property
    def wins(self) -> int:
        return sum(result.status == "won" for result in self._results)

    @cached_property
    def bests(self) -> Bests:
        """From unaided play. Only a win has a time and a count of moves."""
        if self.assisted or not self.kind.scorer:
            return Bests()
        return Bests(
            max((s.score for s in self._results if s.score is not None), default=None),
            min(self._win_times, default=None),
            min((s.moves for s in self._results if s.moves), default=None),
        )

    @cached_property
    def _win_times(self) -> list[int]:
        return [s.seconds for s in self._results if s.status == "won" and s.seconds is not None]

    @property
    def average_time(self) -> float | None:
        return fmean(self._win_times) if self._win_times else None

    @cached_property
    def total_time(self) -> float | None:
        times = [played.seconds for played in self.played if played.seconds is not None]
        return sum(times) if times else None

    @cached_property
    def open_games(self) -> int:
        return sum(result.status == "playing" for result in self._results)

    @cached_property
    def _runs(self) -> list[tuple[bool, int]]:
        """A game that was left ends a run of wins, unless it is the latest or a sure win."""
        *games, last = self.played
        if last.result.status != "playing" or last.header.assists:
            games.append(last)
        results = (played for played in games if not _is_sure(played.result))
        runs = groupby(results, key=lambda played: played.result.status == "won")
        return [(won, sum(played.times for played in run)) for won, run in runs]

    def streak(self, won: bool) -> tuple[int, int]:
        """The present and the longest run of wins, or of games without one."""
        present = self._runs[-1][1] if self._runs and self._runs[-1][0] == won else 0
        return present, max((length for kind, length in self._runs if kind == won), default=0)

    @cached_property
    def luck(self) -> Luck | None:
        """A game whose chance was never worked out is left out, won or not, if it has choices.

        Any other counts as the mean of the rest, since it is the quick losses that lack a chance.
        """
        known = [played for played in self.played if played.result.expected is not None]
        if not (known and self.kind.headline_name):
            return None
        usual = fmean([p.result.expected or 0.0 for p in known], [p.times for p in known])
        judged = known if self.kind.adviser else self.played
        games, results = sum(p.times for p in judged), [p.result for p in judged]
        left = [usual if s.chance is None else s.chance for s in results if s.status == "playing"]
        return Luck(games, sum(s.status == "won" for s in results), left, usual * games)

    @cached_property
    def reviews(self) -> list[Reviewed]:
        """An unaided line has those in which no help had a part."""
        return [review for played in self._whole_games() if (review := played.header.reviewed)]

    @cached_property
    def unreviewed(self) -> list[SavedGame]:
        if not self.kind.adviser:
            return []
        over = (played for played in self._whole_games() if played.result.status != "playing")
        return [played.entry for played in over if not played.header.reviewed]

    def _whole_games(self) -> Iterator[Played]:
        return (
            played
            for played in self.played
            if played.result is played.header.result
            or played.result.status == played.header.result.status != "playing"
        )

    @cached_property
    def sights(self) -> list["Sight"]:
        """The rarest first, each kind once."""
        seen: dict[Rarity, list[Played]] = defaultdict(list)
        for played in self.played:
            if (rarity := played.result.rarest) and rarity.chance <= _RARE and not self.assisted:
                seen[rarity].append(played)
        sights = (
            Sight(r, games[0].entry, sum(p.times for p in games)) for r, games in seen.items()
        )
        return sorted(sights, key=lambda sight: sight.rarity.chance)


class Sight(NamedTuple):
    rarity: Rarity
    first: SavedGame
    times: int


def _is_sure(result: Result) -> bool:
    return result.status == "playing" and result.chance == 1


@collector_paused()
def read_record() -> "Record":
    return Record([entry for shelf in OWN_SHELVES for entry in read_shelf(shelf)])


class Record:
    def __init__(self, entries: Sequence[SavedGame]) -> None:
        whole = {
            (entry.shelf, entry.id): Played(entry, header, header.result, header.seconds)
            for entry in entries
            if (header := entry.header)
        }
        self.damaged = len(entries) - len(whole)
        deals: dict[bytes, list[Row]] = defaultdict(list)
        for place, played in whole.items():
            row = row_of(place, played.header)
            deals[row.deal].append(row)
        counted: list[tuple[Row, Played, bool]] = []
        balances: dict[str, int] = defaultdict(int)
        for first, *repeats in filter(None, map(games_among, deals.values())):
            counted += [(first, *part) for part in _parts(whole[first.place], repeats)]
            counted += [(row, whole[row.place], True) for row in repeats]
            if first.money is not None:
                balances[first.key] += first.money
        lines: dict[tuple[bool, str], Line] = {}
        for row, played, assisted in sorted(counted, key=lambda part: part[0].order):
            if (assisted, row.key) not in lines:
                lines[assisted, row.key] = Line(
                    game_of(played.header), assisted, balances.get(row.key)
                )
            lines[assisted, row.key].played.append(played)
        self.lines = sorted(
            lines.values(), key=lambda x: (x.assisted, [*GAMES].index(x.kind.name), x.kind.variant)
        )

    @cached_property
    def sights(self) -> list[Sight]:
        sights = (sight for line in self.lines for sight in line.sights)
        return sorted(sights, key=lambda sight: sight.rarity.chance)


def _parts(first: Played, repeats: Sequence[Row]) -> Iterator[tuple[Played, bool]]:
    """A deal's first game as it counts, and whether that is apart. One helped part-way is both."""
    header, result = first.header, first.result
    for losses in header.run.lost if header.run else ():
        lost = Result("lost", result.expected, 0.0, losses.rarest)
        yield first._replace(result=lost, times=losses.count), False
    if not (unaided := unaided_of(header, repeats)):
        yield first, True
        return
    if unaided.status != result.status or (header.assists and result.status == "playing"):
        yield first._replace(result=unaided, seconds=unaided.seconds), False
        rest = header.seconds and max(header.seconds - (unaided.seconds or 0), 0)
        yield first._replace(seconds=rest), True
    else:
        yield first._replace(result=unaided), False


def unaided_of(header: SaveHeader, later: Sequence[Row]) -> Result | None:
    """The result at which a game counts as the player's own. `later` games had its cards."""
    result = header.unaided or (None if header.assists else header.result)
    if result and _is_sure(result) and header.result.status == "won":
        result = header.result
    # A save with no order never noted that it went on after another game had explored its deal.
    if result and header.order is None and later and later[0].started < header.updated.timestamp():
        result = replace(result, score=None, seconds=None, moves=None)
        if result.status == "won":
            return replace(result, status="playing", chance=result.expected, rarest=None)
    return result


def percentile(wins: int, open_chances: Sequence[float], games: int, expected: float) -> float:
    """Ties count half, and open games are played out in every way: its mean is 1/2."""
    law = _binomial(games, expected / games, wins + len(open_chances))
    worse = [total - tie / 2 for total, tie in zip(accumulate(law), law, strict=True)]
    to_come = _binomial(len(open_chances), fmean(open_chances or [0]), len(open_chances))
    share = sum(chance * worse[wins + more] for more, chance in enumerate(to_come))
    return min(max(share, 1e-6), 1 - 1e-6)


def _binomial(count: int, chance: float, most: int) -> list[float]:
    """The chances of 0 to `most` hits."""
    if not 0 < chance < 1:
        return [float(hits == count * round(chance)) for hits in range(most + 1)]
    orders, hit, miss = lgamma(count + 1), log(chance), log1p(-chance)
    return [
        exp(orders - lgamma(k + 1) - lgamma(count - k + 1) + k * hit + (count - k) * miss)
        for k in range(most + 1)
    ]


def error_trend(reviews: Sequence[Reviewed], most: int) -> list[float]:
    """Win chance given away in a deal, in up to `most` equal stretches of games, oldest first."""
    count = min(len(reviews), most)
    cuts = [len(reviews) * index // max(count, 1) for index in range(count + 1)]
    totals = (total_of(reviews[start:stop]) for start, stop in pairwise(cuts))
    return [total.errors / max(total.deals, 1) for total in totals]


def total_of(reviews: Sequence[Reviewed]) -> Reviewed:
    return Reviewed(*map(sum, zip(*(astuple(review)[:5] for review in reviews), strict=True)))
