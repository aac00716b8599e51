"""The table and its moves in words."""

from collections.abc import Sequence

from solitaires.core.parts import Seat
from solitaires.core.text import counted, listed
from solitaires.games.racko.rack import helpful_cards, spans
from solitaires.games.racko.rules import ROUND_LIMIT, Turn, slot_of
from solitaires.games.racko.view import View

ASSUMES = "you play well"  # as `strong` does; each bot is taken for what it is


def turn_words(turn: Turn, drawn: int | None = None) -> str:
    """'took 23 into slot 4, discarded 51'. A kept card is named only to the seat that drew it."""
    if turn.slot is None:
        return f"drew {turn.discarded} and discarded it"
    action = f"took {turn.offered} into" if turn.took else f"kept {drawn or 'a card'} in"
    return f"{action} slot {turn.slot + 1}, discarded {turn.discarded}"


def choice_words(view: View, move: str) -> str:
    """A move still to be made: 'take 23 into slot 4'."""
    slot = slot_of(move)
    if slot is None:
        return f"discard {view.drawn}" if view.holding else "draw blind"
    action = f"keep {view.drawn} in" if view.holding else f"take {view.face_up} into"
    return f"{action} slot {slot + 1}"


def narrate(before: View, move: str, after: View) -> str:
    if move == "next":
        return f"Deal {after.deal + 1} began"
    if move == "draw":
        return f"{before.names[before.mover]} drew {after.drawn or 'blind'}"
    turn = after.turns[-1]
    words = f"{after.names[turn.seat]} {turn_words(turn, before.drawn)}"
    if after.ending:
        return words + (": time is up" if after.ending.winner is None else ", and went out")
    return f"{words}; discards reshuffled" if turn.reshuffled else words


def luck_words(before: View, after: View) -> str:
    """What luck brought between two views of one seat, as said to that seat."""
    if after.ending:
        if (winner := after.ending.winner) is None:
            return "nobody went out in time"
        return f"{'you' if winner == after.seat else after.names[winner]} went out"
    if after.deal != before.deal:
        return "a new rack was dealt"
    turns = after.turns[len(before.turns) :]
    if after.drawn and (turns or not before.drawn):
        return f"you drew the {after.drawn}"
    if others := {turn.seat for turn in turns} - {after.seat}:
        who = "the others" if len(others) > 1 else after.names[min(others)]
        is_offered = after.my_turn and not after.holding
        return f"{who} left the {after.face_up}" if is_offered else f"{who} played"
    if turns and not (turns[0].took or before.drawn):
        slot = turns[0].slot
        return f"you drew the {turns[0].discarded if slot is None else after.rack[slot]}"
    if after.holding and not after.my_turn:
        return f"{after.names[after.mover]} drew a card"
    return ""


def out_of_reach(view: View) -> dict[str, set[int]]:
    """The cards that would leave fewer to change and cannot be drawn, by where they are."""
    wanted = set(helpful_cards(view.rack, view.rules)) - {*view.drawable, view.drawn}
    places = {
        "Only from an opponent": wanted.difference(view.discards),
        "Buried in the discards": wanted.intersection(view.discards[:-1]),
    }
    return {place: cards for place, cards in places.items() if cards}


def progress(view: View) -> str:
    deal = "" if view.rules.single else f"deal {view.deal + 1}, "
    return f"{deal}round {view.round}"


def result_words(view: View) -> str:
    """How the deal ended, and the match if that is over too."""
    if view.ending is None:
        return ""
    winner = view.ending.winner
    if winner is None:
        words = f"Nobody went out in {ROUND_LIMIT} rounds."
    else:
        words = f"{view.names[winner]} went out and scored {view.ending.points[winner]} points."
    if view.game_over and not view.rules.single:
        names = listed([view.names[seat] for seat in view.leaders])
        verb = "shared" if len(view.leaders) > 1 else "won"
        words += f" {names} {verb} the match with {max(view.scores)} points."
    return words


def describe(view: View, seats: Sequence[Seat]) -> list[str]:
    names = [f"{name} ({bot})" if bot else name for name, bot in seats]
    lines = _ending_lines(view, names) if view.ending else _table_lines(view, names)
    if not view.rules.single:
        scores = (f"{view.names[seat]} {score}" for seat, score in enumerate(view.scores))
        lines.append(f"Scores: {', '.join(scores)}.")
    return lines


def _ending_lines(view: View, names: list[str]) -> list[str]:
    assert view.ending
    seats = zip(names, view.ending.racks, view.all_away, view.ending.points, strict=True)
    return [result_words(view)] + [
        f"{name}: {' '.join(map(str, rack))}; {away} to change, scored {points}."
        for name, rack, away, points in seats
    ]


def _table_lines(view: View, names: list[str]) -> list[str]:
    lines = [
        f"Your rack, front first: {' '.join(map(str, view.rack))}.",
        f"{counted(view.cards_away, 'card')} still to change. "
        f"Draws that help: {spans(view.outs) or 'none'}.",
        *(f"{place}: {spans(cards)}." for place, cards in out_of_reach(view).items()),
        f"Face up: {view.face_up}. Draw pile: {counted(view.stock_size, 'card')}.",
    ]
    for seat, slots in enumerate(view.slots):
        if seat != view.seat:
            marks = (str(slot.card or {"dealt": "-", "drawn": "?"}[slot.came]) for slot in slots)
            lines.append(f"{names[seat]}: {' '.join(marks)}")
    lines.append("(- is as dealt, ? was drawn blind.)")
    holding = f", holding {view.drawn or 'a drawn card'}" if view.holding else ""
    return [*lines, f"{view.names[view.mover]} to play{holding}."]
