"""Why a move was wrong: the better line, the best that was left, and the cause.

If the move blocks no step of the better line, its harm lies beyond the next card. Then the better
play goes on in imagined arrangements of the unseen cards, until the move does block a step. Each
such harm weighs what it costs there, and the heaviest is the cause. Importing this loads numba.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random

from solitaires.core.cards import Card, Deck
from solitaires.core.parts import Lesson, Move, Reason
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.causes import (
    MOST_NAMED,
    SHIFTS,
    Obstacle,
    attempt,
    harm_of,
    is_a_free_look,
    lasting_cards,
    later_cause,
    passing_cause,
    seen_cause,
)
from solitaires.games.klondike.evaluator.evaluator import Plan, evaluator_for
from solitaires.games.klondike.evaluator.weights import network_rules
from solitaires.games.klondike.evaluator.worlds import observe
from solitaires.games.klondike.hints import best_line, whole_line
from solitaires.games.klondike.rules import DRAW, after, apply, parts_of
from solitaires.games.klondike.solver.encoding import NUMBER
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.table import State, View

_WORLDS, _EVENTS = 24, 10
_SOON, _OFTEN = 3, 0.25  # a useful card is played within so many plans, in this share of worlds
_OTHER_ORDERS = 40  # plans looked through for one that plays the same cards
_LEAST_SHARE = 0.25  # of the move's cost, which a later harm must account for
_USUALLY = 0.75  # of the worlds
_LEAST_COST = 0.04  # below this, the imagined tables show mostly noise


def lesson_of(view: View, move: Move, cost: float) -> Lesson:
    """`cost` is a chance or, in Vegas, a share of the 52 cards."""
    lines = Lesson(None, best_line(view), (move, *best_line(apply(view, move))))
    return lines._replace(cause=_cause_of(view, lines, cost))


def _cause_of(view: View, lines: Lesson, cost: float) -> Reason | None:
    better, move = lines.better, lines.played[0]
    if move == DRAW:
        return passing_cause(view, lines)
    start = () if is_a_free_look(view, better) else better
    if obstacle := _tried(view, start, apply(view, move), move)[1]:
        return seen_cause(view, lines, obstacle, _useful_after(view, better))
    if cost < _LEAST_COST:
        return None
    worlds = _worlds(view)
    found = [met for world in worlds if (met := _harm_in(view, world, move, start))]
    if (harm := _heaviest(found, _LEAST_SHARE * cost * len(worlds))) is None:
        return None
    times = sum(other == harm and lost >= _LEAST_COST for other, lost in found)
    return later_cause(view, better, harm, is_usual=times >= _USUALLY * len(worlds))


def _tried(view: View, line: Line, other: View, move: Move) -> tuple[Line, Obstacle | None]:
    """The line's first obstacle on the other table, unless its cards play in another order."""
    card, _ = parts_of(move)
    made, obstacles = attempt(view, line, other, card)
    if obstacles and obstacles[0].is_out_of_reach:
        wanted = set(lasting_cards(view, line)) - {card}
        left = tuple(NUMBER.get(c) for c in other.waste + other.stock if c not in wanted)
        for plan in _plans(other, _OTHER_ORDERS):
            way = whole_line(other, plan) if plan.end.stock == left else ()
            if way and set(lasting_cards(other, way)) == wanted:
                return way, None
    return made, next(iter(obstacles), None)


def _plans(view: View, most: int) -> list[Plan]:
    return evaluator_for(network_rules(view)).search(observe(view), most)[0]


def _worlds(view: View) -> list[State]:
    """Rotations of one shuffle, so that a different card turns first in each."""
    order = Random(0).sample(view.unseen, len(view.unseen))
    firsts = range(0, len(order), 1 + len(order) // (_WORLDS + 1))
    worlds = [view.filled((*order[first:], *order[:first])) for first in firsts]
    return worlds if view.passes else [world.but(redeals=1) for world in worlds]  # the stock seen


def _playing_on(world: State, line: Line) -> Iterator[tuple[State, Line]]:
    """The line, and then the best plan after each new card, each with the table before it."""
    for _ in range(_EVENTS):
        yield world, line
        world = after(world, line)
        if will_finish(world) or not (plans := _plans(world.view(), 1)):
            return
        line = whole_line(world.view(), plans[0])


def _useful_after(view: View, line: Line) -> Iterator[Card]:
    """The cards that are often played soon after the line, the most often first."""
    worlds, times = _worlds(view), Counter[Card]()
    for world in worlds:
        for table, later in islice(_playing_on(world, line), 1, _SOON + 1):
            times.update(lasting_cards(table, later))
    yield from (card for card, count in times.most_common() if count >= _OFTEN * len(worlds))


def _heaviest(found: list[tuple[Reason, float]], least: float) -> Reason | None:
    """The chief harm of the kind that loses most, if that kind loses enough."""
    kinds: defaultdict[str, defaultdict[Reason, float]] = defaultdict(lambda: defaultdict(float))
    for harm, lost in found:
        kinds["shift" if harm.kind in SHIFTS else harm.kind][harm] += lost
    weights = max(kinds.values(), key=lambda kind: sum(kind.values()), default=defaultdict())
    simple = [harm for harm in weights if len(harm.cards) <= 2 + MOST_NAMED and weights[harm] > 0]
    is_heavy = sum(weights.values()) >= least
    return max(simple, key=weights.__getitem__) if simple and is_heavy else None


def _harm_in(view: View, world: State, move: Move, start: Line) -> tuple[Reason, float] | None:
    """The first harm that the move does in this world, and the value that is lost with it."""
    bad = apply(world, move)
    earlier: Deck = ()
    for good, line in _playing_on(world, start):
        made, obstacle = _tried(good.view(), line, bad.view(), move)
        earlier += lasting_cards(good, line[: obstacle.at] if obstacle else line)
        if obstacle:
            harm = harm_of(view, move, obstacle, earlier)
            return (harm, _value(good) - _value(bad)) if harm else None
        bad = after(bad, made)
    return None


def _value(state: State) -> float:
    return max((plan.value for plan in _plans(state.view(), 1)), default=0.0)
