"""Games added up: a pool for each variant, with its counts and each pupil's."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from solitaires.core.game import AnyGame
from solitaires.lab.tally.measures import BY_KINGS, KINGS, WINS, Outcome, Value


@dataclass
class Pupil:
    name: str  # empty for the games that came without one
    games: int = 0
    wins: int = 0


@dataclass
class Pool:
    """The games of one variant."""

    game: AnyGame
    games: int = 0
    repeats: int = 0  # deals that came again, and were left out
    from_runs: int = 0  # lost while dealing until a win, and so without a save of their own
    seen: defaultdict[str, Counter[Value]] = field(default_factory=lambda: defaultdict(Counter))
    wins_by_kings: Counter[Value] = field(default_factory=Counter)
    finished: dict[Hashable, bool] = field(default_factory=dict)  # by deal, if its cards are known
    # For a first seed such as `ana`, which of `ana`, `ana+1`, … came, by their numbers.
    series: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    _pupils: dict[str, Pupil] = field(default_factory=dict)  # by name, in any letter case

    @property
    def title(self) -> str:
        return self.game.full_title

    @property
    def wins(self) -> int:
        return self.seen[WINS][1] if WINS in self.seen else 0

    @property
    def unfinished(self) -> int:
        return sum(not finished for finished in self.finished.values())

    @property
    def pupils(self) -> list[Pupil]:
        """In order of name, and the nameless last. Empty if no game has a name."""
        names = sorted(self._pupils, key=lambda name: (not name, name))
        return [self._pupils[name] for name in names] if any(names) else []

    def pupil(self, name: str) -> Pupil | None:
        return self._pupils.get(name.casefold())

    def has(self, measure: str) -> bool:
        """Whether every game gives the measure. If only some do, they may be the notable ones."""
        if measure == BY_KINGS:
            return self.has(WINS) and self.has(KINGS)
        return self.seen.get(measure, Counter()).total() == self.games

    def is_new(self, deal: Hashable, finished: bool = True) -> bool:
        """Whether a deal is still to be added. If not, it is noted as a repeat."""
        known = deal in self.finished
        self.repeats += known
        self.finished[deal] = finished or self.finished.get(deal, False)
        return not known

    def add(self, outcome: Outcome, games: int = 1, pupil: str = "") -> None:
        self.games += games
        for name, value in outcome.items():
            self.seen[name][value] += games
        wins = games if outcome.get(WINS) else 0
        if KINGS in outcome:
            self.wins_by_kings[outcome[KINGS]] += wins
        name = " ".join(pupil.split())
        row = self._pupils.setdefault(name.casefold(), Pupil(name))
        row.games += games
        row.wins += wins


@dataclass
class Pools:
    by_variant: dict[str, Pool] = field(default_factory=dict)  # by `Game.key`
    faults: dict[str, str] = field(default_factory=dict)  # each file left out, and its message
    choices: list[str] = field(default_factory=list)  # made in reading lists
    restacked: list[str] = field(default_factory=list)  # saves whose cards are not their seed's

    def of(self, game: AnyGame) -> Pool:
        return self.by_variant.setdefault(game.key, Pool(game))
