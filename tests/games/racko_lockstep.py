"""A deal played by the kernels' bots and followed, move by move, on the plain rules."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from solitaires.core.shuffle import Dealer
from solitaires.games.racko.kernels.expert import Expert
from solitaires.games.racko.kernels.play import RESULT, new_bot_state, play_deals, play_on
from solitaires.games.racko.kernels.table import END, STOCK, tables_of
from solitaires.games.racko.rack import Rules
from solitaires.games.racko.rules import (
    CLOSING_MOVES,
    OPENING_MOVES,
    State,
    apply,
    is_last_deal,
    start_deal,
)
from solitaires.games.racko.view import View


class Lockstep:
    def __init__(self, rules: Rules, levels: Sequence[str]) -> None:
        self.rules, self.levels, self.bot = rules, levels, new_bot_state(rules)
        self.expert = Expert(rules, levels) if "expert" in levels else None

    def deal(self, number: int, seed: str, scores=None) -> Iterator[tuple[State, str | None]]:
        """Each position with the move made there; None at the end. `self.table` keeps pace."""
        dealer = Dealer(seed)
        state = start_deal(self.rules, dealer, number, scores or (0,) * self.rules.players)
        tables, self.log = tables_of(View.of(state, 0), self.levels)
        self.table = tables[0]
        self.table["cards"][: self.rules.players, 1:END] = state.racks
        while not state.ending:
            # The kernels shuffle in their own way, so they are handed the dealer's pile.
            self.table["cards"][STOCK, : len(state.stock)] = state.stock[::-1]
            self._play_turn(len(state.turns) + 1)
            _, _, took, place, _ = self.log[len(state.turns)].item()
            for move in [OPENING_MOVES[place]] if took else ["draw", CLOSING_MOVES[place]]:
                yield state, move
                state = apply(state, move, dealer)
        yield state, None

    def match(self, seed: str) -> Iterator[State]:
        """Every position of a whole game."""
        scores = None
        for number in count():
            for state, _ in self.deal(number, seed, scores):
                yield state
            if is_last_deal(self.rules, scores := state.scores):
                return

    def _play_turn(self, until: int) -> None:
        play_on(self.bot, self.table, self.log, until, False)
        while self.table["turns"] < until:
            place = self.expert.choose_place(self.table, self.log)
            play_deals(self.bot, self.table, self.log, np.zeros(0, RESULT), 0, place)
