"""Whether RACK-O's luck averages zero, and how long a review takes:
`python -m benchmarks.racko_review [hint] [casual] [novice] [speed]`.

A deal's luck is its result, less the chance at the deal, plus what the choices cost. The chances
in between cancel, so they are not worked out. No fit has seen these seeds.
"""

import argparse
import time
from statistics import fmean, median, stdev

from solitaires.core.jobs import final
from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.game import Racko
from solitaires.play.deals import Deal
from solitaires.play.review import review
from solitaires.play.session import Session

# Who plays the person's seat: the deals, and the samples a position (None as at the table).
PLAYERS = {"hint": (1000, 64), "casual": (300, 1000), "novice": (300, 1000)}
SPEED_DEALS = 8


def played(game: Racko, player: str, seed: str, samples: int | None) -> Session:
    session = Session(Deal(game, seed))
    while session.status == "playing":
        view, level = session.mover_view, session.seats[session.to_move].bot or player
        if level == "hint":
            session.move(final(game.adviser.hints(view, samples))[0].moves[0])
        else:
            session.move(quick_move(level, view))
    return session


def split(player: str, number: int, samples: int) -> tuple[float, float]:
    """Luck, and errors."""
    game = Racko(single=True)
    session = played(game, player, f"luck {player} {number}", samples)
    costs = (
        final(game.adviser.judge(session.view_at(ply), move, samples)).chance
        for ply, move in enumerate(session.moves)
        if session.mover_at(ply) == 0
    )
    start, errors = final(game.adviser.chance(session.view_at(0), samples)).value, sum(costs)
    return (session.status == "won") - start + errors, errors


def fairness(player: str, scale: float) -> bool:
    deals, samples = round(PLAYERS[player][0] * scale), PLAYERS[player][1]
    lucks, errors = zip(*(split(player, number, samples) for number in range(deals)), strict=True)
    error = stdev(lucks) / deals**0.5
    print(
        f"{player}: {deals:,} deals at {samples:,} samples; points a deal: luck "
        f"{100 * fmean(lucks):+.1f} (standard error {100 * error:.1f}), "
        f"given away {100 * fmean(errors):.1f}",
        flush=True,
    )
    return abs(fmean(lucks)) <= 3 * error and not (player == "hint" and any(errors))


def speed() -> None:
    """Of a deal with no figure worked out yet. After play at the table, most are."""
    for player, players in ("casual", 4), ("novice", 2):
        game, seconds = Racko(players, single=True), []
        list(game.warm_up())
        for number in range(SPEED_DEALS):
            session, start = played(game, player, f"speed {number}", None), time.process_time()
            final(review(session))
            seconds.append(time.process_time() - start)
        times = f"median {median(seconds):.1f} s, most {max(seconds):.1f} s"
        print(f"Reviewing {player} at a table of {players}: CPU {times}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*PLAYERS, "speed"])
    parser.add_argument("--scale", type=float, default=1, help="of the deals")
    flags = parser.parse_args()
    fair = [fairness(player, flags.scale) for player in PLAYERS if player in flags.parts]
    if "speed" in flags.parts:
        speed()
    raise SystemExit(not all(fair))


if __name__ == "__main__":
    main()
