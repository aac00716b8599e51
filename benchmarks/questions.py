"""CPU time of questions: short ones, and the longest that are allowed.

python -m benchmarks.questions
"""

import resource
import sys
from random import Random
from statistics import median
from time import process_time

from solitaires import probability
from solitaires.core.exact import AnyExactGame
from solitaires.counting.hands import hands
from solitaires.counting.questions import LONGEST
from solitaires.games import make_game
from solitaires.play.real_deck import exact, exact_games

QUESTIONS = 20


def random_event(game: AnyExactGame, random: Random, length: int) -> str:
    """With as many different comparisons as fit, since each may need a count of its own."""
    top, text = 8 if "flush" in game.quantities else 53, ""
    while len(text) <= length:
        whole = text
        name, sign = random.choice(list(game.quantities)), random.choice(["!=", "<", "="])
        text += f"{name}{sign}{random.randrange(top)}{random.choice(['&', '||'])}"
    return whole.rstrip("&|")


def milliseconds(game: AnyExactGame, random: Random, length: int) -> float:
    event, given = (random_event(game, random, length - 20) for _ in range(2))
    hands.cache_clear()  # time the count, not the memory of it
    start = process_time()
    probability(game.name, event, f"{given}||{next(iter(game.quantities))}>=0")
    return (process_time() - start) * 1000


def main() -> None:
    print(f"{'ms, median / most':20}{'short':>16}{'longest':>16}")
    for name in exact_games():
        game, random = exact(make_game(name)), Random(name)
        line = f"{name:20}"
        for length in (60, LONGEST):
            times = [milliseconds(game, random, length) for _ in range(QUESTIONS)]
            line += f"{median(times):9.0f} /{max(times):5.0f}"
        print(line, flush=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
