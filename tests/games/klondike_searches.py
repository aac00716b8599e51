"""Small Klondike positions, and searches of them that prune less than the solver."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from random import Random

import numba
import numpy as np
from gmpy2 import mpq

from solitaires.core.cards import FRENCH
from solitaires.core.parts import Verdict
from solitaires.games.klondike import rules
from solitaires.games.klondike.solver.choices import legal_steps
from solitaires.games.klondike.solver.encoding import code_of
from solitaires.games.klondike.solver.position import (
    DEAL_SHAPE,
    UP,
    Array,
    is_won,
    opening,
    played,
    settled,
)
from solitaires.games.klondike.solver.run import VERDICTS, Search
from solitaires.games.klondike.solver.search import LOSS, UNKNOWN, WIN
from solitaires.games.klondike.solver.verdicts import BUDGET
from solitaires.games.klondike.steps import lasting_steps, rearrangements
from solitaires.games.klondike.table import RANK, SUIT, UNSEEN, Column, State, View


def endgame(seed: int) -> State:
    """High foundations, and the cards that are left in a few deep columns and a short stock."""
    random = Random(seed)
    heights = tuple(random.randint(6, 10) for _ in range(4))
    cards = [card for card in FRENCH.cards if RANK[card] > heights[SUIT[card]]]
    random.shuffle(cards)
    columns = []
    for most in range(7, 0, -1):
        pile = tuple(
            cards.pop() for _ in range(min(random.randint(most - 1, most), len(cards) - 4))
        )
        columns.append(Column(pile[:-1], pile[-1:]))
    drawn = random.randint(0, len(cards))
    stock, waste = tuple(cards[drawn:]), tuple(cards[:drawn])
    return State(random.choice((1, 3)), tuple(columns[::-1]), stock, waste, heights)


def limited_endgame(seed: int) -> State:
    """Few cards, most of them in a stock that may be gone through once or twice."""
    random = Random(seed)
    heights = tuple(random.randint(8, 10) for _ in range(4))
    cards = [card for card in FRENCH.cards if RANK[card] > heights[SUIT[card]]]
    random.shuffle(cards)
    piles = [tuple(cards.pop() for _ in range(random.randint(0, most))) for most in (3, 2)]
    columns = [Column(pile[:-1], pile[-1:]) for pile in (*[()] * 5, *piles[::-1])]
    drawn = random.randint(0, len(cards))
    stock, waste = tuple(cards[drawn:]), tuple(cards[:drawn])
    draw, passes = random.choice(((1, 1), (3, 1), (3, 2)))
    return State(draw, tuple(columns), stock, waste, heights, passes=passes)


def limited_midgame(seed: int) -> State:
    """A position that can be won without a limit, given one of one to four passes."""
    random, state = Random(seed), midgame(seed)
    solver = Search(state)
    list(solver.run(20_000))
    moves = solver.solution().moves
    state = rules.after(state, moves[: random.randint(0, len(moves) // 2)])
    return replace(state, passes=state.redeals + random.randint(1, 2 if state.draw == 1 else 4))


def midgame(seed: int) -> State:
    """A deal after some random play, which takes cards back from the foundations too."""
    random = Random(seed)
    state = State.dealt(tuple(random.sample(FRENCH.cards, 52)), random.choice((1, 3, 3)))
    for _ in range(random.randint(0, 25)):
        state, _ = random.choice(list(rearrangements(state)))
        if lines := [moves for _, moves in lasting_steps(state)]:
            state = rules.after(state, random.choice(lines))
    return state


def every_move(state: State, most: int = 1_000) -> Verdict:
    stack, met = [state], set()
    while stack:
        state = stack.pop()
        key = (tuple(sorted(state.columns)), state.stock, state.waste, state.passes * state.redeals)
        if state.won or len(met) > most:
            return "win" if state.won else "unknown"
        if key not in met:
            met.add(key)
            stack += [rules.apply(state, move) for move in reversed(rules.legal_moves(state))]
    return "loss"


@cache
def best_play(view: View, most: int = 3_000) -> mpq:
    """The chance with the best play without foresight, by trying every move of the plain rules.

    No card comes down from a foundation, or the ways would be too many to list. Raises
    OverflowError where there are more than `most` ways to go on before a card turns.
    """
    stack, met, best = [view], set(), mpq(0)
    while stack and best < 1:
        view = stack.pop()
        key = (tuple(sorted(view.columns)), view.stock, view.waste)
        if key in met:
            continue
        met.add(key)
        if len(met) > most:
            raise OverflowError
        if UNSEEN in view.tops:
            cards = view.unseen
            best = max(best, sum(best_play(_turning(view, c), most) for c in cards) / len(cards))
        elif view.won:
            return mpq(1)
        else:
            moves = [
                move for move in rules.legal_moves(view) if move[:2] not in view.foundation_cards
            ]
            stack += [rules.apply(view, move) for move in reversed(moves)]
    return best


def _turning(view: View, card: str) -> View:
    columns = (Column(down, (card,) if up == (UNSEEN,) else up) for down, up in view.columns)
    return replace(view, columns=tuple(columns))


def every_step(state: State, most: int = 300_000) -> Verdict:
    return VERDICTS[_every_step(code_of(state), np.zeros(DEAL_SHAPE, np.int64), most)]


@numba.njit
def _every_step(code: Array, deal: Array, most: int) -> int:
    stack = [opening(code, deal)]
    met = {(0, 0)}
    while stack:
        position = settled(deal, stack.pop())
        if is_won(position) or len(met) > most:
            return WIN if is_won(position) else UNKNOWN
        if (position.key, position.reach) not in met:
            met.add((position.key, position.reach))
            downs, ups = legal_steps(deal, position, position.reach)
            for card in range(52):
                if downs >> card & 1:
                    stack.append(played(deal, position, card))
                if ups >> card & 1:
                    stack.append(played(deal, position, card + UP))
    return LOSS


def check_losses(states: Iterable[State], plain: Callable[[State], Verdict]) -> Counter[str]:
    """What the plain search says of the positions that the solver calls lost."""
    found: Counter[str] = Counter()
    for state in states:
        solver = Search(state)
        list(solver.run(BUDGET))
        if solver.verdict == "loss":
            found[plain(state)] += 1
    return found
