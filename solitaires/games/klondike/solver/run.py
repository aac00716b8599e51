"""The verdict on a position whose cards are all known. Importing this loads numba."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

from solitaires.core.cards import FRENCH
from solitaires.core.parts import Move, Solution, Verdict
from solitaires.games.klondike.rules import after
from solitaires.games.klondike.solver.encoding import code_of, step_of
from solitaires.games.klondike.solver.ladder import STATES, WIN_LENGTH, climb, new_workspace
from solitaires.games.klondike.solver.memory import new_memory
from solitaires.games.klondike.solver.search import STEP, UNKNOWN
from solitaires.games.klondike.solver.shorten import shortened
from solitaires.games.klondike.steps import moves_for
from solitaires.games.klondike.table import State

VERDICTS: tuple[Verdict, ...] = ("loss", "win", "unknown")  # in the kernels' order
_SLICE = 30_000  # states between two pauses
_FOR_A_PASS = 300_000  # states, to find a win with one pass less


class Search:
    """A search that pauses every few tens of milliseconds. The pauses change no result."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._code = code_of(state)
        self._space = new_workspace()
        self._memory = new_memory()
        self._verdict = UNKNOWN

    @property
    def verdict(self) -> Verdict:
        return VERDICTS[self._verdict]

    @property
    def states(self) -> int:
        return int(self._space.tally[STATES])

    def run(self, budget: int) -> Iterator[int]:
        """Search to a verdict, or to `budget` states. Yields the states so far at each pause."""
        while self._verdict == UNKNOWN and self.states < budget:
            pause = self.states + min(self.states + 1, _SLICE)  # early ones let a short clock act
            self._verdict, self._memory = climb(
                self._code, self._space, self._memory, pause, budget
            )
            if self._verdict == UNKNOWN:
                yield self.states

    def save_passes(self) -> Iterator[None]:
        """After a win, look for one with fewer passes through the stock, by tighter limits."""
        while self.verdict == "win" and (passes := self._win[1].redeals) > self._state.redeals:
            tighter = Search(replace(self._state, passes=passes))
            for _ in tighter.run(_FOR_A_PASS):
                yield
            if tighter.verdict != "win" or tighter._win[1].redeals >= passes:
                return
            self._win = tighter._win

    def solution(self) -> Solution:
        return Solution(self.verdict, self._win[0] if self.verdict == "win" else (), self.states)

    @cached_property
    def _win(self) -> tuple[tuple[Move, ...], State]:
        """The moves, and the table that they leave."""
        found = self._space.frames[: self._space.tally[WIN_LENGTH], STEP].copy()
        state = self._state
        line: list[Move] = []
        steps = list(map(step_of, shortened(self._code, self._space.deal, found).tolist()))
        for index, step in enumerate(steps):
            moves = moves_for(state, step, steps[index + 1 :])
            state = after(state, moves)
            line += moves
        if not state.won:  # the plain rules have the last word
            raise RuntimeError(f"the solver's line does not win from {self._state}")
        return tuple(line), state


@cache
def warm_up() -> None:
    """Load the search, or compile it, so that no deal's time includes that."""
    list(Search(State.dealt(FRENCH.cards, 3)).run(1))
