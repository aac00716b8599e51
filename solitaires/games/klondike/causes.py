"""Why a move matters, by the plain rules and from the view alone.

One test answers every such question: try a line's steps on another table, and see which of them can
no longer be made. On the table that a mistake left, that is what the mistake cost. On the table
without the line's first step, it is what that step is for, which is the hint's reason.

A cause is a habit's name with two parts: what the move did, and what the better line makes of it.
Their words are in `present/games/klondike_habits.py`.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from solitaires.core.cards import Card, Deck
from solitaires.core.parts import Lesson, Move, Reason
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.decisions import is_lasting, step_in
from solitaires.games.klondike.rules import DRAW, FOUNDATION, after, apply, fits_on, parts_of
from solitaires.games.klondike.steps import (
    Line,
    Step,
    draws_to_reach,
    is_safe,
    moves_for,
    rearrangements,
)
from solitaires.games.klondike.table import KING, RANK, RED, SUIT, UNSEEN, Table, View

MOST_NAMED = 3  # of the stock cards on the way to another
SHIFTS = ("out of reach", "not brought", "not kept", "too soon", "shifted unseen")
# The habit behind each thing that a move can do wrong.
_HABITS = dict.fromkeys(SHIFTS, "shifted-stock") | {
    "too soon": "early-card",
    "took place": "wrong-twin",
    "took column": "wrong-king",
    "covered": "covered-card",
    "went up": "sent-up",
    "pinned": "sent-up",
    "passed": "passed-card",
}


class Obstacle(NamedTuple):
    """A lasting step of a line that the other table does not allow."""

    at: int  # the index of its move
    step: Step
    chores: tuple[Step, ...]  # those that prepare it, and could not be made either
    is_out_of_reach: bool  # whether the card would have a place, if drawing showed it


def attempt(view: View, line: Line, other: View, moved: Card = "") -> tuple[Line, list[Obstacle]]:
    """As much of the line as can be made on the other table, where a card may have `moved`."""
    made: Line = ()
    obstacles, chores = [], []
    for at, move in enumerate(line):
        moves: Line = ()
        if move == DRAW:
            moves = (DRAW,) if UNSEEN in view.stock and len(other.stock) >= len(view.stock) else ()
        elif not is_lasting(view, step := step_in(move)):
            moves = moves_for(other, step) if not is_lasting(other, step) else ()
            chores += [] if moves or (step.up and other.on_foundation(step.card)) else [step]
        elif step.card != moved:
            if not (moves := _way(other, step)):
                at_hand = other.but(waste=(step.card,), stock=())
                has_place = step.card in other.waste + other.stock and bool(_way(at_hand, step))
                obstacles.append(Obstacle(at, step, tuple(chores), has_place))
            chores = []
        view, other, made = apply(view, move), after(other, moves), made + moves
    return made, obstacles


def _way(table: Table, step: Step) -> Line:
    ways = ((setup, moves_for(reached, step)) for reached, setup in rearrangements(table))
    return next((setup + moves for setup, moves in ways if moves), ())


def lasting_cards(table: Table, line: Line) -> Deck:
    """The cards that the line moves for good, in order."""
    tables = accumulate(line, apply, initial=table)
    steps = ((at, step_in(move)) for at, move in zip(tables, line, strict=False) if move != DRAW)
    return tuple(step.card for at, step in steps if is_lasting(at, step))


def _needing(view: View, line: Line, at: int) -> list[Obstacle]:
    """The line's later steps that depend on the one at this index."""
    start = at
    while line[start - 1 : start] == (DRAW,):
        start -= 1
    return attempt(after(view, line[: at + 1]), line[at + 1 :], after(view, line[:start]))[1]


# What a mistake did


def harm_of(view: View, move: Move, obstacle: Obstacle, earlier: Deck) -> Reason | None:
    """How the move made the obstacle, if it did. The better play has moved the `earlier` cards.

    The first of its cards is the one that moved, and the second is the one that suffers. Where
    that one needs a place, the numbers say whether it is unseen, and whether it is on a foundation.
    """
    card, target = parts_of(move)
    if obstacle.is_out_of_reach:
        taken = tuple(other for other in earlier if other in view.waste + view.stock)
        return _shift(view, move, obstacle.step.card, taken) if card in view.waste else None
    holder = () if target == FOUNDATION else view.columns[target].up[-1:]
    for other, goes_up in (*obstacle.chores, obstacle.step):
        cards, place = (card, other), (int(other in view.unseen), int(view.on_foundation(other)))
        if goes_up:
            if other in holder:
                return Reason("covered", cards)
        elif target == FOUNDATION:
            if fits_on(other, card):
                return Reason("went up", cards, place)
            if view.on_foundation(other) and SUIT[other] == SUIT[card]:
                return Reason("pinned", cards)
        elif other != card and RANK[other] == RANK[card]:
            if RANK[card] == KING:
                return Reason("took column", cards, place)
            if RED[other] == RED[card]:
                return Reason("took place", cards + holder, place)
    return None


def _shift(view: View, move: Move, wanted: Card, taken: Deck) -> Reason | None:
    card, _ = parts_of(move)
    if wanted in view.unseen:
        return None if view.passes else Reason("shifted unseen", (card,))
    others = tuple(other for other in taken if other != card)
    is_kept = all(_reaches(view, taken[:count], wanted) for count in range(len(taken) + 1))
    if is_kept and not _reaches(view, (card,), wanted):
        return Reason("out of reach", (card, wanted))
    if not (others and _reaches(view, (card, *others[:-1]), others[-1])):
        return None
    if _reaches(view, (card, *others), wanted) or not _reaches(view, taken, wanted):
        return None
    if taken[-1] == card and not _reaches(view, others, wanted):
        return Reason("too soon", (card, wanted, *others))
    is_brought = others == taken and not _reaches(view, (), wanted)
    return Reason("not brought" if is_brought else "not kept", (card, wanted, *others))


def _reaches(table: Table, taken: Deck, wanted: Card) -> bool:
    """Whether drawing can show each of these cards in turn, as they leave, and then that one."""
    for card in taken:
        if (draws := draws_to_reach(table).get(card)) is None:
            return False
        table = after(table, [DRAW] * draws)
        table = table.but(waste=table.waste[:-1])
    return wanted in draws_to_reach(table)


# Causes


def seen_cause(
    view: View, lesson: Lesson, obstacle: Obstacle, useful: Iterable[Card]
) -> Reason | None:
    """Of a move that blocks the better line itself. `useful` cards tend to be played soon after."""
    _, better, played = lesson
    harm = harm_of(view, played[0], obstacle, lasting_cards(view, better[: obstacle.at]))
    if harm is None:
        return None
    if harm.cards[1] == obstacle.step.card:
        blocked = [obstacle, *_needing(view, better, obstacle.at)]
    else:  # a chore, on which all that is blocked depends
        blocked = attempt(view, better, apply(view, played[0]), harm.cards[0])[1]
    gain = _gain(view, lesson, harm, [found.step.card for found in blocked], useful)
    return _cause(harm, gain) if gain else None


def later_cause(view: View, better: Line, harm: Reason, is_usual: bool) -> Reason:
    """Of a move whose harm shows only after a new card; a usual one, after almost any card."""
    if is_a_free_look(view, better):
        was_plain = is_usual and harm.kind != "shifted unseen" and harm.cards[1] not in view.unseen
        habit = "" if was_plain else "unseen-stock"
        return _cause(harm, Reason("unseen", numbers=(len(view.stock),)), habit)
    cards = lasting_cards(view, better)
    turns = UNSEEN in after(view, better).tops and harm.cards[0] not in cards
    return _cause(harm, Reason("waits for a turn", cards[-1:]) if turns else Reason("waits"))


def is_a_free_look(view: View, line: Line) -> bool:
    return UNSEEN in view.stock and not view.passes and line[:1] == (DRAW,)


def passing_cause(view: View, lesson: Lesson) -> Reason | None:
    """Of a draw, which can do no harm but to cover the waste's card."""
    better, card = lesson.better, "".join(view.waste[-1:])
    at_once = tuple(takewhile(lambda move: move != DRAW, better))
    harm = Reason("passed", (card, card))
    if card in lasting_cards(view, at_once):
        later = _needing(view, better, _index_of(card, better))
        gain = _gain(view, lesson, harm, [card, *(found.step.card for found in later)], ())
        return _cause(harm, gain or _placing("placed", view, better, card))
    if card and at_once == better and UNSEEN in after(view, better).tops:
        return _cause(harm, Reason("turn first", lasting_cards(view, better)[-1:]))
    return None


def _cause(harm: Reason, gain: Reason, habit: str = "") -> Reason:
    marked = harm.cards[:2] if harm.kind in SHIFTS else harm.cards  # not those on the way
    cards = tuple(dict.fromkeys(marked + gain.cards))
    return Reason(habit or _HABITS[harm.kind], cards, parts=(harm, gain))


def _gain(
    view: View, lesson: Lesson, harm: Reason, blocked: Sequence[Card], useful: Iterable[Card]
) -> Reason | None:
    """What the better line has through the blocked cards, and the played line lacks."""
    _, better, played = lesson
    card, wanted = harm.cards[:2]
    cards, got = lasting_cards(view, better), lasting_cards(view, played)
    lost = [other for other in blocked if other not in got]
    end, other_end = after(view, better), after(view, played)
    if will_finish(end) and not will_finish(other_end):
        return Reason("win")
    if UNSEEN in end.tops and cards[-1] in lost:
        depth, other_depth = _depth_turned(end), _depth_turned(other_end)
        return Reason("turn", cards[-1:], (depth, other_depth) if 0 < other_depth < depth else ())
    is_rival = harm.kind in ("took place", "took column")
    if is_rival and card in cards and wanted in lost:
        return _placing("both", view, better, card)
    if others := tuple(other for other in lost if other != wanted):
        return Reason("more", others[:2])
    if wanted in lost:
        gained = draws_to_reach(end).keys() - draws_to_reach(other_end).keys() - set(got)
        if wanted in view.waste + view.stock and (shown := [c for c in useful if c in gained]):
            return Reason("reach", (shown[0],))
        # That one twin has the place and the other has not is as true of the better line.
        return None if is_rival else _placing("placed", view, better, wanted)
    if wanted not in got or harm.kind not in SHIFTS:
        return None
    # The played line gets at the card all the same, at a price.
    if left := tuple(other for other in harm.cards[2:] if other not in got):
        return Reason("left", left[:1])
    spent = (other for other in got[1 : got.index(wanted)] if other not in cards)
    detour = tuple(other for other in spent if other in view.waste + view.stock)
    return Reason("detour", detour[:MOST_NAMED]) if detour else None


def _depth_turned(end: View) -> int:
    """How many cards lay face down in the column that is turning one."""
    return next((len(down) + 1 for down, up in end.columns if up == (UNSEEN,)), 0)


def _placing(kind: str, view: View, line: Line, card: Card) -> Reason:
    """With the card that the line puts this one on, if any. Its number is 1 if it goes up."""
    at = _index_of(card, line)
    _, target = parts_of(line[at])
    if target == FOUNDATION:
        return Reason(kind, numbers=(1,))
    return Reason(kind, after(view, line[:at]).columns[target].up[-1:])


def _index_of(card: Card, line: Line) -> int:
    return next(at for at, move in enumerate(line) if move.startswith(card))


# What a hinted step is for


def purpose(view: View, line: Line, at: int) -> Reason | None:
    """Of the line's first lasting step, which is its move at this index."""
    first = step_in(line[at])
    if reason := _turns(view, first):
        return reason
    if needing := _needing(view, line, at):
        return _enabling(view, first, needing[0])
    if first.card in view.waste + view.stock:
        for card in lasting_cards(view, line)[1:]:
            if _reaches(view, (), card) and not _reaches(view, (card,), first.card):
                return Reason("before shifted", (card,))
    return plain_reason(view, first)


def brought_by(view: View, line: Line, card: Card) -> Card | None:
    """The later card of the line that playing this one brings within reach, if there is one."""
    at = _index_of(card, line)
    reason = purpose(after(view, line[:at]), line[at:], 0)
    return reason.cards[0] if reason and reason.kind == "reaches" else None


def _enabling(view: View, first: Step, later: Obstacle) -> Reason:
    card, goes_up = later.step if later.is_out_of_reach else (*later.chores, later.step)[0]
    if later.is_out_of_reach:
        if _reaches(view, (first.card,), card) and not _reaches(view, (), card):
            return Reason("reaches", (card,))
    elif goes_up:
        return Reason("lets up", (card,))
    elif not first.up and fits_on(card, first.card):
        return Reason("makes a place", (card,))
    elif RANK[card] == KING and view.column_of(first.card) is not None:
        return Reason("empties", (card,))
    return Reason("clears the way", (later.step.card,))


def plain_reason(view: View, step: Step) -> Reason | None:
    """What the step does by itself, whatever follows it; often nothing."""
    return _turns(view, step) or (Reason("safe") if step.up and is_safe(view, step.card) else None)


def _turns(view: View, step: Step) -> Reason | None:
    """That the step turns a card, if it does."""
    source = view.column_of(step.card)
    down = [len(column.down) for column in view.columns]
    if source is None or not down[source]:
        return None
    deepest = down[source] == max(down) and down.count(max(down)) == 1 and down.count(0) < 6
    return Reason("turns deepest" if deepest else "turns", numbers=(source + 1,))
