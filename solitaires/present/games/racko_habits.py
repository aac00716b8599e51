"""RACK-O's habits, and the sentence for each cause that `games/racko/causes.py` finds.

A sentence's arguments are its cause's numbers. Slots count from 1, and 0 stands for none.
"""

from collections.abc import Callable, Sequence

from solitaires.core.parts import Move, Reason
from solitaires.core.text import counted
from solitaires.games.racko.rack import RUN, SLOTS
from solitaires.games.racko.rules import slot_of
from solitaires.games.racko.view import View
from solitaires.present.habits import Habit

HABITS = {
    "missed-win": Habit(
        "A win missed",
        "With one card to change, know every number that wins, and check each card against them.",
    ),
    "passed-fit": Habit(
        "A fitting card passed up",
        "Before you draw or discard, try the card in every gap, and at both ends of your rack.",
    ),
    "lost-keeper": Habit(
        "A good card thrown out",
        "Spend your turns on the cards that are out of order, not on those that can stay.",
    ),
    "out-of-order": Habit(
        "A card that does not fit",
        "Put a card where your rack still rises, with numbers left for the slots between.",
    ),
    "squeezed-gap": Habit(
        "A gap squeezed",
        "Count the numbers left on each side of a new card, and leave room for every slot to fill.",
    ),
    "far-from-home": Habit(
        "A card far from home",
        "Put a card near the slot that its size suggests, even if it is in order elsewhere.",
    ),
    "narrow-gap": Habit(
        "A gap left narrow",
        "Before you place or pass a card, count the numbers that would still fit each gap.",
    ),
    "dead-gap": Habit(
        "Waiting in vain",
        "If the numbers that a gap needs are in the discards or other racks, move that gap.",
    ),
    "no-run": Habit(
        "No run prepared",
        "With two players, put consecutive numbers side by side while you still have turns.",
    ),
}
USUAL_ADVICE = "Try the card in each slot. Leave few cards to change, and wide gaps for them."


def cause_words(cause: Reason, view: View, better: Sequence[Move]) -> str:
    told = cause.parts[0] if cause.parts else cause
    return SENTENCES[told.kind](*told.numbers)


def advice_for(cause: Reason) -> None:
    """Every cause takes its habit's."""


def step_words(view: View, line: Sequence[Move]) -> list[str]:
    """A line is one move long."""
    card, slot = view.card_on_offer, slot_of(line[0])
    if slot is None:
        return [f"discard the {card}" if view.holding else f"leave the {card}, draw blind"]
    return [f"swap {view.rack[slot]} for {card} (slot {slot + 1})"]


def legend(view: View) -> str:
    return "Cards marked keep are in rising order and can stay. The others must change."


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _slots(first: int, last: int) -> str:
    return f"slot{'s' * (last > first)} {_span(first, last)}"


def _between(low: int, high: int, noun: str = "") -> str:
    if low and high:
        return f", between {noun and f'{noun}s '}{low} and {high}"
    side = "above" if low else "below"
    return f", {side} {noun and f'{noun} '}{low or high}" if low or high else ""


def _where(slot: int, low: int, high: int) -> str:
    """'slot 8, between keepers 32 and 52'. Those may stand some slots away."""
    return f"slot {slot}{_between(low, high, 'keeper')}"


def _missed_win(card: int, *place: int) -> str:
    return f"The {card} fits {_where(*place)}: that completes the rack and wins the deal at once."


def _passed_fit(card: int, slot: int, low: int, high: int, away: int) -> str:
    return (
        f"The {card} was passed up, but it fits {_where(slot, low, high)}: "
        f"that leaves {counted(away, 'card')} to change, not {away + 1}."
    )


def _instead(card: int, slot: int, low: int, high: int, outs: int, draws: int, more: int) -> str:
    if low or high:
        return f"the {card} fits {_where(slot, low, high)}"
    if slot:
        return f"in slot {slot} it leaves {counted(more, 'card')} fewer to change"
    if outs == draws > 0:
        return "any blind draw would have helped"
    if outs:
        return f"a blind draw would have helped {counted(outs, 'time')} in {draws}"
    return f"that left {counted(more, 'more card')} to change"


def _lost_keeper(card: int, slot: int, old: int, *instead: int) -> str:
    return (
        f"The {card} in slot {slot} threw out the {old}, which was already in order; "
        f"{_instead(card, *instead)}."
    )


def _out_of_order(card: int, slot: int, other: int, other_slot: int, *instead: int) -> str:
    first, last = sorted((slot, other_slot))
    if (card < other) == (slot < other_slot):
        fault = f"is so close to the {other} that {_slots(first + 1, last - 1)} cannot be filled"
    elif slot < other_slot:
        fault = f"comes before the {other} but is higher"
    else:
        fault = f"comes after the {other} but is lower"
    return f"The {card} in slot {slot} {fault}; {_instead(card, *instead)}."


def _gap(first: int, last: int, low: int, high: int) -> str:
    """'54–57 for slots 8–9'."""
    return f"{'the ' * (low == high)}{_span(low, high)} for {_slots(first, last)}"


def _tight_gap(first: int, last: int, low: int, high: int) -> str:
    """'54–57 for slots 8–9, between 53 and 58'."""
    return _gap(first, last, low, high) + _between(
        (low - 1) * (first > 1), (high + 1) * (last < SLOTS)
    )


def _squeezed_gap(card: int, slot: int, better: int, *gaps: int) -> str:
    words, rival = f"{_move(card, slot)} leaves only {_tight_gap(*gaps[:4])}", gaps[4:]
    if not any(rival):
        return f"{words}; in slot {better} it squeezes no gap." if better else f"{words}."
    instead = f"in slot {better} it leaves" if better else "passing it up keeps"
    return f"{words}; {instead} {_gap(*rival)}."


def _far_from_home(card: int, slot: int, top: int) -> str:
    home = (SLOTS * card - 1) // top + 1
    if slot < home:
        room = f"{counted(top - card, 'higher number')} for the {SLOTS - slot} slots after it"
    else:
        room = f"{counted(card - 1, 'lower number')} for the {slot - 1} slots before it"
    return (
        f"On a scale of 1–{top}, the {card} belongs near slot {home}; "
        f"in slot {slot} it leaves only {room}."
    )


def _move(card: int, slot: int, first: int = 0, last: int = 0) -> str:
    """The subject of 'leaves', for a gap from the slot `first` to `last`."""
    if not slot:
        return f"Passing up the {card}"
    if first <= slot <= last:
        return f"The {card} does not fit slot {slot}, and"
    return f"The {card} in slot {slot}"


def _narrow_gap(card: int, slot: int, old: int, *gaps: int) -> str:
    return (
        f"{_move(card, slot, *gaps[:2])} leaves only {_tight_gap(*gaps[:4])}; "
        f"the {card} in place of the {old} leaves {_gap(*gaps[4:])}."
    )


def _dead_gap(card: int, slot: int, old: int, *gaps: int) -> str:
    first, last, low, high = gaps[:4]
    return (
        f"{_move(card, slot, first, last)} leaves {_slots(first, last)} needing "
        f"{_span(low, high)}, which cannot be drawn; "
        f"the {card} in place of the {old} leaves {_gap(*gaps[4:])}."
    )


def _fewer_draws(card: int, slot: int, old: int, outs: int, *gap: int) -> str:
    useful = counted(outs, "useful card") if outs else "no useful card"
    return (
        f"{_move(card, slot)} leaves {useful} to draw; the {card} in place of the {old} "
        f"leaves more, by making room for {_span(*gap[1:])} in slot {gap[0]}."
    )


def _no_run(card: int, slot: int, better: int, other: int, length: int) -> str:
    lacks, does = ("you without", "makes") if length >= RUN else ("no pair for", "starts")
    return (
        f"{_move(card, slot)} leaves {lacks} the run of three that you need; "
        f"in slot {better}, next to the {other}, it {does} one."
    )


SENTENCES: dict[str, Callable[..., str]] = {
    "missed-win": _missed_win,
    "passed-fit": _passed_fit,
    "lost-keeper": _lost_keeper,
    "out-of-order": _out_of_order,
    "squeezed-gap": _squeezed_gap,
    "far-from-home": _far_from_home,
    "narrow-gap": _narrow_gap,
    "dead-gap": _dead_gap,
    "fewer draws": _fewer_draws,
    "no-run": _no_run,
}
