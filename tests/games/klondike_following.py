"""Klondike players: one who follows the hint, one with ordinary habits, and a careless one."""

from dataclasses import replace
from itertools import islice

from solitaires.core.jobs import final
from solitaires.games.klondike.assist import is_stuck, will_finish
from solitaires.games.klondike.external import gap_advice
from solitaires.games.klondike.external.unknown_cards import (
    has_gaps,
    is_stuck_with_gaps,
    until_waiting,
)
from solitaires.games.klondike.hints import first_choice
from solitaires.games.klondike.rules import DRAW, FOUNDATION, after, apply, legal_moves, parts_of
from solitaires.games.klondike.table import KING, RANK, UNSEEN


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


def following_tops(state):
    """The views of a player who follows `advise`, and names no drawn card but the one on top.

    Gives those that have gaps, and the cards that went home.
    """
    named, views = set(state.waste[-1:]), []
    while not will_finish(state):
        view = replace(state.view(), deal=())
        waste, stock = (
            tuple(card if card in named else UNSEEN for card in pile)
            for pile in (view.waste, view.stock)
        )
        if has_gaps(view := replace(view, waste=waste, stock=stock)):
            choices = () if is_stuck_with_gaps(view) else final(gap_advice.hints(view))
            views += [view] if choices else []
        else:
            choices = list(filter(None, [first_choice(view)]))
        if not choices:
            break
        state = after(state, until_waiting(view, choices[0].moves))
        named.update(state.waste[-1:])
    return views, cards_home(state)


def after_habits(state, moves):
    """After so many moves by a player with ordinary habits, or all of them."""
    return after(state, islice(habit_moves(state), moves))


def cards_home(last):
    return 52 if will_finish(last) else sum(last.foundations)


def hint_moves(state, random=None):
    while not will_finish(state) and (choice := first_choice(state.view())):
        yield from choice.moves
        state = after(state, choice.moves)


def habit_moves(state, random=None):
    """It plays whatever it can at once, and gives up after a whole pass without a play."""
    idle = 0
    while not will_finish(state) and idle <= len(state.stock + state.waste) // state.draw + 2:
        plays = [(_urge(state, move), move) for move in legal_moves(state) if move != DRAW]
        urge, move = max(plays, default=((), DRAW))
        if not urge and not state.can_draw:
            return
        move, idle = (move, 0) if urge else (DRAW, idle + 1)
        yield move
        state = apply(state, move)


def _urge(state, move):
    """Aces and twos, turning a card, the waste, going up, emptying a column. Nothing for others."""
    card, target = parts_of(move)
    source, goes_up = state.column_of(card), target == FOUNDATION
    if goes_up and RANK[card] <= 2:
        return (5,)
    if source is None:
        return () if state.on_foundation(card) else (2,) if goes_up else (3,)
    down, up = state.columns[source]
    if card == up[0] and down:
        return (4, len(down))
    return (2,) if goes_up else (1,) if card == up[0] and RANK[card] != KING else ()


def careless_moves(state, random, most=150):
    """Any legal moves. Drawing is as likely as all the others together."""
    for _ in range(most):
        moves = legal_moves(state)
        if will_finish(state) or is_stuck(state.view()):
            return
        move = DRAW if DRAW in moves and random.random() < 0.5 else random.choice(moves)
        yield move
        state = apply(state, move)


def careless(state, random):
    """After up to 80 such moves, and fewer under a limit, which they would use up."""
    most = random.randint(5, 25 * state.passes // state.draw or 80)
    for move in careless_moves(state, random, most):
        moved = apply(state, move)
        if will_finish(moved) or is_stuck(moved.view()):
            break
        state = moved
    return state


PLAYERS = {"habit": habit_moves, "hint": hint_moves, "careless": careless_moves}
