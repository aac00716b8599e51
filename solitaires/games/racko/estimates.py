"""Everything that is sampled: the chance to win, hints, a move's cost, and a draw's luck.

All of them play the same numbered samples of a view, so they agree. Importing this loads numba.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from solitaires.core.cards import Deck
from solitaires.core.figures import Z95, Estimate, Figures, Progress
from solitaires.core.parts import Choice, Cost, Hint
from solitaires.core.shuffle import sampling_seed
from solitaires.games.racko.bots import BEST_QUICK, RackAnalysis, quick_move
from solitaires.games.racko.causes import lesson_of
from solitaires.games.racko.kernels.play import OWN_CHOICE, new_bot_state, seat_stand_ins
from solitaires.games.racko.kernels.sampling import (
    BANDS,
    SAMPLE,
    SETTLED,
    WORLD,
    new_opponent_models,
    play_samples,
    read_opponent,
)
from solitaires.games.racko.kernels.table import place_of, tables_of
from solitaires.games.racko.placement import choice_reason
from solitaires.games.racko.rack import winning_slot
from solitaires.games.racko.rules import slot_of
from solitaires.games.racko.view import View
from solitaires.games.racko.words import ASSUMES, choice_words

WIN_MARGIN, MATCH_MARGIN = 0.015, 0.03  # sampling stops at these
NEAR_MARGIN = 0.02  # a figure is shown on reaching this, at about half of its samples
BATCH = 128
# A match costs ten deals, so only one sample in MATCH_EVERY plays it out until the deal's chance is
# known. When the number of samples is fixed, all those after the first MATCHES_FROM play it out.
MATCH_EVERY, MATCHES_FROM = 16, 2560
_STRIDE = np.uint64(0xD1B54A32D192ED03)  # between the seeds of samples


class Sampler:
    """Sample i of a view is always the same, so whatever asks for a figure gets the same one."""

    def __init__(self, view: View, levels: Sequence[str]) -> None:
        self.view, self.seed = view, np.uint64(sampling_seed(view, tuple(levels), None))
        self.tables, self.log = tables_of(view, levels)
        if "expert" in levels:
            seat_stand_ins(self.tables, view.rules)
        self.bot, self.models = new_bot_state(view.rules), new_opponent_models(view.rules, levels)
        self.world = np.zeros(1, WORLD)[0]
        for seat in range(view.rules.players):
            read_opponent(self.models, self.tables[0], self.log, seat)

    def assume_bands(self, bands: Sequence[int]) -> None:
        """Give every opponent this distribution over the bands, whatever its moves showed."""
        self.models["bands"][:, :BANDS] = np.array(bands) / sum(bands)
        self.models["kinds"] = SETTLED

    def play(self, numbers: range, moves: Sequence[str] = (), match_every: int = 0) -> Any:
        """These samples, each played out after every move given, or else as the bots would."""
        index = np.array(numbers, np.uint64)
        samples = np.zeros(len(index), SAMPLE)
        samples["seed"] = self.seed + index * _STRIDE
        if match_every:
            samples["plays_match"] = index % match_every == 0
        places = np.array([place_of(slot_of(move)) for move in moves] or [OWN_CHOICE])
        records = self.world, self.models, self.bot, self.tables, self.log
        play_samples(*records, self.view.seat, places, samples)
        return samples


def is_enough(wins: int, count: int, samples: int | None) -> bool:
    """Whether a position's chance rests on all its samples. Hints and costs stop here too."""
    if samples:
        return count >= samples
    return count % BATCH == 0 and Estimate.of_share(wins, count).margin <= WIN_MARGIN


def is_milestone(count: int, first: int) -> bool:
    """Whether to show a figure: at `first` samples, and then each time its error halves."""
    return count in (first, 4 * first, 16 * first, 64 * first)


def next_batch(count: int, size: int, samples: int | None) -> range:
    return range(count, min(count + size, samples or count + size))


class _SampleCounts:
    def __init__(self, view: View) -> None:
        self.view = view
        self.count = self.wins = self.matches = self.match_wins = 0
        self.sums = np.zeros((2, 1 + view.rules.players), np.int64)  # totals, and of squares

    def add_deals(self, samples: Any) -> None:
        self.count += len(samples)
        self.wins += int(samples["won"][:, 0].sum())
        values = np.column_stack([samples["turns"], samples["away"][:, : self.view.rules.players]])
        self.sums += values.sum(0), (values**2).sum(0)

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


def estimate_figures(
    view: View, levels: Sequence[str], samples: int | None, with_match: bool = True
) -> Iterator[Figures | Progress]:
    """First the deal's figures, with a rough one for the match; then the match's alone."""
    sampler, counts, count = Sampler(view, levels), _SampleCounts(view), 0
    with_match = with_match and not view.rules.single
    done, is_near = view.ending is not None, False
    while not done:
        if with_match and samples and count >= MATCHES_FROM:
            played = sampler.play(next_batch(count, BATCH // 4, samples), match_every=1)
        else:
            match_every = MATCH_EVERY if with_match else 0
            played = sampler.play(next_batch(count, BATCH, samples), match_every=match_every)
        counts.add_deals(played)
        counts.add_matches(played)
        count += len(played)
        done = is_enough(counts.wins, count, samples)
        was_near = is_near
        is_near = was_near or Estimate.of_share(counts.wins, count).margin <= NEAR_MARGIN
        is_news = done or is_milestone(count, 2 * BATCH) or is_near != was_near
        yield counts.figures() if is_news else Progress(count, 0)
    done, first = not with_match or counts.knows_match(count, samples), count
    while not done:
        played = sampler.play(next_batch(count, BATCH // 4, samples), match_every=1)
        counts.add_matches(played)
        count += len(played)
        done = counts.knows_match(count, samples)
        is_news = done or is_milestone(count - first, BATCH)
        yield counts.figures() if is_news else Progress(count, 0)


# Hints and costs. A position's chance is that of `strong`'s move. The best of eleven noisy
# estimates looks better than it is, so another move comes first only when it is clearly ahead.

CLEARLY_AHEAD = 3.0  # standard errors; high, because ten moves get a try
HOPELESS = -2.5  # standard errors; a move so far behind is dropped from the race
STEADY = 2 * BATCH  # a result on fewer samples would only flicker


class _Race:
    """Moves played out on the same samples. The first is the one to beat."""

    def __init__(self, sampler: Sampler, moves: Sequence[str], assumes: str) -> None:
        self.sampler, self.moves, self.assumes = sampler, list(moves), assumes
        self.count = 0
        self.both = np.zeros((len(moves), len(moves)), np.int64)  # by pair: samples that both won

    def run(self, samples: int | None) -> Iterator[bool]:
        """After each batch, whether there is a result worth showing."""
        done = False
        while not done:
            size = BATCH // 4 if len(self.moves) > 3 or self.count % BATCH else BATCH
            played = self.sampler.play(next_batch(self.count, size, samples), self.moves)
            won = played["won"][:, : len(self.moves)]
            self.both += won.T @ won
            self.count += len(won)
            done = is_enough(self.wins(0), self.count, samples)
            yield done or is_milestone(self.count, STEADY)

    def wins(self, index: int) -> int:
        return int(self.both[index, index])

    def _differing(self, one: int, other: int) -> int:
        return self.wins(one) + self.wins(other) - 2 * int(self.both[one, other])

    def lead(self, index: int) -> float:
        """A move's lead over the first move, in standard errors."""
        return float((self.wins(index) - self.wins(0)) / max(self._differing(index, 0), 1) ** 0.5)

    def drop_hopeless(self) -> None:
        kept = [index for index in range(len(self.moves)) if self.lead(index) > HOPELESS]
        self.moves, self.both = [self.moves[i] for i in kept], self.both[np.ix_(kept, kept)]

    @property
    def best(self) -> int:
        ahead = (index for index in range(len(self.moves)) if self.lead(index) > CLEARLY_AHEAD)
        return max(ahead, key=self.wins, default=0)

    def behind(self, index: int, best: int) -> Estimate:
        gap, differing = self.wins(best) - self.wins(index), self._differing(index, best)
        behind = Estimate.of_mean(gap, differing, self.count, self.assumes, "chance")
        if index != best and not differing:  # agreeing so far is not proof of being equal
            unseen = Estimate.of_share(0, self.count).high
            return replace(behind, low=-unseen, high=unseen)
        return replace(behind, value=max(behind.value, 0.0), high=max(behind.high, 0.0))

    def choice(self, index: int, best: int) -> Choice:
        """A move that is ahead of the best only by sampling noise is shown as its equal."""
        view, move = self.sampler.view, self.moves[index]
        wins = min(self.wins(index), self.wins(best))
        chance = Estimate.of_share(wins, self.count, assumes=self.assumes)
        words, reason = choice_words(view, move), choice_reason(view, move)
        return Choice((move,), words, chance, self.behind(index, best), reason)

    def ranking(self) -> Hint:
        best = self.best
        order = sorted(range(len(self.moves)), key=lambda i: (i != best, -self.wins(i)))
        return tuple(self.choice(index, best) for index in order)


def _strong_first(view: View, moves: Sequence[str]) -> list[str]:
    return sorted(moves, key=quick_move(BEST_QUICK, view).__ne__) if len(moves) > 1 else [*moves]


def rank_moves(
    sampler: Sampler, moves: Sequence[str], samples: int | None, assumes: str = ASSUMES
) -> Iterator[Hint | Progress]:
    race = _Race(sampler, _strong_first(sampler.view, moves), assumes)
    return (race.ranking() if news else Progress(race.count, 0) for news in race.run(samples))


def judge_move(
    view: View, levels: Sequence[str], move: str, samples: int | None
) -> Iterator[Cost | Progress]:
    """What a move cost; then, if it cost something, the same with the best move found."""
    sampler, moves = Sampler(view, levels), _strong_first(view, view.turn_moves)
    race, cost = _Race(sampler, [moves[0], move], ASSUMES), Cost()
    for news in race.run(samples):
        behind = race.behind(1, 0)
        # While samples still come, a stricter test keeps a cost from showing and then going.
        settled = is_enough(race.wins(0), race.count, samples)
        if race.lead(1) < -(Z95 if settled else CLEARLY_AHEAD):
            lesson = lesson_of(view, move, moves[0])
            cost = Cost(behind.value, behind.margin, race.choice(0, 0), lesson=lesson)
        else:
            # The gap keeps its sign: dropping the negative ones would bias the luck.
            gap = (race.wins(0) - race.wins(1)) / race.count
            cost = Cost(0.0, behind.margin, uncharged=gap)
        yield cost if news else Progress(race.count, 0)
    if cost.chance:
        total, race = race.count, _Race(sampler, [m for m in moves if m != move], ASSUMES)
        for _ in race.run(samples):
            race.drop_hopeless()
            if len(race.moves) == 1:
                return
            yield Progress(race.count, total)
        better = race.choice(race.best, race.best)
        yield replace(cost, better=better, lesson=lesson_of(view, move, better.moves[0]))


# What each card of a blind draw is worth. The hopes and the luck are both read from this.

DRAW_SAMPLES = 8 * BATCH  # fixed, whatever --samples says
STRAY = 2.0  # standard errors, by which a card's own wins may miss the line by chance
WORTH_HOPING = 0.015  # less luck than this is never called lucky


def find_hopes(view: View, levels: tuple[str, ...]) -> Iterator[Deck | Progress]:
    lucks = yield from card_lucks(view, levels)
    hoped = (
        card
        for card in sorted(lucks, key=lucks.__getitem__, reverse=True)
        if lucks[card] > WORTH_HOPING or winning_slot(view.rack, card, view.rules) is not None
    )
    yield tuple(map(str, hoped))


def card_lucks(view: View, levels: tuple[str, ...]) -> Generator[Progress, None, dict[int, float]]:
    """The chance after each card that may be drawn, less the mean of them all.

    The mean goes by how often the samples draw each card. They are not equally likely: late in a
    deal, a card that would suit an opponent's rack is probably in it.
    """
    batches = []
    for start in range(0, DRAW_SAMPLES, BATCH):
        yield Progress(start, DRAW_SAMPLES)
        batches.append(_count_draws(view, levels, start))
    draws, wins = np.sum(batches, 0)
    chances = _chances(view, draws, wins)
    lucks = chances - np.average(chances, weights=draws)
    return dict(zip(view.drawable, lucks.tolist(), strict=True))


@lru_cache(maxsize=4 * DRAW_SAMPLES // BATCH)  # the luck reuses the hopes' samples
def _count_draws(view: View, levels: tuple[str, ...], start: int) -> Any:
    """For each card, the samples of a batch that drew it, and how many of those were won."""
    played = Sampler(view, levels).play(range(start, start + BATCH), ["draw"])
    drew = played["next_card"][:, None] == view.drawable
    return drew.sum(0), played["won"][:, 0] @ drew


def _chances(view: View, draws: Any, wins: Any) -> Any:
    """A card has few samples, so its chance is read off a line: wins, by `strong`'s turns left.

    It leaves the line only as far as its own samples demand. A card that goes out has chance 1.
    """
    analysis = RackAnalysis(view.rack, view.rules)
    turns = np.array([analysis.best_use(card)[1] for card in view.drawable])
    draws, wins = draws * (turns > 0), wins * (turns > 0)
    if not draws.any():
        return np.ones(len(turns))
    mean, saved = wins.sum() / draws.sum(), np.average(turns, weights=draws) - turns
    spread = draws @ saved**2 + 1  # the 1 keeps the line flat where no card changes the rack
    line = np.clip(mean + max(wins @ saved / spread, 0) * saved, 0, 1)
    miss, allowed = wins - draws * line, STRAY * np.sqrt(draws * mean * (1 - mean))
    beyond = miss - np.clip(miss, -allowed, allowed)
    return np.where(turns > 0, line + beyond / np.maximum(draws, 1), 1.0)
