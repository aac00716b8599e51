"""Games that nobody plays by hand: by our bots, by the caller's functions, or by the solver."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from solitaires.api.arguments import count_of, optional_count, plain, seed_of
from solitaires.api.figures import Estimate, public
from solitaires.api.game import deal_of
from solitaires.api.reports import Report
from solitaires.api.views import public_view
from solitaires.core.errors import InputError
from solitaires.core.options import Value
from solitaires.core.parts import Verdict
from solitaires.games import make_game
from solitaires.games.racko.bots import read_level
from solitaires.games.racko.game import Racko
from solitaires.lab.arena import contest, open_contest
from solitaires.lab.simulate import UserPolicy, share_won
from solitaires.render.progress import with_progress

Player = Callable[[Any], str | None]

_DEALS = 1_000


@dataclass(frozen=True)
class Seat:
    bot: str  # its level, or the function's name
    win_share: Estimate  # of the deals
    match_share: Estimate | None  # None unless matches were played


@dataclass(frozen=True, repr=False)
class Share(Estimate):
    money: Estimate | None = None  # in a game for money, the mean result of a deal

    def __repr__(self) -> str:
        return super().__repr__() + (f"\nmoney: {self.money}" if self.money else "")

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | ({"money": self.money.to_json()} if self.money else {})


class Arena(Report, frozen=True):
    seats: tuple[Seat, ...]


def arena(
    *bots: str | Player,
    deals: int | None = None,
    seed: str | int | None = None,
    matches: int | None = None,
    bonus: bool = False,
    no_run_rule: bool = False,
    jobs: int | None = 1,
) -> Arena:
    """Play RACK-O between two to four bots, each a level's name or a function from view to move."""
    seated = [read_level(bot) if isinstance(bot, str) else _policy(bot) for bot in bots]
    if not 2 <= len(seated) <= 4:
        raise InputError(f"a table seats 2 to 4 bots, not {len(seated)}")
    if deals is not None and matches is not None:
        raise InputError("give deals or matches, not both")
    count = optional_count("matches", matches) or optional_count("deals", deals) or _DEALS
    game = Racko(len(seated), bonus=bool(bonus), no_run_rule=bool(no_run_rule), single=not matches)
    levels = [bot for bot in seated if isinstance(bot, str)]
    if levels == seated:
        jobs = optional_count("jobs", jobs)
        steps = contest(game.table_rules, levels, count, seed_of(seed), jobs)
    else:
        steps = open_contest(game, seated, count, seed_of(seed))
    (found,) = with_progress(steps)
    seats = tuple(
        Seat(name, public(found.win_share(n)), public(found.match_share(n)) if matches else None)
        for n, name in enumerate(found.levels)
    )
    report = found.report()
    return Arena(report.title, report.blocks, found.to_json(), seats)


def simulate(
    game: str,
    player: Player | None = None,
    *,
    deals: int = _DEALS,
    seed: str | int | None = None,
    **options: Value,
) -> Share:
    """The share of deals won, with the mean `money` in Vegas.

    `player` is a function from view to move; without it, we play.
    """
    policy = None if player is None else _policy(player)
    chosen = make_game(str(game), plain(options))
    if chosen.match:
        chosen = make_game(game, plain(options) | chosen.match.one_deal)
    steps = share_won(chosen, policy, count_of("deals", deals), seed_of(seed))
    [(share, money)] = with_progress(steps)
    return Share(**vars(share), money=public(money) if money else None)


def _policy(function: Player) -> UserPolicy:
    if not callable(function):
        raise InputError(f"a player is a function from a view to a move, not {function!r:.40}")
    return UserPolicy(function, public_view)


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
