"""Klondike's habits, and the words for a mistake: its cause, its advice and its lines."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from solitaires.core.cards import Card
from solitaires.core.parts import Move, Reason
from solitaires.core.text import counted, listed, sentence
from solitaires.games.klondike.causes import MOST_NAMED, brought_by
from solitaires.games.klondike.rules import DRAW, FOUNDATION, after, apply, fits_on, parts_of, show
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.stock import can_be_played, within_reach
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import move_words
from solitaires.present.habits import Habit

HABITS = {
    "shifted-stock": Habit(
        "Shifting the stock",
        "Taking a card shifts the later ones. If you need one of those, play it first.",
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
        "Before a card goes up, see if a lower one will need a place in the columns.",
    ),
    "unseen-stock": Habit(
        "Moving before looking",
        "Draw through the whole stock before you play. What you see may change your choice.",
    ),
    "passed-card": Habit(
        "Drawing past a card",
        "Before you draw, try to play the top card. It may not come round again.",
    ),
}

USUAL_ADVICE = "Follow each choice to the next hidden card before you make one."

_WRONG_ORDER = "taking {card} regroups the stock, so after {others} you cannot reach {wanted}"
# What the move did. {card} moved, {wanted} suffers, and {others} are the harm's further cards.
HARMS = {
    "out of reach": "taking {card} shifted {wanted} out of reach",
    "not brought": _WRONG_ORDER,
    "not kept": _WRONG_ORDER,
    "shifted unseen": "taking {card} may have shifted a card that you need out of reach",
    "too soon": "taking {card} before {others} leaves {wanted} out of reach",
    "took place": "{card} took the place on {others} that {placed} needed",
    "took column": "{card} took the empty column that {placed} needed",
    "covered": "{card} covered {wanted}, which {needed} to go to its foundation",
    "went up": "{card} left for its foundation, but {placed} {needed} it to lie on",
    "pinned": "{card} covered {wanted} on its foundation, and {wanted} {needed} to come back down",
    "passed": "your draw buried {card} in the waste",
}
_SHOWN_TOO_SOON = "taking {card} wastes a chance at {wanted}, which has no place yet"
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
# Where the harm shows only after a new card, the fault is to choose before seeing that card.
LATER_GAINS = {
    "waits": "{harm}: you could have made other moves before choosing",
    "waits for a turn": "{harm}: you could have seen the card under {cards} before choosing",
    "turn first": "{harm}: the hidden card under {cards} might have given it a place",
    "unseen": "{harm}: you could have seen {count} before choosing",
}
_LATER_HARMS = dict.fromkeys(
    ("out of reach", "not brought", "not kept", "too soon"),
    "taking {card} now may cost you {wanted} from the stock, {use}",
) | {
    "took place": "{card} and {placed} both fit on {others}, {stake}",
    "took column": "{card} and {placed} both fit the empty column, {stake}",
}
# There the better move is to wait, which most habits' own advice does not say.
_WAIT = "Make the moves that give up nothing first. A new card may change your choice."
_LATER_ADVICE = {
    "waits": _WAIT,
    "waits for a turn": _WAIT,
    "turn first": "Uncover a hidden card before you draw. It may give the top card a place.",
    "unseen": "Draw through the rest of the stock first. What you see may change your choice.",
}
_PLACES: dict[tuple[int, ...], str] = {
    (1, 0): "the unseen {}",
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
    text = (GAINS | LATER_GAINS)[gain.kind].replace("{harm}", _harm_text(cause, view))
    place = f"onto {cards}" if cards else "to an empty column"
    words = text.format(
        card=card,
        wanted=wanted,
        others=listed(others) if len(others) <= MOST_NAMED else "the other stock cards",
        cards=cards,
        placed=_PLACES.get(harm.numbers, "{}").format(wanted),
        needed="may need" if is_later else "needed",
        use=_use_of(after(view, better), harm.cards[1]) if "{use}" in text else "",
        stake=_stake(view, *harm.cards[:2]) if "{stake}" in text else "",
        that=_link(cause, view, better) if "{that}" in text else "",
        uncovers=uncovers,
        allows=_allows(cause, view, better) if gain.kind == "more" else "",
        there="to its foundation" if gain.numbers else place,
        count=counted(gain.numbers[0], "more stock card") if gain.numbers else "",
    )
    return sentence(f"{words}.")


def _harm_text(cause: Reason, view: View) -> str:
    harm, gain = cause.parts
    is_under = harm.kind == "too soon" and view.waste[-2:] == (harm.cards[1], harm.cards[0])
    if is_under and not can_be_played(view, harm.cards[1]):
        return _SHOWN_TOO_SOON
    return (HARMS | _LATER_HARMS if gain.kind in LATER_GAINS else HARMS)[harm.kind]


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


def _stake(view: View, card: Card, twin: Card) -> str:
    """Why it matters which of two cards gets a place."""
    if view.draw > 1 and {card, twin} & {*view.waste, *view.stock}:
        return "but may open up different stock cards"
    if (source := view.column_of(twin)) is not None:
        down, up = view.columns[source]
        if down and up[0] == twin:
            return f"and now {show(twin)} cannot go there to uncover a card"
    return f"and now {show(twin)} may have nowhere to go"


def _use_of(view: View, card: Card) -> str:
    """What a card of the stock could be good for after the better line, by the plain rules."""
    blockers = (up[0] for down, up in view.columns if down and up[0] != UNSEEN)
    if needy := next((other for other in blockers if fits_on(other, card)), None):
        return f"which {show(needy)} could move onto"
    if needy := next((other for other in view.unseen if fits_on(other, card)), None):
        return f"which the unseen {show(needy)} could move onto"
    return "which its foundation will need"


def advice_for(cause: Reason) -> str | None:
    if cause.kind == "unseen-stock":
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
        return "Along the foot is the stock. Drawing in threes reaches only its marked cards."
    return "The table is as it was before the move. × marks that move, and ✓ the better."
