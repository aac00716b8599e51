"""The ways to reach the next event, or to stop.

A plan ends by turning a card or, while the stock is unseen, by drawing. Once the stock is known it
may end the game instead, with a win or with whatever is home by then.
"""

from solitaires.games.klondike.evaluator.info_state import (
    InfoState,
    covering,
    free_riders,
    goes_on,
    search_key,
    send_up_safe_cards,
    with_search_key,
)
from solitaires.games.klondike.evaluator.network import Workspace, limited_values_of, merit
from solitaires.games.klondike.evaluator.plans import (
    BRANCHES,
    DOWNS,
    NO_PLAN,
    UPS,
    Found,
    add_node,
    is_new,
    position_in,
)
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


def end_values(space: Workspace, end: InfoState) -> tuple[float, float]:
    if goes_on(end):
        return limited_values_of(space, end)
    return (1.0, 1.0) if is_won(end.position) else (0.0, count(end.position.foundation) / 52)


def find_plans(space: Workspace, info: InfoState, breadth: int, vegas: bool) -> Found:
    """Search outwards from the position or, with nothing left to turn, straight down to a win."""
    deal, nodes, covers = space.deal, space.nodes, covering(info.columns)
    root = send_up_safe_cards(deal, with_search_key(deal, info), covers, True)
    is_new(space, search_key(root), 0)
    add_node(nodes, 0, root, -1, NO_STEP, DECK, DECK)
    size, rated, best, head, searched = 1, 0, 0, 0, 0
    best_win = best_home = other = 0.0
    deepest, hopeful = not (covers or goes_on(info)), False
    while True:
        for node in range(rated, size):
            end = InfoState(position_in(nodes, node), info.columns)
            if covers & ~end.position.anchors:
                nodes[node, DOWNS] = -1  # a card turns, so nothing follows
            elif goes_on(end) and not _may_draw(deal, end.position):
                space.values[node] = NO_PLAN
                continue
            win, home = end_values(space, end)
            space.values[node] = merit(win, home, vegas)
            if is_won(end.position):
                return Found(node + 1, node, win, home, 1.0, True)
            hopeful, other = hopeful or goes_on(end), max(other, win if vegas else home)
            if node == best or space.values[node] > space.values[best]:
                best, best_win, best_home = node, win, home
        rated, head = size, _next_node(nodes, head, size, deepest)
        is_enough = searched >= breadth * (1 if hopeful else _PATIENCE) and space.values[best] >= 0
        if head < 0 or is_enough or size > len(nodes) - BRANCHES:
            return Found(size, best, best_win, best_home, other, head < 0)
        searched += 1
        size = _expand(space, head, size, covers)


def _safe_on_top(deal: Array, position: Position) -> int:
    """In draw 1, the waste's top card, if it is safe and can go up."""
    if not position.reach & SINGLY:
        return 0
    ready = safe_cards(position.foundation) & next_up(position.foundation)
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


def _expand(space: Workspace, head: int, size: int, covers: int) -> int:
    """Add the node's new children, the one that needs the fewest draws last. Gives the new size."""
    deal, nodes = space.deal, space.nodes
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
        child = send_up_safe_cards(deal, played(deal, parent, step), covers, lasting)
        if is_new(space, search_key(child), size):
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
