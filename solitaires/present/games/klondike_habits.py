"""Klondike's habits, and the words for a mistake: its cause, its advice and its lines."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from solitaires.core.cards import Card
from solitaires.core.parts import Move, Reason
from solitaires.core.text import counted, listed, sentence
from solitaires.games.klondike.causes import MOST_NAMED, SHIFTS, brought_by
from solitaires.games.klondike.rules import DRAW, FOUNDATION, after, apply, parts_of, show
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.stock import can_be_played, within_reach
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import move_words
from solitaires.present.habits import Habit

HABITS = {
    "shifted-stock": Habit(
        "Shifting the stock",
        "Before you take a stock card, play those that you need to the right of it.",
    ),
    "early-card": Habit(
        "A stock card too soon",
        "If taking a card shows one that you need, first make a place for that one.",
    ),
    "wrong-twin": Habit(
        "Two cards, one place",
        "When two cards fit one place, follow each a few moves on before you choose.",
    ),
    "wrong-king": Habit(
        "A hasty choice of king",
        "Give an empty column to the king that frees the most cards.",
    ),
    "covered-card": Habit(
        "Covering a needed card",
        "Before you build on a card, see if it could soon go to its foundation.",
    ),
    "sent-up": Habit(
        "To the foundation early",
        "Keep a card in the columns while a lower one of the other colour needs it.",
    ),
    "unseen-stock": Habit(
        "Moving before looking",
        "Draw through the whole stock before you play a card, and only then choose.",
    ),
    "passed-card": Habit(
        "Drawing past a card",
        "Before you draw, try to play the top card. It may not come round again.",
    ),
}

USUAL_ADVICE = "Follow each choice to the next hidden card before you make one."

_WRONG_ORDER = "taking {card} before {others} leaves {wanted} out of reach"
# What the move did. {card} moved, {wanted} suffers, and {others} are the harm's further cards.
HARMS = {
    "out of reach": "taking {card} shifted {wanted} out of reach",
    "not brought": "taking {card} first stops {others} from bringing {wanted} within reach",
    "not kept": _WRONG_ORDER,
    "shifted unseen": "taking {card} may have shifted a card that you need out of reach",
    "too soon": _WRONG_ORDER,
    "took place": "{card} took the place on {others} that {placed} {needs_place}",
    "took column": "{card} took the empty column that {placed} {needs_place}",
    "covered": "{card} covered {wanted}, which {needed} to go to its foundation",
    "went up": "{card} left for its foundation, but {placed} {needed} it to lie on",
    "pinned": "{card} covered {wanted} on its foundation, and {wanted} {needed} to come back down",
    "passed": "drawing buried {card} in the waste",
}
_SHOWN_TOO_SOON = "taking {card} shows {wanted} before it has a place, and the next draw buries it"
# The whole sentence, with what the better line makes of it. {cards} are the gain's own cards.
GAINS = {
    "win": "{harm}: {that} leads to a win",
    "turn": "{harm}: {that} {uncovers}",
    "more": "{harm}: {that} {allows}",
    "reach": "{harm}: playing {wanted} brings {cards} within reach for later",
    "placed": "{harm}: {wanted} could have gone {there}",
    "both": "{harm}: {card} could have gone {there} later instead",
    "left": "{harm}, unless you give up playing {cards}",
    "detour": "{harm}: getting {wanted} back means playing {cards}, better saved for later",
}
# The same, where the harm shows only after a new card.
LATER_GAINS = {
    "waits": "{harm}: {card} could have waited",
    "waits for a turn": "{harm}: {card} could have waited until you saw under {cards}",
    "turn first": "{harm}: the hidden card under {cards} might have given it a place",
    "unseen": "{harm}: {card} could have waited for the {count} still unseen",
}
# A card of the stock has no plain need, so these start with what the table shows.
_LATER_SHIFTS = {
    "waits": "{card} could have waited: {harm}",
    "waits for a turn": (
        "you could have uncovered the card under {cards} and kept {card} for later: {harm}"
    ),
}
# There the better move is to wait, which most habits' own advice does not say.
_LATER_ADVICE = {
    "waits": "If a move shuts another card out, make your other moves first.",
    "waits for a turn": "Uncover a hidden card first if you can. Then choose, knowing more.",
    "turn first": "Uncover a hidden card before you draw. It may give the top card a place.",
    "unseen": "Draw through the rest of the stock first, and only then decide.",
}
_PLACES: dict[tuple[int, ...], str] = {
    (1, 0): "{}, not yet seen,",
    (0, 1): "{}, from its foundation,",
}


def cause_words(cause: Reason, view: View, better: Line) -> str:
    harm, gain = cause.parts
    card, *others = map(show, harm.cards)
    wanted = others.pop(0) if others else ""
    cards, is_later = listed([*map(show, gain.cards)]), gain.kind in LATER_GAINS
    uncovers = "uncovers a card" if cards == wanted else f"leads to the hidden card under {cards}"
    if gain.numbers[1:]:
        uncovers += ", in a deeper pile"
    frames = GAINS | LATER_GAINS | (_LATER_SHIFTS if harm.kind in SHIFTS else {})
    text = frames[gain.kind].replace("{harm}", _harm_text(cause, view))
    place = f"onto {cards}" if cards else "to an empty column"
    words = text.format(
        card=card,
        wanted=wanted,
        others=listed(others) if len(others) <= MOST_NAMED else "the other stock cards",
        cards=cards,
        placed=_PLACES.get(harm.numbers, "{}").format(wanted),
        needed="may need" if is_later else "needed",
        needs_place=_later_need(view, harm.cards[1]) if is_later and wanted else "needed",
        that=_link(cause, view, better) if "{that}" in text else "",
        uncovers=uncovers,
        allows=_allows(cause, view, better) if gain.kind == "more" else "",
        there="to its foundation" if gain.numbers else place,
        count=counted(gain.numbers[0], "stock card") if gain.numbers else "",
    )
    return sentence(f"{words}.")


def _harm_text(cause: Reason, view: View) -> str:
    harm, gain = cause.parts
    if harm.kind == "not brought" and gain.kind == "left":
        return _WRONG_ORDER
    is_under = harm.kind == "too soon" and view.waste[-2:] == (harm.cards[1], harm.cards[0])
    if is_under and not can_be_played(view, harm.cards[1]):
        return _SHOWN_TOO_SOON
    return HARMS[harm.kind]


def _link(cause: Reason, view: View, better: Line) -> str:
    """What leads to the gain. Two twins take the same cards, so one wins only by what it frees."""
    harm = cause.parts[0]
    wanted = harm.cards[1]
    card = harm.kind in ("took place", "took column") and brought_by(view, better, wanted)
    if card and card not in cause.cards:
        return f"{show(wanted)} brings {show(card)} within reach, which"
    return "that" if harm.kind in ("covered", "pinned") else show(wanted)


def _allows(cause: Reason, view: View, better: Line) -> str:
    """What the blocked card does for the gain's cards."""
    harm, gain = cause.parts
    brought = brought_by(view, better, harm.cards[1])
    others = [show(card) for card in gain.cards if card != brought]
    facts = [f"brings {show(card)} within reach" for card in gain.cards if card == brought]
    return listed(facts + [f"lets you play {listed(others)} too"] * bool(others))


def _later_need(view: View, card: Card) -> str:
    """What moving this card would be good for, as far as the table shows."""
    if (source := view.column_of(card)) is None:
        return "may be stuck without"
    down, up = view.columns[source]
    if at := up.index(card):
        return f"may need to get off {show(up[at - 1])}"
    return "may need to uncover a card" if down else "may need to empty its column"


def advice_for(cause: Reason) -> str | None:
    if cause.kind in ("unseen-stock", "early-card"):
        return None
    return _LATER_ADVICE.get(cause.parts[1].kind)


def step_words(view: View, line: Sequence[Move]) -> list[str]:
    """Draws are left out, but for a last one. Column cards that go up in a row share a step."""
    tables = accumulate(line, apply, initial=view)
    made = [(table, move) for table, move in zip(tables, line, strict=False) if move != DRAW]
    steps: list[str] = []
    for rise, group in groupby(made, lambda made: _rises_from_a_column(*made)):
        if rise:
            steps.append(" ".join(show(parts_of(move)[0]) for _, move in group) + " to foundation")
        else:
            steps += (_step_words(table, move, view) for table, move in group)
    if line[-1] == DRAW:
        table = after(view, line[:-1])
        steps.append("draw to see the stock" if UNSEEN in table.stock else move_words(table, DRAW))
    elif UNSEEN in after(view, line).tops:
        steps[-1] += ", uncovering a card"
    return steps


def _rises_from_a_column(table: View, move: Move) -> bool:
    card, target = parts_of(move)
    return target == FOUNDATION and table.column_of(card) is not None


def _step_words(table: View, move: Move, start: View) -> str:
    card, _ = parts_of(move)
    words = move_words(table, move).replace("its foundation", "foundation")
    pile = " (waste) " if (table.waste, table.stock) == (start.waste, start.stock) else " (stock) "
    return words.replace(" ", pile, 1) if card in table.waste else words


def legend(view: View) -> str:
    if view.draw > 1 and within_reach(view):
        return "Drawing in threes brings only the marked cards to the top, this pass or next."
    return "The table is as it was before the move. × marks that move, and ✓ the better."
