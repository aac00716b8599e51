"""How often five games' accuracy ranks the habit player below a better one, in draw-3 Klondike.

python -m benchmarks.accuracy --games 150

Each player gets deals of its own, on which the formula was not chosen. Sets of five are drawn
from those games, and an interval comes from drawing the games themselves again.
"""

from functools import partial
from random import Random
from statistics import fmean, quantiles

import click

from examples.klondike_rules import follow_rules
from solitaires.api.views import public_view
from solitaires.cli.flags import jobs_flag
from solitaires.core.jobs import final, spread
from solitaires.games import make_game
from solitaires.lab.simulate import UserPolicy, play_game
from solitaires.play.analysis.accuracy import accuracy_of
from solitaires.play.analysis.review import review_totals
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from tests.games.klondike_following import PLAYERS

LEAST = {"hint": 0.99, "rules": 0.8}


def decisions(player, number):
    session = Session(deal := Deal(make_game("klondike"), f"accuracy-{player}-{number}"))
    if player == "rules":
        moves = play_game(deal, [UserPolicy(follow_rules, public_view)], player).moves
    else:
        moves = PLAYERS[player](session.state)
    for move in moves:
        if session.status == "playing":
            session.move(move)
    return final(review_totals(session)).decisions


def mean_accuracy(games):
    """What a reader of each game's review would work out, where the record weighs the games."""
    known = [found for game in games if (found := accuracy_of([game])) is not None]
    return fmean(known) if known else None


def share_below(worse, better, measure, random, sets):
    """A tie, or a set without an accuracy, counts as wrong."""
    pairs = (
        [measure(random.choices(games, k=5)) for games in (worse, better)] for _ in range(sets)
    )
    return fmean(None not in (low, high) and low < high for low, high in pairs)


def report(games):
    random, holds = Random(0), True
    for player, found in games.items():
        count = fmean(game.count for game in found)
        print(f"{player}: {len(found)} games, accuracy {accuracy_of(found)}, {count:.1f} decisions")
    for player, least in LEAST.items():
        for name, measure in (("together", accuracy_of), ("as a mean", mean_accuracy)):
            both = games["habit"], games[player]
            share = share_below(*both, measure, random, 20_000)
            again = ([random.choices(each, k=len(each)) for each in both] for _ in range(200))
            low, *_, high = quantiles((share_below(*b, measure, random, 500) for b in again), n=40)
            print(f"habit below {player}, {name}: {share:.1%} ({low:.1%} to {high:.1%})")
            holds &= share >= least
    return holds


@click.command(help=__doc__)
@click.option("--games", default=150, help="The hint, which varies little, plays a quarter.")
@jobs_flag
def main(games, jobs):
    counts = {"habit": games, "hint": games // 4, "rules": games}
    found = {p: [*spread(partial(decisions, p), range(n), jobs)] for p, n in counts.items()}
    raise SystemExit(not report(found))


if __name__ == "__main__":
    main()
