"""The kernel that fits Klondike's networks for a limit on passes: self-play with TD(λ)."""

import numpy as np
from numba import njit

import solitaires.games.klondike.evaluator.evaluator  # noqa: F401
from scripts.klondike_self_play import CARELESS_GAMES, EXPLORING, adjust_rows, any_of, wandered
from solitaires.core.compiled import helper
from solitaires.games.klondike.evaluator.info_state import (
    InfoState,
    cards_a_draw,
    goes_on,
    is_turning,
    turn_card,
    with_column,
    with_drawn,
)
from solitaires.games.klondike.evaluator.limited_features import select_rows
from solitaires.games.klondike.evaluator.limited_plans import find_plans
from solitaires.games.klondike.evaluator.network import (
    HOME,
    WIDTH,
    WIN,
    Floats,
    Workspace,
    limited_layer_of,
    output,
    sum_rows,
)
from solitaires.games.klondike.evaluator.plans import position_in, put_position
from solitaires.games.klondike.solver.cards import KINGS, count
from solitaires.games.klondike.solver.position import Array, Position, face_down
from solitaires.games.klondike.solver.reach import BLIND, reach_from

TRACE = 0.4  # λ
BREADTH = 30
CARELESS_EVENTS, VEGAS_GAMES = 0.1, 0.3
MOST_EVENTS = 46
# Wins are rare, so they weigh more, a hopeless game is dropped, and a promising one replayed.
WIN_WEIGHT, HOPELESS, PROMISING, REPLAYS = 2.0, 0.004, 0.12, 2


@njit(error_model="numpy")
def self_play(space: Workspace, visits: Floats, terms: int, games: int, rate: float, seed: int):
    """Learn from some deals. Gives the careful ones, their wins, and the mean of cards home."""
    np.random.seed(seed)
    deck, way = np.arange(52), np.zeros((MOST_EVENTS, 8), np.int64)
    best, strayed = np.zeros((MOST_EVENTS, 2)), np.zeros((MOST_EVENTS, 2), np.bool_)
    slope, targets = np.zeros(WIDTH, np.float32), np.zeros(2)
    counted, wins, homes = 0, 0.0, 0.0
    for _ in range(games):
        np.random.shuffle(deck)
        vegas, careless = np.random.random() < VEGAS_GAMES, np.random.random() < CARELESS_GAMES
        info, first = _dealt(deck, terms), 0
        for replay in range(1 + REPLAYS):
            last = _play(space, info, first, way, best, strayed, vegas, careless)
            if not (careless or replay):
                counted, wins, homes = counted + 1, wins + best[last, WIN], homes + best[last, HOME]
            targets[:] = best[last]
            for event in range(last - 1, max(first - 1, 0) - 1, -1):
                _learn(space, visits, slope, _end_at(way, event), targets, rate)
                for head in (WIN, HOME):
                    trace = 0 if strayed[event, head] else TRACE
                    targets[head] = trace * targets[head] + (1 - trace) * best[event, head]
            promising = np.flatnonzero(best[:last, WIN] > PROMISING)
            if not len(promising):
                break
            info, first = _after_event(space, _end_at(way, promising[0])), promising[0] + 1
    return counted, wins, 52 * homes / counted


@helper
def _play(space, info, event, way, best, strayed, vegas, careless) -> int:
    """Note each plan's end and each event's best values. Gives the number of the last event."""
    while True:
        found = find_plans(space, info, BREADTH, vegas)
        best[event, WIN] = found.other if vegas else found.win
        best[event, HOME] = found.home if vegas else found.other
        node, strays = found.best, careless and np.random.random() < CARELESS_EVENTS
        if strays:
            node = find_plans(space, wandered(space, info), BREADTH, vegas).best
        elif np.random.random() < EXPLORING / 2:
            node = np.random.randint(found.nodes)
            end = InfoState(position_in(space.nodes, node), info.columns)
            strays = node != found.best and space.values[node] >= 0 and goes_on(end)
            node = node if strays else found.best
        # What follows a plan says nothing of a value for which another plan was better.
        strayed[event, WIN] = strays or best[event, WIN] != found.win
        strayed[event, HOME] = strays or best[event, HOME] != found.home
        info = InfoState(position_in(space.nodes, node), info.columns)
        if not goes_on(info) or (found.win < HOPELESS and event > 3 and not vegas):
            return event
        put_position(way, event, info.position)
        way[event, 7] = info.columns
        info, event = _after_event(space, info), event + 1


@helper
def _end_at(way: Array, event: int) -> InfoState:
    return InfoState(position_in(way, event), way[event, 7])


@helper
def _after_event(space: Workspace, info: InfoState) -> InfoState:
    if is_turning(info):
        return turn_card(info, any_of(face_down(info.position)))
    for _ in range(cards_a_draw(info)):
        info = with_drawn(space.deal, info, any_of(face_down(info.position)))
    return info


@helper
def _dealt(deck: Array, terms: int) -> InfoState:
    face_up = columns = 0
    for column in range(7):
        face_up |= 1 << deck[column]
        columns = with_column(columns, column, deck[column], column)
    anchors = face_up & ~(KINGS & 1 << deck[0])
    return InfoState(
        Position(face_up, anchors, 0, 0, 0, reach_from(0, 0, terms | BLIND), 0), columns
    )


@helper
def _learn(
    space: Workspace, visits: Floats, slope: Floats, info: InfoState, targets: Floats, rate: float
):
    weights, sums, layer = space.weights, space.sums, limited_layer_of(info)
    size = select_rows(space.deal, info, space.rows)
    sum_rows(weights, space.rows, size, sums)
    home = count(info.position.foundation) / 52
    slope[:] = 0
    for head in (WIN, HOME):
        target = targets[head] if head == WIN else max(targets[head] - home, 0) / (1 - home)
        error = (target - output(space, layer, head, 2)) * (WIN_WEIGHT if head == WIN else 1)
        slope[head] = error
        for unit in range(2, WIDTH):
            if sums[unit] > 0:
                slope[unit] += error * weights[layer + head, unit]
                weights[layer + head, unit] += 0.1 * rate * error * sums[unit]
    adjust_rows(space, visits, size, slope, rate)
