"""Cards that nobody here knows yet.

The move `see 9C 4D` names cards that have come to light. *Gaps* are those that were never named:
in the waste, or in a stock of which other cards are known.
"""

from collections.abc import Iterable
from dataclasses import replace

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import IllegalMove
from solitaires.core.notation import unknown_card_fault
from solitaires.core.parts import Move
from solitaires.core.text import counted
from solitaires.games.klondike import assist
from solitaires.games.klondike.rules import DRAW, apply, show
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.table import UNSEEN, AnyTable, Column, Table, View

_SEE = "see "


def seeing(cards: Deck) -> Move:
    return _SEE + " ".join(cards)


def cards_seen(move: Move) -> Deck:
    """None for any other move."""
    return tuple(move.removeprefix(_SEE).split()) if move.startswith(_SEE) else ()


def is_waiting(table: Table) -> bool:
    """Whether a card lies uncovered that has not been named yet."""
    return UNSEEN in table.tops + table.waste[-1:]


def wanted(table: Table, before: Table) -> int:
    """How many cards to ask for. Those under the top card count if they were drawn with it."""
    drawn = max(len(table.waste) - len(before.waste), 1)
    return (table.tops + table.waste[-drawn:]).count(UNSEEN) if is_waiting(table) else 0


def until_waiting(table: Table, line: Line) -> Line:
    """As much of the line as can be played before a card has to be named."""
    for made, move in enumerate(line, 1):
        if is_waiting(table := apply(table, move)):
            return line[:made]
    return line


def read_cards(text: str) -> Deck:
    # Imported here, since every Klondike table loads this module and the readers are slow to load.
    from solitaires.games.klondike.formats.programs import marked_words

    found = marked_words(text)
    if strangers := [word for word, card in found if card is None]:
        raise IllegalMove(unknown_card_fault(strangers[0], "", FRENCH))
    return tuple(card for _, card in found if card)


def check_new(table: Table, cards: Deck) -> None:
    for place, card in enumerate(cards):
        if card == UNSEEN:
            continue
        if card not in FRENCH.faces:
            raise IllegalMove(unknown_card_fault(card, "", FRENCH))
        if card in cards[:place]:
            raise IllegalMove(f"you typed {show(card)} twice")
        if where := _place_of(table, card):
            raise IllegalMove(f"{show(card)} is already {where}")


def _place_of(table: Table, card: Card) -> str:
    if (column := table.column_of(card)) is not None:
        return f"in column {column + 1}"
    if table.on_foundation(card):
        return "on its foundation"
    return "in the waste" if card in table.waste else "in the stock" if card in table.stock else ""


def placed(table: AnyTable, cards: Deck) -> AnyTable:
    """The cards go to the waiting columns from the left, or else end at the top of the waste."""
    turning = [i for i, column in enumerate(table.columns) if column.up == (UNSEEN,)]
    places = turning or [i for i, card in enumerate(table.waste) if card == UNSEEN][-len(cards) :]
    if len(cards) != len(places):
        raise IllegalMove(f"{counted(len(cards), 'card')}, where {len(places)} came to light")
    columns, waste = list(table.columns), list(table.waste)
    for place, card in zip(places, cards, strict=True):
        if turning:
            columns[place] = Column(columns[place].down, (card,))
        else:
            waste[place] = card
    return replace(table, columns=tuple(columns), waste=tuple(waste))


def told(table: AnyTable, cards: Deck) -> AnyTable:
    if not is_waiting(table):
        raise IllegalMove("no card is waiting to be named")
    check_new(table, cards)
    if is_waiting(table := placed(table, cards)):
        raise IllegalMove("a card on top can be seen, so it needs its name")
    return table


def has_gaps(view: View) -> bool:
    return UNSEEN in view.waste or (UNSEEN in view.stock and set(view.stock) != {UNSEEN})


def filled_in(view: View, cards: Iterable[Card]) -> View:
    """A stock that is wholly unseen stays so."""
    supply = iter(cards)

    def fill(pile: Deck) -> Deck:
        return tuple(next(supply) if card == UNSEEN else card for card in pile)

    stock = view.stock if set(view.stock) == {UNSEEN} else fill(view.stock)
    return replace(view, waste=fill(view.waste), stock=stock, deal=())


def look_line(view: View) -> Line:
    """The draws that bring an unseen card to the top of the waste; none if drawing never does."""
    table, line = view, []
    while table.can_draw and table.redeals < view.redeals + 2:
        line.append(DRAW)
        if is_waiting(table := apply(table, DRAW)):
            return tuple(line)
    return ()


def is_stuck_with_gaps(view: View) -> bool:
    """Gaps that drawing cannot reach make no difference, so any cards will do for them."""
    if is_waiting(view) or (has_gaps(view) and look_line(view)):
        return False
    return assist.is_stuck(filled_in(view, view.unseen))
