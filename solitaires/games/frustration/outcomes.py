"""The joint counts of where frustration ends, its matches and its result.

They all come from counting deals whose next t cards are safe. Such a count can be costly, so it is
made only where a question cuts `card`, and split only over as many `matches` as the question needs.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise

from gmpy2 import fac, mpz

from solitaires.core.errors import InputError
from solitaires.core.exact import Cuts, ListedOutcomes
from solitaires.core.figures import Progress
from solitaires.core.jobs import Slow
from solitaires.counting import bands, permanent, rooks
from solitaires.counting.rooks import Board
from solitaires.games.frustration.odds import first_calls
from solitaires.games.frustration.table import Setup, View


def outcomes(game: Setup, view: View, cuts: Cuts) -> Slow[ListedOutcomes]:
    board, turned, so_far = game.board(view), len(view.turned), len(view.matches)
    left, calls = board.size, game.call_order[turned:]
    # The numbers of further matches that are told apart, from 0; and the values of t.
    numbers = max((t - so_far + 1 for t in cuts.get("matches", ()) if t - so_far < left), default=0)
    stops = {0, *(t - turned for t in cuts.get("card", ()) if 0 < t - turned < left and not so_far)}
    if not so_far and (numbers > 0 or "win" in cuts):
        stops.add(left)
    # The first match is at one of the cards left, so "no more" is only ever the win.
    numbers = numbers if numbers > (not so_far) else 0
    safe = {t: first_calls(board, calls[:t]) for t in sorted(stops)}
    _check_cost(board, list(safe.values()), numbers)
    counts = {}
    for done, (t, first) in enumerate(safe.items()):
        yield Progress(done, len(safe), "counting")
        counts[t] = yield from _safe_deals(board, first, numbers)
    return ListedOutcomes(_rows(view, left, counts))


def _rows(
    view: View, left: int, counts: dict[int, list[mpz]]
) -> Iterator[tuple[dict[str, int], mpz]]:
    """The deals that are lost between two stops pass the first, and not the second."""
    turned, so_far = len(view.turned), len(view.matches)
    if so_far:
        for more, ways in enumerate(counts[0]):
            yield {"win": 0, "matches": so_far + more, "card": view.matches[0]}, ways
        return
    won = counts.setdefault(left, [mpz(0)] * len(counts[0]))
    yield {"win": 1, "matches": 0, "card": turned + left}, sum(won)
    for before, after in pairwise(counts):
        for matches, (passed, safe) in enumerate(zip(counts[before], counts[after], strict=True)):
            yield {"win": 0, "matches": max(matches, 1), "card": turned + after}, passed - safe


def _safe_deals(board: Board, first: Board, numbers: int) -> Slow[list[mpz]]:
    """Deals that pass the calls of `first`: with 0, 1… matches up to `numbers`, then the rest."""
    deals, split = fac(board.size), []
    if any(first.calls):
        deals = mpz(deals * (yield from bands.win_chance(first)))
    if numbers and first == board:
        split = [deals]
    elif numbers and board.band and not _is_swept(board, first):
        split = yield from permanent.deal_counts(board, every_count=True, safe=first.calls)
    elif numbers and board.band:
        split = rooks.match_counts((yield from bands.sweep(board)), board.size, numbers)
    elif numbers:
        split = rooks.match_counts_after(board, first.calls, numbers)
    split = (split + [mpz(0)] * numbers)[:numbers]
    return [*split, deals - sum(split)]


def _is_swept(board: Board, first: Board) -> bool:
    """Whether a band's matches are better counted by the sweep, which cannot keep calls safe."""
    if any(first.calls):
        return False
    return bands.sweep_cost(board, bands.COST_LIMIT) <= permanent.cost(board, every_count=True)


def _cost(board: Board, first: Board, numbers: int) -> float:
    """About how many microseconds `_safe_deals` takes."""
    cost = bands.cost(first) if any(first.calls) else 0.0
    if not numbers or first == board:
        return cost
    cost += rooks.counts_cost(board.size, numbers)
    if not board.band:
        return cost + rooks.cost(board, first.calls)
    if _is_swept(board, first):
        return cost + bands.sweep_cost(board, bands.COST_LIMIT)
    return cost + permanent.cost(board, every_count=True)


def _check_cost(board: Board, safe: Sequence[Board], numbers: int) -> None:
    costs = accumulate(map(partial(_cost, board, numbers=numbers), safe))
    if any(cost > bands.COST_LIMIT for cost in costs):
        advice = "leave out matches" if numbers else "compare card with fewer or smaller numbers"
        raise InputError(
            f"that question is too costly to count exactly with these options; {advice}, "
            "or ask when fewer cards are left"
        )
