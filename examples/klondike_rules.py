"""A Klondike player who follows the rules of "How to win", and nothing else.

    python examples/klondike_rules.py

It takes the first rule that has a move to offer. To judge a move, it looks at the table as that one
move would leave it, which is what the marks on the stock show a person who holds the card.
"""

from collections.abc import Collection
from functools import cached_property

import solitaires

RANKS, SUITS = "A23456789TJQK", "CDHS"
RANK = {rank + suit: number for number, rank in enumerate(RANKS, 1) for suit in SUITS}
RED = {card for card in RANK if card[1] in "DH"}
KINGS = {"K" + suit for suit in SUITS}
# The two cards that go on each card in a column, and the one that follows it on its foundation.
TAKES = {a: {b for b in RANK if RANK[b] == RANK[a] - 1 and (a in RED) != (b in RED)} for a in RANK}
NEXT = {card: RANKS[RANK[card] : RANK[card] + 1] + card[1] for card in RANK}
UP = "F"  # as a move's target; the columns are 0 to 6


class Table:
    """A *blocker* is a face-up card that lies on a face-down one."""

    def __init__(self, columns, stock, drawn, draw, heights):
        self.columns = columns  # each is its count of face-down cards, and its face-up cards
        self.stock, self.drawn, self.draw = stock, drawn, draw  # the waste is the first `drawn`
        self.heights = heights  # of the foundations, by suit
        self.blockers = {run[0] for hidden, run in columns if hidden}
        self.tops = {run[-1] for _, run in columns if run}
        self.goes_up = {RANKS[height : height + 1] + suit for suit, height in heights.items()}
        self.goes_down = set().union(*(TAKES[run[-1]] if run else KINGS for _, run in columns))
        # Drawing shows every third card from here on, every third from the start, and the last.
        reach = {*stock[max(drawn - 1, 0) :: draw]} if drawn else set()
        self.lasting = {*stock[draw - 1 :: draw], *stock[-1:]}
        self.playable = (reach | self.lasting) & (self.goes_up | self.goes_down)

    @classmethod
    def of(cls, view):
        columns = [(cards.count(None), cards[cards.count(None) :]) for cards in view.columns]
        heights = dict(zip(SUITS, map(len, view.foundations), strict=True))
        return cls(columns, view.waste + view.stock, len(view.waste), view.draw, heights)

    def can_turn(self):
        return bool(self.blockers & (self.goes_down | (self.tops & self.goes_up)))

    def is_wanted(self, card):
        """Whether playing this card of the stock would let a blocker move."""
        takes_one = card in self.goes_down and TAKES[card] & self.blockers
        return takes_one or (card in self.goes_up and NEXT[card] in self.blockers & self.tops)

    def targets(self, card, alone=True):
        found = [UP] if alone and card in self.goes_up else []
        if card in self.goes_down:
            fits = (card in (TAKES[run[-1]] if run else KINGS) for _, run in self.columns)
            found.append(list(fits).index(True))
        return found

    def moves(self):
        """Those worth a thought. A run is split only to let the card under the cut go up."""
        for column, (hidden, run) in enumerate(self.columns):
            for place, card in enumerate(run):
                for target in self.targets(card, card == run[-1]):
                    frees = run[place - 1] in self.goes_up if place else hidden or card not in KINGS
                    if target == UP or frees:
                        yield Move(self, card, target, column)
        for card in self.stock:
            if card in self.playable:
                yield from (Move(self, card, target) for target in self.targets(card))


class Move:
    def __init__(self, table, card, target, column=None):
        self.table, self.card, self.target, self.column = table, card, target, column
        self.from_stock = column is None
        self.place = table.stock.index(card) if self.from_stock else len(RANK)
        self.turns = card in table.blockers

    @cached_property
    def after(self):
        """Not for a move that turns a card, since that card is not known."""
        table, cards = self.table, (self.card,)
        columns, stock, drawn, heights = [*table.columns], table.stock, table.drawn, table.heights
        if self.from_stock:
            stock, drawn = stock[: self.place] + stock[self.place + 1 :], self.place
        else:
            hidden, run = columns[self.column]
            cut = run.index(self.card)
            columns[self.column], cards = (hidden, run[:cut]), run[cut:]
        if self.target == UP:
            heights = heights | {self.card[1]: RANK[self.card]}
        else:
            hidden, run = columns[self.target]
            columns[self.target] = (hidden, run + cards)
        return Table(columns, stock, drawn, table.draw, heights)


def latest(moves):
    return max(moves, key=lambda move: (move.place, move.target == UP), default=None)


def turn(table, moves):
    turning = [move for move in moves if move.turns]
    return max(turning, key=lambda move: table.columns[move.column][0], default=None)


def prepare(table, moves):
    return latest(move for move in moves if move.after.can_turn())


def shift(table, moves):
    return latest(m for m in moves if any(map(m.after.is_wanted, m.after.playable)))


def safe(table, moves):
    lowest = min(table.heights.values())
    ups = (move for move in moves if move.target == UP and RANK[move.card] <= lowest + 2)
    return latest(move for move in ups if move.after.playable)


def open_up(table, moves):
    known = table.playable & table.lasting
    opening = [move for move in moves if move.after.playable - known]
    most = max((len(move.after.playable) for move in opening), default=0)
    return latest(move for move in opening if len(move.after.playable) == most)


def anything(table, moves):
    return latest(m for m in moves if m.target == UP) or latest(m for m in moves if m.from_stock)


STEPS = {"turn": turn, "prepare": prepare, "shift": shift, "safe": safe, "open": open_up}
STEPS |= {"anything": anything}
RULES = ("look", *STEPS)


def follow_rules(view, rules: Collection[str] = RULES):
    """The move for a `solitaires.KlondikeView`, or None to give up."""
    if None in view.stock and "look" in rules:
        return "draw"
    table = Table.of(view)
    moves = list(table.moves())
    for name, step in STEPS.items():
        if name in rules and (move := step(table, moves)):
            if move.from_stock and move.card not in view.waste[-1:]:
                return "draw"
            return f"{move.card}-{UP if move.target == UP else move.target + 1}"
    return "draw" if None in view.stock else None


if __name__ == "__main__":
    print(f"It wins {solitaires.simulate('klondike', follow_rules, deals=200, seed=1)}.")
