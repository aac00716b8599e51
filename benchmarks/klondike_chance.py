"""How often Klondike's hint wins, and whether the real chance comes true.

python -m benchmarks.klondike_chance --store          # draw 3 and draw 1; about an hour of CPU
python -m benchmarks.klondike_chance 3x3 1x1v --deals 100   # 3 passes; 1 pass in Vegas

No fit has seen these deals. A deal's later position is the first with at most a number of cards
face down that is drawn before it is played, so the choice tells nothing of what is to come.
Under a limit few games get far, so there it is the position after a drawn number of hints.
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
from benchmarks.klondike_rules import game_for, hint_counts, rules_argument, store
from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Z95, Estimate
from solitaires.core.jobs import spread
from solitaires.core.numbers import interval
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.advice.ceiling import Survey
from solitaires.games.klondike.advice.chance import money, real_chance
from solitaires.games.klondike.advice.hints import first_choice
from solitaires.games.klondike.advice.judging import cost_of
from solitaires.games.klondike.advice.measured import hint_key
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.rules import apply
from solitaires.games.klondike.scoring import money_for
from tests.games.klondike_following import cards_home, careless, following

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
def warm_up(rules):
    list(game_for(rules).warm_up())


def played(rules, thorough, number):
    """The first `thorough` deals are also judged, and give a careless game each."""
    random, deal = Random(number), game_for(rules).start(Dealer(f"chance-{number}"))
    warm_up(rules)
    times, states = [process_time()], []
    for state in following(deal):
        times.append(process_time())
        states.append(state)
    down, won = random.randint(3, 20), will_finish(states[-1])
    later = states[2 * down :] if rules.passes else [s for s in states if s.face_down <= down]
    views = [deal.view(), (later or states[-1:])[0].view()]
    row = {"won": won, "cpu": times[-1] - times[0], "slowest": max(np.diff(times))}
    row["said"] = [(real_chance(view).value, won) for view in views]
    row["home"] = cards_home(states[-1])
    if rules.vegas:
        row["missed"] = [money(view).value - money_for(row["home"]) for view in views]
    if number < thorough:
        row["errors"] = errors_in(states)
        row["ceiling"] = [] if rules.passes else [ceiling(view) for view in views]
        spoilt = careless(game_for(rules).start(Dealer(f"careless-{number}")), random)
        *_, last = following(spoilt)
        row["said"].append((real_chance(spoilt.view()).value, will_finish(last)))
    return row


def mean_text(values):
    return f"${fmean(values):+.2f} ± {Z95 * stdev(values) / len(values) ** 0.5:.2f}"


def report(rules, rows):
    wins, judged = sum(row["won"] for row in rows), [row for row in rows if "errors" in row]
    share = Estimate.of_share(wins, len(rows))
    luck = [row["won"] - row["said"][0][0] + row["errors"] for row in judged]
    print(
        f"{rules}: won {wins:,} of {len(rows):,}, {share.value:.1%} ({interval(share)}); "
        f"{fmean(row['cpu'] for row in rows):.2f} s a game, "
        f"slowest hint {max(row['slowest'] for row in rows):.2f} s\n"
        f"  the first {len(judged):,}: won {sum(row['won'] for row in judged)}, "
        f"errors {sum(row['errors'] for row in judged):.4f}, "
        f"mean luck {fmean(luck):+.2%} ± {stdev(luck) / len(luck) ** 0.5:.2%}"
    )
    if rules.vegas:
        pay, missed = [money_for(row["home"]) for row in rows], [row["missed"] for row in rows]
        print(f"  pays {mean_text(pay)}; said too much by", *map(mean_text, np.transpose(missed)))
    results = []
    for index, kind in enumerate(KINDS):
        said, won = np.array([row["said"][index] for row in rows if len(row["said"]) > index]).T
        results.append(result := summary(kind, said, won))
        print(f"  {summary_line(result)}")
        if index < 2 and not rules.passes:
            top, won = np.array([row["ceiling"][index] for row in judged]), won[: len(judged)]
            brier = ((top - won) ** 2 - top * (1 - top) / (CEILING_SAMPLES - 1)).mean()
            ours = ((said[: len(judged)] - won) ** 2).mean()
            print(f"    on the first, Brier {ours:.4f}; the ceiling's, less its noise, {brier:.4f}")
    return results


@click.command(help=__doc__)
@rules_argument("3", "1")
@click.option("--deals", default=5_000)
@click.option("--store", "stores", is_flag=True, help="Write the shares.")
@click.option("--plot", "picture", type=Path, help="Write the calibration here, as SVG.")
@click.option("--rows", "folder", type=Path, help="Keep each game's row here, and go on from them.")
@jobs_flag
def main(rule_sets, deals, stores, picture, folder, jobs):
    panels = {}
    for rules in rule_sets:
        kept = folder and folder / f"{rules}.jsonl"
        rows = list(map(json.loads, kept.open())) if kept and kept.exists() else []
        thorough = deals // (10 if rules.passes else 5)
        for row in spread(partial(played, rules, thorough), range(len(rows), deals), jobs):
            rows.append(row)
            if kept:
                with kept.open("a") as file:
                    print(json.dumps(row), file=file)
        panels[str(rules).replace("draw", "Draw")] = report(rules, rows)
        if stores:
            store(hint_key(rules), hint_counts(rules, [row["home"] for row in rows]))
    if picture:
        picture.write_text(plot(panels))
    tenths = [t for results in panels.values() for result in results for t in result["tenths"]]
    raise SystemExit(bool(max(map(slack_used, tenths)) > 1))


if __name__ == "__main__":
    main()
