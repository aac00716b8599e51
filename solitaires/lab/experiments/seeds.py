"""Searching the seeds 1, 2, 3… for a deal worth playing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from gmpy2 import mpq

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.jobs import spread
from solitaires.core.numbers import one_in
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Prose, Report, Rows
from solitaires.core.shuffle import position_key, shuffled
from solitaires.counting import patterns, rooks
from solitaires.counting.chains import kings_table
from solitaires.games.chance.game import Chance
from solitaires.games.frustration.game import Frustration
from solitaires.games.klondike.inspection import UP_CARDS, Inspection
from solitaires.lab.experiments.base import Experiment, Steps, deck_option
from solitaires.lab.experiments.patterns import PATTERNS_BY_NAME, read_pattern
from solitaires.play.deals import Deal

_GOALS = {
    "win": "a frustration win",
    "last-card": "a frustration loss on the last card",
    "four-kings": "four kings in the chance solitaire's pile",
}
_BATCH = 400
_WORTH_SPREADING = 30_000  # whole shuffles
_ROUND = 500  # batches handed out at a time


class SeedReport(Report, frozen=True):
    """A report with deals that the lab screen offers to play."""

    deals: Sequence[Deal]


@dataclass(frozen=True)
class FindSeed(Experiment):
    name = "find-seed"
    title = "Find a seed"
    blurb = "Search for a rare deal, and then play it"
    example = "--goal '7 of a suit'"

    goal: str = option(
        "win",
        "Goal",
        "win, last-card, four-kings, or a Klondike pattern such as 'three pairs'.",
        (*_GOALS, *PATTERNS_BY_NAME),
        open_ended=True,
    )
    count: int = option(3, "Seeds", "How many seeds to find.", limits=(1, 9))
    start: int = option(1, "First seed", "The number to search from.", limits=(1, 10**15))
    deck: str = deck_option("The deck, unless the goal is a Klondike pattern.")

    def __post_init__(self) -> None:
        if self.goal not in _GOALS:
            read_pattern(self.goal, "--goal", list(_GOALS))
            if self.deck != "french":
                raise InputError("Klondike's patterns are of the french deck only")

    @cached_property
    def game(self) -> AnyGame:
        if self.goal not in _GOALS:
            return Inspection()
        return Chance(deck=self.deck) if self.goal == "four-kings" else self._frustration

    @cached_property
    def _frustration(self) -> Frustration:
        return Frustration(deck=self.deck)

    @cached_property
    def chance(self) -> mpq:
        if self.goal not in _GOALS:
            family, label = read_pattern(self.goal)
            return patterns.chances()[family][label]
        if self.goal == "four-kings":
            return kings_table(len(self.game.pack.ranks), len(self.game.pack.suits))[-1].chance
        game = self._frustration
        *_, all_but_one, win = rooks.survival(
            game.call_order, game.rank_sizes, len(game.call_order)
        )
        return win if self.goal == "win" else all_but_one - win

    def run(self, jobs: int | None = 1) -> Steps:
        found: list[int] = []
        jobs = jobs if self.count / self.chance > _WORTH_SPREADING else 1
        for first in count(self.start, _BATCH * _ROUND):
            starts = range(first, first + _BATCH * _ROUND, _BATCH)
            for start, hits in zip(starts, spread(self._search, starts, jobs), strict=True):
                if hits:
                    found = (found + hits)[: self.count]
                    yield self._report(found)
                if len(found) == self.count:
                    return
                tried = start + _BATCH - self.start
                yield Progress(len(found), self.count, f"tried {tried:,} seeds")

    def _search(self, start: int) -> list[int]:
        goal, seeds = self.goal, range(start, start + _BATCH)
        pack = self.game.pack
        if goal == "four-kings":
            is_king = [pack.rank_of(card) == pack.ranks[-1] for card in pack.cards]
            kings, others = ([i for i, k in enumerate(is_king) if k == side] for side in (1, 0))
            return [seed for seed in seeds if _come_last(kings, others, str(seed))]
        decks = ((seed, shuffled(pack.cards, str(seed))) for seed in seeds)
        if goal not in _GOALS:
            family, label = read_pattern(self.goal)
            return [s for s, deck in decks if patterns.classify(_up_cards(deck))[family] == label]
        game, wanted = self._frustration, len(pack.cards) if goal == "last-card" else None
        return [seed for seed, deck in decks if _first_match(game, deck) == wanted]

    def _report(self, found: list[int]) -> SeedReport:
        deals = [Deal(self.game, str(seed), known=True) for seed in found]
        wanted = _GOALS.get(self.goal) or (
            f"a Klondike layout with {patterns.pattern_name(*read_pattern(self.goal))}"
        )
        wanted += f" with the {self.game.variant}" if self.game.variant else ""
        play = f"solitaires play {self.game.name}{deck_flag(self.deck)} --seed"
        rows = [[n, deal.seed, f"{play} {deal.seed}"] for n, deal in enumerate(deals, 1)]
        blocks: list[Block] = [
            Prose(
                f"Looking for {wanted}, which is {one_in(self.chance)} deals. These are the first "
                f"from seed {self.start:,} on."
            ),
            Rows([Column("find", "count"), Column("seed"), Column("to play")], rows, title="Seeds"),
        ]
        return SeedReport(self.title, blocks, deals)


def deck_flag(deck: str) -> str:
    return "" if deck == "french" else f" --deck {deck}"


def _up_cards(deck: Deck) -> Deck:
    return tuple(deck[place] for place in UP_CARDS)


def _first_match(game: Frustration, deck: Deck) -> int | None:
    return next((n for n, card in enumerate(deck, 1) if game.is_match(card, n)), None)


def _come_last(kings: list[int], others: list[int], seed: str) -> bool:
    """Most seeds are ruled out after a few of a shuffle's digests."""
    key = position_key(seed)
    least = min(map(key, kings))
    return all(key(place) < least for place in others)
