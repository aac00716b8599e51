"""The one store of figures that took time to work out, by seat and position."""

from collections.abc import Iterator

from solitaires.core.figures import Estimate, Figure, Figures, Number, is_provisional
from solitaires.core.parts import Cost, Luck

Place = tuple[int, int]  # a seat, and a ply


class FigureStore:
    """Numbers are kept for every position, and tables, which can be large, for the last two."""

    def __init__(self) -> None:
        self.costs: dict[int, Cost] = {}  # by ply, what the move made there gave away
        self.lucks: dict[int, Luck] = {}  # and what the cards that it showed were worth
        self.settled: set[Place] = set()  # where the headline and the money will sharpen no more
        self.judged: set[int] = set()  # likewise for the cost and the luck
        self._numbers: dict[Place, Figures] = {}
        self._tables: dict[Place, Figures] = {}

    def __contains__(self, place: Place) -> bool:
        return place in self._numbers

    def at(self, place: Place) -> Figures:
        numbers = self._numbers.get(place, {})
        return numbers | self._tables[place] if place in self._tables else numbers

    def put(self, place: Place, figures: Figures, final: bool = False) -> None:
        """Until a job is done, its rough figures leave better ones from before alone."""
        old, settled = self.at(place), place in self.settled
        new = {n: f for n, f in figures.items() if final or not _is_rougher(f, old.get(n), settled)}
        merged = old | new
        self._numbers[place] = {n: f for n, f in merged.items() if isinstance(f, Number)}
        tables: Figures = {n: f for n, f in merged.items() if not isinstance(f, Number)}
        if tables:
            self._tables.pop(place, None)
            self._tables = dict([*self._tables.items()][-1:]) | {place: tables}

    def series(self, name: str) -> Iterator[tuple[Place, Number]]:
        """One figure, wherever it is known and not provisional."""
        for place, figures in self._numbers.items():
            if isinstance(figure := figures.get(name), Number) and not is_provisional(figure):
                yield place, figure

    def up_to(self, last: int) -> "FigureStore":
        """A copy, without the positions after this ply."""
        kept = FigureStore()
        kept.costs = {ply: cost for ply, cost in self.costs.items() if ply < last}
        kept.lucks = {ply: luck for ply, luck in self.lucks.items() if ply < last}
        kept.judged = {ply for ply in self.judged if ply < last}
        kept.settled = {place for place in self.settled if place[1] <= last}
        kept._numbers = {place: f for place, f in self._numbers.items() if place[1] <= last}
        return kept


def _is_rougher(new: Figure, old: Figure | None, settled: bool) -> bool:
    """A job that starts again does not replace its final figure by one on as many samples."""
    if old is None or is_provisional(old) or not isinstance(new, Estimate):
        return False
    return new.provisional or not isinstance(old, Estimate) or new.samples < old.samples + settled
