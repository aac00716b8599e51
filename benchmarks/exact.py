"""CPU time of the exact figures: move by move, and for decks up to the limit.

python -m benchmarks.exact [--limits]
"""

import multiprocessing
import resource
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import process_time
from typing import Any

import click

from solitaires.core.game import AnyGame
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.counting import patterns
from solitaires.games import make_game

SEEDS = ("1", "5", "21")
GAMES = ("frustration", "chance", "clock", "klondike-deal")
DECKS = [(100, 4), (1000, 4), (2500, 4), (10_000, 1)]
MANY_SUITS = [(100, 100), (13, 769), (2, 5000)]


def views(game: AnyGame, seed: str) -> Iterator[Any]:
    dealer = Dealer(seed)
    state = game.start(dealer)
    yield game.view(state, 0)
    while move := game.obvious_move(game.view(state, 0)):
        state = game.apply(state, move, dealer)
        yield game.view(state, 0)


def milliseconds(work: Callable[[], object]) -> float:
    patterns._count_family.cache_clear()  # time the count, not the memory of it
    start = process_time()
    work()
    return (process_time() - start) * 1000


def every_figure(game: AnyGame, view: Any) -> None:
    game.figures(view)
    if game.has_slow_figures(view):
        final(game.slow_figures(view))


def spread_of(times: list[float]) -> str:
    return f"{median(times):6.2f} /{max(times):6.2f}"


def move_by_move() -> None:
    print(f"{'ms a move, median / most':30}{'headline':>14}{'every figure':>18}")
    for name in GAMES:
        game = make_game(name)
        seen = [view for seed in SEEDS for view in views(game, seed)]
        headlines = [milliseconds(partial(game.headline, view)) for view in seen]
        figures = [milliseconds(partial(every_figure, game, view)) for view in seen]
        print(f"{name:30}{spread_of(headlines)}    {spread_of(figures)}")
    for wrap in (False, True):
        game = make_game("frustration", {"band": 1, "wrap": wrap})
        figures = [milliseconds(partial(every_figure, game, view)) for view in views(game, "1")]
        print(f"{'frustration, ' + game.variant:48}{spread_of(figures)}")


def whole_deck(deck: tuple[int, int]) -> str:
    start = process_time()
    game = make_game("frustration", {"ranks": deck[0], "suits": deck[1]})
    steps = game.slow_odds()
    next(step for step in steps if isinstance(step, dict))
    to_win = process_time() - start
    final(steps)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{game.variant:30}{to_win:8.2f} s{process_time() - start:14.2f} s{megabytes:9.0f} MB"


@click.command()
@click.option("--limits", is_flag=True, help="Add 10,000-card decks of many suits (minutes).")
def main(limits: bool) -> None:
    move_by_move()
    print(f"\n{'frustration, first position':30}{'win':>10}{'every figure':>16}{'peak':>12}")
    # A process for each deck, so that each peak is its own.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for line in pool.imap(whole_deck, DECKS + MANY_SUITS * limits):
            print(line, flush=True)


if __name__ == "__main__":
    main()
