"""Whether the chances come true against three experts: `python -m benchmarks.racko_experts`.

The real `expert` plays the games, and the forecasts use its stand-in. `strong` plays seat 0. A game
gives at most one position, at a ply drawn beforehand. No fit has seen these seeds.
"""

import argparse
import random
from itertools import count, islice

import numpy as np

from benchmarks.calibration import slack_used, summary, summary_line
from solitaires.games.racko.estimates import Sampler
from solitaires.games.racko.game import Racko
from tests.games.racko_lockstep import Lockstep

DEAL_PLIES, MATCH_PLIES = 80, 700  # well past the usual end
# The figure, whether the game is one deal, and the positions.
PARTS = {
    "deal": ("win", True, 2000),
    "deal-in-match": ("win", False, 2000),
    "match": ("match_win", False, 500),
}


def forecasts(part: str, samples: int, taken_for: str):
    """(The chance given, whether it came true), for ever."""
    figure, single, _ = PARTS[part]
    game, rng = Racko(bots="expert", single=single), random.Random(part)
    lockstep, levels = Lockstep(game.table_rules, game.levels), Racko(bots=taken_for).levels
    for number in count():
        seed, ply = f"experts {part} {number}", rng.randrange(DEAL_PLIES if single else MATCH_PLIES)
        if single:
            states = (state for state, _ in lockstep.deal(number, seed))
        else:
            states = lockstep.match(seed)
        state = next(islice(states, ply, None), None)
        if state is None or state.ending:
            continue
        sampler = Sampler(game.view(state, 0), levels)
        if figure == "win":
            end = next(later for later in states if later.ending)
            yield sampler.play(range(samples))["won"][:, 0].mean(), end.ending.winner == 0
        else:
            *_, end = states
            said = sampler.play(range(samples), match_every=1)["won_match"].mean()
            yield said, end.scores[0] == max(end.scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1, help="of the positions")
    parser.add_argument("--samples", type=int, default=1000, help="for each position")
    parser.add_argument("--taken-for", default="expert", help="the bot that the forecasts assume")
    flags, calibrated = parser.parse_args(), True
    for part in flags.parts or PARTS:
        pairs = forecasts(part, flags.samples, flags.taken_for)
        said, won = np.array(list(islice(pairs, round(PARTS[part][2] * flags.scale)))).T
        result = summary(part, said, won)
        print(summary_line(result))
        for tenth in result["tenths"]:
            print("  {count:5} said {said:6.1%} won {won:6.1%}".format(**tenth), flush=True)
            calibrated &= slack_used(tenth) <= 1
    raise SystemExit(not calibrated)


if __name__ == "__main__":
    main()
