"""How often the hint wins easy, medium and hard deals, and how long one takes to find.

python -m benchmarks.klondike_grades --store       # draw 3 and draw 1
python -m benchmarks.klondike_grades 3x3 --deals 100
python -m benchmarks.klondike_grades 3x3v --grade winnable   # Vegas pays more on those
"""

from functools import cache, partial
from statistics import median
from time import process_time

import click

from benchmarks.klondike_rules import game_for, hint_counts, rules_argument, store
from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Estimate
from solitaires.core.jobs import final, spread
from solitaires.core.numbers import interval
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.advice.measured import hint_key
from solitaires.games.klondike.grading.picking import GRADES
from tests.games.klondike_following import cards_home, following


@cache
def warm_up(game):
    final(game.picker.seeds(""))


def played(game, number):
    warm_up(game)
    began = process_time()
    seed = final(game.picker.seeds(f"grades/{number}"))
    seconds = process_time() - began
    *_, last = following(game.start(Dealer(seed)))
    return cards_home(last), seconds


@click.command(help=__doc__)
@rules_argument("3", "1")
@click.option("--deals", default=300)
@click.option("--grade", "grades", multiple=True, default=list(GRADES[3]))
@click.option("--store", "stores", is_flag=True)
@jobs_flag
def main(rule_sets, deals, grades, stores, jobs):
    for rules in rule_sets:
        for grade in grades:
            game = game_for(
                rules, **({"winnable": True} if grade == "winnable" else {"difficulty": grade})
            )
            homes, times = zip(*spread(partial(played, game), range(deals), jobs), strict=True)
            share = Estimate.of_share(homes.count(52), deals)
            print(
                f"{rules}, {grade}: the hint won {share.value:.1%} ({interval(share)}); found in "
                f"{median(times):.3f} s at the median, {max(times):.2f} s at worst",
                flush=True,
            )
            if stores:
                store(hint_key(rules, grade), hint_counts(rules, list(homes)))


if __name__ == "__main__":
    main()
