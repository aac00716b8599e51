"""How many Klondike blunders get a cause, and whether the shipped puzzles' leads are real.

python -m benchmarks.klondike_coach causes 3 --games 200
python -m benchmarks.klondike_coach puzzles
"""

from collections import Counter
from functools import partial
from random import Random

import click
import numpy as np

from benchmarks.klondike_playouts import play_out
from benchmarks.klondike_rules import picked_deal, rules_argument
from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Z95, wilson
from solitaires.core.jobs import spread
from solitaires.games.klondike.assist import is_stuck
from solitaires.games.klondike.evaluator.worlds import observe
from solitaires.games.klondike.hints import first_choice
from solitaires.games.klondike.odds.judging import cost_of
from solitaires.games.klondike.rules import after, apply
from solitaires.games.klondike.solver.encoding import NUMBER
from solitaires.games.klondike.table import UNSEEN
from solitaires.play.analysis.changes import grade_of
from solitaires.play.puzzles.puzzle import shipped
from tests.games.klondike_following import habit_moves
from tests.games.klondike_lessons import check_cause, check_lines


@click.group(help=__doc__)
def main():
    pass


def blunders(rules, number):
    """The habit of each blunder in one game. Every cause is checked by the plain rules."""
    state, habits = picked_deal(rules, "", f"causes-{number}"), []
    for move in habit_moves(state):
        view, state = state.view(), apply(state, move)
        if is_stuck(view):
            break
        cost = cost_of(view, move)
        if cost.habit:
            check_lines(view, cost.lesson)
            check_cause(view, cost.lesson)
        grade = grade_of(cost.money, "dollars") if rules.vegas else grade_of(cost.chance)
        habits += [cost.habit] if grade == "blunder" else []
    return habits


@main.command(help="The share of the habit player's blunders that get a named cause.")
@rules_argument("3")
@click.option("--games", default=200)
@jobs_flag
def causes(rule_sets, games, jobs):
    holds = True
    for rules in rule_sets:
        found = spread(partial(blunders, rules), range(games), jobs)
        habits = Counter(habit for game in found for habit in game)
        total, named = habits.total(), habits.total() - habits[None]
        low, high = wilson(named, total)
        print(f"{rules}: {named} of {total} named, {named / total:.1%} ({low:.1%} to {high:.1%})")
        for habit, times in habits.most_common():
            print(f"{times:6} {times / total:4.0%} {habit or 'no simple reason'}", flush=True)
        holds &= named >= 0.75 * total
    raise SystemExit(not holds)


def result(state, moves, random):
    """Of following the hint after these moves, less the luck of the cards that turn."""
    state = after(state, moves)
    while UNSEEN in state.view().stock:
        state = after(state, first_choice(state.view()).moves)
    hidden = [NUMBER[card] for column in state.columns for card in column.down]
    return play_out(state.rules, observe(state.view()), hidden, random).adjusted[0]


def leads(play_outs, puzzle):
    """The best answer's lead over the trap: as stated, and as played out in fresh arrangements."""
    view, key, random = puzzle.history().view, puzzle.key, Random(puzzle.seed + puzzle.moves)
    found = []
    for _ in range(play_outs):
        state = view.filled(tuple(random.sample(view.unseen, len(view.unseen))))
        found.append(result(state, key.best.moves, random) - result(state, key.trap.moves, random))
    return key.best.worth - key.trap.worth, np.mean(found)


@main.command(help="The first puzzles' leads, as stated and in paired play-outs by the hint.")
@click.option("--count", default=60)
@click.option("--play-outs", default=100)
@jobs_flag
def puzzles(count, play_outs, jobs):
    rows = []
    for row in spread(partial(leads, play_outs), shipped("klondike")[:count], jobs):
        rows.append(row)
        print(f"{len(rows):3} stated {row[0]:6.1%}, played {row[1]:6.1%}", flush=True)
    stated, played = np.array(rows).T
    ratio = played.mean() / stated.mean()
    margin = Z95 * np.std(played - ratio * stated, ddof=1) / count**0.5 / stated.mean()
    print(f"Stated {stated.mean():.1%}, played {played.mean():.1%}: {ratio:.2f} ± {margin:.2f}")
    print(f"The answer led in {(played > 0).sum()} of {count}")
    raise SystemExit(bool(ratio < 0.75))


if __name__ == "__main__":
    main()
