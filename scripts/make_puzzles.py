"""Make a game's shipped puzzles from the blunders of a player with ordinary habits.

    python -m scripts.make_puzzles klondike 300
    python -m scripts.make_puzzles racko 120 --most-a-habit 0.15

It adds to the set until there are that many, so it can be stopped and started again. After a change
to a game's figures or causes, --renew first judges the present puzzles again.
"""

import argparse
from collections import Counter
from itertools import count, islice
from operator import sub
from time import process_time

import msgspec

from solitaires.core.figures import Number
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.games.racko.bots import BEST_QUICK, quick_move
from solitaires.games.racko.causes import lesson_of
from solitaires.games.racko.estimates import Sampler
from solitaires.play.history import History
from solitaires.play.puzzles.puzzle import (
    NEAR_ENOUGH,
    Puzzle,
    answer_key,
    find_choice,
    shipped,
    shipped_path,
)
from tests.games.klondike_following import habit_moves

LEAD = 0.10  # of every answer over the trap
WORTH_A_LOOK = 0.08  # a move's cost on a few samples
HOPELESS = 0.08  # a chance at which the rest of a game is passed over
MOST_ANSWERS, MOST_A_DEAL = 3, 2
SEED = "puzzle-"
FRESH = range(100_000, 104_000)  # RACK-O's samples for a second opinion
DOUBT = 0.015  # about two standard errors of a difference on those


def play_klondike(seed, number):
    """Draw 1 has no stock to shift, so it brings more of the other habits."""
    options = {} if number % 8 else {"draw": 1}
    history = History(make_game("klondike", options), Dealer(seed))
    history.follow(habit_moves(history.state))
    return options, history


def play_racko(seed, number):
    """The two weaker bots have different habits, and only two players need a run."""
    options = {"single": True} | ({"players": 2} if number % 10 == 1 else {})
    history = History(make_game("racko", options), Dealer(seed))
    while history.status == "playing":
        level = history.seats[history.to_move].bot or ("novice" if number % 2 else "casual")
        history.move(quick_move(level, history.mover_view))
    return options, history


# The player, and the few samples.
SOURCES = {"klondike": (play_klondike, 32), "racko": (play_racko, 256)}


def suspects(history, samples, is_wanted):
    """The plies whose moves look like blunders at a quick glance."""
    adviser = history.game.adviser
    for ply, move in enumerate(history.moves):
        view = history.view_at(ply)
        if history.mover_at(ply) != history.seat or adviser.decision(view, [move]) is None:
            continue
        if history.game.name == "racko":
            if racko_looks_bad(history.game, view, move, samples, is_wanted):
                yield ply
            continue
        chance = final(adviser.chance(view, samples))
        if (chance if isinstance(chance, Number) else chance["win"]).value < HOPELESS:
            return
        cost = final(adviser.judge(view, move, samples))
        if cost.chance >= WORTH_A_LOOK and cost.habit and is_wanted(cost.habit):
            yield ply


def racko_chances(game, view, moves, numbers):
    """On those samples; the adviser's own are the first few thousand."""
    won = Sampler(view, game.levels).play(numbers, moves)["won"]
    return won[:, : len(moves)].mean(0).tolist()


def racko_looks_bad(game, view, move, samples, is_wanted):
    """Its cause needs no samples, so that is asked first; then ever more samples."""
    better = quick_move(BEST_QUICK, view)
    cause = move != better and lesson_of(view, move, better).cause
    if not (cause and is_wanted(cause.kind)):
        return False
    looks = (range(samples), WORTH_A_LOOK), (range(samples, 4 * samples), LEAD + DOUBT)
    return all(sub(*racko_chances(game, view, [better, move], n)) >= least for n, least in looks)


def racko_holds(game, view, key):
    """Whether fresh samples give the same answers and as clear a lead, with none of it in doubt."""
    near = [c for c in key.choices if key.best.worth - c.worth < LEAD and c != key.trap]
    *chances, trap = racko_chances(game, view, [c.moves[0] for c in (*near, key.trap)], FRESH)
    for choice, chance in zip(near, chances, strict=True):
        inside = NEAR_ENOUGH["chance"] - (max(chances) - chance)
        if key.accepts(choice) and (inside < DOUBT or chance - trap < LEAD + DOUBT):
            return False
        if not key.accepts(choice) and inside > -DOUBT:
            return False
    return True


def fair_key(game, view, move):
    """The key, if the trap has a named cause, and a few answers clearly beat it."""
    key = final(answer_key(game, view, move))
    if not (key and key.lesson.cause) or len(key.answers) > MOST_ANSWERS:
        return None
    better = key.lesson.better
    starts = (better[:length] for length in range(1, len(better) + 1))
    taught = next((line for line in starts if game.adviser.decision(view, line)), better)
    is_taught = find_choice(game, view, key.answers, taught)
    if not is_taught or key.answers[-1].worth - key.trap.worth <= LEAD:
        return None
    return key if game.name != "racko" or racko_holds(game, view, key) else None


def puzzles_of(name, number, is_wanted):
    (play, samples), seed = SOURCES[name], f"{SEED}{number}"
    options, history = play(seed, number)
    for ply in suspects(history, samples, is_wanted):
        key = fair_key(history.game, history.view_at(ply), history.moves[ply])
        if key and is_wanted(key.lesson.cause.kind):
            yield Puzzle(name, options, seed, " ".join(history.moves[:ply]), key)


def renewed(puzzles):
    for puzzle in puzzles:
        history = puzzle.history()
        if key := fair_key(history.game, history.view, puzzle.key.trap.moves[0]):
            yield msgspec.structs.replace(puzzle, key=key)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SOURCES)
    parser.add_argument("count", type=int)
    parser.add_argument("--renew", action="store_true")
    parser.add_argument("--most-a-habit", type=float, default=0.35, help="as a share of the set")
    args = parser.parse_args()
    path, puzzles = shipped_path(args.game), shipped(args.game)
    first = max((int(puzzle.seed.removeprefix(SEED)) for puzzle in puzzles), default=0) + 1
    if args.renew:
        puzzles = list(renewed(puzzles))
    habits = Counter(puzzle.habit for puzzle in puzzles)

    def is_wanted(habit):
        return habits[habit] < args.most_a_habit * args.count

    for number in count(first):
        path.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
        print(f"{len(puzzles)} after {number - 1} deals, {process_time():.0f} s", flush=True)
        if len(puzzles) >= args.count:
            break
        for puzzle in islice(puzzles_of(args.game, number, is_wanted), MOST_A_DEAL):
            puzzles.append(puzzle)
            habits[puzzle.habit] += 1
    print(*(f"{times:4} {habit}" for habit, times in habits.most_common()), sep="\n")


if __name__ == "__main__":
    main()
