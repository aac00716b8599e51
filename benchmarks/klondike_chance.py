"""How often Klondike's hint wins, and whether the real chance comes true.

python -m benchmarks.klondike_chance --store          # about an hour of CPU
python -m benchmarks.klondike_chance --deals 100

No fit has seen these deals. A deal's later position is the first with at most a number of cards
face down that is drawn before it is played, so the choice tells nothing of what is to come.
"""

import json
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time

import click
import numpy as np

from benchmarks.calibration import plot, slack_used, summary, summary_line
from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Estimate
from solitaires.core.jobs import spread
from solitaires.core.numbers import interval
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.advice.ceiling import Survey
from solitaires.games.klondike.advice.chance import real_chance
from solitaires.games.klondike.advice.hints import first_choice
from solitaires.games.klondike.advice.judging import cost_of
from solitaires.games.klondike.advice.measured import STORE
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import apply
from tests.games.klondike_following import careless, following

PLOT = Path(__file__).parent.parent / "assets" / "klondike-calibration.svg"
CEILING_SAMPLES = 30
KINDS = ("at the deal", "later", "after careless play")


def ceiling(view):
    survey = Survey(view, CEILING_SAMPLES, few=0)
    list(survey.run([3_000, 30_000]))
    return survey.chance().value


def errors_in(states):
    """What the table would blame, move by move."""
    total = 0.0
    for state, _ in pairwise(states):
        for move in first_choice(state.view()).moves:
            total += cost_of(state.view(), move).chance
            state = apply(state, move)
    return total


@cache
def warm_up(draw):
    list(Klondike(draw).warm_up())


def played(draw, thorough, number):
    """The first `thorough` deals are also judged, and give a careless game each."""
    random, deal = Random(number), Klondike(draw).start(Dealer(f"chance-{number}"))
    warm_up(draw)
    times, states = [process_time()], []
    for state in following(deal):
        times.append(process_time())
        states.append(state)
    down, won = random.randint(3, 20), will_finish(states[-1])
    views = [deal.view(), next((s for s in states if s.face_down <= down), states[-1]).view()]
    row = {"won": won, "cpu": times[-1] - times[0], "slowest": max(np.diff(times))}
    row["said"] = [(real_chance(view).value, won) for view in views]
    if number < thorough:
        row["errors"] = errors_in(states)
        row["ceiling"] = [ceiling(view) for view in views]
        spoilt = careless(Klondike(draw).start(Dealer(f"careless-{number}")), random)
        *_, last = following(spoilt)
        row["said"].append((real_chance(spoilt.view()).value, will_finish(last)))
    return row


def report(draw, rows):
    wins, judged = sum(row["won"] for row in rows), [row for row in rows if "errors" in row]
    share = Estimate.of_share(wins, len(rows))
    luck = [row["won"] - row["said"][0][0] + row["errors"] for row in judged]
    print(
        f"Draw {draw}: won {wins:,} of {len(rows):,}, {share.value:.1%} ({interval(share)}); "
        f"{fmean(row['cpu'] for row in rows):.2f} s a game, "
        f"slowest hint {max(row['slowest'] for row in rows):.2f} s\n"
        f"  the first {len(judged):,}: won {sum(row['won'] for row in judged)}, "
        f"errors {sum(row['errors'] for row in judged):.4f}, "
        f"mean luck {fmean(luck):+.2%} ± {stdev(luck) / len(luck) ** 0.5:.2%}"
    )
    results = []
    for index, kind in enumerate(KINDS):
        said, won = np.array([row["said"][index] for row in rows if len(row["said"]) > index]).T
        results.append(result := summary(kind, said, won))
        print(f"  {summary_line(result)}")
        if index < 2:
            top, won = np.array([row["ceiling"][index] for row in judged]), won[: len(judged)]
            brier = ((top - won) ** 2 - top * (1 - top) / (CEILING_SAMPLES - 1)).mean()
            ours = ((said[: len(judged)] - won) ** 2).mean()
            print(f"    on the first, Brier {ours:.4f}; the ceiling's, less its noise, {brier:.4f}")
    return results


@click.command(help=__doc__)
@click.option("--deals", default=5_000)
@click.option("--draw", "draws", multiple=True, default=(3, 1))
@click.option("--store", is_flag=True, help="Write the shares and the plot.")
@click.option("--rows", "folder", type=Path, help="Keep each game's row here, and go on from them.")
@jobs_flag
def main(deals, draws, store, folder, jobs):
    panels = {}
    for draw in draws:
        kept = folder and folder / f"draw-{draw}.jsonl"
        rows = list(map(json.loads, kept.open())) if kept and kept.exists() else []
        for row in spread(partial(played, draw, deals // 5), range(len(rows), deals), jobs):
            rows.append(row)
            if kept:
                with kept.open("a") as file:
                    print(json.dumps(row), file=file)
        panels[f"Draw {draw}"] = report(draw, rows)
        if store:
            wins = sum(row["won"] for row in rows)
            shares = {f"hint, draw {draw}": {"win": wins, "loss": len(rows) - wins}}
            STORE.write_text(json.dumps(json.loads(STORE.read_text()) | shares, indent=2) + "\n")
    if store:
        PLOT.write_text(plot(panels))
    tenths = [t for results in panels.values() for result in results for t in result["tenths"]]
    raise SystemExit(bool(max(map(slack_used, tenths)) > 1))


if __name__ == "__main__":
    main()
