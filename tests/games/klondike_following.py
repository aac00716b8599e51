"""A Klondike player who only follows the hint."""

from time import process_time
from typing import NamedTuple

from solitaires.core.figures import Progress
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import after


class Played(NamedTuple):
    won: bool
    decisions: int
    seconds: float


def follow_hints(game: Klondike, seed: str) -> Played:
    state = game.start(Dealer(seed))
    met, decisions, seconds = set(), 0, 0.0
    while not state.won:
        position = (state.columns, state.stock, state.waste)
        assert position not in met, f"the hint loops in seed {seed}"
        met.add(position)
        start = process_time()
        hint = next(
            step for step in game.adviser.hints(state.view()) if not isinstance(step, Progress)
        )
        if len(hint) > 1:
            decisions, seconds = decisions + 1, seconds + process_time() - start
        if not hint:
            break
        state = after(state, hint[0].moves)
    return Played(state.won, decisions, seconds)
