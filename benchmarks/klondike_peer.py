"""CPU time to the verdict, beside another solver, on the same fresh seeds.

python -m benchmarks.klondike_peer --peer PATH     # about four minutes, most of it the peer's
python -m benchmarks.klondike_peer                 # ours alone

The peer is run as `PEER DRAW SECONDS`. It reads deals in our own format, one a line, and answers
each with a line such as `win 0.25`: win, loss or unknown, and its CPU milliseconds.
"""

import shlex
import subprocess
from statistics import median

import click

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.shuffle import shuffled
from solitaires.games.klondike.solver.timed import solve_within
from solitaires.games.klondike.table import State

Result = tuple[str, float]
_TURN = 50  # deals; the solvers take turns, so that both meet the same load on the machine


def ours(decks: list[Deck], draw: int, seconds: float) -> list[Result]:
    solved = (solve_within(State.dealt(deck, draw), seconds, with_moves=False) for deck in decks)
    return [(each.verdict, each.ms) for each in solved]


def theirs(peer: str, decks: list[Deck], draw: int, seconds: float) -> list[Result]:
    text = "".join(" ".join(deck) + "\n" for deck in decks)
    command = [*shlex.split(peer), str(draw), str(seconds)]
    answer = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    return [(verdict, float(ms)) for verdict, ms in map(str.split, answer.stdout.splitlines())]


def report(name: str, results: list[Result]) -> float:
    times = [ms for _, ms in results]
    quick = sum(verdict != "unknown" and ms <= 100 for verdict, ms in results) / len(results)
    unknown = sum(verdict == "unknown" for verdict, _ in results)
    print(
        f"  {name:5} {sum(times) / 1000:7.2f} s, median {median(times):.3f} ms, "
        f"{quick:.1%} within 100 ms, {unknown} unknown"
    )
    return sum(times)


@click.command(help=__doc__)
@click.option("--peer", metavar="COMMAND")
@click.option("--deals", default=1_500)
@click.option("--seconds", default=5.0)
@click.option("--seed", default="peer")
def main(peer: str | None, deals: int, seconds: float, seed: str) -> None:
    decks = [shuffled(FRENCH.cards, f"{seed}-{number}") for number in range(deals)]
    conflicts = 0
    for draw in (3, 1):
        own: list[Result] = []
        other: list[Result] = []
        for start in range(0, deals, _TURN):
            own += ours(decks[start : start + _TURN], draw, seconds)
            other += theirs(peer, decks[start : start + _TURN], draw, seconds) if peer else []
        print(f"draw {draw}, {deals:,} deals, {seconds:g} s cap")
        total = report("ours", own)
        if peer:
            ratio = report("peer", other) / total
            clashes = sum(
                {a, b} == {"win", "loss"} for (a, _), (b, _) in zip(own, other, strict=True)
            )
            conflicts += clashes
            print(f"  {ratio:.1f} times less CPU, {clashes} conflicts", flush=True)
    raise SystemExit(bool(conflicts))


if __name__ == "__main__":
    main()
