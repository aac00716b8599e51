"""Games gathered by variant, with what there is to say about their files."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from solitaires.core.game import AnyGame
from solitaires.lab.tally.outcomes import Outcome, Value


@dataclass
class Pool:
    game: AnyGame
    games: int = 0
    repeats: int = 0  # of deals that are counted already
    from_runs: int = 0  # lost while dealing until a win, and so without a save of their own
    seen: defaultdict[str, Counter[Value]] = field(default_factory=lambda: defaultdict(Counter))
    finished: dict[Hashable, bool] = field(default_factory=dict)  # each deal whose cards are known
    series: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))  # places

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [self.game.title, self.game.variant]))

    @property
    def unfinished(self) -> int:
        return sum(not finished for finished in self.finished.values())

    def has(self, measure: str) -> bool:
        """Whether every game gives it. People tell more of some games than of others."""
        return measure in self.seen and self.seen[measure].total() == self.games

    def is_new(self, deal: Hashable, finished: bool = True) -> bool:
        """Whether a deal is still to be added. If not, it is noted as a repeat."""
        known = deal in self.finished
        self.repeats += known
        self.finished[deal] = finished or self.finished.get(deal, False)
        return not known

    def add(self, outcome: Outcome, games: int = 1) -> None:
        self.games += games
        for name, value in outcome.items():
            self.seen[name][value] += games


@dataclass
class Pools:
    by_variant: dict[tuple[str, str], Pool] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)  # each file left out, and its message
    choices: list[str] = field(default_factory=list)  # made in reading lists
    restacked: list[str] = field(default_factory=list)  # saves whose cards are not their seed's

    def of(self, game: AnyGame) -> Pool:
        key = game.name, game.variant
        if key not in self.by_variant:
            self.by_variant[key] = Pool(game)
        return self.by_variant[key]
