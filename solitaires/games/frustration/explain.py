"""Why frustration's chance is what it is: first for a player, and then the count."""

from collections.abc import Iterator
from itertools import accumulate, islice

from gmpy2 import mpq

from solitaires.core import report
from solitaires.core.figures import Exact, Figures
from solitaires.core.jobs import finished
from solitaires.core.numbers import one_in, percent, times
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows, Tone
from solitaires.core.text import counted, listed
from solitaires.counting import rooks
from solitaires.counting.bands import rook_numbers, sweep_cost
from solitaires.counting.rooks import Board, poisson
from solitaires.games.frustration import odds
from solitaires.games.frustration.table import Setup, View

_PICTURE_ROWS, _PICTURE_CARDS = 13, 52
_MOST_TERMS, _MOST_NAMED = 40, 8
_SWEEP_BUDGET = 200_000  # microseconds that a key press may spend on a band's rook numbers
_MOST_CARDS = 1_000


def explain(game: Setup, view: View, figures: Figures) -> Report:
    board = game.board(view)
    blocks: list[Block] = []
    if view.matches:
        later = " What follows is the chance of no further match." if board.size else ""
        lost = f"Card {view.matches[0]} matched its call, so the game is lost."
        blocks.append(Prose(lost + later))
    if not board.size:
        blocks.append(Prose("No card is left, so nothing is left to chance."))
        return Report("Why: every card is turned", blocks)
    win = figures.get("win")
    chance = win.ratio if isinstance(win, Exact) and not view.matches else None
    if not view.matches:
        blocks += _in_short(game, view, board, chance)
        blocks += _next_card(game, board, figures)
    blocks += _forbidden_board(game, view, board)
    if numbers := _rook_numbers(board):
        chance = rooks.no_match(numbers, board.size)
        blocks += _cancelling_sum(board, numbers, chance)
    else:
        blocks += _long_count(board, chance)
    blocks += _poisson(board, chance)
    return Report("Why: how many shuffles have no match", blocks)


def _in_short(game: Setup, view: View, board: Board, chance: mpq | None) -> Iterator[Block]:
    share = "" if chance is None else f" That share is {percent(chance)}."
    call = game.call(len(view.turned) + 1).name
    yield Prose(
        f"The {counted(board.size, 'card')} left can lie in any order, and every order is as "
        "likely as the next. Your chance is the share of those orders in which no card meets "
        f"its call.{share} The next call is {call}, with {game.danger(view)}."
    )


def _next_card(game: Setup, board: Board, figures: Figures) -> Iterator[Block]:
    ranks, rows = game.pack.ranks, []
    for win, same, cards in odds.outcomes(board, ranks, figures)[:_MOST_TERMS]:
        rows.append((listed([ranks[rank].sign for rank in same], _MOST_NAMED), cards, win))
    if rows:
        titles = [Column("If the next card is"), Column("Such cards", "count")]
        yield Rows([*titles, Column("Your chance then", "percent")], rows)
        yield Prose(
            "A card that comes safely now can never lose later, so the best ones are those whose "
            "calls are still to come. Your chance now is the average over all these cards."
        )


def _rook_numbers(board: Board) -> rooks.Polynomial:
    """Empty where they would keep the player waiting."""
    costly = board.band and sweep_cost(board, _SWEEP_BUDGET) > _SWEEP_BUDGET
    return () if costly or board.size > _MOST_CARDS else finished(rook_numbers(board))


def _forbidden_board(game: Setup, view: View, board: Board) -> Iterator[Block]:
    cells = odds.mean_matches(board) * board.size
    yield Heading("The ways to lose")
    yield Prose(
        f"A shuffle gives each of the {counted(board.size, 'call')} left one of the cards left. "
        "Below, a column is a card, and a line is a rank with how often it is still called. █ "
        f"marks a card that loses to that call; in all, {times(cells)} pairings lose. A winning "
        "shuffle avoids every one. Mathematicians call this the forbidden board."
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
    yield report.Picture(lines)
    if len(called) > _PICTURE_ROWS or board.size > _PICTURE_CARDS:
        yield Prose("This is only the board's top left corner.", "dim")


def _cancelling_sum(board: Board, numbers: rooks.Polynomial, chance: mpq) -> Iterator[Block]:
    terms = list(islice(rooks.sum_terms(numbers, board.size), _MOST_TERMS))
    totals = list(accumulate(terms))
    settled = (k for k, term in enumerate(terms) if abs(term) * 10_000 < chance)
    shown = next(settled, len(terms) - 1) + 1
    yield Heading("Counting the shuffles that win")
    yield Prose(
        "Start with all shuffles, and take away those with a given match. That takes away twice "
        "the ones with two matches, so put those back; then take away those with three, and so "
        "on. The running total swings less and less, and settles on your chance."
    )
    if shown > 2:
        series = report.Series("sum so far", [float(total) for total in totals[:shown]], "bars")
        yield report.Plot(range(shown), [series], "k, matches at once", "sum so far")
    yield Prose(
        "The method is inclusion–exclusion. The rook number r(k) counts the ways to pick k losing "
        f"pairings that can happen together, and term k is ±r(k) × ({board.size} − k)! / "
        f"{board.size}!."
    )
    columns = [Column("k", "count"), Column("Rook number", "count")]
    columns += [Column("Term", "number", 6), Column("Sum so far", "number", 6)]
    yield Rows(columns, [(k, int(numbers[k]), terms[k], totals[k]) for k in range(shown)])
    yield Prose(
        f"With all {counted(len(numbers), 'term')}, kept in whole numbers to the end, the sum "
        f"is {percent(chance, 4)}: {one_in(chance)}.",
        "strong",
    )


def _long_count(board: Board, chance: mpq | None) -> Iterator[Block]:
    yield Heading("Counting the shuffles that win")
    yield Prose(
        "With a band, each card loses to several calls. The shuffles that avoid them all are "
        "counted in whole numbers, a rank at a time; the count is called a permanent."
        if board.band
        else "Start with all shuffles, take away those with a given match, put back those with "
        "two, and so on. For a deck this large the terms are too many to show."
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
        "not independent: a card that one call takes cannot come to another. This guess is known "
        "as Poisson's."
    )
