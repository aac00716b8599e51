"""Whether RACK-O's win chance comes true: `python -m benchmarks.racko_calibration`.

Each deal gives at most one position. Its ply is drawn before the deal is played, and deals that
end sooner are dropped, so that the choice tells nothing of what is to come. The forecast is the
panel's, for seat 0, where `strong` plays. No fit has seen these deals. It takes about 40
minutes of CPU; with far fewer `--samples`, their noise alone pulls the outer tenths off the line.
"""

import argparse
import json
import random
from itertools import count, islice
from pathlib import Path

import numpy as np

from benchmarks.calibration import plot, slack_used, summary, summary_line
from solitaires.core.jobs import final, spread
from solitaires.games.racko.bots import QUICK_LEVELS
from solitaires.games.racko.game import Racko
from tests.games.racko_lockstep import Lockstep

PLIES_A_SEAT = {"novice": 30, "casual": 25, "strong": 20}  # well past the usual deal's end
BRIER_LIMIT = 0.155
PLOT = Path(__file__).parent.parent / "assets" / "calibration.svg"


def forecasts(game: Racko, samples: int):
    """(The chance given, whether the deal was won), for ever."""
    lockstep, rng = Lockstep(game.table_rules, game.levels), random.Random(game.variant)
    for number in count():
        ply = rng.randrange(PLIES_A_SEAT[game.bots] * game.players)
        states = [state for state, _ in lockstep.deal(number, f"calibration {game.variant}")]
        if ply < len(states) - 1:
            chance = final(game.slow_figures(game.view(states[ply], 0), samples))["win"].value
            yield chance, states[-1].ending.winner == 0


def measure(setting: tuple[int, str, int, int]) -> dict:
    players, bots, positions, samples = setting
    game = Racko(players, bots, single=True)
    said, won = np.array(list(islice(forecasts(game, samples), positions))).T
    return summary(bots, said, won) | {"players": players}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the 20,000 and 2,000 positions")
    parser.add_argument("--samples", type=int, default=1000, help="for each position")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--plot", action="store_true", help=f"write {PLOT.name}")
    parser.add_argument("--json", action="store_true")
    flags = parser.parse_args()
    tables = [(players, bots) for players in (4, 3, 2) for bots in QUICK_LEVELS[::-1]]
    settings = [(*table, round(2000 * flags.scale), flags.samples) for table in tables]
    settings[0] = (*tables[0], round(20_000 * flags.scale), flags.samples)
    results = []
    for result in spread(measure, settings, flags.jobs):
        results.append(result)
        line = f"{result['players']} players, {summary_line(result)}"
        print(json.dumps(result) if flags.json else line, flush=True)
    if flags.plot:
        panels = {"Four players, all strong": results[:1], "The eight other tables": results[1:]}
        PLOT.write_text(plot(panels))
    calibrated = all(slack_used(tenth) <= 1 for result in results for tenth in result["tenths"])
    raise SystemExit(not (calibrated and results[0]["brier"] <= BRIER_LIMIT))


if __name__ == "__main__":
    main()
