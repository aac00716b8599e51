"""How long a user's function takes to play, and whether a copy of `novice` wins its fair share.

python -m benchmarks.own_bot
"""

from time import process_time

import solitaires
from tests.api.test_bots import novice


def drawing(view):
    """It never makes headway, so each deal runs to the limit."""
    return "draw"


def timed(words, call):
    start = process_time()
    share = call()
    print(f"{words}: {process_time() - start:.1f} s of CPU, and won {share}")


def against(level):
    return solitaires.arena(novice, level, level, level, deals=1000, seed=1).seats[0].win_share


if __name__ == "__main__":
    solitaires.arena(novice, "strong", "expert", deals=1)  # compiling is left out
    solitaires.simulate("klondike", deals=1)
    for level in ("novice", "casual", "strong", "expert"):
        timed(f"1,000 deals against three of {level}", lambda level=level: against(level))
    for words, player in (("a player who only draws", drawing), ("the hint", None)):
        timed(
            f"100 deals of Klondike by {words}",
            lambda player=player: solitaires.simulate("klondike", player, deals=100, seed=1),
        )
