"""Experiments on the chance solitaire: its count by cycles, and its chance by kings in the pile."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count, permutations
from math import perm

from gmpy2 import mpq

from solitaires.core.cards import PACKS, Deck, Pack
from solitaires.core.figures import Progress, fraction_text
from solitaires.core.numbers import one_in, percent
from solitaires.core.options import option
from solitaires.core.report import Bars, Block, Column, Heading, Plot, Prose, Report, Rows, Series
from solitaires.core.text import counted, listed
from solitaires.counting.chains import KingsRow, cycle_terms, kings_table, win_by_cycles
from solitaires.games.chance.game import Chance
from solitaires.games.chance.table import State, View
from solitaires.lab.experiments import base
from solitaires.lab.experiments.base import Experiment, Steps, refuse_above
from solitaires.lab.experiments.seeds import SeedReport, deck_flag
from solitaires.play.deals import Deal

_KINGS_CARDS = 2_000
_PLAYED_CARDS = 9
_LISTED_CARDS = 6
_SHORT_LIST = 24  # deals; a longer list would bury the count, so it comes last
_DEALS_A_STEP = 1_000
_MOST_AT_HOME = 8  # cards, in the plot; with more the bars are too low to see


@dataclass(frozen=True)
class Cycles(Experiment):
    name = "cycles"
    title = "Chains and cycles"
    blurb = "The chance solitaire, on a deck small enough to list"
    example = "--ranks 3"

    ranks: int = option(2, "Ranks", "How many ranks; 3 is ace, two and king.", limits=(2, 4))
    suits: int = option(2, "Suits", "How many suits the deck has.", limits=(2, 4))
    deck: str = base.deck_option("The deck that the cards come from, which is then counted whole.")

    def __post_init__(self) -> None:
        refuse_above(_PLAYED_CARDS, self.ranks * self.suits)

    @cached_property
    def game(self) -> Chance:
        return Chance(deck=self.deck, ranks=self.ranks, suits=self.suits)

    def run(self, jobs: int | None = 1) -> Steps:
        cards = len(self.game.pack.cards)
        total = perm(cards, cards - self.suits)
        ends: list[View] = []
        winners: Counter[int] = Counter()
        for number, deck in enumerate(self._deals()):
            if not number % _DEALS_A_STEP:
                yield Progress(number, total, "playing every deal")
            end = self._play_out(deck)
            winners[_cards_on_chains(end)] += not end.misplaced
            if cards <= _LISTED_CARDS:
                ends.append(end)
        to_play = {result: self._first_deal(result) for result in ("won", "lost")}
        listing = [self._every_deal(ends)] if ends else []
        first, last = (listing, []) if total <= _SHORT_LIST else ([], listing)
        blocks: list[Block] = [
            *self._opening(winners.total(), total),
            *first,
            *self._count(winners),
            *_whole_deck(PACKS[self.deck]),
            self._commands(to_play),
            *last,
        ]
        yield SeedReport(self.title, blocks, list(to_play.values()))

    def _deals(self) -> Iterator[Deck]:
        """The order of the pile makes no difference, so each pile comes in one order."""
        cards = self.game.pack.cards
        for pile in combinations(cards, self.suits):
            laid = [card for card in cards if card not in pile]
            yield from ((*order, *pile) for order in permutations(laid))

    def _play_out(self, deck: Deck) -> View:
        return State(deck, self.game.unseen_table).played_out()

    def _first_deal(self, result: str) -> Deal:
        deals = (Deal(self.game, str(seed), known=True) for seed in count(1))
        return next(deal for deal in deals if self.game.status(self._play_out(deal.deck)) == result)

    def _show(self, cards: Sequence[str], between: str = " ") -> str:
        return between.join(map(self.game.pack.show, cards))

    def _opening(self, won: int, total: int) -> Iterator[Block]:
        game = self.game
        places = listed([game.pack.show(place) for place in game.unseen_table.places])
        yield Prose(
            "In the chance solitaire, each card of the pile starts a chain that ends at a king. "
            "You lose only if some cards lie in each other's places, in a cycle that no chain "
            "enters."
        )
        yield Prose(
            f"This deck is {self._show(game.pack.cards)}. Cards lie face down in the places of "
            f"{places}, and the other {self.suits} are the pile, in any order."
        )
        chance = mpq(won, total)
        yield Prose(
            f"Of the {total:,} deals, {won:,} win: {fraction_text(chance)}, or {percent(chance)}.",
            "strong",
        )

    def _every_deal(self, ends: list[View]) -> Rows:
        rows = [
            [
                self._show([end.found[place] for place in end.places]),
                self._show(end.dealt_pile),
                "  ".join(self._show(chain, "→") for chain in end.chains),
                _cards_on_chains(end),
                "  ".join(self._show(cycle, "→") for cycle in _lost_cycles(end)) or "wins",
            ]
            for end in sorted(ends, key=lambda end: (bool(end.misplaced), _cards_on_chains(end)))
        ]
        columns = [*map(Column, ("face down", "pile", "chains")), Column("k", "count")]
        title = "Every deal, with k cards on its chains"
        losers = frozenset(range(sum(not end.misplaced for end in ends), len(ends)))
        caption = (
            f"The chance solitaire with {self._show(self.game.pack.cards)}. A deal loses if some "
            "cards lie in a cycle that no chain enters."
        )
        return Rows([*columns, Column("wins, or loses to")], rows, losers, title, caption)

    def _count(self, winners: Counter[int]) -> Iterator[Block]:
        suits, terms = self.suits, cycle_terms(self.ranks, self.suits)
        yield Heading("Counting the winners without the list")
        yield Prose(
            "A winning deal is known by its chains, because every other card lies at home. To make "
            f"chains of k cards in all, put k − {suits} cards that are not kings in a row. Cut "
            f"the row into {suits} parts, of which any may be empty, and end each part with the "
            "next king. Every row and cut gives another winning deal, and none is missed."
        )
        rows = [[str(t.moved), t.rows, t.cuts, t.rows * t.cuts, winners[t.moved]] for t in terms]
        total = ["all", None, None, sum(t.rows * t.cuts for t in terms), winners.total()]
        titles = ("rows of cards", "ways to cut", "winners", "found by playing")
        columns = [Column("k"), *(Column(title, "count") for title in titles)]
        caption = (
            f"The chance solitaire with {base.deck_words(self.ranks, suits)}. A winning deal with "
            f"k cards on its chains is a row of k − {suits} cards, cut into {suits} parts."
        )
        yield Rows(columns, [*rows, total], frozenset({len(rows)}), "The count by cycles", caption)

    def _commands(self, deals: dict[str, Deal]) -> Rows:
        deck = deck_flag(self.deck)
        play = f"solitaires play chance{deck} --ranks {self.ranks} --suits {self.suits} --seed"
        rows = [[result, deal.seed, f"{play} {deal.seed}"] for result, deal in deals.items()]
        columns = [*map(Column, ("result", "seed", "to play"))]
        caption = "A deal of this small deck that wins, and one that loses."
        return Rows(columns, rows, title="Play this deck", caption=caption)


def _cards_on_chains(end: View) -> int:
    return sum(map(len, end.chains))


def _lost_cycles(end: View) -> list[Deck]:
    return [(*cycle, cycle[0]) for cycle in end.leftover_cycles if len(cycle) > 1]


def _whole_deck(pack: Pack) -> Iterator[Block]:
    ranks, suits, cards = len(pack.ranks), len(pack.suits), len(pack.cards)
    deals = perm(cards, cards - suits)
    terms = [term for term in cycle_terms(ranks, suits) if term.moved >= cards - _MOST_AT_HOME]
    yield Heading(f"The same count for {cards} cards")
    yield Prose(
        f"There are {cards - suits}!/({cards} − k)! rows and C(k − 1, {suits - 1}) ways to cut "
        f"each, among {cards}!/{suits}! deals. For k from {suits} to {cards} they add up to "
        f"{percent(win_by_cycles(ranks, suits), 4)}. Few cards are ever dealt at home, so in most "
        "wins the chains hold nearly the whole deck."
    )
    yield Plot(
        [term.moved for term in terms],
        [Series("won", [float(mpq(term.rows * term.cuts, deals)) for term in terms], "bars")],
        "k, the cards on the chains",
        "share of all deals",
        f"Winning deals of {cards} cards",
        "percent",
    )


@dataclass(frozen=True)
class Kings(Experiment):
    name = "kings"
    title = "Kings in the pile"
    blurb = "The chance solitaire's table, for any deck"
    example = "--deck spanish40"

    ranks: int = base.ranks_option(most=_KINGS_CARDS, least=2)
    suits: int = base.suits_option(most=52)
    deck: str = base.deck_option()

    def __post_init__(self) -> None:
        refuse_above(_KINGS_CARDS, self._ranks * self.suits)

    @property
    def _ranks(self) -> int:
        return base.ranks_of(self.deck, self.ranks)

    def run(self, jobs: int | None = 1) -> Steps:
        yield Progress(0, 1, "counting")
        table = kings_table(self._ranks, self.suits)
        win = sum((row.chance * row.win for row in table), mpq(0))
        agrees = win == win_by_cycles(self._ranks, self.suits)
        bars = Series("win chance", [row.win for row in table])
        labels = [counted(row.kings, "king") for row in table]
        rows = [[str(row.kings), row.chance, row.win, row.win] for row in table]
        rows.append(["unseen", None, win, win])
        columns = [Column("kings"), Column("chance of that", "percent", 4)]
        columns += [Column("win chance", "percent", 4), Column("odds", "one-in")]
        deck = base.deck_words(self._ranks, self.suits)
        played = f"The chance solitaire with {self._ranks * self.suits:,} cards, {deck}."
        before = f"Before you look, the chance is {percent(win, 4)}, or {one_in(win)}."
        shows = f"{played} The chance to win, given the kings in the pile. {before}"
        blocks: list[Block] = [
            Prose(
                f"With {deck}, the pile holds {counted(self.suits, 'card')}. Each one that is not "
                "a king starts a chain, and you win if the chains reach every card that is out of "
                f"place. {before}"
            ),
            Rows(columns, rows, frozenset({len(table)}), "By kings in the pile", shows),
            Bars(labels, [bars], "percent", "Win chance", shows),
            Prose("Counting the winning deals by their cycles gives the same total.", "good")
            if agrees
            else Prose("The count by cycles disagrees: this is a fault in the program.", "bad"),
            *_joint(table, win, played),
            *_reversed(table, win, played),
        ]
        yield Report(self.title, blocks)


def _joint(table: list[KingsRow], win: mpq, played: str) -> Iterator[Block]:
    words = (
        "Each cell is a share of all deals: the chance of so many kings, times the chance of that "
        "result with them."
    )
    rows = [[str(kings), pile * won, pile * (1 - won), pile] for kings, pile, won in table]
    rows.append(["any", win, 1 - win, mpq(1)])
    columns = [Column("kings"), *(Column(t, "percent", 4) for t in ("won", "lost", "either"))]
    yield Heading("Turning the question round")
    yield Prose(words)
    yield Rows(
        columns, rows, frozenset({len(table)}), "Kings and result together", f"{played} {words}"
    )


def _reversed(table: list[KingsRow], win: mpq, played: str) -> Iterator[Block]:
    rows = [
        [str(kings), pile * won / win, pile * (1 - won) / (1 - win) if win < 1 else None, pile]
        for kings, pile, won in table
    ]
    titles = ("given a win", "given a loss", "in any deal")
    _, pile, won = table[0]
    found = (
        f"Of the games that are won, {percent(pile * won / win)} had no king in the pile. "
        f"That is not the chance to win with such a pile, which is {percent(won)}."
    )
    yield Prose(
        f"Divide each column by its total, and you have the kings given the result. {found}"
    )
    columns = [Column("kings"), *(Column(title, "percent", 4) for title in titles)]
    yield Rows(columns, rows, title="Kings, given the result", caption=f"{played} {found}")
