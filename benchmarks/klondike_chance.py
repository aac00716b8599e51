"""How often Klondike's hint wins, and whether the chance and the money to expect come true.

python -m benchmarks.klondike_chance                  # draw 3 and draw 1
python -m benchmarks.klondike_chance 3x3 1x1v --deals 100   # 3 passes; 1 pass in Vegas
python -m benchmarks.klondike_chance 3 --kind easy --kind winnable
python -m benchmarks.klondike_chance 3 --start habit  # from where an ordinary player has got to
python -m benchmarks.klondike_chance 3 --start gaps   # by `advise`, told only the top cards

No fit has seen these deals. A deal's later position comes after a number of hints that is drawn
before it is played, so the choice tells nothing of what is to come.
"""

from functools import cache, partial
from pathlib import Path
from random import Random
from time import process_time

import click
import numpy as np

from benchmarks.calibration import plot, slack_used, summary, summary_line
from benchmarks.klondike_rules import (
    KINDS,
    game_for,
    hint_counts,
    picked_deal,
    rules_argument,
    store,
)
from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Z95, Estimate
from solitaires.core.jobs import spread
from solitaires.core.numbers import interval
from solitaires.games.klondike.external import gap_advice
from solitaires.games.klondike.odds.chance import forecast
from solitaires.games.klondike.odds.measured import hint_key
from solitaires.games.klondike.scoring import money_for
from tests.games.klondike_following import after_habits, cards_home, following, following_tops


@cache
def warm_up(rules, kind):
    list(game_for(rules).warm_up())
    picked_deal(rules, kind, "")


def played(rules, kind, start, number):
    """The cards home, the seconds to find the deal, and each position's chance and money."""
    warm_up(rules, kind)
    random, began = Random(number), process_time()
    state = picked_deal(rules, kind, f"truth-{start}-{number}")
    seconds = process_time() - began
    if start == "gaps":
        views, home = following_tops(after_habits(state, random.randint(6, 30) * (rules.draw == 1)))
        if not views:
            return None
        said = [gap_advice.forecast(view) for view in (views[0], _later(views, random))]
    else:
        states = list(following(after_habits(state, random.randint(1, 50) * (start == "habit"))))
        home, views = cards_home(states[-1]), [states[0].view(), _later(states, random).view()]
        said = [forecast(view, kind) for view in views]
    return home, seconds, [(win.value, money.value if money else 0.0) for win, money in said]


def _later(positions, random):
    return (positions[random.randint(3, 35) :] or positions[-1:])[0]


def report(rules, kind, names, rows):
    """Gives each position's summary, and the most of its limit that any figure used."""
    homes, seconds, said = map(np.array, zip(*rows, strict=True))
    share, pay = Estimate.of_share(int((homes == 52).sum()), len(rows)), money_for(homes)
    print(f"{hint_key(rules, kind)}: won {share.value:.1%} ({interval(share)}) of {len(rows):,}")
    if kind:
        menu = game_for(rules, kind).odds()["win"].value
        print(f"  the menu says {menu:.1%}; the longest search took {seconds.max():.2f} s")
    results, used = [], []
    for name, (chance, money) in zip(names, said.transpose(1, 2, 0), strict=True):
        results.append(result := summary(name, chance, homes == 52, parts=5))
        used += map(slack_used, result["tenths"])
        print(f"  {summary_line(result)}", flush=True)
        if rules.vegas:
            error = (money - pay).std(ddof=1) / len(rows) ** 0.5
            used.append(abs((money - pay).mean()) / (3 + 3 * error))
            print(
                f"    said ${money.mean():+.2f}, paid ${pay.mean():+.2f}; "
                f"± {Z95 * error:.2f}, at {used[-1]:.0%} of its limit"
            )
    return results, max(used)


@click.command(help=__doc__)
@rules_argument("3", "1")
@click.option("--deals", default=5_000)
@click.option("--skip", default=0, help="Deals to pass over, for new ones after a refit.")
@click.option("--kind", "kinds", multiple=True, default=[""], type=click.Choice(["", *KINDS]))
@click.option("--start", default="deal", type=click.Choice(["deal", "habit", "gaps"]))
@click.option("--store", "stores", is_flag=True, help="Write the shares that the menu shows.")
@click.option("--plot", "picture", type=Path, help="Write the calibration here, as SVG.")
@jobs_flag
def main(rule_sets, deals, skip, kinds, start, stores, picture, jobs):
    names = ["at the deal" if start == "deal" else "at first", "later"]
    panels, used = {}, 0.0
    for rules in rule_sets:
        for kind in kinds:
            numbers = range(skip, skip + deals)
            rows = [*filter(None, spread(partial(played, rules, kind, start), numbers, jobs))]
            title = f"{rules} {kind}".capitalize().replace("vegas", "Vegas")
            panels[title], most = report(rules, kind, names, rows)
            used = max(used, most)
            if stores and start == "deal":
                store(hint_key(rules, kind), hint_counts(rules, [row[0] for row in rows]))
    if picture:
        picture.write_text(plot(panels))
    raise SystemExit(bool(used > 1))


if __name__ == "__main__":
    main()
