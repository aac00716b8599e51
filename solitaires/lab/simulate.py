"""Deal after deal played with nobody at the table, by our bots or by a user's own function.

`play_game` is the one loop, which the arena uses too. It moves a `History`, as the controller does,
but works out no figures and saves nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from solitaires.core.errors import InputError
from solitaires.core.figures import Z95, Estimate, Progress
from solitaires.core.game import AnyGame
from solitaires.core.jobs import final
from solitaires.core.parts import Move, Seat
from solitaires.core.text import printable, quoted
from solitaires.games.klondike.scoring import money_for
from solitaires.games.klondike.table import State as KlondikeState
from solitaires.games.racko.batch import bot_move
from solitaires.games.racko.bots import BEST_QUICK
from solitaires.games.racko.game import Racko
from solitaires.play.deals import Deal
from solitaires.play.history import History

PATIENCE = 200  # moves in a row without headway, which lose a deal of Klondike


def nth_seed(seed: str, number: int) -> str:
    """Deal `number`, from 1, has the same cards whoever plays it."""
    return f"{seed}-{number}"


@dataclass(frozen=True)
class UserPolicy:
    """A user's function from a view to a move. It runs in this process, so it need not pickle."""

    function: Callable[[Any], object]
    public_view: Callable[[AnyGame, Any], object]  # what it is given of the game's own view

    @property
    def name(self) -> str:
        return printable(str(getattr(self.function, "__name__", type(self.function).__name__)))

    def move(self, history: History, place: str) -> bool:
        """Make its move, or return False if it gives up. An error names this `place`."""
        view = self.public_view(history.game, history.view)
        try:
            move = self.function(view)
        except KeyboardInterrupt as stop:  # perhaps because the function never returns
            stop.add_note(f"{place}: {self.name} was choosing. It saw {view}")
            raise
        except Exception as error:
            raise self._fault(place, f"raised {type(error).__name__}: {error}", view) from error
        if move is None and not history.game.multiplayer:
            return False
        if not isinstance(move, str):
            raise self._fault(place, f"returned {move!r:.60}, but a move is a string", view)
        try:
            history.move(move)
        except InputError as error:
            raise self._fault(place, f"played {quoted(move)}: {error}", view) from None
        return True

    def _fault(self, place: str, words: str, view: object) -> InputError:
        error = InputError(f"{place}: {self.name} {words}")
        error.add_note(f"It saw {view}")
        return error


def play_game(deal: Deal, players: Sequence[UserPolicy | str], name: str) -> History:
    """Play until the game ends, or its player has no move worth making.

    Each seat has a user's function, or else our play at that level. `name` is for an error.
    """
    game, history, stall = deal.game, History(deal.game, deal.dealer()), _StallCounter()
    # Where `expert` reads the others, it takes a function for what it takes a person for.
    levels = [player if isinstance(player, str) else BEST_QUICK for player in players]
    line: list[Move] = []
    deals = 1
    while history.status == "playing":
        if (seat := history.to_move) is None:  # between the deals of a match
            history.move("next")
            deals += 1
            continue
        history.seat = seat
        if isinstance(player := players[seat], UserPolicy):
            within = f", deal {deals}" if isinstance(game, Racko) and not game.single else ""
            place = f"{name} (seed {deal.seed!r}){within}, move {history.ply + 1}"
            if stall.has_stalled(history.state) or not player.move(history, place):
                break
        elif line := line or _our_moves(game, history.view, levels):
            history.move(line.pop(0))
        else:
            break
    history.seat = 0
    return history


def _our_moves(game: AnyGame, view: Any, levels: Sequence[str]) -> list[Move]:
    """Empty when nothing is worth playing."""
    if isinstance(game, Racko):
        return [bot_move(view, levels)]
    if not (move := game.obvious_move(view)) and game.adviser:
        # A hint gives its first choice at once, and ranks the others afterwards.
        hint = next(step for step in game.adviser.hints(view) if not isinstance(step, Progress))
        return list(hint[0].moves) if hint else []
    return [move] if move else []


class _StallCounter:
    """Counts moves without headway, since Klondike's rules let a player go on for ever."""

    def __init__(self) -> None:
        self._reached: object = None
        self._most_home = self._idle = 0

    def has_stalled(self, state: object) -> bool:
        """To be asked once before each move."""
        if not isinstance(state, KlondikeState):
            return False
        self._most_home = max(self._most_home, sum(state.foundations))
        reached = (self._most_home, state.face_down, len(state.stock) + len(state.waste))
        self._reached, self._idle = reached, self._idle + 1 if reached == self._reached else 0
        return self._idle >= PATIENCE


def share_won(
    game: AnyGame, policy: UserPolicy | None, deals: int, seed: str
) -> Iterator[tuple[Estimate, Estimate | None] | Progress]:
    """Ends with the share won and, in a game for money, the mean result."""
    if game.headline_name is None:
        raise InputError(f"there is nothing to win in {game.name}")
    seats = game.multiplayer.seats if game.multiplayer else [Seat("You")]
    players = [seat.bot or policy or BEST_QUICK for seat in seats]
    won, results = 0, []
    for number in range(1, deals + 1):
        yield Progress(number - 1, deals, "Playing")
        deal = final(Deal(game, nth_seed(seed, number)).settled())
        assert deal
        view = play_game(deal, players, f"deal {number}").view
        won += game.status(view) == "won"
        if game.scorer and game.money_name:
            results.append(game.scorer.score(view) or 0)
    ours = f"{BEST_QUICK} in your seat" if game.multiplayer else "that you follow the hint"
    assumes = f"that {policy.name} plays" if policy else ours if game.adviser else ""
    money = _mean_money(results, assumes) if results else None
    yield Estimate.of_share(won, deals, assumes=assumes), money


def _mean_money(results: list[int], assumes: str) -> Estimate:
    """A few deals may hold no rare win, so the spread counts the worst and the best result too."""
    worst, best, mean = money_for(0), money_for(52), fmean(results)
    margin = Z95 * stdev([*results, worst, best]) / sqrt(len(results))
    low, high = max(mean - margin, worst), min(mean + margin, best)
    return Estimate(mean, low, high, len(results), assumes=assumes, unit="dollars")
