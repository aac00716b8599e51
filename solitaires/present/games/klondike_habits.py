"""Klondike's habits, and the sentence for a mistake's cause."""

from solitaires.core.cards import FRENCH
from solitaires.core.parts import Reason
from solitaires.core.text import counted, listed, sentence
from solitaires.games.klondike.causes import MOST_NAMED
from solitaires.present.habits import Habit

HABITS = {
    "shifted-stock": Habit(
        "Shifting the stock",
        "Taking a card shifts all those after it. Play the ones that you need from there first.",
    ),
    "early-card": Habit(
        "A stock card too soon",
        "If taking a card would show one that you need, wait until you can play that one too.",
    ),
    "wrong-twin": Habit(
        "The wrong twin",
        "Two cards fit each place. Find the other one, and ask which of them needs it more.",
    ),
    "wrong-king": Habit(
        "The wrong king",
        "Before you fill a column, look at every king, and choose the one that frees the most.",
    ),
    "covered-card": Habit(
        "Covering a needed card",
        "Before you build on a card, see whether it could soon go up instead.",
    ),
    "sent-up": Habit(
        "Sending a card up early",
        "Keep a card in the columns while a lower one of the other colour still needs a place.",
    ),
    "unseen-stock": Habit(
        "Moving before looking",
        "Go through the whole stock before your first move. With no limit on passes, that is free.",
    ),
    "passed-card": Habit(
        "Drawing past a card",
        "Before you draw, look for a way to play the top card. It may not come round again.",
    ),
}

# What the move did. {card} moved, {wanted} suffers, and {others} are the harm's further cards.
_SHIFTED = "taking {card} shifted the stock"
HARMS = {
    "out of reach": _SHIFTED + " and put {wanted} out of reach",
    "not brought": _SHIFTED + ", so playing {others} no longer brings {wanted} within reach",
    "not kept": _SHIFTED + ", so {wanted} is out of reach once you play {others}",
    "shifted unseen": _SHIFTED + ", so the next pass shows other cards",
    "too soon": "{card} was taken too soon; played after {others}, it brings {wanted} within reach",
    "took place": "{card} took the place on {others} that {placed} {needed}",
    "took column": "{card} took the empty column that {placed} {needed}",
    "covered": "{card} covered {wanted}, which {needed} to go up",
    "went up": "{card} went up while {placed} {needed} it to lie on",
    "pinned": "{card} went up on top of {wanted}, which {needed} to come back down",
    "passed": "drawing buried {card} in the waste",
}
# What the better line makes of it. {cards} are the gain's own cards.
GAINS = {
    "win": "{that} would have led to a win",
    "turn": "{that} would have {turned}",
    "more": "{that} would have let you play {cards} too",
    "reach": "taking {wanted} would have brought {cards} within reach",
    "placed": "{wanted} could have gone {there}",
    "both": "with {wanted} there, {card} could still have gone {there} later",
    "left": "now {cards} has to stay in the stock",
    "detour": "the way to {wanted} now uses up {cards}",
}
# The same, where the harm shows only after a new card.
LATER_GAINS = {
    "waits": "{card} could have waited",
    "waits for a turn": "{card} could have waited until moving {cards} had turned a card",
    "turn first": "{card} would have stayed at hand while moving {cards} turned a card",
    "unseen": "you chose with {count} of the stock still unseen",
}
_PLACES: dict[tuple[int, ...], str] = {(1, 0): "the unseen {}", (0, 1): "{}, from its foundation,"}


def cause_words(cause: Reason) -> str:
    harm, gain = cause.parts
    card, *others = map(FRENCH.show, harm.cards)
    wanted = others.pop(0) if others else ""
    cards = listed([*map(FRENCH.show, gain.cards)])
    turned = "turned a card" if cards == wanted else f"let you move {cards} and turn a card"
    depths = (
        " in a deeper pile ({} face down, not {})".format(*gain.numbers) if gain.numbers[1:] else ""
    )
    text = f"{HARMS[harm.kind]}: {(GAINS | LATER_GAINS)[gain.kind]}."
    placed = _PLACES.get(harm.numbers, "{}").format(wanted)
    words = text.format(
        card=card,
        wanted=wanted,
        others=listed(others, MOST_NAMED),
        cards=cards,
        placed=placed,
        needed="may need" if gain.kind in LATER_GAINS else "needed",
        that="that" if harm.kind in ("covered", "pinned") else wanted,
        turned=turned + depths,
        there="up" if gain.numbers else f"onto {cards}" if cards else "to an empty column",
        count=counted(gain.numbers[0], "card") if gain.numbers else "",
    )
    return sentence(words)
