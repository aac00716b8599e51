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
    return summary(f"{players} players, {bots}", said, won, samples)


def summary(setting: str, said, won, samples: int) -> dict:
    positions = len(said)
    tenths, errors = np.minimum(said * 10, 9).astype(int), (said - won) ** 2
    return {
        "setting": setting,
        "positions": positions,
        "said": said.mean(),
        "won": won.mean(),
        "brier": errors.mean(),
        "brier_margin": 1.96 * errors.std() / positions**0.5,
        "brier_noise": (said * (1 - said)).mean() / (samples - 1),
        "tenths": [_tenth(said[tenths == n], won[tenths == n]) for n in np.unique(tenths)],
    }


def _tenth(said, won) -> dict:
    """The standard error is that of the share won if the forecasts are right."""
    error = max((said * (1 - said)).sum() ** 0.5, 0.1) / len(said)
    return {"count": len(said), "said": said.mean(), "won": won.mean(), "error": error}


def slack_used(tenth: dict) -> float:
    """1 is the limit: 3 points and 3 standard errors."""
    return abs(tenth["said"] - tenth["won"]) / (0.03 + 3 * tenth["error"])


def _panel(results: list[dict], title: str, left: int, colours: list[str]) -> list[str]:
    def at(said: float, won: float) -> str:
        return f"{left + 300 * said:.1f},{340 - 300 * min(max(won, 0), 1):.1f}"

    parts = [f'<text x="{left + 150}" y="26" font-weight="bold">{title}</text>']
    for fifth in (n / 5 for n in range(6)):
        grid = f"M{at(fifth, 0)}L{at(fifth, 1)}M{at(0, fifth)}L{at(1, fifth)}"
        parts += [
            f'<path d="{grid}" stroke="#e4e4e4"/>',
            f'<text x="{left + 300 * fifth}" y="357">{fifth:.0%}</text>',
            f'<text x="{left - 20}" y="{344 - 300 * fifth}">{fifth:.0%}</text>',
        ]
    parts.append(f'<path d="M{at(0, 0)}L{at(1, 1)}" stroke="#888" stroke-dasharray="4"/>')
    parts.append(f'<text x="{left + 150}" y="378">Chance given</text>')
    for result, colour in zip(results, colours, strict=True):
        for tenth in result["tenths"]:
            said, won, margin = tenth["said"], tenth["won"], 1.96 * tenth["error"]
            bar = f"M{at(said, won - margin)}L{at(said, won + margin)}"
            parts.append(f'<path d="{bar}" stroke="{colour}" opacity="0.45"/>')
            parts.append(f'<path d="M{at(said, won)}h0" stroke="{colour}" stroke-width="6"/>')
    return parts


def plot(results: list[dict]) -> str:
    colours = dict(zip(QUICK_LEVELS, ("#d55e00", "#0072b2", "#007a52"), strict=True))
    by_level = [colours[result["setting"].split()[-1]] for result in results]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 390" font-family="sans-serif" '
        'font-size="12" text-anchor="middle" stroke-linecap="round">',
        '<rect width="760" height="390" fill="white"/>',
        '<text transform="translate(16 190) rotate(-90)">Share really won</text>',
        *_panel(results[:1], "Four players, all strong", 65, by_level[:1]),
        *_panel(results[1:], "The eight other tables", 435, by_level[1:]),
        *(
            f'<text x="470" y="{60 + 16 * n}" fill="{colour}">{level}</text>'
            for n, (level, colour) in enumerate(colours.items())
        ),
    ]
    return "\n".join([*parts, "</svg>\n"])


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
        print(json.dumps(result) if flags.json else summary_line(result), flush=True)
    if flags.plot:
        PLOT.write_text(plot(results))
    calibrated = all(slack_used(tenth) <= 1 for result in results for tenth in result["tenths"])
    raise SystemExit(not (calibrated and results[0]["brier"] <= BRIER_LIMIT))


def summary_line(result: dict) -> str:
    return (
        "{setting:18} {positions:6,} positions; said {said:.1%}, won {won:.1%}; Brier {brier:.4f} "
        "± {brier_margin:.4f}, of which {brier_noise:.4f} is sampling; ".format(**result)
        + f"worst tenth at {max(map(slack_used, result['tenths'])):.0%} of its limit"
    )


if __name__ == "__main__":
    main()
