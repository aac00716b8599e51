"""How many RACK-O blunders get a cause, and whether the shipped puzzles hold on new samples.

    python -m benchmarks.racko_coach novice casual puzzles

The causes were not made from these seeds, and no puzzle was picked on these samples.
"""

import argparse
from collections import Counter
from operator import sub
from statistics import fmean, stdev

from benchmarks.racko_review import played
from scripts.make_puzzles import LEAD, racko_chances
from solitaires.core.figures import Z95, Estimate
from solitaires.core.jobs import final
from solitaires.core.numbers import interval
from solitaires.games.racko.bots import BEST_QUICK, quick_move
from solitaires.games.racko.game import Racko
from solitaires.play.analysis.changes import grade_of
from solitaires.play.puzzles.puzzle import NEAR_ENOUGH, shipped

# A move is judged in full if it loses this much on these samples: each is about three standard
# errors short of a blunder.
LOOKS = (range(256), 0.02), (range(1024), 0.06)
NEW_SAMPLES = range(200_000, 204_000)
MUST_EXPLAIN = 0.6


def blunders(player: str, deals: int):
    game = Racko(single=True)
    for number in range(deals):
        session = played(game, player, f"coach {player} {number}", None)
        for ply, move in enumerate(session.moves):
            if session.mover_at(ply) != session.seat:
                continue
            view = session.view_at(ply)
            moves = [quick_move(BEST_QUICK, view), move]
            losses = (sub(*racko_chances(game, view, moves, n)) >= least for n, least in LOOKS)
            if move != moves[0] and all(losses):
                cost = final(game.adviser.judge(view, move))
                if grade_of(cost.chance) == "blunder":
                    yield cost


def explained(player: str, deals: int) -> bool:
    causes = [cost.lesson.cause for cost in blunders(player, deals)]
    habits = Counter(cause.kind for cause in causes if cause)
    share = Estimate.of_share(habits.total(), len(causes))
    print(f"{player}: {habits.total()} of {len(causes)} blunders in {deals} deals have a cause,")
    print(f"  which is {share.value:.1%} ({interval(share)})")
    print(*(f"{times:5} {habit}" for habit, times in habits.most_common()), sep="\n", flush=True)
    return share.value >= MUST_EXPLAIN


def puzzles_hold() -> bool:
    """A choice that is further behind than the lead cannot be an answer, and is not played."""
    stated, found, same = [], [], 0
    for puzzle in shipped("racko"):
        history, key = puzzle.history(), puzzle.key
        near = [c for c in key.choices if key.best.worth - c.worth < LEAD]
        moves = [choice.moves[0] for choice in (*near, key.trap)]
        *chances, trap = racko_chances(history.game, history.view, moves, NEW_SAMPLES)
        accepted = [max(chances) - chance <= NEAR_ENOUGH["chance"] for chance in chances]
        same += accepted == [key.accepts(choice) for choice in near]
        stated.append(key.answers[-1].worth - key.trap.worth)
        found.append(min(chances[: len(key.answers)]) - trap)
    margin = Z95 * stdev(map(sub, stated, found)) / len(found) ** 0.5
    print(f"{len(found)} puzzles; {same} have the same answers on new samples")
    print(f"  the weakest answer's mean lead: {fmean(stated):.1%} stated,", end=" ")
    print(f"{fmean(found):.1%} ± {margin:.1%} found")
    print(f"  {sum(lead >= LEAD for lead in found)} lead by 10 points; the least, {min(found):.1%}")
    return fmean(found) >= 0.75 * fmean(stated)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["novice", "casual", "puzzles"])
    parser.add_argument("--deals", type=int, default=100)
    flags = parser.parse_args()
    held = [puzzles_hold() if p == "puzzles" else explained(p, flags.deals) for p in flags.parts]
    raise SystemExit(not all(held))


if __name__ == "__main__":
    main()
