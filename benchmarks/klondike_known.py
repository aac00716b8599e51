"""Check the solver against known verdicts, and replay every win through the plain rules.

python -m benchmarks.klondike_known deals.tsv

The file is tab-separated, with the columns `draw`, `cards` and `verdict` (win, loss or other).
"""

import csv
from collections import Counter
from statistics import median
from typing import TextIO

import click

from solitaires.games.klondike.formats.reading import read_deal
from solitaires.games.klondike.rules import after
from solitaires.games.klondike.solver.verdicts import solve_within
from solitaires.games.klondike.table import State


@click.command(help=__doc__)
@click.argument("file", type=click.File())
@click.option("--seconds", default=5.0)
def main(file: TextIO, seconds: float) -> None:
    pairs: Counter[tuple[str, str]] = Counter()
    lengths = []
    for row in csv.DictReader(file, delimiter="\t"):
        state = State.dealt(read_deal(row["cards"]), int(row["draw"]))
        solved = solve_within(state, seconds)
        pairs[row["verdict"], solved.verdict] += 1
        if solved.verdict == "win":
            assert after(state, solved.moves).won
            lengths.append(len(solved.moves))
    for (known, ours), deals in sorted(pairs.items()):
        print(f"known {known:8} ours {ours:8} {deals:6,}")
    conflicts = pairs["win", "loss"] + pairs["loss", "win"]
    print(f"{conflicts} conflicts; {len(lengths):,} wins replayed, median {median(lengths)} moves")
    raise SystemExit(bool(conflicts))


if __name__ == "__main__":
    main()
