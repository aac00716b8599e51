"""The player's record: which saved games count where, and what they add up to.

It reads the results that were written down in the saves, deleted ones included, and replays
nothing. `verdict.py` decides whether the wins were lucky.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from solitaires.core.game import AnyGame
from solitaires.games import GAMES
from solitaires.play.analysis.skill import Skill
from solitaires.play.analysis.verdict import RecordVerdict, judge_results
from solitaires.play.results import Rarity, Result
from solitaires.play.stored.ledger import Row, games_among, row_of, unaided_result
from solitaires.play.stored.library import OWN_SHELVES, SavedGame, collector_paused, read_shelf
from solitaires.play.stored.saves import SaveHeader, game_of


class Played(NamedTuple):
    """A game, and the result at which it counts."""

    entry: SavedGame
    header: SaveHeader
    result: Result
    seconds: float | None = None  # of play; a game that was helped part-way splits them
    times: int = 1  # the losses of a run that got equally far share one entry

    @property
    def is_whole(self) -> bool:
        """False for the unaided part of a game that went on with help."""
        saved = self.header.result
        return self.result is saved or self.result.status == saved.status != "playing"


class Bests(NamedTuple):
    """Each is None until a game has set it."""

    score: int | None = None
    seconds: int | None = None
    moves: int | None = None


class RareEvent(NamedTuple):
    rarity: Rarity
    first: SavedGame  # the first game that showed it
    times: int


@dataclass
class VariantRecord:
    """The games of one variant, with help or without, in the order played."""

    game: AnyGame
    assisted: bool
    balance: int | None = None  # the whole variant's, if it is played for money
    played: list[Played] = field(default_factory=list)

    @cached_property
    def games(self) -> int:
        return sum(played.times for played in self.played)

    def count(self, status: str) -> int:
        return sum(played.times for played in self.played if played.result.status == status)

    @cached_property
    def win_times(self) -> list[int]:
        wins = (played.result for played in self.played if played.result.status == "won")
        return [win.seconds for win in wins if win.seconds is not None]

    @property
    def total_time(self) -> float | None:
        times = [played.seconds for played in self.played if played.seconds is not None]
        return sum(times) if times else None

    @property
    def bests(self) -> Bests:
        """From unaided play. Only a win has a time and a count of moves."""
        if self.assisted or not self.game.scorer:
            return Bests()
        results = [played.result for played in self.played]
        return Bests(
            max((result.score for result in results if result.score is not None), default=None),
            min(self.win_times, default=None),
            min((result.moves for result in results if result.moves), default=None),
        )

    @cached_property
    def _streaks(self) -> list[tuple[bool, int]]:
        """A game that was left ends a streak of wins, unless it is the latest or a sure win."""
        *games, last = self.played
        if last.result.status != "playing" or last.header.assists:
            games.append(last)
        decided = (played for played in games if not played.result.is_sure_win)
        streaks = groupby(decided, key=lambda played: played.result.status == "won")
        return [(won, sum(played.times for played in streak)) for won, streak in streaks]

    def streak(self, won: bool) -> tuple[int, int]:
        """The present and the longest streak of wins, or of games without one."""
        present = self._streaks[-1][1] if self._streaks and self._streaks[-1][0] == won else 0
        return present, max((length for kind, length in self._streaks if kind == won), default=0)

    @cached_property
    def verdict(self) -> RecordVerdict | None:
        results = [(played.result, played.times) for played in self.played]
        return judge_results(results, bool(self.game.adviser)) if self.game.headline_name else None

    @cached_property
    def whole_saves(self) -> list[SaveHeader]:
        """A review is of a whole game, so one that went on with help has it among the helped."""
        return [played.header for played in self.played if played.is_whole]

    @cached_property
    def skill(self) -> Skill:
        return Skill(self.whole_saves if self.game.adviser else ())

    @cached_property
    def rare_events(self) -> list[RareEvent]:
        """From unaided play: the rarest first, each kind once."""
        seen: dict[Rarity, list[Played]] = defaultdict(list)
        for played in () if self.assisted else self.played:
            if (rarity := played.result.rarest) and rarity.is_notable:
                seen[rarity].append(played)
        events = (
            RareEvent(rarity, games[0].entry, sum(played.times for played in games))
            for rarity, games in seen.items()
        )
        return sorted(events, key=lambda event: event.rarity.chance)


class Record:
    def __init__(self, entries: Sequence[SavedGame]) -> None:
        games = {
            (entry.shelf, entry.id): Played(entry, header, header.result, header.seconds)
            for entry in entries
            if (header := entry.header)
        }
        self.damaged = len(entries) - len(games)
        deals: dict[bytes, list[Row]] = defaultdict(list)
        for place, played in games.items():
            row = row_of(place, played.header)
            deals[row.deal].append(row)
        counted: list[tuple[Row, Played, bool]] = []
        balances: dict[str, int] = defaultdict(int)
        first_tries: list[Row] = []
        for first, *repeats in filter(None, map(games_among, deals.values())):
            first_tries.append(first)
            counted += [(first, *part) for part in _split_by_help(games[first.place], repeats)]
            counted += [(row, games[row.place], True) for row in repeats]
            if first.money is not None:
                balances[first.key] += first.money
        found: dict[tuple[bool, str], VariantRecord] = {}
        for row, played, assisted in sorted(counted, key=lambda part: part[0].order):
            if (assisted, row.key) not in found:
                game, balance = game_of(played.header), balances.get(row.key)
                found[assisted, row.key] = VariantRecord(game, assisted, balance)
            found[assisted, row.key].played.append(played)
        self.variants = sorted(
            found.values(), key=lambda v: (v.assisted, [*GAMES].index(v.game.name), v.game.variant)
        )
        self.unreviewed = sum(entry.needs_review for entry in entries)
        self._first_tries = [
            games[r.place].header for r in sorted(first_tries, key=lambda r: r.order)
        ]

    def skill_at(self, game: str) -> Skill:
        """In all its variants. A deal played again is left out: its answers may be known."""
        return Skill([save for save in self._first_tries if save.game == game])


@collector_paused()
def read_record() -> Record:
    return Record([entry for shelf in OWN_SHELVES for entry in read_shelf(shelf)])


def _split_by_help(first: Played, repeats: Sequence[Row]) -> Iterator[tuple[Played, bool]]:
    """A deal's first game, and whether it counts as assisted. One helped part-way counts twice."""
    header, result = first.header, first.result
    for losses in header.run.lost if header.run else ():
        lost = Result("lost", result.expected, 0.0, losses.rarest)
        yield first._replace(result=lost, times=losses.count), False
    if not (unaided := unaided_result(header, repeats)):
        yield first, True
    elif unaided.status != result.status or (header.assists and result.status == "playing"):
        yield first._replace(result=unaided, seconds=unaided.seconds), False
        rest = header.seconds and max(header.seconds - (unaided.seconds or 0), 0)
        yield first._replace(seconds=rest), True
    else:
        yield first._replace(result=unaided), False
