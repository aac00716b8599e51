"""Advice where cards of the waste, or some cards of the stock, are not known.

A rollout fills the gaps, and then plans as if it had seen those cards. That is too hopeful, so a
curve fitted to games played with gaps takes the excess off. Importing this loads numba.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from solitaires.core.figures import Progress
from solitaires.core.parts import Choice, Hint, Reason
from solitaires.games.klondike.assist import is_out_of_step
from solitaires.games.klondike.causes import plain_reason
from solitaires.games.klondike.decisions import open_steps
from solitaires.games.klondike.evaluator.evaluator import evaluator_for
from solitaires.games.klondike.evaluator.rollouts import Depth
from solitaires.games.klondike.evaluator.weights import network_rules
from solitaires.games.klondike.evaluator.worlds import observe
from solitaires.games.klondike.external.unknown_cards import filled_in, look_line
from solitaires.games.klondike.hints import PAYS, ranked
from solitaires.games.klondike.odds.estimates import Forecast, RawForecast, earliness, sampled
from solitaires.games.klondike.rules import after
from solitaires.games.klondike.solver.cards import NO_CARD
from solitaires.games.klondike.solver.encoding import NUMBER
from solitaires.games.klondike.steps import Line, rearrangements
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import line_words

_WORLDS, _EVENTS = 100, 6
_MOST_CHOICES = 4


@lru_cache(maxsize=64)
def as_if_known(view: View, samples: int = _WORLDS) -> RawForecast:
    """The view may be about to show a card."""
    rules = network_rules(view)
    evaluator = evaluator_for(rules)
    seen = observe(filled_in(view, view.unseen))
    cards = (view.waste + view.stock)[: len(seen.stock)]
    seen = seen._replace(stock=tuple(NUMBER.get(card, NO_CARD) for card in cards))
    depth = Depth(_EVENTS, evaluator.quick_breadth, plans_first=True)
    results = sampled(evaluator.rollouts, seen, depth, samples)
    raw = RawForecast.of_rollouts(results, sum(view.foundations))
    return raw.calibrated(rules, earliness(seen, rules))


def gappiness(view: View) -> float:
    """1 for a draw-3 stock of which only the top cards were named."""
    return (view.waste + view.stock).count(UNSEEN) / 16


def forecast(view: View, line: Line = (), samples: int | None = None) -> Forecast:
    raw = as_if_known(after(view, line), samples or _WORLDS)
    return raw.calibrated(view.rules, gappiness(view), "gaps").forecast(view.vegas)


def hints(view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
    """Only lines that can be played from what is known. Each ends in a new card, or for good."""
    choices = _choices(view)
    for done, choice in enumerate(choices):
        yield Progress(done, len(choices))
        win, money = forecast(view, choice.moves, samples)
        choices[done] = replace(choice, chance=win, money=money)
    choices.sort(key=lambda choice: -choice.worth.value if choice.worth else 0)
    yield ranked(choices, forecast(view, (), samples))[:_MOST_CHOICES]


def _choices(view: View) -> list[Choice]:
    look = look_line(view)
    if look and not view.passes and not is_out_of_step(view):
        return [Choice(look, line_words(view, look), reason=Reason("shows one free"))]
    reasons = {line: plain_reason(view, step) for step, line in open_steps(view).items()}
    if look:
        reasons[look] = Reason("shows one")
    if view.vegas and not reasons:
        _, line = max(rearrangements(view), key=lambda found: sum(found[0].foundations))
        reasons[line] = PAYS
    return [
        Choice(line, line_words(view, line), reason=why) for line, why in reasons.items() if line
    ]
