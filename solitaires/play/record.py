"""The player's record, derived from the saves, deleted ones included.

A win chance is its own mean over whatever comes next. So if a game that is left, or helped, counts
at the chance that it had just then, no way of choosing when to stop can improve the record.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import accumulate, groupby, pairwise, repeat
from math import exp, lgamma, log, log1p
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import astuple, replace

from solitaires.core.game import AnyGame
from solitaires.games import GAMES, make_game
from solitaires.play.library import SavedGame, collector_paused, read_shelf
from solitaires.play.saves import Cover
from solitaires.play.standing import Rarity, Reviewed, Standing

_RARE = 0.25  # what is likelier than this is not worth a mention


class Played(NamedTuple):
    """A game, and the standing at which it counts."""

    entry: SavedGame
    cover: Cover
    standing: Standing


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

    game: str
    variant: str
    assisted: bool
    played: list[Played] = field(default_factory=list)
    balance: int | None = None  # the whole variant's, if it is played for money

    @cached_property
    def kind(self) -> AnyGame:
        return make_game(self.game)

    @property
    def title(self) -> str:
        return self.played[0].entry.game

    @cached_property
    def _standings(self) -> list[Standing]:
        return [played.standing for played in self.played]

    @cached_property
    def wins(self) -> int:
        return sum(standing.status == "won" for standing in self._standings)

    @property
    def for_money(self) -> bool:
        return self.played[0].cover.stake is not None

    @cached_property
    def bests(self) -> Bests:
        """From unaided play. Only a win has a time and a count of moves."""
        if self.assisted or not self.kind.scorer:
            return Bests()
        wins = [played for played in self.played if played.standing.status == "won"]
        return Bests(
            max((s.score for s in self._standings if s.score is not None), default=None),
            min((s.seconds for s in self._standings if s.seconds is not None), default=None),
            min(filter(None, map(_moves_of, wins)), default=None),
        )

    @cached_property
    def expected(self) -> float | None:
        """Wins. A game whose odds were never worked out counts as the mean of the others."""
        known = [s.expected for s in self._standings if s.expected is not None]
        return fmean(known) * len(self.played) if known else None

    @cached_property
    def open_chances(self) -> list[float]:
        usual = (self.expected or 0.0) / len(self.played)
        open_games = (s for s in self._standings if s.status == "playing")
        return [usual if s.chance is None else s.chance for s in open_games]

    @cached_property
    def _runs(self) -> list[tuple[bool, int]]:
        """A game that was left ends a run of wins, unless it is the latest or a sure win."""
        standings = self._standings
        if standings[-1].status == "playing" and not self.played[-1].cover.assists:
            standings = standings[:-1]
        results = (s.status == "won" for s in standings if not self._is_sure(s))
        return [(won, len(list(run))) for won, run in groupby(results)]

    def _is_sure(self, standing: Standing) -> bool:
        chance = standing.real_chance if self.kind.ceiling_name else standing.chance
        return standing.status == "playing" and chance == 1

    def streak(self, won: bool) -> tuple[int, int]:
        """The present and the longest run of wins, or of games without one."""
        present = self._runs[-1][1] if self._runs and self._runs[-1][0] == won else 0
        return present, max((length for kind, length in self._runs if kind == won), default=0)

    @cached_property
    def luck(self) -> Luck | None:
        """A ceiling says nothing of luck, so a game that has only that is left out, won or not."""
        if self.assisted or not self.kind.headline_name:
            return None
        if not self.kind.ceiling_name:
            if self.expected is None:
                return None
            return Luck(len(self.played), self.wins, self.open_chances, self.expected)
        known = [s for s in self._standings if s.real_expected is not None]
        wins = sum(s.status == "won" for s in known)
        chances = [s.real_chance or 0.0 for s in known if s.status == "playing"]
        expected = sum(s.real_expected or 0.0 for s in known)
        return Luck(len(known), wins, chances, expected) if known else None

    @cached_property
    def reviews(self) -> list[Reviewed]:
        """An unaided line has those in which no help had a part."""
        return [review for played in self._whole_games() if (review := self._review_of(played))]

    @cached_property
    def unreviewed(self) -> list[SavedGame]:
        if not self.kind.adviser:
            return []
        over = (played for played in self._whole_games() if played.standing.status != "playing")
        return [played.entry for played in over if not self._review_of(played)]

    def _review_of(self, played: Played) -> Reviewed | None:
        review = played.cover.reviewed
        return review if review and (review.basis == "play" or not self.kind.ceiling_name) else None

    def _whole_games(self) -> Iterator[Played]:
        return (
            played
            for played in self.played
            if _unscored(played.standing) == _unscored(played.cover.standing)
        )

    @cached_property
    def sights(self) -> list["Sight"]:
        """The rarest first, each kind once."""
        seen: dict[Rarity, list[Played]] = defaultdict(list)
        for played in self.played:
            if (rarity := played.standing.rarest) and rarity.chance <= _RARE and not self.assisted:
                seen[rarity].append(played)
        sights = (Sight(rarity, games[0].entry, len(games)) for rarity, games in seen.items())
        return sorted(sights, key=lambda sight: sight.rarity.chance)


class Sight(NamedTuple):
    rarity: Rarity
    first: SavedGame
    times: int


def _unscored(standing: Standing) -> Standing:
    return replace(standing, score=None, seconds=None, moves=None)


def _moves_of(win: Played) -> int | None:
    """A save from before scores were kept has no count in its standing."""
    return win.standing.moves or (None if win.cover.assists else win.cover.ply)


def money_of(first: Cover) -> int | None:
    """What a deal adds to the balance, given its first game."""
    return first.stake.dollars if first.stake and "known-deal" not in first.assists else None


def read_games() -> list[SavedGame]:
    return read_shelf("own") + read_shelf("deleted")


@collector_paused()
def read_record() -> "Record":
    return Record(read_games())


class Record:
    def __init__(self, entries: Sequence[SavedGame]) -> None:
        self.damaged = sum(entry.cover is None for entry in entries)
        lines: dict[tuple[bool, int, str], Line] = {}
        order = list(GAMES)
        deals = list(games_by_deal(entries))
        balances = _balances(deals)
        for played, assisted in sorted(_counted(deals), key=lambda pair: pair[0].cover.started):
            game, variant = played.cover.game, played.cover.summary.variant
            key = assisted, order.index(game), variant
            if key not in lines:
                lines[key] = Line(game, variant, assisted, balance=balances.get((game, variant)))
            lines[key].played.append(played)
        self.lines = [lines[key] for key in sorted(lines)]

    @cached_property
    def sights(self) -> list[Sight]:
        sights = (sight for line in self.lines for sight in line.sights)
        return sorted(sights, key=lambda sight: sight.rarity.chance)


def games_by_deal(entries: Sequence[SavedGame]) -> Iterator[list[Played]]:
    """The player's own games on each deal, in the order begun."""
    deals: dict[object, dict[datetime, Played]] = defaultdict(dict)
    for entry in entries:
        if (cover := entry.cover) and not cover.imported and not cover.summary.shared:
            # A run's deals are all new, even where a tiny deck brings the same cards again.
            games = deals[cover.game, cover.run.seed if cover.run else cover.shuffles.get("0")]
            played = Played(entry, cover, cover.standing)
            twin = games.get(cover.started)
            games[cover.started] = min(twin, played, key=_fork_order) if twin else played
    for games in deals.values():
        yield [games[started] for started in sorted(games)]


def _balances(deals: list[list[Played]]) -> dict[tuple[str, str], int]:
    balances: dict[tuple[str, str], int] = defaultdict(int)
    for first in (games[0].cover for games in deals):
        if (money := money_of(first)) is not None:
            balances[first.game, first.summary.variant] += money
    return balances


def _counted(deals: list[list[Played]]) -> Iterator[tuple[Played, bool]]:
    """Each game as it counts, and whether that is apart. One helped part-way counts in both."""
    for first, *repeats in deals:
        yield from ((lost, False) for lost in _earlier_in_run(first))
        unaided = _unaided(first.cover, repeats)
        if unaided:
            yield first._replace(standing=unaided), False
        settled = unaided and unaided.status == first.standing.status != "playing"
        if not settled and (
            first.cover.assists or (unaided and unaided.status) != first.standing.status
        ):
            yield first, True
        yield from ((again, True) for again in repeats)


def _earlier_in_run(played: Played) -> Iterator[Played]:
    for count, rarest in map(astuple, played.cover.run.lost if played.cover.run else ()):
        standing = Standing("lost", played.standing.expected, 0.0, rarest)
        yield from repeat(played._replace(standing=standing), count)


def _fork_order(played: Played) -> tuple[bool, float]:
    """Of the files into which two copies forked a game, the first to end counts, or the latest."""
    cover = played.cover
    is_open = (cover.unaided or cover.standing).status == "playing"
    return is_open, cover.updated.timestamp() * (-1 if is_open else 1)


def _unaided(cover: Cover, repeats: list[Played]) -> Standing | None:
    standing = cover.unaided if cover.assists else cover.standing
    if not (standing and repeats and repeats[0].cover.started < cover.updated):
        return standing
    # The deal was explored in another game, and this one then went on.
    standing = _unscored(standing)
    if standing.status != "won":
        return standing
    chances = {"chance": standing.expected, "real_chance": standing.real_expected}
    return replace(standing, status="playing", rarest=None, **chances)


def percentile(wins: int, open_chances: Sequence[float], games: int, expected: float) -> float:
    """Ties count half, and open games are played out in every way: its mean is 1/2."""
    law = _binomial(games, expected / games)
    worse = [total - tie / 2 for total, tie in zip(accumulate(law), law, strict=True)]
    to_come = _binomial(len(open_chances), fmean(open_chances or [0]))
    share = sum(chance * worse[wins + more] for more, chance in enumerate(to_come))
    return min(max(share, 1e-6), 1 - 1e-6)


def _binomial(count: int, chance: float) -> list[float]:
    if not 0 < chance < 1:
        return [float(hits == count * round(chance)) for hits in range(count + 1)]
    orders, hit, miss = lgamma(count + 1), log(chance), log1p(-chance)
    return [
        exp(orders - lgamma(k + 1) - lgamma(count - k + 1) + k * hit + (count - k) * miss)
        for k in range(count + 1)
    ]


def error_trend(reviews: Sequence[Reviewed], most: int) -> list[float]:
    """Win chance given away in a deal, in up to `most` equal stretches of games, oldest first."""
    count = min(len(reviews), most)
    cuts = [len(reviews) * index // max(count, 1) for index in range(count + 1)]
    totals = (total_of(reviews[start:stop]) for start, stop in pairwise(cuts))
    return [total.errors / max(total.deals, 1) for total in totals]


def total_of(reviews: Sequence[Reviewed]) -> Reviewed:
    deals, choices, mistakes, luck, errors = map(
        sum, zip(*(astuple(r)[:5] for r in reviews), strict=True)
    )
    return Reviewed(deals, choices, mistakes, luck, errors)
