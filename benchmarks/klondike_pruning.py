"""Check the solver's losses against searches that prune less. (Its wins prove themselves.)

python -m benchmarks.klondike_pruning

Endgames go to a search of every legal move under the plain rules. Mid-game positions go to a
search of the solver's encoding, with the safe move as its only pruning. Each is done
without a limit on passes, and with one.
"""

import click

from tests.games.klondike_searches import (
    check_losses,
    endgame,
    every_move,
    every_step,
    limited_endgame,
    limited_midgame,
    midgame,
)


@click.command(help=__doc__)
@click.option("--endgames", default=500)
@click.option("--midgames", default=5_000)
def main(endgames: int, midgames: int) -> None:
    refuted = 0
    for make, plain, count in (
        (endgame, every_move, endgames),
        (midgame, every_step, midgames),
        (limited_endgame, every_move, endgames),
        (limited_midgame, every_step, midgames),
    ):
        found = check_losses(map(make, range(count)), plain)
        refuted += found["win"]
        print(
            f"{count:,} {make.__name__}s, {found.total():,} lost: {found['loss']:,} confirmed, "
            f"{found['unknown']:,} too large to check, {found['win']} refuted",
            flush=True,
        )
    raise SystemExit(bool(refuted))


if __name__ == "__main__":
    main()
