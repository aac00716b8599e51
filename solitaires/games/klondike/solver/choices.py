"""The steps worth trying from a position, and in which order.

A loose card is never worse off in the stock, where it covers nothing and is always at hand; nor
is a card on its foundation, if it can come back. So those move only when something *needs* them.
"""

from solitaires.games.klondike.solver.cards import (
    holders_of,
    lowest,
    next_up,
    pairs_of,
    predecessors,
    safe_cards,
    successors,
)
from solitaires.games.klondike.solver.position import (
    DEPTH,
    NO_STEP,
    UP,
    Array,
    Position,
    fitting,
    free,
    reachable,
    wait_for,
)
from solitaires.games.klondike.solver.reach import LIMITED, SINGLY

UNGUIDED = 1 << 30


def legal_steps(deal: Array, position: Position, reach: int) -> tuple[int, int]:
    """The cards that may go down, and those that may go up."""
    foundation = position.foundation
    fit, waited_for = fitting(position), next_up(foundation)
    stock = position.loose | reachable(deal, position, fit | waited_for, reach)
    downs = fit & (position.anchors | stock | foundation & ~predecessors(foundation))
    return downs, waited_for & (position.face_up & free(position) | stock)


def useful_steps(deal: Array, position: Position, reach: int) -> tuple[int, int]:
    downs, ups = legal_steps(deal, position, reach)
    loose, foundation = position.loose, position.foundation
    # A card that can go either way goes up: from there it can still come down.
    downs &= ~(ups & ~loose)
    # Loose cards go up only to let a card that is not loose follow them.
    rising = _rising(position)
    followers = rising & position.face_up & free(position)
    followers |= reachable(deal, position, rising, reach)
    ups &= ~loose | _loose_below(position, followers)
    if downs & (loose | foundation):
        downs &= ~(loose | foundation) | _needed_down(deal, position, reach, rising)
    if position.reach & SINGLY:
        return _before_a_safe_card(deal, position, downs, ups)
    return downs, ups


def _before_a_safe_card(deal: Array, position: Position, downs: int, ups: int) -> tuple[int, int]:
    """In draw 1 a safe card is never drawn past, since taking it changes nothing for the rest."""
    safe = next_up(position.foundation) & safe_cards(position.foundation)
    safe = reachable(deal, position, safe, position.reach)
    if not safe:
        return downs, ups
    first = soonest(deal, position, safe)
    wait = wait_for(deal, position, first)
    allowed, cards = 1 << first, downs | ups
    while cards:
        allowed |= (wait_for(deal, position, lowest(cards)) < wait) << lowest(cards)
        cards &= cards - 1
    return downs & allowed, ups & allowed


def soonest(deal: Array, position: Position, cards: int) -> int:
    """Under a limit, the card that needs the fewest draws."""
    best, least = 0, 99
    while cards:
        wait = wait_for(deal, position, lowest(cards))
        if wait < least:
            best, least = lowest(cards), wait
        cards &= cards - 1
    return best


def _rising(position: Position) -> int:
    """The cards whose turn comes once the loose ones below them have gone up."""
    rising = front = next_up(position.foundation)
    while front:
        front = successors(front & position.loose)
        rising |= front
    return rising


def _loose_below(position: Position, cards: int) -> int:
    """The unbroken rows of loose cards below these in their suits."""
    found = 0
    while cards:
        cards = predecessors(cards) & position.loose
        found |= cards
    return found


def _needed_down(deal: Array, position: Position, reach: int, rising: int) -> int:
    """Loose and foundation cards that would give another card a holder, or a twin to hop to."""
    returnable = position.foundation & ~safe_cards(position.foundation)
    spare, blocked = returnable | position.loose, ~free(position)
    homeless = position.anchors | reachable(deal, position, pairs_of(spare & blocked) >> 4, reach)
    needed = (holders_of(homeless) | pairs_of(rising & position.face_up)) & blocked & spare
    while True:
        on_top = successors(needed & returnable) & returnable
        more = (on_top | holders_of(needed) & blocked & spare) & ~needed
        if not more:
            return needed
        needed |= more


def sequels(position: Position, step: int) -> tuple[int, int]:
    """The steps that use a loose card just played; any other could have been made before it."""
    card = 1 << step % UP
    if step >= UP:
        return 0, successors(card)
    twin = (pairs_of(card) ^ card) & position.face_up
    return pairs_of(card) >> 4, twin | _loose_below(position, twin)


def best_step(deal: Array, position: Position, downs: int, ups: int, turn: int) -> int:
    """The most promising step. Among equals the search starts from card `turn`, if it is not 0."""
    movers = position.anchors & (downs | ups)
    if movers:
        card = _first(movers, turn) if turn else _deepest(deal, movers)
        return card + UP * (ups >> card & 1)
    if position.reach & LIMITED and not turn:
        # Drawing past a card may lose it for good, so the stock is tried in its own order.
        offered = (downs | ups) & position.ordered
        later = offered & ~(1 << soonest(deal, position, offered))
        downs, ups = downs & ~later, ups & ~later
    stock = position.ordered | position.loose
    helpful = downs & _helping_anchors(position) if downs else 0
    for cards, way in (
        (ups & safe_cards(position.foundation), UP),
        (helpful & stock, 0),
        (ups & ~stock, UP),
        (ups, UP),
        (helpful, 0),
        (downs & stock, 0),
        (downs, 0),
    ):
        if cards:
            return _first(cards, turn) + way
    return NO_STEP


def guided_step(guide: Array, downs: int, ups: int) -> int:
    """The step that came first in the win of an easier game, if any was in it."""
    best, earliest = NO_STEP, UNGUIDED
    for cards, way in ((downs, 0), (ups, UP)):
        while cards:
            step = lowest(cards) + way
            cards &= cards - 1
            if guide[step] < earliest:
                best, earliest = step, guide[step]
    return best


def _helping_anchors(position: Position) -> int:
    """The cards that would start, or lengthen, a way out for an anchor."""
    anchors, foundation, blocked = position.anchors, position.foundation, ~free(position)
    spare = position.ordered | position.loose | foundation & ~predecessors(foundation)
    helping = (holders_of(anchors) | pairs_of(anchors & next_up(foundation))) & blocked
    more = helping
    while more:
        more = holders_of(more & spare) & blocked & ~helping
        helping |= more
    return helping


def _first(cards: int, turn: int) -> int:
    return lowest(cards >> turn << turn or cards)


def _deepest(deal: Array, anchors: int) -> int:
    best = lowest(anchors)
    while anchors:
        if deal[DEPTH, lowest(anchors)] > deal[DEPTH, best]:
            best = lowest(anchors)
        anchors &= anchors - 1
    return best
