"""Why a move was worse than the better one: the first of a few faults that only it has.

A cause's `cards` are those that its sentence names. Its `numbers` are the arguments of that
sentence, in `present/games/racko_habits.py`; there slots count from 1, and 0 stands for none. Where
a habit has a second sentence, the cause has one part, which names that and holds its numbers.
"""

from collections.abc import Iterator
from itertools import groupby, product

from solitaires.core.parts import Lesson, Move, Reason
from solitaires.games.racko.placement import Placement, room
from solitaires.games.racko.rack import RUN, SLOTS, Gap, cards_away, longest_run, placed
from solitaires.games.racko.view import View

TIGHT = 3  # numbers for each slot of a gap; an evenly spread rack of 60 cards has 6
CLEARLY_MORE = 1.2  # times as much room
FAR = 1.5  # slots from where the card would stand in an evenly spread rack


def lesson_of(view: View, move: Move, better: Move) -> Lesson:
    made, best = Placement(view, move), Placement(view, better)
    causes = (cause for find in _FAULTS for cause in find(made, best))
    return Lesson(next(causes, None), (better,), (move,))


def _cause(habit: str, cards: tuple[int, ...], *numbers: int) -> Reason:
    return Reason(habit, tuple(str(card) for card in dict.fromkeys(cards) if card), numbers)


def _place(placement: Placement) -> int:
    return 0 if placement.slot is None else placement.slot + 1


def _missed_win(made: Placement, best: Placement) -> Iterator[Reason]:
    if made.away and not best.away and best.slot is not None:
        bounds = best.bounds
        yield _cause("missed-win", (best.card, *bounds), best.card, _place(best), *bounds)


def _passed_fit(made: Placement, best: Placement) -> Iterator[Reason]:
    if made.slot is None and best.gains:
        card, bounds = best.card, best.bounds
        yield _cause("passed-fit", (card, *bounds), card, _place(best), *bounds, best.away)


def _no_gain(made: Placement, best: Placement) -> Iterator[Reason]:
    """The card ousted a keeper or clashed with one, where the better move does or may do more."""
    view, card = made.view, made.card
    if made.slot is None or made.gains:
        return
    if best.gains:
        bounds = best.bounds
    elif made.away > best.away or (best.slot is None and best.outs and not view.holding):
        bounds = (0, 0)
    else:
        return
    draws = (0, 0) if view.holding or best.slot is not None else (best.outs, len(view.drawable))
    instead = (_place(best), *bounds, *draws, made.away - best.away)
    if made.slot in view.keepers and made.slot in best.kept:
        old = view.rack[made.slot]
        yield _cause("lost-keeper", (card, old, *bounds), card, _place(made), old, *instead)
    kept = best.kept.union(view.keepers)
    for slot in sorted(kept - {made.slot}, key=lambda s: abs(s + 1 - _place(made))):
        if made.clashes(slot) and not best.clashes(slot):
            other = view.rack[slot]
            numbers = (card, _place(made), other, slot + 1, *instead)
            yield _cause("out-of-order", (card, other, *bounds), *numbers)


def _offset(placement: Placement) -> float:
    """How many slots the card stands from its place in an evenly spread rack."""
    home = (placement.card - 0.5) * SLOTS / placement.view.rules.top - 0.5
    return 0.0 if placement.slot is None else abs(placement.slot - home)


def _far_from_home(made: Placement, best: Placement) -> Iterator[Reason]:
    if _offset(made) >= FAR > _offset(best):
        top = made.view.rules.top
        yield _cause("far-from-home", (made.card,), made.card, _place(made), top)


def _no_run(made: Placement, best: Placement) -> Iterator[Reason]:
    view, length = made.view, longest_run(best.rack)
    if not view.rules.run_rule or best.slot is None:
        return
    if max(longest_run(made.rack), longest_run(view.rack)) < min(length, RUN):
        for other in (bound for bound in best.bounds if bound and abs(bound - best.card) == 1):
            numbers = (best.card, _place(made), _place(best), other, length)
            yield _cause("no-run", (best.card, other), *numbers)


def _gap_numbers(gap: Gap | None) -> tuple[int, ...]:
    return (gap.slots[0] + 1, gap.slots[-1] + 1, gap.cards[0], gap.cards[-1]) if gap else (0,) * 4


def _keepers_around(gap: Gap, made: Placement) -> tuple[int, ...]:
    slots = gap.slots.start - 1, gap.slots.stop
    return tuple(made.rack[slot] for slot in slots if 0 <= slot < SLOTS)


def _touch(one: Gap, other: Gap) -> bool:
    return one.slots.start <= other.slots.stop and other.slots.start <= one.slots.stop


def _is_tighter(gap: Gap, made: Placement, best: Placement) -> bool:
    """Clearly, than every gap that the better move leaves instead, and so that it matters."""
    rivals = best.own_gaps(made)
    matters = room(gap) <= TIGHT or best.outs > made.outs
    return matters and all(room(rival) >= CLEARLY_MORE * room(gap) for rival in rivals)


def _squeezed_gap(made: Placement, best: Placement) -> Iterator[Reason]:
    for gap in filter(made.borders, made.own_gaps(best)):
        if _is_tighter(gap, made, best):
            rivals = best.own_gaps(made)
            if best.slot is None:
                rival = next((other for other in rivals if _touch(other, gap)), None)
            else:
                rival = next(filter(best.borders, rivals), None)
            numbers = (_place(made), _place(best), *_gap_numbers(gap), *_gap_numbers(rival))
            yield _cause("squeezed-gap", _keepers_around(gap, made), made.card, *numbers)


def _gap_left(made: Placement, best: Placement) -> Iterator[Reason]:
    """The better move widens or shifts a gap that this one leaves dead or narrow."""
    if best.slot is None:
        return
    card, old = best.card, best.view.rack[best.slot]
    rivals, is_dead = best.own_gaps(made), set(best.view.drawable).isdisjoint
    for gap, rival in product(made.own_gaps(best), filter(best.borders, rivals)):
        numbers = (card, _place(made), old, *_gap_numbers(gap), *_gap_numbers(rival))
        if not _touch(gap, rival):
            continue
        if is_dead(gap.cards) and not any(is_dead(other.cards) for other in rivals):
            yield _cause("dead-gap", (card, old), *numbers)
        if _is_tighter(gap, made, best):
            yield _cause("narrow-gap", (card, old, *_keepers_around(gap, made)), *numbers)


def _fewer_draws(made: Placement, best: Placement) -> Iterator[Reason]:
    """The better move opens another way to go on, which the keepers' own gaps need not show."""
    if best.slot is None or best.away > made.away or best.outs <= made.outs:
        return
    view, new = best.view, best.helpful - made.helpful

    def openings(slot: int) -> Iterator[tuple[int, list[int]]]:
        def fits(card: int) -> bool:
            return card in new and cards_away(placed(best.rack, slot, card), view.rules) < best.away

        runs = groupby(range(1, view.rules.top + 1), fits)
        return ((slot + 1, list(cards)) for does_fit, cards in runs if does_fit)

    found = (opening for slot in range(SLOTS) for opening in openings(slot))
    slot, cards = max(found, key=lambda opening: len(set(opening[1]).intersection(view.drawable)))
    card, old = best.card, view.rack[best.slot]
    numbers = (card, _place(made), old, made.outs, slot, cards[0], cards[-1])
    told = Reason("fewer draws", numbers=numbers)
    yield Reason("narrow-gap", (str(card), str(old)), parts=(told,))


_FAULTS = (
    _missed_win,
    _passed_fit,
    _no_gain,
    _far_from_home,
    _no_run,
    _squeezed_gap,
    _gap_left,
    _fewer_draws,
)
