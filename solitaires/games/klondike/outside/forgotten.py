"""Advice where cards of the waste, or some cards of the stock, are not known.

The engine knows the whole waste, and all of the stock or none. So the gaps are filled in several
ways, and its figures for those are averaged. Importing this loads numba.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import hypot
from random import Random
from statistics import fmean, stdev

from solitaires.core.figures import Z95, Estimate, Figures, Number, Progress
from solitaires.core.parts import Choice, Hint
from solitaires.core.shuffle import sampling_seed
from solitaires.games.klondike.advice.chance import chance_after, money, money_after, real_chance
from solitaires.games.klondike.advice.hints import first_choice
from solitaires.games.klondike.assist import is_out_of_step
from solitaires.games.klondike.outside.gaps import filled_in, look_line
from solitaires.games.klondike.outside.telling import until_waiting
from solitaires.games.klondike.scoring import money_for
from solitaires.games.klondike.steps import Line, lasting_steps
from solitaires.games.klondike.table import View
from solitaires.games.klondike.words import FOLLOWING, line_words

AS_IF_KNOWN = f"{FOLLOWING}, and could plan with the stock's and waste's missing cards known"

_FILLINGS = 24  # at least
_MOST_CHOICES = 4


def figures(view: View) -> Iterator[Figures | Progress]:
    fillings = _fillings(view)
    found: Figures = {"win": (yield from _mean(fillings, real_chance))}
    if view.vegas:
        found["money"] = yield from _mean(fillings, money)
    yield found


def hints(view: View) -> Iterator[Hint | Progress]:
    """Only lines that can be played from what is known. Each ends in a new card, or for good."""
    fillings, look = _fillings(view), look_line(view)
    if look and not view.passes and not is_out_of_step(view):
        choice = Choice(look, line_words(view, look), reason="costs nothing, and shows a new card")
        yield (choice,)
        yield (replace(choice, chance=(yield from _mean(fillings, real_chance))),)
        return
    votes: Counter[Line] = Counter()
    reasons = {look: "shows a new card"}
    for done, filling in enumerate(fillings):
        yield Progress(done, len(fillings))
        if first := first_choice(filling):
            votes[line := until_waiting(view, first.moves)] += 1
            # Any other reason may name a card that was only filled in.
            if line == first.moves and first.reason.startswith(("turns", "is safe")):
                reasons.setdefault(line, first.reason)
    others = [look, *(until_waiting(view, line) for _, line in lasting_steps(view))]
    lines = dict.fromkeys(filter(None, [*(line for line, _ in votes.most_common()), *others]))
    best = yield from _mean(fillings, money if view.vegas else real_chance)
    ranked: list[tuple[float, Choice]] = []
    for line in list(lines)[:_MOST_CHOICES] if votes or look else ():
        choice = Choice(line, line_words(view, line), reason=reasons.get(line, ""))
        chance = yield from _mean(fillings, partial(chance_after, line=line))
        worth = chance
        if view.vegas:
            worth = yield from _mean(fillings, partial(money_after, line=line))
        # Only noise lifts a line above the best play. Of equal lines, the commonest leads.
        worth = min(best, worth, key=lambda figure: figure.value)
        shown = (chance, worth) if view.vegas else (worth, None)
        ranked.append((worth.value, replace(choice, chance=shown[0], money=shown[1])))
    yield tuple(choice for _, choice in sorted(ranked, key=lambda pair: -pair[0]))


def _fillings(view: View) -> list[View]:
    """Every rotation of some shuffles, so that each unseen card lies in each gap as often."""
    fillings: list[View] = []
    unseen = list(view.unseen)
    random = Random(sampling_seed(view.unseen))
    while len(fillings) < _FILLINGS:
        random.shuffle(unseen)
        fillings += [filled_in(view, unseen[i:] + unseen[:i]) for i in range(len(unseen))]
    return fillings


def _mean(
    fillings: Sequence[View], figure_of: Callable[[View], Number]
) -> Generator[Progress, None, Estimate]:
    found = []
    for filling in fillings:
        found.append(figure_of(filling))
        yield Progress(len(found), len(fillings))
    values, unit = [figure.value for figure in found], found[0].unit
    least, most = (money_for(0), money_for(52)) if unit == "dollars" else (0.0, 1.0)
    # Both ends join the spread, so that a few equal figures never pass for a certainty.
    sampling = Z95 * stdev([*values, least, most]) / len(values) ** 0.5
    margin = hypot(sampling, fmean(f.margin if isinstance(f, Estimate) else 0 for f in found))
    mean = fmean(values)
    low, high = max(mean - margin, least), min(mean + margin, most)
    return Estimate(mean, low, high, len(values), assumes=AS_IF_KNOWN, unit=unit)
