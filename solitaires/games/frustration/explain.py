"""Why frustration's chance is what it is: the forbidden board, and the sum that cancels."""

from collections.abc import Iterator
from itertools import accumulate, islice

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures
from solitaires.core.numbers import one_in, percent, times
from solitaires.core.report import (
    Block,
    Column,
    Heading,
    Picture,
    Plot,
    Prose,
    Report,
    Rows,
    Series,
    Tone,
)
from solitaires.core.text import counted
from solitaires.counting import rooks
from solitaires.counting.bands import Board, finished, rook_numbers, sweep
from solitaires.counting.poisson import poisson
from solitaires.games.frustration import odds
from solitaires.games.frustration.table import Setup, View

_PICTURE_ROWS, _PICTURE_CARDS = 13, 52
_MOST_TERMS = 40
_SWEEP_BUDGET = 200_000  # microseconds that a key press may spend on a band's rook numbers
_MOST_CARDS = 1_000


def explain(game: Setup, view: View, figures: Figures) -> Report:
    board = game.board(view)
    blocks: list[Block] = []
    if view.matches:
        later = " What follows is the chance of no further match." if board.size else ""
        blocks.append(
            Prose(f"Card {view.matches[0]} matched its call, so the game is lost.{later}")
        )
    if not board.size:
        blocks.append(Prose("No card is left, so nothing is left to chance."))
        return Report("Why: every card is turned", blocks)
    win = figures.get("win")
    chance = win.ratio if isinstance(win, Exact) and not view.matches else None
    blocks += _forbidden_board(game, view, board)
    if numbers := _rook_numbers(board):
        chance = rooks.no_match(numbers, board.size)
        blocks += _cancelling_sum(board, numbers, chance)
    else:
        blocks += _long_count(board, chance)
    blocks += _poisson(board, chance)
    return Report("Why: counting the deals with no match", blocks)


def _rook_numbers(board: Board) -> rooks.Polynomial:
    """Empty where they would keep the player waiting."""
    costly = board.band and sweep.cost(board, _SWEEP_BUDGET) > _SWEEP_BUDGET
    return () if costly or board.size > _MOST_CARDS else finished(rook_numbers(board))


def _forbidden_board(game: Setup, view: View, board: Board) -> Iterator[Block]:
    cells = odds.mean_matches(board) * board.size
    yield Heading("The forbidden board")
    yield Prose(
        f"A deal gives each of the {counted(board.size, 'call')} left one of the cards left. "
        "Below, a column is a card, a line stands for all the calls of one rank, and █ marks a "
        f"pairing that loses: there are {times(cells)}. A winning deal avoids them all."
    )
    called = [call for call, calls in enumerate(board.calls) if calls]
    columns = [rank for rank, cards in enumerate(board.cards) for _ in range(cards)]
    columns = (columns + [-1] * board.jokers)[:_PICTURE_CARDS]
    next_call = game.call_order[len(view.turned)]
    lines = []
    for call in called[:_PICTURE_ROWS]:
        losers = set(board.losers(call))
        tone: Tone = "accent" if call == next_call else "bad"
        line: list[tuple[str, Tone]] = [
            (f"{game.pack.ranks[call].sign:>2}×{board.calls[call]}", "plain")
        ]
        lines.append(line + [("█", tone) if rank in losers else ("·", "dim") for rank in columns])
    yield Picture(lines)
    if len(called) > _PICTURE_ROWS or board.size > _PICTURE_CARDS:
        yield Prose("This is only the board's top left corner.", "dim")
    call_name = game.pack.ranks[next_call].name
    yield Prose(f"The next call is {call_name}, with {game.danger(view)}.")


def _cancelling_sum(board: Board, numbers: rooks.Polynomial, chance: mpq) -> Iterator[Block]:
    terms = list(islice(rooks.sum_terms(numbers, board.size), _MOST_TERMS))
    totals = list(accumulate(terms))
    settled = (k for k, term in enumerate(terms) if abs(term) * 10_000 < chance)
    shown = next(settled, len(terms) - 1) + 1
    source = (
        "The blocks overlap, so these are counted by sweeping down the board."
        if board.band
        else "The blocks share no row or column, so each is counted alone and they multiply."
    )
    yield Heading("The sum that cancels")
    yield Prose(
        "The rook number r(k) counts the ways to pick k losing pairings that can happen together, "
        f"like k rooks with no two in a line. {source} Start with all deals, take away those with "
        "a given match, put back those with two, and so on: term k is "
        f"±r(k) × ({board.size} − k)! / {board.size}!."
    )
    if shown > 2:
        yield Plot(
            range(shown),
            [Series("sum so far", [float(total) for total in totals[:shown]])],
            "k, matches at once",
            "sum so far",
        )
    yield Rows(
        [
            Column("k", "count"),
            Column("Rook number", "count"),
            Column("Term", "number", 6),
            Column("Sum so far", "number", 6),
        ],
        [(k, int(numbers[k]), terms[k], totals[k]) for k in range(shown)],
    )
    yield Prose(
        f"With all {counted(len(numbers), 'term')}, kept in whole numbers to the end, the sum "
        f"is {percent(chance, 4)}: {one_in(chance)}.",
        "strong",
    )


def _long_count(board: Board, chance: mpq | None) -> Iterator[Block]:
    yield Heading("The count")
    yield Prose(
        "The blocks overlap, so the board does not split. The deals that avoid it number the "
        "permanent of its safe cells, which is summed in whole numbers, a rank at a time."
        if board.band
        else "Each block has a polynomial that counts the ways to pick k of its pairings together. "
        "Their product counts the same for the whole board, and an alternating sum of its "
        "coefficients leaves the deals with no match."
    )
    if chance is not None:
        yield Prose(f"It comes to {percent(chance, 4)}: {one_in(chance)}.", "strong")


def _poisson(board: Board, chance: mpq | None) -> Iterator[Block]:
    mean = odds.mean_matches(board)
    guess = poisson(mean)
    if not (mean and guess):
        return
    yield Heading("The obvious guess")
    truth = "" if chance is None else f" The truth is {percent(chance, 4)}."
    yield Prose(
        f"On average {float(mean):.2f} more cards will match. If matches were independent, the "
        f"chance of none would be e^−{float(mean):.2f} = {percent(guess, 4)}.{truth} They are "
        "not independent, because the calls compete for the same cards."
    )
