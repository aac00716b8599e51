"""The figures that can only be estimated. Importing this loads numba."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from solitaires.core.figures import Estimate, Figures, Progress
from solitaires.core.shuffle import sampling_seed
from solitaires.games.racko.compiled import (
    new_mind,
    new_readers,
    place_of,
    seat_stand_ins,
    tables_of,
)
from solitaires.games.racko.kernels.play import OWN_CHOICE
from solitaires.games.racko.kernels.reading import BANDS, VOUCHED, read
from solitaires.games.racko.kernels.sampling import SAMPLE, play_samples
from solitaires.games.racko.kernels.worlds import WORLD
from solitaires.games.racko.strong import Costs
from solitaires.games.racko.view import View
from solitaires.games.racko.words import ASSUMES

WIN_MARGIN, MATCH_MARGIN = 0.015, 0.03  # good enough
NEAR_MARGIN = 0.02  # worth showing at once: it takes little more than half as many samples
BATCH = 128
MATCH_EVERY = 16  # a match costs ten deals, so few samples play it out until the deal's is known
MATCHES_FROM = 2560  # or, where the samples are counted out, until this many
_STRIDE = np.uint64(0xD1B54A32D192ED03)  # between the seeds of samples


class Sampler:
    """Sample i of a view is always the same, so whatever asks for a figure gets the same one."""

    def __init__(self, view: View, levels: Sequence[str]) -> None:
        self.view, self.seed = view, np.uint64(sampling_seed(view, tuple(levels), None))
        self.tables, self.log = tables_of(view, levels)
        if "expert" in levels:
            seat_stand_ins(self.tables, view.rules)
        self.mind, self.readers = new_mind(Costs.of(view.rules)), new_readers(view.rules, levels)
        self.world = np.zeros(1, WORLD)[0]
        for seat in range(view.rules.players):
            read(self.readers, self.tables[0], self.log, seat)

    def expect(self, bands: Sequence[int]) -> None:
        """Take every opponent to be spread over the bands like these counts, whatever it showed."""
        self.readers["bands"][:, :BANDS] = np.array(bands) / sum(bands)
        self.readers["kinds"] = VOUCHED

    def play(self, numbers: range, moves: Sequence[str] = (), match_every: int = 0) -> Any:
        """These samples, each played out after every move given, or else as the bots would."""
        index = np.array(numbers, np.uint64)
        samples = np.zeros(len(index), SAMPLE)
        samples["seed"] = self.seed + index * _STRIDE
        if match_every:
            samples["plays_match"] = index % match_every == 0
        places = np.array([place_of(move) for move in moves] or [OWN_CHOICE])
        records = self.world, self.readers, self.mind, self.tables, self.log
        play_samples(*records, self.view.seat, places, samples)
        return samples


def is_enough(wins: int, count: int, samples: int | None) -> bool:
    """Whether a position's chance rests on all its samples. Hints and costs stop here too."""
    if samples:
        return count >= samples
    return count % BATCH == 0 and Estimate.of_share(wins, count).margin <= WIN_MARGIN


def is_milestone(count: int, first: int) -> bool:
    """At `first` samples, and whenever their error has halved. Between, a figure only flickers."""
    return count in (first, 4 * first, 16 * first, 64 * first)


def next_batch(count: int, size: int, samples: int | None) -> range:
    return range(count, min(count + size, samples or count + size))


class _Tally:
    def __init__(self, view: View) -> None:
        self.view = view
        self.count = self.wins = self.matches = self.match_wins = 0
        self.sums = np.zeros((2, 1 + view.rules.players), np.int64)  # totals, and of squares

    def add_deals(self, samples: Any) -> None:
        self.count += len(samples)
        self.wins += int(samples["won"][:, 0].sum())
        counts = np.column_stack([samples["turns"], samples["away"][:, : self.view.rules.players]])
        self.sums += counts.sum(0), (counts**2).sum(0)

    def add_matches(self, samples: Any) -> None:
        self.matches += int(samples["plays_match"].sum())
        self.match_wins += int(samples["won_match"].sum())

    @property
    def match_chance(self) -> Estimate:
        return Estimate.of_share(self.match_wins, self.matches, assumes=ASSUMES)

    def knows_match(self, count: int, samples: int | None) -> bool:
        return count >= samples if samples else self.match_chance.margin <= MATCH_MARGIN

    def figures(self) -> Figures:
        figures: Figures = {}
        if self.count:
            figures["win"] = Estimate.of_share(self.wins, self.count, assumes=ASSUMES)
        if self.matches:
            figures["match_win"] = self.match_chance
        if self.count:
            names = ["turns_left", *(f"away_{seat}" for seat in range(self.view.rules.players))]
            for name, (total, squares) in zip(names, self.sums.T.tolist(), strict=True):
                figures[name] = Estimate.of_mean(total, squares, self.count, ASSUMES)
            del figures[f"away_{self.view.seat}"]
        return figures


def estimates(
    view: View, levels: Sequence[str], samples: int | None, with_match: bool = True
) -> Iterator[Figures | Progress]:
    """First the deal's figures, with a rough one for the match; then the match's alone."""
    sampler, tally, count = Sampler(view, levels), _Tally(view), 0
    with_match = with_match and not view.rules.single
    done, is_near = view.ending is not None, False
    while not done:
        if with_match and samples and count >= MATCHES_FROM:
            played = sampler.play(next_batch(count, BATCH // 4, samples), match_every=1)
        else:
            match_every = MATCH_EVERY if with_match else 0
            played = sampler.play(next_batch(count, BATCH, samples), match_every=match_every)
        tally.add_deals(played)
        tally.add_matches(played)
        count += len(played)
        done = is_enough(tally.wins, count, samples)
        was_near = is_near
        is_near = was_near or Estimate.of_share(tally.wins, count).margin <= NEAR_MARGIN
        is_news = done or is_milestone(count, 2 * BATCH) or is_near != was_near
        yield tally.figures() if is_news else Progress(count, 0)
    done, first = not with_match or tally.knows_match(count, samples), count
    while not done:
        played = sampler.play(next_batch(count, BATCH // 4, samples), match_every=1)
        tally.add_matches(played)
        count += len(played)
        done = tally.knows_match(count, samples)
        is_news = done or is_milestone(count - first, BATCH)
        yield tally.figures() if is_news else Progress(count, 0)
