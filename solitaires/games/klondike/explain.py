"""Why Klondike's figures are what they are."""

from collections.abc import Iterator
from math import factorial

from solitaires.core.figures import Estimate, Exact, Figures
from solitaires.core.numbers import interval, number_text, percent, times
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows
from solitaires.core.text import counted
from solitaires.counting import patterns
from solitaires.games.klondike.advice.measured import winnable_share
from solitaires.games.klondike.assist import is_stuck, will_finish
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import FEW_UNSEEN, cards_text


def explain(view: View, figures: Figures, dealt_winnable: bool) -> Report:
    blocks = [
        Heading("Winnable, from what you have seen"),
        *_winnable(view, figures, dealt_winnable),
        Heading("Why it is a ceiling"),
        Prose(
            "The solver sees every card of each arrangement, so it plays each with perfect "
            "foresight. You must choose before the cards turn, and one move cannot be right for "
            "all of them. Your real chance is lower, unless no unseen card matters any more."
        ),
        Prose(_baseline(view.draw), "dim"),
        *_rarity(view),
        Heading("The hint"),
        Prose(
            "The hint sees only what you have seen. It turns through the stock first, where that "
            "costs nothing. Then it tries each move that cannot be taken back on the same "
            "arrangements, and prefers the one after which a quick player without foresight wins "
            "most often. So its first choice need not have the highest ceiling."
        ),
    ]
    return Report("Why these odds", blocks)


def _winnable(view: View, figures: Figures, dealt_winnable: bool) -> Iterator[Block]:
    if view.won:
        yield Prose("All 52 cards are on the foundations.")
    elif will_finish(view):
        yield Prose("No card is face down, and simply playing cards up finishes the game.")
    elif is_stuck(view):
        yield Prose("No play can turn a card or take one from the stock, whatever lies face down.")
    else:
        yield Prose(_unseen(view))
        if dealt_winnable:
            yield Prose(
                "This deal was picked as winnable, and the figure allows for that: an arrangement "
                "whose deal would have been lost from the start is left out."
            )
        figure = figures.get("winnable")
        if isinstance(figure, Exact):
            yield Prose(_counted(figure, len(view.unseen)), "accent")
        elif isinstance(figure, Estimate):
            yield from _sampled(figure)
        else:
            yield Prose("The solver is still at work on them.", "dim")


def _unseen(view: View) -> str:
    unseen, in_stock = len(view.unseen), view.stock.count(UNSEEN)
    if unseen < 2:
        return "You know where every card is, so there is one arrangement to solve."
    stock = f"{in_stock} in the stock" if in_stock else "none in the stock, whose order you know"
    return (
        f"{counted(unseen, 'card')} are unseen: {view.face_down} face down and {stock}. They can "
        f"lie in {unseen}! = {times(factorial(unseen))} ways. The solver takes these arrangements "
        "one at a time, and asks whether any play at all would win."
    )


def _counted(figure: Exact, unseen: int) -> str:
    if unseen > FEW_UNSEEN:
        return "No card has moved yet, so the deal is as winnable as it was proved to be."
    if unseen < 2:
        return "It can be won." if figure.ratio else "It cannot be won."
    return f"All were solved. The share that can be won is {figure.ratio}: {percent(figure.ratio)}."


def _sampled(figure: Estimate) -> Iterator[Block]:
    wins = round(figure.value * figure.samples - figure.undecided / 2)
    counts = [wins, figure.samples - wins - figure.undecided, figure.undecided]
    titles = ("Solved at random", "Winnable", "Lost", "Undecided")
    yield Rows([Column(title, "count") for title in titles], [[figure.samples, *counts]])
    yield Prose(
        f"That gives {number_text(figure)}; its 95% interval is {interval(figure)}.", "accent"
    )
    yield Prose(
        "The low end counts every undecided arrangement as lost, and the high end as winnable. "
        f"With {FEW_UNSEEN} cards unseen or fewer, all are solved, and the figure is exact."
    )


def _baseline(draw: int) -> str:
    share = winnable_share(draw)
    return (
        f"Before any card is seen, {interval(share)} of draw-{draw} deals are winnable with "
        f"foresight (measured on {share.samples:,} deals)."
    )


def _rarity(view: View) -> Iterator[Block]:
    yield Heading("How rare the cards are")
    columns = [Column("Pattern"), Column("Chance", "percent"), Column("Odds", "one-in")]
    for title, cards in (("Dealt", view.up_cards), ("Column tops", view.tops)):
        if cards:
            rows = [
                [patterns.pattern_name(family, label), chance, chance]
                for family, (label, chance) in patterns.rarities(cards).items()
            ]
            yield Rows(columns, rows, title=f"{title}: {cards_text(cards)}")
    yield Prose(
        "Each is the exact chance of that pattern among as many cards from a fair shuffle. The "
        "dealt cards are such a sample. The column tops are not, since your play chose them: "
        "their rarity is for amusement, and says nothing about the shuffle."
    )
