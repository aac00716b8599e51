"""Whether RACK-O's luck and revision average zero, and how long a review takes:
`python -m benchmarks.racko_review [novice] [casual] [hint] [speed]`.

Each mean must lie within 2 points plus 2 standard errors of zero. No fit has seen these seeds.
"""

import argparse
import time
from statistics import fmean, median, stdev

from solitaires.core.jobs import final
from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.game import Racko
from solitaires.play.analysis.review import review
from solitaires.play.deals import Deal
from solitaires.play.session import Session

PLAYERS = ("novice", "casual", "hint")  # in the person's seat
LIMIT = 0.02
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


def fairness(player: str, deals: int, samples: int | None) -> bool:
    game = Racko(single=True)
    sessions = (played(game, player, f"revision {player} {n}", samples) for n in range(deals))
    reviews = [final(review(session, samples)) for session in sessions]
    errors = fmean(deal.chance.errors for deal in reviews)
    print(f"{player}: {deals:,} deals, giving away {100 * errors:.1f} points a deal")
    is_fair = not (player == "hint" and errors)
    for name in "luck", "revision":
        values = [getattr(deal, name) for deal in reviews]
        mean, error = fmean(values), stdev(values) / deals**0.5
        print(f"  {name} {100 * mean:+.1f} (standard error {100 * error:.1f})", flush=True)
        is_fair &= abs(mean) <= LIMIT + 2 * error
    return is_fair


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
    parser.add_argument("parts", nargs="*", default=["novice", "speed"])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--samples", type=int, default=1000, help="0 for as many as at the table")
    flags = parser.parse_args()
    players = (player for player in PLAYERS if player in flags.parts)
    fair = [fairness(player, flags.deals, flags.samples or None) for player in players]
    if "speed" in flags.parts:
        speed()
    raise SystemExit(not all(fair))


if __name__ == "__main__":
    main()
