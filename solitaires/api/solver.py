"""Whether a Klondike deal can be won."""

from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple

from solitaires.api.arguments import optional_count
from solitaires.api.game import deal_of
from solitaires.core.errors import InputError
from solitaires.core.options import Value
from solitaires.core.parts import Verdict


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[str, ...]  # of a win, to the last card
    seed: str | None


def solve(
    seed: str | int | None = None,
    *,
    cards: str | Iterable[str] | None = None,
    passes: int | None = None,
    seconds: float = 10,
    **options: Value,
) -> Solution:
    """Whether a Klondike deal can be won with every card known: `win`, `loss` or `unknown`."""
    from solitaires.games.klondike.solver.verdicts import solve_within

    if not (isinstance(seconds, Real) and seconds > 0):
        raise InputError("seconds must be a number, and more than 0")
    deal = deal_of("klondike", seed, cards, options)
    state = deal.game.start(deal.dealer())
    if limit := optional_count("passes", passes):  # any number, where a game allows three
        state = state.but(passes=limit)
    found = solve_within(state, seconds, few_passes=True)
    return Solution(found.verdict, found.moves, deal.seed)
