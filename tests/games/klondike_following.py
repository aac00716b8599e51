"""Klondike players: one who only follows the hint, and a careless one."""

from solitaires.games.klondike.advice.hints import first_choice
from solitaires.games.klondike.assist import is_stuck, will_finish
from solitaires.games.klondike.rules import DRAW, after, apply, legal_moves


def following(state):
    """Each position at which the hint is asked, up to one that is sure to come out or has none."""
    met = set()
    while True:
        position = (state.columns, state.stock, state.waste, state.redeals > 0)
        assert position not in met, f"the hint loops in {state}"
        met.add(position)
        yield state
        choice = None if will_finish(state) else first_choice(state.view())
        if choice is None:
            return
        state = after(state, choice.moves)


def cards_home(last):
    return 52 if will_finish(last) else sum(last.foundations)


def careless(state, random):
    """After up to 80 moves, each any legal one. Fewer under a limit, which they would use up.

    Drawing is as likely as all the others together.
    """
    for _ in range(random.randint(5, 25 * state.passes // state.draw or 80)):
        moves = legal_moves(state)
        moved = apply(
            state, DRAW if DRAW in moves and random.random() < 0.5 else random.choice(moves)
        )
        if will_finish(moved) or is_stuck(moved.view()):
            break
        state = moved
    return state
