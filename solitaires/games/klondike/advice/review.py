"""Judging a game of Klondike by its ceiling. Importing this loads numba.

A *stretch* of moves shows no card until its last, so one set of worlds serves all of it. Only a
move that turns some world from won to lost is compared with the others: on new worlds to pick the
best, and on new ones again to measure it, since the best of noisy estimates flatters.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from copy import copy
from itertools import islice, pairwise

import numpy as np

from solitaires.core.figures import Progress
from solitaires.core.parts import Choice, Judgement, LastWinnable, Move, Spoiler, Valuation
from solitaires.games.klondike.advice.ceiling import Survey, Worlds
from solitaires.games.klondike.advice.spoilers import last_winnable
from solitaires.games.klondike.assist import certain_ceiling
from solitaires.games.klondike.rules import DRAW, after
from solitaires.games.klondike.solver.search import LOSS, WIN
from solitaires.games.klondike.steps import Line, anchors, lasting_steps, rearrangements
from solitaires.games.klondike.table import UNSEEN, State, View
from solitaires.games.klondike.words import line_words

SAMPLES = 64  # for a stretch; a doubtful move gets more
_BUDGETS = (1_000, 8_000)  # states a world
_SPOILER_BUDGET = 1_000_000
_ENUMERATED = 4  # unseen cards
_MOST_DOUBTS = 6
_MOST_LINES = 8
_WALK, _CHOOSE, _MEASURE = range(1, 4)  # series of worlds


class Review:
    def __init__(
        self,
        dealt_winnable: bool,
        states: Sequence[State],
        moves: Sequence[Move],
        samples: int | None,
    ) -> None:
        self._dealt_winnable, self._states, self._moves = dealt_winnable, states, tuple(moves)
        self._views = [state.view() for state in states]
        self._samples = samples or SAMPLES
        self._progress = Progress(0, 1, "Reviewing")

    def findings(self) -> Iterator[Judgement | Valuation | Spoiler | Progress]:
        last = len(self._moves)
        hidden = [len(view.unseen) for view in self._views]
        cuts = sorted({0, last, *(p for p in range(1, last) if hidden[p] < hidden[p - 1])})
        steps = len(cuts) + 2 * _MOST_DOUBTS
        lost_worlds: Counter[int] = Counter()
        for done, (start, stop) in enumerate([*pairwise(cuts), (last, last)]):
            self._progress = Progress(done, steps, "Reviewing")
            lost_worlds += yield from self._walk(start, stop)
        found = yield from self._last_winnable()
        fatal = None
        if found.position is not None and found.position < last:
            fatal = yield from self._judged(found.position, found.moves)
            del lost_worlds[found.position]
            yield fatal
        yield _spoiler(found, fatal, self._views[-1].won)
        for done, (ply, _) in enumerate(lost_worlds.most_common(_MOST_DOUBTS), 1):
            self._progress = Progress(len(cuts) + 2 * done, steps, "Reviewing")
            yield (yield from self._judged(ply))

    def _survey(self, worlds: Worlds, lines: Sequence[Line]) -> Generator[Progress, None, Survey]:
        survey = Survey(worlds, lines, self._dealt_winnable)
        for _ in survey.run(_BUDGETS):
            yield self._progress
        return survey

    def _walk(self, start: int, stop: int) -> Generator[Valuation | Progress, None, Counter[int]]:
        """Value a stretch's first position, and count the worlds that each of its moves loses."""
        view, line = self._views[start], self._moves[start:stop]
        known = certain_ceiling(view, self._dealt_winnable)
        if known and not (line and known.value):
            yield Valuation(start, known)
            return Counter()
        # The two ends enter the split itself, and so get more worlds.
        samples = self._samples * (3 if start in (0, len(self._moves)) else 1)
        worlds = Worlds(view, samples, _WALK, _ENUMERATED)
        survey = yield from self._survey(worlds, [(), line] if line else [()])
        yield Valuation(start, known or survey.chance(0))
        verdicts = survey.verdicts[:, : 1 + bool(line)]
        lost = np.flatnonzero((verdicts[:, 0] == WIN) & (verdicts[:, -1] == LOSS))
        losers: Counter[int] = Counter()
        for index in lost.tolist():
            world = copy(worlds)
            world.numbers = [worlds.numbers[index]]
            losers[start + (yield from self._losing_move(world, line))] += 1
        return losers

    def _losing_move(self, world: Worlds, line: Line) -> Generator[Progress, None, int]:
        """By halving, in a world that is won before the line and lost after it."""
        won, lost = 0, len(line)
        while lost - won > 1:
            middle = (won + lost) // 2
            survey = yield from self._survey(world, [line[:middle]])
            won, lost = (middle, lost) if survey.verdicts[0, 0] == WIN else (won, middle)
        return won

    def _last_winnable(self) -> Generator[Progress, None, LastWinnable]:
        for step in last_winnable(self._states, _SPOILER_BUDGET):
            if isinstance(step, LastWinnable):
                return step
            yield self._progress
        raise AssertionError("the search always ends with its result")

    def _judged(self, ply: int, win: Line = ()) -> Generator[Progress, None, Judgement]:
        """`win` wins the real position. Its opening is one more choice, tried like the others."""
        view, played = self._views[ply], (self._moves[ply],)
        lines = list(dict.fromkeys([played, *_choices(view), *filter(None, [_opening(view, win)])]))
        worlds = Worlds(view, self._samples // 2 + 1, _CHOOSE, _ENUMERATED)
        survey = yield from self._survey(worlds, lines)
        best = lines[max(range(len(lines)), key=lambda index: survey.chance(index).value)]
        lines = list(dict.fromkeys([played, best]))
        worlds = Worlds(view, self._samples * (4 if win else 2), _MEASURE, _ENUMERATED)
        survey = yield from self._survey(worlds, lines)
        choices = [
            Choice(line, line_words(view, line), survey.chance(n)) for n, line in enumerate(lines)
        ]
        return Judgement(ply, choices[0], choices[-1], survey.behind(0, len(lines) - 1))


def _choices(view: View) -> list[Line]:
    """The moves that cannot be taken back, the most direct first; or a look at the stock."""
    lines = (
        before + line for table, before in rearrangements(view) for _, line in lasting_steps(table)
    )
    return [(DRAW,)] * (UNSEEN in view.stock) + list(islice(lines, _MOST_LINES))


def _opening(view: View, win: Line) -> Line:
    """A line, as far as its first move that shows a card or cannot be taken back."""

    def lasting(table: View) -> object:
        return anchors(table), table.stock.count(UNSEEN), len(table.stock + table.waste)

    table = view
    for length, move in enumerate(win, 1):
        table = after(table, (move,))
        if lasting(table) != lasting(view):
            return win[:length]
    return win


def _spoiler(found: LastWinnable, fatal: Judgement | None, won: bool) -> Spoiler:
    if found.position is None and found.proved:
        return Spoiler("This deal could not be won, by any play.")
    if found.position is None:
        return Spoiler("The solver could not tell whether this deal can be won.")
    if fatal is None:
        return Spoiler("This deal was winnable, and " + ("you won it." if won else "still is."))
    left = "no win was left" if found.proved else "the solver found no win"
    cause = (
        f"A poor choice on what could be seen: better was {fatal.best.words}."
        if fatal.is_mistake
        else "Bad luck: no move was clearly better on what could be seen."
    )
    move = f"move {fatal.ply + 1}, {fatal.played.words}"
    return Spoiler(f"This deal was winnable; {left} after {move}. {cause}", fatal.ply + 1)
