"""Why clock's chance is what it is: the last card of a random order."""

from gmpy2 import mpq

from solitaires.core.numbers import one_in, percent
from solitaires.core.report import Picture, Prose, Report, Tone
from solitaires.core.text import counted
from solitaires.games.clock.table import CENTRE, View


def explain(view: View) -> Report:
    kings, cards = view.kings_left, view.cards_left
    order: list[tuple[str, Tone]] = [
        ("K", "bad") if card in view.face_up(CENTRE) else ("·", "dim") for card in view.turned
    ]
    if cards:
        order += [("?" * (cards - 1), "plain"), ("?", "accent")]
    if kings:
        chance = mpq(kings, cards)
        verdict = (
            f"The last card is as likely to be any one of the {cards} unseen as any other, and "
            f"{counted(kings, 'of them is a king', 'of them are kings')}: "
            f"{kings}/{cards} = {percent(chance)}, {one_in(chance)}."
        )
    elif cards:
        verdict = f"The fourth king came with {counted(cards, 'card')} still face down: lost."
    else:
        verdict = "The fourth king was the last card: won."
    return Report(
        "Why: is the last card a king?",
        [
            Prose(
                "The dial makes no difference. Whichever pile you are sent to, its top card is "
                "just one of the unseen cards, each as likely as the next. So you are turning a "
                "shuffled deck one card at a time, and you win exactly when its last card is "
                "a king."
            ),
            Picture([order, [("the cards in the order they turn" + "last ↑".rjust(20), "dim")]]),
            Prose(verdict, "strong"),
        ],
    )
