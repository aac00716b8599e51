"""From the piles and cards that a player selects, to the Klondike move that is meant."""

from typing import NamedTuple

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import IllegalMove
from solitaires.core.parts import Move
from solitaires.games.klondike.assist import natural_move
from solitaires.games.klondike.rules import FOUNDATION, fits_column, is_next_up, move_of, run_from
from solitaires.games.klondike.stock import can_be_played, draws_to, within_reach
from solitaires.games.klondike.table import COLUMNS, RANK, SUIT, View

# The piles after the columns, which are 0 to 6.
FOUNDATIONS = range(FOUNDATION, FOUNDATION + len(FRENCH.suits))
WASTE, STOCK = FOUNDATIONS.stop, FOUNDATIONS.stop + 1
SPREAD = STOCK + 1  # the waste and the stock in order, of which any card within reach can be held
_TOP_ROW = (STOCK, WASTE, WASTE, *FOUNDATIONS)  # the pile above each column


class Selection(NamedTuple):
    """A pile, or one card of it."""

    pile: int
    card: Card | None = None


def playable(view: View, pile: int) -> Deck:
    """The cards of a pile that can be picked up, the uncovered one last."""
    if pile < COLUMNS:
        return view.columns[pile].up
    if pile in FOUNDATIONS:
        top = view.foundation_tops[pile - FOUNDATION]
        return (top,) if top else ()
    return view.waste[-1:] if pile == WASTE else ()


def run_at(view: View, chosen: Selection) -> Deck:
    """What is picked up there, or why nothing can be."""
    if chosen.card and chosen.pile == SPREAD:
        draws_to(view, chosen.card)  # refuses one that is out of reach
        return (chosen.card,)
    if chosen.card:
        return run_from(view, chosen.card)
    if run := playable(view, chosen.pile):
        return run
    if chosen.pile < COLUMNS:
        raise IllegalMove(f"column {chosen.pile + 1} is empty")
    raise IllegalMove(f"{'the waste' if chosen.pile == WASTE else 'that foundation'} is empty")


def targets(view: View, run: Deck) -> set[int]:
    """The piles that take the run, or a part of it."""
    columns = enumerate(view.columns)
    piles = {pile for pile, column in columns if any(fits_column(card, column) for card in run)}
    return piles | {FOUNDATION + SUIT[card] for card in run[-1:] if is_next_up(view, card)}


def move_to(view: View, run: Deck, pile: int) -> Move:
    """As much of the run as fits there. If none does, a move whose refusal will say why."""
    if pile in FOUNDATIONS:
        return move_of(run[-1], FOUNDATION)
    if pile >= COLUMNS:
        raise IllegalMove("cards go to a column or a foundation, never back to the stock or waste")
    return move_of(next((c for c in run if fits_column(c, view.columns[pile])), run[0]), pile)


def move_anywhere(view: View, run: Deck) -> Move:
    """The uncovered card up if it can go; otherwise the whole run to the next column that fits."""
    return natural_move(view, run[-1] if is_next_up(view, run[-1]) else run[0])


def _ready(view: View) -> list[Card]:
    return [card for card in view.tops + view.waste[-1:] if is_next_up(view, card)]


def move_up(view: View) -> Move:
    """The lowest card that a foundation is waiting for."""
    if not (ready := _ready(view)):
        raise IllegalMove("no card can go to a foundation just now")
    return move_of(min(ready, key=RANK.__getitem__), FOUNDATION)


def next_to_bring_back(view: View, held: Selection | None) -> Selection:
    """The foundations that have a card for some column, each in turn."""
    piles = [pile for pile in FOUNDATIONS if targets(view, playable(view, pile))]
    if not piles:
        raise IllegalMove("no card of the foundations fits on a column")
    return Selection(next((pile for pile in piles if held and pile > held.pile), piles[0]))


def next_in_spread(view: View, held: Selection | None) -> Selection:
    """The cards within reach that can be played, nearest first. If there are none, all of them."""
    if not (reach := list(within_reach(view))):
        raise IllegalMove("no card that you have seen in the stock is within reach")
    cards = [card for card in reach if can_be_played(view, card)] or reach
    place = cards.index(held.card) + 1 if held and held.card in cards else 0
    return Selection(SPREAD, cards[place % len(cards)])


def beside_in_spread(view: View, card: Card, across: int) -> Selection:
    cards = [other for other in view.waste + view.stock if other in within_reach(view)]
    return Selection(SPREAD, cards[(cards.index(card) + across) % len(cards)])


def move_cursor(view: View, chosen: Selection, across: int, down: int) -> Selection:
    """Where an arrow key leads: along a row, through a column's run, or from row to row."""
    if chosen.pile >= COLUMNS:
        if down:
            return whole_pile(view, _TOP_ROW.index(chosen.pile))
        row = list(dict.fromkeys(_TOP_ROW))
        return whole_pile(view, row[(row.index(chosen.pile) + across) % len(row)])
    if across:
        return whole_pile(view, (chosen.pile + across) % COLUMNS)
    run = playable(view, chosen.pile)
    depth = (run.index(chosen.card) if chosen.card in run else 0) + down
    if 0 <= depth < len(run):
        return Selection(chosen.pile, run[depth])
    return whole_pile(view, _TOP_ROW[chosen.pile])


def whole_pile(view: View, pile: int) -> Selection:
    """The deepest card of a pile that can be picked up."""
    return Selection(pile, next(iter(playable(view, pile)), None))
