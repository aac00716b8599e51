"""The kernel that fits Klondike's networks for a limit on passes: self-play with TD(λ)."""

import numpy as np
from numba import njit

import solitaires.games.klondike.limited.kernels  # noqa: F401
from scripts.klondike_self_play import CARELESS_GAMES, EXPLORING, adjust_rows, any_of, wandered
from solitaires.games.klondike.learned.network import WIDTH, Desk, Floats, sum_rows
from solitaires.games.klondike.learned.plans import position_in, put_position
from solitaires.games.klondike.learned.spot import Spot, turned, with_column
from solitaires.games.klondike.limited.events import cards_a_draw, goes_on, is_turning, with_drawn
from solitaires.games.klondike.limited.features import select_rows
from solitaires.games.klondike.limited.network import HOME, WIN, layer_of, output
from solitaires.games.klondike.limited.plans import find_plans
from solitaires.games.klondike.solver.cards import KINGS, count
from solitaires.games.klondike.solver.compiling import helper
from solitaires.games.klondike.solver.position import Array, Position, face_down
from solitaires.games.klondike.solver.reach import BLIND, reach_from

TRACE = 0.4  # λ
BREADTH = 30
CARELESS_EVENTS, VEGAS_GAMES = 0.1, 0.3
MOST_EVENTS = 46
# Wins are rare, so they weigh more, a hopeless game is dropped, and a promising one replayed.
WIN_WEIGHT, HOPELESS, PROMISING, REPLAYS = 2.0, 0.004, 0.12, 2


@njit(error_model="numpy")
def self_play(desk: Desk, visits: Floats, terms: int, games: int, rate: float, seed: int):
    """Learn from some deals. Gives the careful ones, their wins, and the mean of cards home."""
    np.random.seed(seed)
    deck, way = np.arange(52), np.zeros((MOST_EVENTS, 8), np.int64)
    best, strayed = np.zeros((MOST_EVENTS, 2)), np.zeros((MOST_EVENTS, 2), np.bool_)
    slope, targets = np.zeros(WIDTH, np.float32), np.zeros(2)
    counted, wins, homes = 0, 0.0, 0.0
    for _ in range(games):
        np.random.shuffle(deck)
        vegas, careless = np.random.random() < VEGAS_GAMES, np.random.random() < CARELESS_GAMES
        spot, first = _dealt(deck, terms), 0
        for replay in range(1 + REPLAYS):
            last = _play(desk, spot, first, way, best, strayed, vegas, careless)
            if not (careless or replay):
                counted, wins, homes = counted + 1, wins + best[last, WIN], homes + best[last, HOME]
            targets[:] = best[last]
            for event in range(last - 1, max(first - 1, 0) - 1, -1):
                _learn(desk, visits, slope, _end_at(way, event), targets, rate)
                for head in (WIN, HOME):
                    trace = 0 if strayed[event, head] else TRACE
                    targets[head] = trace * targets[head] + (1 - trace) * best[event, head]
            promising = np.flatnonzero(best[:last, WIN] > PROMISING)
            if not len(promising):
                break
            spot, first = _after_event(desk, _end_at(way, promising[0])), promising[0] + 1
    return counted, wins, 52 * homes / counted


@helper
def _play(desk, spot, event, way, best, strayed, vegas, careless) -> int:
    """Note each plan's end and each event's best values. Gives the number of the last event."""
    while True:
        found = find_plans(desk, spot, BREADTH, vegas)
        best[event, WIN] = found.most if vegas else found.win
        best[event, HOME] = found.home if vegas else found.most
        node, strays = found.best, careless and np.random.random() < CARELESS_EVENTS
        if strays:
            node = find_plans(desk, wandered(desk, spot), BREADTH, vegas).best
        elif np.random.random() < EXPLORING / 2:
            node = np.random.randint(found.nodes)
            end = Spot(position_in(desk.nodes, node), spot.columns)
            strays = node != found.best and desk.values[node] >= 0 and goes_on(end)
            node = node if strays else found.best
        # What follows a plan says nothing of a value for which another plan was better.
        strayed[event, WIN] = strays or best[event, WIN] != found.win
        strayed[event, HOME] = strays or best[event, HOME] != found.home
        spot = Spot(position_in(desk.nodes, node), spot.columns)
        if not goes_on(spot) or (found.win < HOPELESS and event > 3 and not vegas):
            return event
        put_position(way, event, spot.position)
        way[event, 7] = spot.columns
        spot, event = _after_event(desk, spot), event + 1


@helper
def _end_at(way: Array, event: int) -> Spot:
    return Spot(position_in(way, event), way[event, 7])


@helper
def _after_event(desk: Desk, spot: Spot) -> Spot:
    if is_turning(spot):
        return turned(spot, any_of(face_down(spot.position)))
    for _ in range(cards_a_draw(spot)):
        spot = with_drawn(desk.deal, spot, any_of(face_down(spot.position)))
    return spot


@helper
def _dealt(deck: Array, terms: int) -> Spot:
    face_up = columns = 0
    for column in range(7):
        face_up |= 1 << deck[column]
        columns = with_column(columns, column, deck[column], column)
    anchors = face_up & ~(KINGS & 1 << deck[0])
    return Spot(Position(face_up, anchors, 0, 0, 0, reach_from(0, 0, terms | BLIND), 0), columns)


@helper
def _learn(desk: Desk, visits: Floats, slope: Floats, spot: Spot, targets: Floats, rate: float):
    weights, sums, layer = desk.weights, desk.sums, layer_of(spot)
    size = select_rows(desk.deal, spot, desk.rows)
    sum_rows(weights, desk.rows, size, sums)
    home = count(spot.position.founded) / 52
    slope[:] = 0
    for head in (WIN, HOME):
        target = targets[head] if head == WIN else max(targets[head] - home, 0) / (1 - home)
        error = (target - output(desk, layer, head)) * (WIN_WEIGHT if head == WIN else 1)
        slope[head] = error
        for unit in range(2, WIDTH):
            if sums[unit] > 0:
                slope[unit] += error * weights[layer + head, unit]
                weights[layer + head, unit] += 0.1 * rate * error * sums[unit]
    adjust_rows(desk, visits, size, slope, rate)
