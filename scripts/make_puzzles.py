"""Make a game's shipped puzzles from the blunders of a player with ordinary habits.

    python -m scripts.make_puzzles klondike 300
    python -m scripts.make_puzzles racko 100

It adds to the set until there are that many, so it can be stopped and started again. After a change
to a game's figures or causes, --renew first judges the present puzzles again.
"""

import argparse
from collections import Counter
from itertools import count, islice
from time import process_time

import msgspec

from solitaires.core.figures import Number
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.games.racko.bots import quick_move
from solitaires.play.history import History
from solitaires.play.puzzles.puzzle import Puzzle, answer_key, find_choice, shipped, shipped_path
from tests.games.klondike_following import habit_moves

LEAD = 0.10  # of every answer over the trap
WORTH_A_LOOK = 0.08  # a move's cost on a few samples
HOPELESS = 0.08  # a chance at which the rest of a game is passed over
MOST_ANSWERS, MOST_A_DEAL = 3, 2
SEED = "puzzle-"


def play_klondike(history):
    history.follow(habit_moves(history.state))


def play_racko(history):
    while history.status == "playing":
        level = history.seats[history.to_move].bot or "novice"
        history.move(quick_move(level, history.mover_view))


# The options, the player, and the few samples.
SOURCES = {"klondike": ({}, play_klondike, 32), "racko": ({"single": True}, play_racko, 256)}


def suspects(history, samples):
    """The plies whose moves look like blunders at a quick glance."""
    adviser = history.game.adviser
    for ply, move in enumerate(history.moves):
        view = history.view_at(ply)
        if history.mover_at(ply) != history.seat or adviser.decision(view, [move]) is None:
            continue
        chance = final(adviser.chance(view, samples))
        if (chance if isinstance(chance, Number) else chance["win"]).value < HOPELESS:
            return
        cost = final(adviser.judge(view, move, samples))
        if cost.chance + cost.uncharged >= WORTH_A_LOOK:
            yield ply


def fair_key(game, view, move):
    """The key, if the trap has a named cause, and a few answers clearly beat it."""
    key = final(answer_key(game, view, move))
    if not (key and key.lesson.cause) or len(key.answers) > MOST_ANSWERS:
        return None
    better = key.lesson.better
    starts = (better[:length] for length in range(1, len(better) + 1))
    taught = next((line for line in starts if game.adviser.decision(view, line)), better)
    is_taught = find_choice(game, view, key.answers, taught)
    return key if is_taught and key.answers[-1].worth - key.trap.worth > LEAD else None


def puzzles_of(name, seed):
    options, play, samples = SOURCES[name]
    history = History(make_game(name, options), Dealer(seed))
    play(history)
    for ply in suspects(history, samples):
        if key := fair_key(history.game, history.view_at(ply), history.moves[ply]):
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
    for number in count(first):
        path.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
        print(f"{len(puzzles)} after {number - 1} deals, {process_time():.0f} s", flush=True)
        if len(puzzles) >= args.count:
            break
        found = puzzles_of(args.game, f"{SEED}{number}")
        wanted = (p for p in found if habits[p.habit] < args.most_a_habit * args.count)
        for puzzle in islice(wanted, MOST_A_DEAL):
            puzzles.append(puzzle)
            habits[puzzle.habit] += 1
    print(*(f"{times:4} {habit}" for habit, times in habits.most_common()), sep="\n")


if __name__ == "__main__":
    main()
