"""The words of a hint, for every game and front end, and those of the solver's spoilers.

An adviser ranks the choices, names their moves, and gives each a `Reason`: a kind, with its cards
and numbers. `REASONS` has the words for each kind.
"""

from msgspec import Struct

from solitaires.core.cards import FRENCH
from solitaires.core.numbers import number_text
from solitaires.core.parts import Hint, LastWinnable, Move, Reason, Solution
from solitaires.core.text import counted, sentence
from solitaires.play.session import Session

# Each completes "It …". {card} is the reason's card, and {0} and {1} are its numbers.
# {cards} and {draws} are its first number with that noun.
REASONS = {
    # Klondike
    "finishes": "finishes a game that is as good as won",
    "wins": "leads to a win",
    "turns": "turns a card in column {0}",
    "turns deepest": "turns a card in the deepest pile",
    "turns later": "leads to turning a card",
    "makes a place": "makes a place for {card}",
    "clears the way": "clears the way for {card}",
    "lets up": "lets {card} go up",
    "before shifted": "must come before {card}, which would shift it out of reach",
    "reaches": "brings {card} within reach",
    "empties": "empties a column for {card}",
    "makes room": "makes room",
    "safe": "is safe, since no card needs it",
    "home": "takes a card home",
    "pays": "pays ${0}",
    "before covered": "takes a card before it is covered",
    "before next pass": "takes a card that the next pass may not show",
    "shows all": "costs nothing, and shows what is to come",
    "shows more": "shows more of the stock",
    "shows one": "shows a new card",
    "shows one free": "costs nothing, and shows a new card",
    # RACK-O
    "goes out": "goes out",
    "keeps rack": "leaves your rack as it is",
    "may go out": "goes out with {0} of the {1} cards that it may bring",
    "may help": "helps with {0} of the {1} cards that it may bring",
    "fewer": "leaves only {cards} to change",
    "fits between": "fits between {1} and {2}, leaving {cards} to change",
    "fits above": "fits above {1}, leaving {cards} to change",
    "fits below": "fits below {1}, leaving {cards} to change",
    "widens": "widens a gap to {1}–{2}, leaving {draws} to draw",
    "more": "leaves as many as {cards} to change",
    "as many": "still leaves {cards} to change",
    "more draws": "leaves {draws} to draw, up from {1}",
    "run": "makes a run of {0}",
    "rising": "makes your first {0} cards rise",
    "spacing": "spaces your cards better",
}
NO_HINT = "The hint finds no move that helps here."
_MOST_CHOICES = 5


class Advice(Struct, frozen=True):
    """One of a hint's choices, in words."""

    moves: tuple[Move, ...]
    action: str  # "9♣ onto 10♦"
    worth: str  # the chance or the money after it: "≈53%"
    why: str  # "It turns a card in column 4."; it may be empty


def reason_words(reason: Reason | None) -> str:
    """'turns a card in column 4'."""
    if reason is None:
        return ""
    card, count = "".join(map(FRENCH.show, reason.cards)), next(iter(reason.numbers), 0)
    cards, draws = counted(count, "card"), counted(count, "useful card")
    return REASONS[reason.kind].format(*reason.numbers, card=card, cards=cards, draws=draws)


def advice_of(hint: Hint, most: int | None = _MOST_CHOICES) -> tuple[Advice, ...]:
    """The best first."""
    return tuple(
        Advice(
            choice.moves,
            sentence(choice.words),
            number_text(choice.worth, 0) if choice.worth else "",
            f"It {reason_words(choice.reason)}." if choice.reason else "",
        )
        for choice in hint[:most]
    )


def short_words(hint: Hint) -> str:
    """For one line: 'Hint: 9♣ onto 10♦.'"""
    return f"Hint: {hint[0].words}."


def best_words(hint: Hint) -> str:
    """'Best: 9♣ onto 10♦. It turns a card in column 4.'"""
    return f"Best: {hint[0].words}. {advice_of(hint)[0].why}".rstrip()


def solution_words(solution: Solution) -> str:
    moves = counted(len(solution.moves), "move")
    return {
        "win": f"Spoiler: this position can be won; the solver's way takes {moves}.",
        "loss": "Spoiler: this position cannot be won.",
        "unknown": "Spoiler: unknown. The solver gave up before it could prove a win or a loss.",
    }[solution.verdict]


def last_winnable_words(session: Session, found: LastWinnable) -> str:
    """Said before the game goes back there."""
    if found.position is None:
        words = "this deal could never be won" if found.proved else "no win was found anywhere"
    elif found.position == session.ply:
        words = "this position can still be won"
    else:
        adviser, move = session.game.adviser, session.moves[found.position]
        lost_by = adviser.words(session.view_at(found.position), [move]) if adviser else move
        back = counted(session.ply - found.position, "move")
        then = "lost it" if found.proved else "left it undecided"
        words = f"back {back}, where it can be won; “{lost_by}” {then}"
    return f"Spoiler: {words}."
