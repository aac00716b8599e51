"""Why Klondike's figures are what they are."""

from collections.abc import Iterator
from math import factorial

from solitaires.core.figures import Estimate, Exact, Figure, Figures, Number
from solitaires.core.numbers import interval, number_text, percent, times
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows
from solitaires.core.text import counted
from solitaires.counting import patterns
from solitaires.games.klondike.assist import is_stuck, will_finish
from solitaires.games.klondike.odds.measured import hint_figures, winnable
from solitaires.games.klondike.scoring import A_CARD, STAKE
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import FEW_UNSEEN, cards_text


def explain(view: View, figures: Figures, picked: str) -> Report:
    blocks: list[Block] = [Heading("Your chance to win")]
    if view.won:
        blocks.append(Prose("All 52 cards are on the foundations."))
    elif will_finish(view):
        blocks.append(Prose("No card is face down, and simply playing cards up finishes the game."))
    elif is_stuck(view):
        stuck = "No play can turn a card or take one from the stock: this game is lost."
        blocks.append(Prose(stuck))
    else:
        blocks += _chance(view, figures.get("win"), picked)
        blocks += _money(view, figures.get("money"), picked)
        blocks += _ceiling(view, figures.get("winnable"), picked)
    return Report("Why these odds", [*blocks, *_rarity(view)])


def _chance(view: View, chance: Figure | None, picked: str) -> Iterator[Block]:
    if isinstance(chance, Exact):
        yield Prose(_best_play(chance, view.face_down, picked), "accent")
        return
    if isinstance(chance, Estimate):
        yield Prose(
            f"From tables like this one, a player who follows the hint wins {number_text(chance)} "
            "of the time. The hint sees only what you have seen.",
            "accent",
        )
    yield Prose(
        "The figure comes from a model that learned Klondike by playing it a million times and "
        "more. It plays this very table on, with the unseen cards lying in many different ways. "
        + (
            "It knows how many passes are left, so drawing past a card can cost you."
            if view.passes
            else "With few cards left face down it counts every case, and the figure is exact."
        )
    )
    yield Prose(
        "What your move gave away, beside the hint's, is your choice. What the next card then did "
        "is luck. A move that can be taken back costs nothing, and one that shows no card has no "
        "luck."
    )
    if picked:
        yield Prose(f"This deal was picked as {picked}, and the figure allows for that.")
    share = hint_figures(view.rules, picked)["win"]
    assert isinstance(share, Estimate)
    yield Prose(f"The hint wins {interval(share)} of {picked or 'fresh'} deals.", "dim")


def _money(view: View, money: Figure | None, picked: str) -> Iterator[Block]:
    if not isinstance(money, Number):
        return
    yield Heading("The money")
    cards = (money.value + STAKE) / A_CARD
    yield Prose(
        f"The deal cost ${STAKE}, and each card home pays ${A_CARD}. From tables like this one, "
        f"the hint gets {cards:.1f} cards home on average, which makes {number_text(money)}.",
        "accent",
    )
    yield Prose("In Vegas the hint plays for the most money, even where that risks the win.")
    usual = hint_figures(view.rules, picked)["money"]
    assert isinstance(usual, Estimate)
    yield Prose(f"Before any card is seen, such a deal is worth {interval(usual)}.", "dim")


def _best_play(chance: Exact, face_down: int, picked: str) -> str:
    if chance.ratio in (0, 1):
        result = "the right play wins" if chance.ratio else "no play wins"
        return f"However the cards lie, {result} from here."
    orders = factorial(face_down)
    if picked:
        return (
            f"The {face_down} face-down cards can lie in {orders:,} orders. Of those in which the "
            f"deal was winnable, the best play wins {chance.ratio}, or {percent(chance.ratio)}."
        )
    return (
        f"The {face_down} face-down cards can lie in {orders:,} orders. The best play, which "
        f"cannot see them, wins in {int(chance.ratio * orders):,}. That is {chance.ratio}, or "
        f"{percent(chance.ratio)}."
    )


def _ceiling(view: View, ceiling: Figure | None, picked: str) -> Iterator[Block]:
    if len(view.unseen) < 2:
        return
    unseen, in_stock = len(view.unseen), view.stock.count(UNSEEN)
    yield Heading("The ceiling")
    yield Prose(
        "A cheat who could see every card would win more often, since you must choose before the "
        f"cards turn. You have not seen {counted(unseen, 'card')}: {view.face_down} face down and "
        f"{in_stock or 'none'} in the stock. They can lie in {times(factorial(unseen))} ways."
    )
    if isinstance(ceiling, Estimate):
        wins = round(ceiling.value * ceiling.samples - ceiling.undecided / 2)
        undecided = f", and could not decide {ceiling.undecided:,}" if ceiling.undecided else ""
        yield Prose(
            f"The solver tried {ceiling.samples:,} of them at random. It found a win in "
            f"{wins:,}{undecided}. So the cheat would very likely win {interval(ceiling)}."
        )
    elif isinstance(ceiling, Exact) and unseen <= FEW_UNSEEN:
        yield Prose(f"The solver tried them all: the cheat would win {percent(ceiling.ratio)}.")
    elif ceiling is None:
        yield Prose("The solver is still at work on them.", "dim")
    if picked:
        yield Prose(f"Ways in which the deal would not have been {picked} are left out.")
    share = winnable(view.rules)
    yield Prose(f"Before any card is seen, the cheat wins {interval(share)} of deals.", "dim")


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
