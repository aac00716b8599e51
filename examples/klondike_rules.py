"""A Klondike player who follows the ten rules of "How to win", and nothing else.

    python examples/klondike_rules.py

It judges a move by the table that this one move would leave, and never looks further. The rules
are for draw 3 with no limit on passes.
"""

from collections.abc import Collection
from functools import cached_property
from itertools import pairwise

import solitaires

RULES = ("look", "turn", "prepare", "shift", "chain", "low", "go on", "most", "end", "dig")

RANKS, SUITS = "A23456789TJQK", "CDHS"
RANK = {rank + suit: number for number, rank in enumerate(RANKS, 1) for suit in SUITS}
RED = {card for card in RANK if card[1] in "DH"}
KINGS = {"K" + suit for suit in SUITS}
# The two cards that go on each card in a column, and the one that follows it on its foundation.
TAKES = {a: {b for b in RANK if RANK[b] == RANK[a] - 1 and (a in RED) != (b in RED)} for a in RANK}
NEXT = {card: RANKS[RANK[card] : RANK[card] + 1] + card[1] for card in RANK}
UP = "F"  # as a move's target; the columns are 0 to 6


def best_move(view, rules: Collection[str] = RULES):
    """The first rule that offers a move decides. None if no rule does."""
    table = Table.of(view)
    moves, digging = list(table.plain_moves()), list(table.digging_moves())
    turning = [move for move in moves if move.card in table.blockers]
    from_stock = [move for move in moves if move.from_stock]
    going_up = [move for move in moves if move.target == UP and not move.from_stock]

    def choose(moves):
        """Rules 8 and 9. If they leave a choice, a card goes up rather than onto a column."""
        return max(moves, key=preference, default=None)

    def preference(move):
        most = len(move.after.playable) if "most" in rules else 0
        return most, move.place if "end" in rules else -move.place, move.target == UP

    if "turn" in rules and turning:
        return max(turning, key=lambda move: (table.columns[move.column][0], move.target == UP))
    # Without rule 2, a card that came down for a blocker would only go up again.
    preparing = moves + digging if "turn" in rules else moves
    offers = {
        "prepare": (m for m in preparing if not turning and m.after.can_turn()),
        "shift": (m for m in moves if any(map(m.after.is_wanted, m.after.playable))),
        "chain": (m for m in from_stock if table.starts_chain(m)),
        "low": (m for m in going_up if RANK[m.card] <= min(table.heights.values()) + 2),
        "go on": (m for m in moves if m.after.playable),
    }
    for rule, offered in offers.items():
        if rule in rules and (move := choose(offered)):
            return move
    any_move = choose(turning) or choose(from_stock) or choose(going_up)
    return any_move or (digging[0] if digging and "dig" in rules else None)


def follow_rules(view, rules: Collection[str] = RULES):
    """The move for a `solitaires.KlondikeView`, or None to give up.

    Give fewer `rules` to see what one is worth.
    """
    unseen = None in view.stock
    move = None if unseen and "look" in rules else best_move(view, rules)
    if move is None:
        return "draw" if unseen else None
    return "draw" if move.from_stock and move.card not in view.waste[-1:] else str(move)


class Table:
    """A *blocker* is a face-up card that lies on a face-down one."""

    def __init__(self, columns, heights, stock, drawn, view):
        self.columns = columns  # each is its count of face-down cards, and its face-up cards
        self.heights = heights  # of the foundations, by suit
        self.stock = stock  # with the waste, which is its first `drawn` cards
        self.drawn, self.view = drawn, view
        self.blockers = {run[0] for hidden, run in columns if hidden and run}
        self.tops = {run[-1] for _, run in columns if run}
        self.places = [TAKES[run[-1]] if run else () if down else KINGS for down, run in columns]
        self.goes_down = set().union(*self.places)
        self.goes_up = {RANKS[height : height + 1] + suit for suit, height in heights.items()}
        # Drawing shows every third card from here on, the last, and every third from the start.
        self.reach = {*stock[(drawn or view.draw) - 1 :: view.draw], *stock[-1:]}
        if view.redeals_left != 0:
            self.reach.update(stock[view.draw - 1 :: view.draw])
        self.playable = self.reach & (self.goes_up | self.goes_down)

    @classmethod
    def of(cls, view):
        columns = [(cards.count(None), cards[cards.count(None) :]) for cards in view.columns]
        heights = dict(zip(SUITS, map(len, view.foundations), strict=True))
        return cls(columns, heights, view.waste + view.stock, len(view.waste), view)

    def can_turn(self):
        return bool(self.blockers & (self.goes_down | (self.tops & self.goes_up)))

    def is_wanted(self, card):
        """Whether playing this card of the stock would let a blocker move."""
        takes_one = card in self.goes_down and TAKES[card] & self.blockers
        return takes_one or (card in self.goes_up and NEXT[card] in self.blockers & self.tops)

    def starts_chain(self, move):
        """Whether every card between this one and a blocker is in sight."""
        card = move.card
        if move.target == UP:
            while (card := NEXT[card]) in self.stock or card in self.tops:
                if card in self.blockers:
                    return True
            return False
        while not TAKES[card] & self.blockers:
            if not (links := TAKES[card].intersection(self.stock)):
                return False
            card = min(links)  # either will do, since both take the same cards
        return True

    def home(self, card):
        return next(column for column, place in enumerate(self.places) if card in place)

    def plain_moves(self):
        """A column's last card up, its whole run to another column, or a card of the stock."""
        for column, (hidden, run) in enumerate(self.columns):
            if run and run[-1] in self.goes_up:
                yield Move(self, run[-1], UP, column)
            if run and run[0] in self.goes_down and (hidden or run[0] not in KINGS):
                yield Move(self, run[0], self.home(run[0]), column)
        for card in self.playable & self.goes_up:
            yield Move(self, card, UP)
        for card in self.playable & self.goes_down:
            yield Move(self, card, self.home(card))

    def digging_moves(self):
        """Splitting a run to free a card for its foundation, or bringing one down as a place."""
        for column, (_, run) in enumerate(self.columns):
            for under, card in pairwise(run):
                if under in self.goes_up and card in self.goes_down:
                    yield Move(self, card, self.home(card), column)
        homeless = (self.blockers | self.reach) - self.goes_down
        for card in (pile[-1] for pile in self.view.foundations if pile):
            if card in self.goes_down and TAKES[card] & homeless:
                yield Move(self, card, self.home(card))


class Move:
    def __init__(self, table, card, target, column=None):
        self.table, self.card, self.target, self.column = table, card, target, column
        self.from_stock = card in table.stock
        self.place = table.stock.index(card) if self.from_stock else len(table.stock)

    def __str__(self):
        return f"{self.card}-{UP if self.target == UP else self.target + 1}"

    @cached_property
    def after(self):
        """The table that it leaves. A card that would turn is not known, so it is left out."""
        table, cards = self.table, (self.card,)
        columns, heights = [*table.columns], {**table.heights}
        stock, drawn = table.stock, table.drawn
        if self.from_stock:
            stock, drawn = stock[: self.place] + stock[self.place + 1 :], self.place
        elif self.column is None:
            heights[self.card[1]] -= 1
        else:
            hidden, run = columns[self.column]
            cut = run.index(self.card)
            columns[self.column], cards = (hidden, run[:cut]), run[cut:]
        if self.target == UP:
            heights[self.card[1]] += 1
        else:
            hidden, run = columns[self.target]
            columns[self.target] = (hidden, run + cards)
        return Table(columns, heights, stock, drawn, table.view)


if __name__ == "__main__":
    print(f"It wins {solitaires.simulate('klondike', follow_rules, deals=200, seed=1)}.")
