"""The kernel that fits Klondike's network: self-play with TD(λ)."""

import numpy as np
from numba import njit

import solitaires.games.klondike.learned.kernels  # noqa: F401
from solitaires.games.klondike.learned.features import select_rows
from solitaires.games.klondike.learned.network import (
    WIDTH,
    Desk,
    Floats,
    layer_of,
    output,
    sum_rows,
)
from solitaires.games.klondike.learned.plans import find_plans, position_in, put_position
from solitaires.games.klondike.learned.spot import Spot, covering, keyed, turned, with_column
from solitaires.games.klondike.solver.cards import count, lowest
from solitaires.games.klondike.solver.choices import legal_steps
from solitaires.games.klondike.solver.compiling import helper
from solitaires.games.klondike.solver.position import (
    CODE_SIZE,
    DEPTH,
    DRAW,
    UP,
    Array,
    face_down,
    opening,
    played,
)

TRACE = 0.1  # λ
BREADTH = 60
CARELESS_GAMES, CARELESS_TURNS = 0.15, 0.3
EXPLORING = 0.04  # the share of turns at which any plan may be taken


@njit(error_model="numpy")
def self_play(desk: Desk, visits: Floats, draw: int, games: int, rate: float, seed: int):
    """Learn from some games. Gives the careful games, their wins, and the mean squared surprise."""
    np.random.seed(seed)
    code, way = np.zeros(CODE_SIZE, np.int64), np.zeros((22, 8), np.int64)
    code[DRAW] = draw
    best, strayed, slope = np.zeros(23), np.zeros(23, np.bool_), np.zeros(WIDTH, np.float32)
    counted = wins = 0
    surprise = 0.0
    for _ in range(games):
        for card in range(52):
            other = np.random.randint(card + 1)
            code[card] = code[other]
            code[other] = card
        spot, turns = _dealt(desk, code), 0
        careless = rate > 0 and np.random.random() < CARELESS_GAMES
        while True:
            strayed[turns] = careless and np.random.random() < CARELESS_TURNS
            found = find_plans(desk, spot, BREADTH)
            best[turns] = found.value
            if found.best < 0 or not face_down(spot.position):
                break
            node = found.best
            if strayed[turns]:
                found = find_plans(desk, wandered(desk, spot), BREADTH)
                node = found.best
                if node < 0:
                    strayed[turns] = True
                    break
            elif rate > 0 and np.random.random() < EXPLORING:
                node = np.random.randint(found.nodes)
                node = node if desk.values[node] >= 0 else found.best
                strayed[turns] = node != found.best
            spot = Spot(position_in(desk.nodes, node), spot.columns)
            put_position(way, turns, spot.position)
            way[turns, 7] = spot.columns
            spot = turned(spot, any_of(face_down(spot.position)))
            turns += 1
        counted += not careless
        wins += not careless and best[turns] == 1
        target = best[turns]
        for turn in range(turns - 1, -1, -1):
            spot = Spot(position_in(way, turn), way[turn, 7])
            surprise += _learn(desk, visits, slope, spot, target, rate) ** 2
            target = best[turn] if strayed[turn] else TRACE * target + (1 - TRACE) * best[turn]
    return counted, wins, surprise / games


@helper
def _dealt(desk: Desk, code: Array) -> Spot:
    position, columns = opening(code, desk.deal), 0
    for column in range(7):
        columns = with_column(columns, column, code[column * (column + 3) // 2], column)
    for card in range(52):
        desk.deal[DEPTH, card] = 0  # so that `played` turns nothing
    return Spot(position, columns)


@helper
def any_of(cards: int) -> int:
    for _ in range(np.random.randint(count(cards))):
        cards &= cards - 1
    return lowest(cards)


@helper
def wandered(desk: Desk, spot: Spot) -> Spot:
    """After a few steps at random that turn no card."""
    position, spare = keyed(desk.deal, spot), ~covering(spot.columns)
    for _ in range(np.random.randint(6) + 1):
        downs, ups = legal_steps(desk.deal, position, position.reach)
        cards = (downs | ups) & spare & ~position.founded
        if cards:
            card = any_of(cards)
            position = played(desk.deal, position, card + UP * (ups >> card & 1))
    return Spot(position, spot.columns)


@helper
def _learn(desk: Desk, visits: Floats, slope: Floats, spot: Spot, target: float, rate: float):
    weights, sums, layer = desk.weights, desk.sums, layer_of(spot)
    size = select_rows(desk.deal, spot, desk.rows)
    sum_rows(weights, desk.rows, size, sums)
    error = target - output(desk, layer)
    slope[0] = error
    for unit in range(1, WIDTH):
        slope[unit] = error * weights[layer, unit] if sums[unit] > 0 else 0
        weights[layer, unit] += 0.1 * rate * error * max(sums[unit], 0)
    adjust_rows(desk, visits, size, slope, rate)
    return error


@helper
def adjust_rows(desk: Desk, visits: Floats, size: int, slope: Floats, rate: float):
    for index in range(size):
        row = desk.rows[index]
        visits[row] += 1
        # A row that is seldom met learns faster.
        pace = np.float32(rate * (1 + 8 / np.sqrt(1 + visits[row] / 300)))
        line = desk.weights[row]
        for unit in range(len(slope)):
            line[unit] += pace * slope[unit]
