"""Games gathered by variant, with what there is to say about their files.

A save's moves are not replayed: without choices, the cards say it all.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.notation import deck_fault
from solitaires.core.shuffle import shuffled
from solitaires.games import make_game
from solitaires.lab.tally.outcomes import WINS, Outcome, Value, has_law, outcome_of
from solitaires.play.deals import place_of
from solitaires.play.results import Run
from solitaires.play.stored.saves import SaveHeader

RUN_LIMIT = 100_000  # deals
_NEVER_TWICE = 20  # cards: from here on, two fair shuffles do not give the same order
_CARDS_A_STEP = 25_000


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
    by_variant: dict[str, Pool] = field(default_factory=dict)  # by `Game.key`
    faults: dict[str, str] = field(default_factory=dict)  # each file left out, and its message
    choices: list[str] = field(default_factory=list)  # made in reading lists
    restacked: list[str] = field(default_factory=list)  # saves whose cards are not their seed's

    def of(self, game: AnyGame) -> Pool:
        return self.by_variant.setdefault(game.key, Pool(game))


def add_save(pools: Pools, header: SaveHeader, name: str) -> Iterator[Progress]:
    """Slow for a long run. A save that is refused adds nothing."""
    deck = tuple(header.shuffles.get("0", "").split())
    try:
        game = _game(header.game, tuple(header.options.items()))
        if len(deck) != len(game.pack.cards) or set(deck) != game.pack.faces.keys():
            raise InputError(f"shuffle 0: {deck_fault(deck, game.pack.cards)}")
        if header.run and header.run.losses > RUN_LIMIT:
            raise InputError(f"its run has more than the limit of {RUN_LIMIT:,} deals")
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    pool, status = pools.of(game), header.summary.status
    if pool.is_new(_identity(header.seed, deck), status != "playing"):
        pool.add(outcome_of(game, deck) if has_law(game) else {WINS: status == "won"})
    if not has_law(game):
        return
    if header.seed is not None and deck != shuffled(game.pack.cards, header.seed):
        pools.restacked.append(name)
    if header.next_seed:
        series, following = place_of(header.next_seed)
        pool.series[series].add(following - 1)
    if header.run:
        yield from _add_run(pool, header.run)


@lru_cache(maxsize=64)
def _game(name: str, options: tuple[tuple[str, Any], ...]) -> AnyGame:
    return make_game(name, dict(options))


def _identity(seed: str | None, deck: Deck) -> Hashable:
    """A small deck comes up in the same order by chance, and that is no repeat."""
    return " ".join(deck), seed if len(deck) < _NEVER_TWICE else None


def _add_run(pool: Pool, run: Run) -> Iterator[Progress]:
    """Without the deals that were lost on the way, every run would count as one win."""
    cards, total = pool.game.pack.cards, run.losses
    for number in range(1, total + 1):
        seed = run.seed_of(number)
        deck = shuffled(cards, seed)
        if pool.is_new(_identity(seed, deck)):
            pool.add(outcome_of(pool.game, deck))
            pool.from_runs += 1
        if number * len(cards) % _CARDS_A_STEP < len(cards):
            yield Progress(number, total, "dealing a run again")
