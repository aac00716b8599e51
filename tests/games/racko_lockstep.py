"""A deal played by the kernels' bots and followed, move by move, on the plain rules."""

from collections.abc import Iterator, Sequence

from solitaires.core.shuffle import Dealer
from solitaires.games.racko.compiled import new_mind, tables_of
from solitaires.games.racko.kernels.play import play_on
from solitaires.games.racko.kernels.table import END, STOCK
from solitaires.games.racko.rack import Rules
from solitaires.games.racko.rules import CLOSING_MOVES, OPENING_MOVES, State, apply, start_deal
from solitaires.games.racko.strong import Costs
from solitaires.games.racko.view import View


class Lockstep:
    def __init__(self, rules: Rules, levels: Sequence[str]) -> None:
        self.rules, self.levels, self.mind = rules, levels, new_mind(Costs.of(rules))

    def deal(self, number: int, seed: str) -> Iterator[tuple[State, str | None]]:
        """Each position with the move made there; None at the end. `self.table` keeps pace."""
        dealer = Dealer(seed)
        state = start_deal(self.rules, dealer, number, (0,) * self.rules.players)
        tables, self.log = tables_of(View.of(state, 0), self.levels)
        self.table = tables[0]
        self.table["cards"][: self.rules.players, 1:END] = state.racks
        while not state.ending:
            # The kernels shuffle in their own way, so they are handed the dealer's pile.
            self.table["cards"][STOCK, : len(state.stock)] = state.stock[::-1]
            play_on(self.mind, self.table, self.log, len(state.turns) + 1, True)
            _, _, took, place, _ = self.log[len(state.turns)].item()
            for move in [OPENING_MOVES[place]] if took else ["draw", CLOSING_MOVES[place]]:
                yield state, move
                state = apply(state, move, dealer)
        yield state, None
