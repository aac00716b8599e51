"""The share of deals that can be won with every card known, beside the published share.

python -m benchmarks.klondike_share               # 20,000 seeds a draw, about two minutes
python -m benchmarks.klondike_share --deals 2000
python -m benchmarks.klondike_share --store       # also renews what `odds klondike` prints
"""

import json
from collections import Counter
from functools import partial

import click

from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Estimate
from solitaires.core.jobs import spread
from solitaires.core.numbers import interval
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.advice.measured import STORE
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.solver.run import VERDICTS, Solver

PUBLISHED = {3: 0.81945, 1: 0.90480}  # Blake and Gent
BUDGET = 10_000_000  # states


def verdict(draw: int, number: int) -> str:
    solver = Solver(Klondike(draw).start(Dealer(f"share-{number}")))
    list(solver.run(BUDGET))
    return solver.verdict


@click.command(help=__doc__)
@click.option("--deals", default=20_000)
@click.option("--store", is_flag=True)
@jobs_flag
def main(deals: int, store: bool, jobs: int | None) -> None:
    counts, agreed = {}, True
    for draw, published in PUBLISHED.items():
        found = Counter(spread(partial(verdict, draw), range(deals), jobs))
        counts[f"draw {draw}"] = {name: found[name] for name in VERDICTS}
        share = Estimate.of_share(found["win"], deals, found["unknown"])
        agrees = share.low <= published <= share.high
        agreed &= agrees
        print(
            f"draw {draw}: {counts[f'draw {draw}']}, {interval(share)}; the published "
            f"{published:.3%} is {'inside' if agrees else 'OUTSIDE'}"
        )
    if store:
        STORE.write_text(json.dumps(counts, indent=2) + "\n", encoding="utf-8")
    raise SystemExit(not agreed)


if __name__ == "__main__":
    main()
