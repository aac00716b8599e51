"""The ways to reach the next event, or to stop.

A plan ends by turning a card or, while the stock is unseen, by drawing. Once the stock is known it
may end the game instead, with a win or with whatever is home by then.
"""

from typing import NamedTuple

from solitaires.games.klondike.learned.network import Desk
from solitaires.games.klondike.learned.plans import (
    BRANCHES,
    DOWNS,
    NO_PLAN,
    UPS,
    add_node,
    is_new,
    position_in,
)
from solitaires.games.klondike.learned.spot import (
    Spot,
    covering,
    free_riders,
    keyed,
    name_of,
    raised,
)
from solitaires.games.klondike.limited.events import goes_on
from solitaires.games.klondike.limited.network import merit, values_of
from solitaires.games.klondike.solver.cards import DECK, count, lowest, next_up, safe_cards
from solitaires.games.klondike.solver.choices import useful_steps
from solitaires.games.klondike.solver.position import (
    NO_STEP,
    UP,
    Array,
    Position,
    forced_cards,
    is_won,
    played,
    reachable,
    wait_for,
)
from solitaires.games.klondike.solver.reach import SINGLY, drawn_in

_PATIENCE = 20  # the breadth is this many times as great while no plan goes on


class Found(NamedTuple):
    nodes: int  # how many were written; the desk holds the merit of each that is a plan
    best: int  # the node of the best plan
    win: float  # of that plan
    home: float
    most: float  # the highest of the value that the player does not go by
    complete: bool  # whether no better plan can have been missed


def end_values(desk: Desk, end: Spot) -> tuple[float, float]:
    if goes_on(end):
        return values_of(desk, end)
    return (1.0, 1.0) if is_won(end.position) else (0.0, count(end.position.founded) / 52)


def find_plans(desk: Desk, spot: Spot, breadth: int, vegas: bool) -> Found:
    """Search outwards from the spot or, with nothing left to turn, straight down to a win."""
    deal, nodes, covers = desk.deal, desk.nodes, covering(spot.columns)
    root = raised(deal, keyed(deal, spot), covers, True)
    is_new(desk, name_of(root), 0)
    add_node(nodes, 0, root, -1, NO_STEP, DECK, DECK)
    size, rated, best, head, searched = 1, 0, 0, 0, 0
    best_win = best_home = most = 0.0
    deepest, hopeful = not (covers or goes_on(spot)), False
    while True:
        for node in range(rated, size):
            end = Spot(position_in(nodes, node), spot.columns)
            if covers & ~end.position.anchors:
                nodes[node, DOWNS] = -1  # a card turns, so nothing follows
            elif goes_on(end) and not _may_draw(deal, end.position):
                desk.values[node] = NO_PLAN
                continue
            win, home = end_values(desk, end)
            desk.values[node] = merit(win, home, vegas)
            if is_won(end.position):
                return Found(node + 1, node, win, home, 1.0, True)
            hopeful, most = hopeful or goes_on(end), max(most, win if vegas else home)
            if node == best or desk.values[node] > desk.values[best]:
                best, best_win, best_home = node, win, home
        rated, head = size, _next_node(nodes, head, size, deepest)
        is_enough = searched >= breadth * (1 if hopeful else _PATIENCE) and desk.values[best] >= 0
        if head < 0 or is_enough or size > len(nodes) - BRANCHES:
            return Found(size, best, best_win, best_home, most, head < 0)
        searched += 1
        size = _expand(desk, head, size, covers)


def _safe_on_top(deal: Array, position: Position) -> int:
    """In draw 1, the waste's top card, if it is safe and can go up."""
    if not position.reach & SINGLY:
        return 0
    ready = safe_cards(position.founded) & next_up(position.founded)
    return reachable(deal, position, ready, 1 << drawn_in(position.reach))


def _may_draw(deal: Array, position: Position) -> bool:
    """Not before a safe card has gone up, nor with a card out of place that nothing has used."""
    return not (forced_cards(position) or _safe_on_top(deal, position) or free_riders(position))


def _next_node(nodes: Array, head: int, size: int, deepest: bool) -> int:
    """The next one that may be searched, or -1."""
    node = size - 1 if deepest else head
    while 0 <= node < size and nodes[node, DOWNS] < 0:
        node += -1 if deepest else 1
    return node if node < size else -1


def _expand(desk: Desk, head: int, size: int, covers: int) -> int:
    """Add the node's new children, the one that needs the fewest draws last. Gives the new size."""
    deal, nodes = desk.deal, desk.nodes
    parent = position_in(nodes, head)
    downs, ups = useful_steps(deal, parent, parent.reach)
    steps_down, steps_up = downs & nodes[head, DOWNS], ups & nodes[head, UPS]
    forced = forced_cards(parent) | _safe_on_top(deal, parent)
    if forced:
        steps_down, steps_up = 0, 1 << lowest(forced)
    nodes[head, DOWNS] = -1
    # A card that could be turned here is not turned later: those steps can wait until it is known.
    later_downs, later_ups = (DECK, DECK) if forced else (~(downs & covers), ~(ups & covers))
    while steps_down | steps_up:
        card = _latest(deal, parent, steps_down | steps_up)
        step = card if steps_down >> card & 1 else card + UP
        steps_up &= ~(1 << card) if step >= UP else DECK
        steps_down &= ~(1 << card)
        lasting = (parent.anchors | parent.ordered) >> card & 1 != 0
        child = raised(deal, played(deal, parent, step), covers, lasting)
        if is_new(desk, name_of(child), size):
            add_node(nodes, size, child, head, step, DECK & later_downs, DECK & later_ups)
            size += 1
    return size


def _latest(deal: Array, position: Position, cards: int) -> int:
    latest, longest = 0, -1
    while cards:
        wait = wait_for(deal, position, lowest(cards))
        if wait > longest:
            latest, longest = lowest(cards), wait
        cards &= cards - 1
    return latest
