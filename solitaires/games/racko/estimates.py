"""The figures that can only be estimated, and hints. Importing this loads numba."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from solitaires.core.figures import Estimate, Figures
from solitaires.core.parts import Choice, Hint
from solitaires.core.shuffle import sampling_seed
from solitaires.games.racko.bots import BEST_QUICK, quick_move
from solitaires.games.racko.compiled import new_mind, new_readers, place_of, tables_of
from solitaires.games.racko.kernels.play import OWN_CHOICE
from solitaires.games.racko.kernels.reading import BANDS, VOUCHED, read
from solitaires.games.racko.kernels.sampling import SAMPLE, play_samples
from solitaires.games.racko.kernels.worlds import WORLD
from solitaires.games.racko.rules import CLOSING_MOVES, OPENING_MOVES
from solitaires.games.racko.strong import Costs
from solitaires.games.racko.view import View
from solitaires.games.racko.words import assumption, choice_words

WIN_MARGIN, MATCH_MARGIN = 0.015, 0.03  # good enough
HINT_SAMPLES = 3000
BATCH = 128
MATCH_EVERY = 16  # a match costs ten deals, so few samples play it out
MATCHES_FROM = 2560  # until this many have brought the deal's chance within two points
_STRIDE = np.uint64(0xD1B54A32D192ED03)  # between the seeds of samples


class Sampler:
    """Sample i of a view is always the same, unless `salt` asks for another series."""

    def __init__(self, view: View, levels: Sequence[str], salt: object = None) -> None:
        self.view, self.seed = view, np.uint64(sampling_seed(view, tuple(levels), salt))
        self.tables, self.log = tables_of(view, levels)
        self.mind, self.readers = new_mind(Costs.of(view.rules)), new_readers(view.rules, levels)
        self.world = np.zeros(1, WORLD)[0]
        for seat in range(view.rules.players):
            read(self.readers, self.tables[0], self.log, seat)

    def expect(self, bands: Sequence[int]) -> None:
        """Take every opponent to be spread over the bands like these counts, whatever it showed."""
        self.readers["bands"][:, :BANDS] = np.array(bands) / sum(bands)
        self.readers["kinds"] = VOUCHED

    def play(self, numbers: range, moves: Sequence[str] = (), matches: bool = False) -> Any:
        """These samples, each played out after every move given, or else as the bots would."""
        index = np.array(numbers, np.uint64)
        samples = np.zeros(len(index), SAMPLE)
        samples["seed"] = self.seed + index * _STRIDE
        if matches:
            always = self.view.ending is not None
            samples["plays_match"] = always | (index >= MATCHES_FROM) | (index % MATCH_EVERY == 0)
        places = np.array([place_of(move) for move in moves] or [OWN_CHOICE])
        records = self.world, self.readers, self.mind, self.tables, self.log
        play_samples(*records, self.view.seat, places, samples)
        return samples


class _Tally:
    def __init__(self, view: View, levels: Sequence[str]) -> None:
        self.view, self.assumes = view, assumption(levels, view.seat)
        self.count = self.wins = self.matches = self.match_wins = 0
        self.sums = np.zeros((2, 1 + view.rules.players), np.int64)  # totals, and of squares

    def add(self, samples: Any) -> None:
        self.count += len(samples)
        self.wins += int(samples["won"][:, 0].sum())
        self.matches += int(samples["plays_match"].sum())
        self.match_wins += int(samples["won_match"].sum())
        counts = np.column_stack([samples["turns"], samples["away"][:, : self.view.rules.players]])
        self.sums += counts.sum(0), (counts**2).sum(0)

    def chances(self) -> dict[str, Estimate]:
        chances = {}
        if not self.view.ending:
            chances["win"] = Estimate.of_share(self.wins, self.count, assumes=self.assumes)
        if self.matches:
            chances["match_win"] = Estimate.of_share(self.match_wins, self.matches, 0, self.assumes)
        return chances

    def figures(self) -> Figures:
        figures: Figures = dict(self.chances())
        if not self.view.ending:
            names = ["turns_left", *(f"away_{seat}" for seat in range(self.view.rules.players))]
            for name, (total, squares) in zip(names, self.sums.T.tolist(), strict=True):
                figures[name] = Estimate.of_mean(total, squares, self.count, self.assumes)
            del figures[f"away_{self.view.seat}"]
        return figures

    def good_enough(self) -> bool:
        margins = {"win": WIN_MARGIN, "match_win": MATCH_MARGIN}
        return all(chance.margin <= margins[name] for name, chance in self.chances().items())


def estimates(view: View, levels: Sequence[str], samples: int | None) -> Iterator[Figures]:
    sampler, tally = Sampler(view, levels), _Tally(view, levels)
    matches = not view.rules.single
    while True:
        only_matches = matches and (view.ending or tally.count >= MATCHES_FROM)
        stop = tally.count + (BATCH // 4 if only_matches else BATCH)
        tally.add(sampler.play(range(tally.count, min(stop, samples or stop)), matches=matches))
        yield tally.figures()
        if tally.count == samples if samples else tally.good_enough():
            return


def hints(view: View, levels: Sequence[str], samples: int | None) -> Iterator[Hint]:
    moves = CLOSING_MOVES if view.holding else OPENING_MOVES
    return rankings(Sampler(view, levels), moves, samples, assumption(levels, view.seat))


def rankings(
    sampler: Sampler, moves: Sequence[str], samples: int | None, assumes: str
) -> Iterator[Hint]:
    view, total = sampler.view, samples or HINT_SAMPLES
    if len(moves) > 1:
        # Sorting is stable, so of moves that the samples cannot tell apart `strong`'s comes first.
        moves = sorted(moves, key=quick_move(BEST_QUICK, view).__ne__)
    both = np.zeros((len(moves), len(moves)), np.int64)  # the samples that two moves both won
    for start in range(0, total, BATCH // 4):
        count = min(start + BATCH // 4, total)
        won = sampler.play(range(start, count), moves)["won"][:, : len(moves)]
        both += won.T @ won
        # A ranking on a few dozen samples would only flicker.
        if count == total or count >= 2 * BATCH:
            yield _ranking(view, moves, both.tolist(), count, assumes)


def _ranking(
    view: View, moves: Sequence[str], both: list[list[int]], count: int, assumes: str
) -> Hint:
    order = sorted(range(len(moves)), key=lambda index: -both[index][index])
    best, choices = order[0], []
    for index in order:
        wins, most = both[index][index], both[best][best]
        differing = most + wins - 2 * both[best][index]
        behind = Estimate.of_mean(most - wins, differing, count, assumes, "chance")
        if index != best and not differing:  # agreeing so far is not proof of being equal
            unseen = Estimate.of_share(0, count).high
            behind = replace(behind, low=-unseen, high=unseen)
        chance = Estimate.of_share(wins, count, assumes=assumes)
        choices.append(Choice((moves[index],), choice_words(view, moves[index]), chance, behind))
    return tuple(choices)
