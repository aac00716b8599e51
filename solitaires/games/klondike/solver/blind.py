"""Blind play: a quick player without foresight, by whose results the hint judges a move.

It plans freely with the cards that it knows, but once a card is turned there is no way back. It
wins far less often than the solver, and for the same reasons as a person does.
"""

import numpy as np
from numpy.typing import NDArray

from solitaires.core.compiled import kernel
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.compiling import helper
from solitaires.games.klondike.solver.choices import best_step, useful_steps
from solitaires.games.klondike.solver.frames import DOWNS, UPS, is_spent, position_at, push, take
from solitaires.games.klondike.solver.position import (
    DEAL_SHAPE,
    Array,
    Position,
    face_down,
    is_won,
    opening,
    played,
    settled,
)
from solitaires.games.klondike.solver.worlds import in_world

_PATIENCE = 150  # states in one game
_DEALING = 5  # what setting up a game costs, in states
_PER_CARD = 0.001  # a loss scores a little less for each card left face down, to break ties


@kernel
def race(
    codes: Array, unseen: Array, seed: int, worlds: tuple[int, int], effort: int, frames: Array
) -> tuple[NDArray[np.float64], int]:
    """Play every code in one world after another, until the worlds or the effort are spent.

    Gives each code's total score, and the first world not played.
    """
    deal, met = np.empty(DEAL_SHAPE, np.int64), np.empty((_PATIENCE, 2), np.int64)
    scores = np.zeros(len(codes))
    world, end = worlds
    while world < end and effort > 0:
        for index in range(len(codes)):
            start = opening(in_world(codes[index], unseen, seed, world), deal)
            last, states = _play_out(deal, start, frames, met)
            scores[index] += 1.0 if is_won(last) else _PER_CARD * (21 - count(face_down(last)))
            effort -= _DEALING + states
        world += 1
    return scores, world


@helper
def _play_out(deal: Array, position: Position, frames: Array, met: Array) -> tuple[Position, int]:
    """Where the game ends, and the states that it took."""
    hidden = depth = known = states = 0
    while True:
        position = settled(deal, position)
        if is_won(position) or states == _PATIENCE:
            return position, states
        if face_down(position) != hidden:
            hidden, depth, known = face_down(position), 0, 0
        row = 0
        while row < known and met[row, 0] != position.key:
            row += 1
        if row == known:
            met[row, 0], met[row, 1], known = position.key, 0, known + 1
        untried = position.reach & ~met[row, 1]
        if untried:
            met[row, 1] |= untried
            downs, ups = useful_steps(deal, position, untried)
            push(frames, depth, position, downs, ups)
            depth, states = depth + 1, states + 1
        while depth and is_spent(frames, depth - 1):
            depth -= 1
        if not depth:
            return position, states
        parent = position_at(frames, depth - 1)
        step = best_step(deal, parent, frames[depth - 1, DOWNS], frames[depth - 1, UPS], 0)
        take(frames, depth - 1, step)
        position = played(deal, parent, step)
