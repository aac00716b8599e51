"""Any game played deal after deal by its plain rules, to count the wins and any money."""

from collections.abc import Iterator
from itertools import count
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from solitaires.core.errors import InputError
from solitaires.core.figures import Z95, Estimate, Progress
from solitaires.core.game import AnyGame
from solitaires.core.jobs import final
from solitaires.core.parts import Move
from solitaires.games.klondike.scoring import money_for
from solitaires.games.klondike.table import State as KlondikeState
from solitaires.games.racko.batch import bot_move
from solitaires.games.racko.bots import BEST_QUICK
from solitaires.games.racko.game import Racko
from solitaires.lab.guest import Guest, nth_seed
from solitaires.play.deals import Deal

PATIENCE = 200  # moves in a row without headway, which lose a deal of Klondike


def share_won(
    game: AnyGame, guest: Guest | None, deals: int, seed: str
) -> Iterator[tuple[Estimate, Estimate | None] | Progress]:
    """Ends with the share won and, in a game for money, the mean result."""
    if game.headline_name is None:
        raise InputError(f"there is nothing to win in {game.name}")
    won, results = 0, []
    for number in range(1, deals + 1):
        yield Progress(number - 1, deals, "Playing")
        deal = final(Deal(game, nth_seed(seed, number)).settled())
        assert deal
        view = _last_view(deal, guest, f"deal {number} (seed {deal.seed!r})")
        won += game.status(view) == "won"
        if game.scorer and game.money_name:
            results.append(game.scorer.score(view) or 0)
    ours = f"{BEST_QUICK} in your seat" if game.multiplayer else "that you follow the hint"
    assumes = f"that {guest.name} plays" if guest else ours if game.adviser else ""
    money = _mean_money(results, assumes) if results else None
    yield Estimate.of_share(won, deals, assumes=assumes), money


def _mean_money(results: list[int], assumes: str) -> Estimate:
    """A few deals may hold no rare win, so the spread counts the worst and the best result too."""
    worst, best, mean = money_for(0), money_for(52), fmean(results)
    margin = Z95 * stdev([*results, worst, best]) / sqrt(len(results))
    low, high = max(mean - margin, worst), min(mean + margin, best)
    return Estimate(mean, low, high, len(results), assumes=assumes, unit="dollars")


def _last_view(deal: Deal, guest: Guest | None, name: str) -> Any:
    game, dealer, multiplayer = deal.game, deal.dealer(), deal.game.multiplayer
    state, headway = game.start(dealer), _Headway()
    line: list[Move] = []
    for number in count(1):
        view = game.view(state, 0)
        if game.status(view) != "playing":
            break
        seat = (multiplayer and multiplayer.to_move(view)) or 0
        if guest and not (multiplayer and multiplayer.seats[seat].bot):
            if headway.is_spent(state) or not (multiplayer or game.moves(view)):
                break
            if (after := guest.play(game, state, seat, dealer, f"{name}, move {number}")) is None:
                break
            state = after
        elif line := line or _our_moves(game, game.view(state, seat) if seat else view):
            state = game.apply(state, line.pop(0), dealer)
        else:
            break
    return view


def _our_moves(game: AnyGame, view: Any) -> list[Move]:
    """None at all, when nothing is worth playing."""
    if isinstance(game, Racko):
        return [bot_move(view, game.levels)]
    if not (move := game.obvious_move(view)) and game.adviser:
        # A hint gives its first choice at once, and ranks the others afterwards.
        hint = next(step for step in game.adviser.hints(view) if not isinstance(step, Progress))
        return list(hint[0].moves) if hint else []
    return [move] if move else []


class _Headway:
    """Klondike's rules alone let a player go on for ever."""

    def __init__(self) -> None:
        self._best: object = None
        self._home = self._idle = 0

    def is_spent(self, state: object) -> bool:
        """To be asked once before each move."""
        if not isinstance(state, KlondikeState):
            return False
        self._home = max(self._home, sum(state.foundations))
        best = (self._home, state.face_down, len(state.stock) + len(state.waste))
        self._best, self._idle = best, self._idle + 1 if best == self._best else 0
        return self._idle >= PATIENCE
