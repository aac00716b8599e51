"""A winning line without its detours, and with few draws."""

import numpy as np

from solitaires.core.compiled import helper, kernel
from solitaires.games.klondike.solver.cards import DECK, count, holders_of, lowest
from solitaires.games.klondike.solver.choices import legal_steps
from solitaires.games.klondike.solver.position import (
    DRAW,
    DRAWN,
    UP,
    Array,
    Position,
    forced_cards,
    is_won,
    opening,
    place_of,
    played,
    relaxed,
)


@kernel
def shortened(code: Array, deal: Array, found: Array) -> Array:
    """Every step to the last card up, where the win cannot do without any one of them."""
    start = opening(code, deal)
    line = np.empty(len(found) + 2 * 52, np.int64)
    trial = np.empty(len(line), np.int64)
    size = _with_safe_steps(deal, start, found, line)
    size = _without_detours(deal, start, line, size, trial)
    while True:
        _reorder(deal, start, line[:size], trial, code[DRAWN], code[DRAW])
        shorter = _without_detours(deal, start, line, size, trial)
        if shorter == size:
            return line[:size]
        size = shorter


@helper
def _with_safe_steps(deal: Array, position: Position, steps: Array, line: Array) -> int:
    """Write out the steps that the search took for granted, too."""
    size = taken = 0
    while position.foundation != DECK:
        if is_won(position):
            position = relaxed(deal, position, 0)
        if forced_cards(position):
            line[size] = UP + lowest(forced_cards(position))
        else:
            line[size] = steps[taken]
            taken += 1
        position = played(deal, position, line[size])
        size += 1
    return size


@helper
def _without_detours(deal: Array, start: Position, line: Array, size: int, trial: Array) -> int:
    index = size - 1
    while index >= 0:
        # A card's last step cannot be spared.
        is_last = not _goes_up(line[:size], index + 1, line[index] % UP)
        shorter = -1 if is_last else _replay(deal, start, line[:size], index, trial)
        if shorter >= 0:
            for step in range(shorter):
                line[step] = trial[step]
            size = index = shorter
        index -= 1
    return size


@helper
def _reorder(deal: Array, now: Position, line: Array, trial: Array, drawn: int, draw: int) -> None:
    """Always make next the step that takes the fewest draws, among those that keep the win."""
    for done in range(len(line)):
        rest = line[done:]
        best, fewest = 0, _draws_for(deal, now, rest[0], drawn, draw)
        for index in range(1, len(rest)):
            step = rest[index]
            if not fewest or not _is_legal(deal, now, step) or _may_need_hop(now, step):
                continue
            draws = _draws_for(deal, now, step, drawn, draw)
            if draws < fewest:
                length = _replay(deal, played(deal, now, step), rest, index, trial)
                if length == len(rest) - 1:
                    best, fewest = index, draws
        step = rest[best]
        for index in range(best, 0, -1):
            rest[index] = rest[index - 1]
        rest[0] = step
        if (now.ordered | now.loose) >> step % UP & 1:
            drawn = place_of(deal, now, step % UP) - 1
        now = played(deal, now, step)


@helper
def _replay(deal: Array, position: Position, steps: Array, left_out: int, made: Array) -> int:
    """Play all steps but one, passing over those that no longer apply.

    Gives the number of steps written to `made`, or -1 if they do not win.
    """
    length = 0
    for index in range(len(steps)):
        step = steps[index]
        if index != left_out and _is_legal(deal, position, step):
            position = played(deal, position, step)
            made[length] = step
            length += 1
        elif not (position.foundation >> step % UP & 1 or _goes_up(steps, index + 1, step % UP)):
            return -1
    return length if position.foundation == DECK else -1


@helper
def _goes_up(steps: Array, first: int, card: int) -> bool:
    index = first
    while index < len(steps) and steps[index] != card + UP:
        index += 1
    return index < len(steps)


@helper
def _is_legal(deal: Array, position: Position, step: int) -> bool:
    downs, ups = legal_steps(deal, position, position.reach)
    return bool((ups if step >= UP else downs) >> step % UP & 1)


@helper
def _may_need_hop(position: Position, step: int) -> bool:
    covered = holders_of(position.face_up & ~position.anchors) & position.face_up
    return step >= UP and bool(covered >> step % UP & 1)


@helper
def _draws_for(deal: Array, position: Position, step: int, drawn: int, draw: int) -> int:
    """For a legal step."""
    stock = position.ordered | position.loose
    draws = 0
    while stock >> step % UP & 1 and drawn != place_of(deal, position, step % UP):
        drawn = 0 if drawn == count(stock) else min(drawn + draw, count(stock))
        draws += 1
    return draws
