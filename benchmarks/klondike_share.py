"""The share of deals that can be won with every card known, beside any published share.

python -m benchmarks.klondike_share --deals 20000 --seconds 5   # draw 3 and draw 1
python -m benchmarks.klondike_share 1x1 3x3                     # one pass; three passes
python -m benchmarks.klondike_share --store       # also renews what `odds klondike` prints

Every win is replayed through the plain rules, within the limit.
"""

from collections import Counter
from functools import partial

import click

from benchmarks.klondike_rules import game_for, rules_argument, store
from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Estimate
from solitaires.core.jobs import spread
from solitaires.core.numbers import interval
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.solver.run import VERDICTS
from solitaires.games.klondike.solver.verdicts import solve_within
from solitaires.games.klondike.table import Rules

PUBLISHED = {Rules(3): 0.81945, Rules(1): 0.90480}  # Blake and Gent


def verdict(rules: Rules, seconds: float, number: int) -> str:
    return solve_within(game_for(rules).start(Dealer(f"share-{number}")), seconds).verdict


@click.command(help=__doc__)
@rules_argument("3", "1")
@click.option("--deals", default=10_000)
@click.option("--seconds", default=1.0, help="Of CPU, for each deal.")
@click.option("--store", "stores", is_flag=True)
@jobs_flag
def main(rule_sets, deals: int, seconds: float, stores: bool, jobs: int | None) -> None:
    agreed = True
    for rules in rule_sets:
        found = Counter(spread(partial(verdict, rules, seconds), range(deals), jobs))
        counts = {name: found[name] for name in VERDICTS}
        share = Estimate.of_share(found["win"], deals, found["unknown"])
        print(f"{rules}: {counts}, {interval(share)}", flush=True)
        if published := PUBLISHED.get(rules):
            agrees = share.low <= published <= share.high
            agreed &= agrees
            print(f"  the published {published:.3%} is {'inside' if agrees else 'OUTSIDE'}")
        if stores:
            store(str(rules), counts)
    raise SystemExit(not agreed)


if __name__ == "__main__":
    main()
