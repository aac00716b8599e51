"""The kernel that fits Klondike's network: self-play with TD(λ)."""

import numpy as np
from numba import njit

import solitaires.games.klondike.evaluator.evaluator  # noqa: F401
from solitaires.core.compiled import helper
from solitaires.games.klondike.evaluator.features import select_rows
from solitaires.games.klondike.evaluator.info_state import (
    InfoState,
    covering,
    turn_card,
    with_column,
    with_search_key,
)
from solitaires.games.klondike.evaluator.network import (
    WIDTH,
    Floats,
    Workspace,
    layer_of,
    output,
    sum_rows,
)
from solitaires.games.klondike.evaluator.plans import find_plans, position_in, put_position
from solitaires.games.klondike.solver.cards import count, lowest
from solitaires.games.klondike.solver.choices import legal_steps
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
def self_play(space: Workspace, visits: Floats, draw: int, games: int, rate: float, seed: int):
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
        info, turns = _dealt(space, code), 0
        careless = rate > 0 and np.random.random() < CARELESS_GAMES
        while True:
            strayed[turns] = careless and np.random.random() < CARELESS_TURNS
            found = find_plans(space, info, BREADTH, False)
            best[turns] = found.win
            if found.best < 0 or not face_down(info.position):
                break
            node = found.best
            if strayed[turns]:
                found = find_plans(space, wandered(space, info), BREADTH, False)
                node = found.best
                if node < 0:
                    strayed[turns] = True
                    break
            elif rate > 0 and np.random.random() < EXPLORING:
                node = np.random.randint(found.nodes)
                node = node if space.values[node] >= 0 else found.best
                strayed[turns] = node != found.best
            info = InfoState(position_in(space.nodes, node), info.columns)
            put_position(way, turns, info.position)
            way[turns, 7] = info.columns
            info = turn_card(info, any_of(face_down(info.position)))
            turns += 1
        counted += not careless
        wins += not careless and best[turns] == 1
        target = best[turns]
        for turn in range(turns - 1, -1, -1):
            info = InfoState(position_in(way, turn), way[turn, 7])
            surprise += _learn(space, visits, slope, info, target, rate) ** 2
            target = best[turn] if strayed[turn] else TRACE * target + (1 - TRACE) * best[turn]
    return counted, wins, surprise / games


@helper
def _dealt(space: Workspace, code: Array) -> InfoState:
    position, columns = opening(code, space.deal), 0
    for column in range(7):
        columns = with_column(columns, column, code[column * (column + 3) // 2], column)
    for card in range(52):
        space.deal[DEPTH, card] = 0  # so that `played` turns nothing
    return InfoState(position, columns)


@helper
def any_of(cards: int) -> int:
    for _ in range(np.random.randint(count(cards))):
        cards &= cards - 1
    return lowest(cards)


@helper
def wandered(space: Workspace, info: InfoState) -> InfoState:
    """After a few steps at random that turn no card."""
    position, spare = with_search_key(space.deal, info), ~covering(info.columns)
    for _ in range(np.random.randint(6) + 1):
        downs, ups = legal_steps(space.deal, position, position.reach)
        cards = (downs | ups) & spare & ~position.foundation
        if cards:
            card = any_of(cards)
            position = played(space.deal, position, card + UP * (ups >> card & 1))
    return InfoState(position, info.columns)


@helper
def _learn(
    space: Workspace, visits: Floats, slope: Floats, info: InfoState, target: float, rate: float
):
    weights, sums, layer = space.weights, space.sums, layer_of(info)
    size = select_rows(space.deal, info, space.rows)
    sum_rows(weights, space.rows, size, sums)
    error = target - output(space, layer, 0, 1)
    slope[0] = error
    for unit in range(1, WIDTH):
        slope[unit] = error * weights[layer, unit] if sums[unit] > 0 else 0
        weights[layer, unit] += 0.1 * rate * error * max(sums[unit], 0)
    adjust_rows(space, visits, size, slope, rate)
    return error


@helper
def adjust_rows(space: Workspace, visits: Floats, size: int, slope: Floats, rate: float):
    for index in range(size):
        row = space.rows[index]
        visits[row] += 1
        # A row that is seldom met learns faster.
        pace = np.float32(rate * (1 + 8 / np.sqrt(1 + visits[row] / 300)))
        line = space.weights[row]
        for unit in range(len(slope)):
            line[unit] += pace * slope[unit]
