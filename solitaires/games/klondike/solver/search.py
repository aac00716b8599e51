"""One depth-first run, within a budget of states.

What a run proves lost stays in memory for the next. Only steps to and from the foundations can be
undone, so the search can go round in circles only among positions that differ in nothing else:
a *class*. When it backs out of a class, all that it met there is lost for good. Until then those
entries are on the *trail*, and a run that stops early wipes them.
"""

from typing import NamedTuple

import numpy as np

from solitaires.core.compiled import helper
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.choices import best_step, guided_step, sequels, useful_steps
from solitaires.games.klondike.solver.compiling import scrambled
from solitaires.games.klondike.solver.deadlock import is_deadlocked
from solitaires.games.klondike.solver.memory import ALL_TRIED, HOPEFUL, NOTE, slot_for, visit
from solitaires.games.klondike.solver.position import (
    HEIGHTS,
    NO_STEP,
    UP,
    Array,
    Position,
    is_won,
    played,
    relaxed,
    settled,
)

DEEPEST = 1_000

# The stack has a frame for each position on the way: the position's seven fields, and then these.
DOWNS, UPS = 7, 8  # the steps not tried yet
STEP = 9  # the step being tried
TRAIL = 10  # if the frame opened a class, the trail's length before it; or else -1


def new_frames() -> Array:
    return np.empty((DEEPEST, TRAIL + 1), np.int64)


@helper
def push(frames: Array, top: int, position: Position, downs: int, ups: int) -> None:
    for field in range(len(position)):
        frames[top, field] = position[field]
    frames[top, DOWNS], frames[top, UPS] = downs, ups


@helper
def position_at(frames: Array, top: int) -> Position:
    row = frames[top]
    return Position(row[0], row[1], row[2], row[3], row[4], row[5], row[6])


@helper
def is_spent(frames: Array, top: int) -> bool:
    return not frames[top, DOWNS] | frames[top, UPS]


@helper
def take(frames: Array, top: int, step: int) -> None:
    frames[top, UPS if step >= UP else DOWNS] ^= 1 << step % UP
    frames[top, STEP] = step


LOSS, WIN, UNKNOWN = 0, 1, 2

LONGEST_RUN = 51_200  # states: about 20 ms
PROBE_STATES = 2_500
_WHIMS = 5  # a run with luck tries one step in so many out of its usual order


class Style(NamedTuple):
    luck: int  # seeds the whims; 0 for none
    guided: bool  # follow the guide where it has a step
    probing: bool  # ask whether draw 1 would lose, before searching on


def new_trail() -> Array:
    """Rows of a slot in memory, and the note that it held before."""
    return np.empty((LONGEST_RUN + PROBE_STATES + 1, 2), np.int64)


@helper
def search(
    deal: Array,
    root: Position,
    memory: Array,
    stack: tuple[Array, Array],
    guide: Array,
    style: Style,
    budget: int,
) -> tuple[int, int, int]:
    """The verdict, the states visited and, for a win, how many frames hold its steps."""
    frames, trail = stack
    depth = marks = states = 0
    # A probe is a search of the top frame's draw-1 game, on the same stack, above `probe_depth`.
    probe_depth = probe_marks = 0
    limit = budget
    parent = arrived = root
    step = NO_STEP
    while True:
        states += 1
        position = settled(deal, arrived)
        won = is_won(position)
        stop = won or states > limit or depth == DEEPEST
        if not stop and _must_use(parent, step) and position.key == arrived.key:
            downs, ups = useful_steps(deal, position, position.reach)
            next_downs, next_ups = sequels(position, step)
            push(frames, depth, position, downs & next_downs, ups & next_ups)
            frames[depth, TRAIL] = marks
            depth += 1
        elif not stop:
            slot = slot_for(memory, position.key)
            note = memory[slot, NOTE]
            stop = probe_depth > 0 and note == HOPEFUL
            untried, noted = visit(note, position.reach, count(position.ordered))
            if untried and not stop:
                memory[slot, NOTE] = noted
                opens = step == NO_STEP or (position.key ^ parent.key) & ~HEIGHTS != 0
                if not (opens and is_deadlocked(deal, position)):
                    downs, ups = useful_steps(deal, position, untried)
                    push(frames, depth, position, downs, ups)
                    frames[depth, TRAIL] = marks if opens else -1
                    trail[marks, 0], trail[marks, 1] = slot, note
                    depth, marks = depth + 1, marks + 1
                    if style.probing and position.ordered and not note and 0 <= step < UP:
                        probe_depth, probe_marks, limit = depth, marks, states + PROBE_STATES
                        arrived, step = relaxed(deal, position, 0), NO_STEP
                        continue

        if stop:
            _wipe(memory, trail, probe_marks, marks, won or probe_depth > 0)
            if not probe_depth:
                return (WIN if won else UNKNOWN), states, depth
            depth, marks = probe_depth, probe_marks
            probe_depth, probe_marks, limit = 0, 0, budget
        while depth == probe_depth or is_spent(frames, depth - 1):
            if not depth:
                return LOSS, states, 0
            if depth == probe_depth:  # lost even in draw 1, so however far the player has drawn
                memory[trail[marks - 1, 0], NOTE] = ALL_TRIED
                probe_depth, probe_marks, limit = 0, 0, budget
            depth -= 1
            if frames[depth, TRAIL] >= 0:
                marks = frames[depth, TRAIL]

        parent = position_at(frames, depth - 1)
        whim = scrambled(style.luck + states) if style.luck and not probe_depth else 1
        step = _take_step(deal, parent, frames, depth - 1, guide, style.guided, whim)
        arrived = played(deal, parent, step)


@helper
def _must_use(parent: Position, step: int) -> bool:
    """Whether the step played a loose card. Such half-way positions are not worth remembering."""
    return step != NO_STEP and bool(parent.loose >> step % UP & 1)


@helper
def _take_step(
    deal: Array, position: Position, frames: Array, top: int, guide: Array, guided: bool, whim: int
) -> int:
    downs, ups = frames[top, DOWNS], frames[top, UPS]
    turn = 0 if whim % _WHIMS else 1 + whim // _WHIMS % 52
    step = guided_step(guide, downs, ups) if guided and not turn else NO_STEP
    if step == NO_STEP:
        step = best_step(deal, position, downs, ups, turn)
    take(frames, top, step)
    return step


@helper
def _wipe(memory: Array, trail: Array, start: int, end: int, hopeful: bool) -> None:
    """Take back the notes of positions whose search was not finished."""
    for mark in range(end - 1, start - 1, -1):
        memory[trail[mark, 0], NOTE] = HOPEFUL if hopeful else trail[mark, 1]
