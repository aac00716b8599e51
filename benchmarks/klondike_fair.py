"""How often a player wins who only follows the fair hint.

python -m benchmarks.klondike_fair              # 2,000 draw-3 deals, about 25 minutes of CPU
python -m benchmarks.klondike_fair --deals 50

A decision is a hint that had several choices to rank; its time runs until the ranking is known.
"""

from functools import cache, partial

import click

from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Estimate
from solitaires.core.jobs import final, spread
from solitaires.core.numbers import interval
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import after
from tests.games.klondike_following import Played, follow_hints


@cache
def _warm_up(game: Klondike) -> None:
    final(game.adviser.hints(after(game.start(Dealer("1")), ["draw"] * 25).view(), samples=1))


def _timed_game(game: Klondike, seed: str) -> Played:
    _warm_up(game)
    return follow_hints(game, seed)


@click.command(help=__doc__)
@click.option("--deals", default=2_000)
@click.option("--draw", default=3)
@jobs_flag
def main(deals: int, draw: int, jobs: int | None) -> None:
    seeds = (f"fair-{number}" for number in range(deals))
    games: list[Played] = []
    for played in spread(partial(_timed_game, Klondike(draw)), seeds, jobs):
        games.append(played)
        if len(games) % 100 == 0 or len(games) == deals:
            wins, decisions, seconds = map(sum, zip(*games, strict=True))
            share = Estimate.of_share(wins, len(games))
            print(
                f"{wins:,} of {len(games):,} won: {share.value:.1%} ({interval(share)}); "
                f"{decisions / len(games):.1f} decisions a game, "
                f"{seconds / decisions * 1000:.1f} ms each",
                flush=True,
            )


if __name__ == "__main__":
    main()
