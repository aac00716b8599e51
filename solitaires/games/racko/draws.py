"""What each card of a blind draw is worth. Importing this loads numba.

The hopes and the luck are both read from these figures, so they cannot disagree.
"""

from collections.abc import Generator, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from solitaires.core.cards import Deck
from solitaires.core.figures import Progress
from solitaires.core.parts import Luck
from solitaires.games.racko.estimates import BATCH, Sampler
from solitaires.games.racko.rack import winning_slot
from solitaires.games.racko.strong import Plan
from solitaires.games.racko.view import View

SAMPLES = 8 * BATCH  # whatever a figure is given, so that the hopes are those of the luck
STRAY = 2.0  # standard errors, by which a card's own wins may miss the line by chance
WORTH_HOPING = 0.015  # less luck than this is never called lucky


def hopes(view: View, levels: tuple[str, ...]) -> Iterator[Deck | Progress]:
    lucks = yield from card_lucks(view, levels)
    hoped = (
        card
        for card in sorted(lucks, key=lucks.__getitem__, reverse=True)
        if lucks[card] > WORTH_HOPING or winning_slot(view.rack, card, view.rules) is not None
    )
    yield tuple(map(str, hoped))


def luck(view: View, levels: tuple[str, ...], card: int) -> Iterator[Luck | Progress]:
    lucks = yield from card_lucks(view, levels)
    yield Luck(lucks[card])


def card_lucks(view: View, levels: tuple[str, ...]) -> Generator[Progress, None, dict[int, float]]:
    """The chance after each card that may be drawn, less the mean of them all.

    The mean goes by how often the samples draw each card. They are not equally likely: late in a
    deal, a card that would suit an opponent's rack is probably in it.
    """
    batches = []
    for start in range(0, SAMPLES, BATCH):
        yield Progress(start, SAMPLES)
        batches.append(_counts(view, levels, start))
    draws, wins = np.sum(batches, 0)
    chances = _chances(view, draws, wins)
    lucks = chances - np.average(chances, weights=draws)
    return dict(zip(view.drawable, lucks.tolist(), strict=True))


@lru_cache(maxsize=4 * SAMPLES // BATCH)  # the luck finds what the hopes have played
def _counts(view: View, levels: tuple[str, ...], start: int) -> Any:
    """For each card, the samples of a batch that drew it, and how many of those were won."""
    played = Sampler(view, levels).play(range(start, start + BATCH), ["draw"])
    drew = played["next_card"][:, None] == view.drawable
    return drew.sum(0), played["won"][:, 0] @ drew


def _chances(view: View, draws: Any, wins: Any) -> Any:
    """A card has few samples, so its chance is read off a line: wins, by `strong`'s turns left.

    It leaves the line only as far as its own samples demand. A card that goes out has chance 1.
    """
    plan = Plan(view.rack, view.rules)
    turns = np.array([plan.best_use(card)[1] for card in view.drawable])
    draws, wins = draws * (turns > 0), wins * (turns > 0)
    if not draws.any():
        return np.ones(len(turns))
    mean, saved = wins.sum() / draws.sum(), np.average(turns, weights=draws) - turns
    spread = draws @ saved**2 + 1  # the 1 keeps the line flat where no card changes the rack
    line = np.clip(mean + max(wins @ saved / spread, 0) * saved, 0, 1)
    miss, allowed = wins - draws * line, STRAY * np.sqrt(draws * mean * (1 - mean))
    beyond = miss - np.clip(miss, -allowed, allowed)
    return np.where(turns > 0, line + beyond / np.maximum(draws, 1), 1.0)
