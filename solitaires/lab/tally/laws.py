"""Each measure's exact law, in a few classes. They depend on the game alone, never on the games."""

from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures, Progress, Table
from solitaires.core.game import AnyGame
from solitaires.counting import patterns
from solitaires.games.chance.game import Chance
from solitaires.games.clock.game import Clock
from solitaires.games.frustration import odds
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.games.klondike.inspection.table import FAMILIES
from solitaires.lab.tally.outcomes import CARD, KINGS, MATCHES, WINS, WON, Value, numbers_of

_LEAST_TAIL = mpq(1, 100)  # rarer numbers at either end join their neighbours
_MOST_CLASSES = 11
_WIDTHS = [lead * 10**power for power in range(5) for lead in (1, 2, 5)]


class Bin(NamedTuple):
    label: str  # beside its bar: 'card 6–10'
    subject: str  # in a sentence: 'games lost at card 6–10'
    values: Collection[Value]
    chance: mpq


class Measure(NamedTuple):
    name: str
    title: str
    bins: Sequence[Bin]


class _Span(NamedTuple):
    first: int
    last: int
    chance: mpq


def measures_of(game: AnyGame) -> Generator[Progress, None, list[Measure]]:
    match game:
        case Frustration():
            return (yield from _frustration(game))
        case Chance():
            table = game.unseen_table
            kings = [
                Bin(table.kings(n), f"piles with {table.kings(n)}", [n], chance)
                for n, chance, _ in table.kings_table
            ]
            return [_wins(game.headline(table).ratio), Measure(KINGS, "kings in the pile", kings)]
        case Clock():
            *lost, last = numbers_of(game)[CARD]
            reach = game.chance_to_reach
            ends = [_Span(n, n, reach(n) - reach(n + 1)) for n in lost]
            return [_wins(reach(last)), _ends(ends, reach(last))]
    return list(_layouts())


def _frustration(game: Frustration) -> Generator[Progress, None, list[Measure]]:
    figures: Figures = {}
    for step in odds.all_figures(game.board(View()), game.call_order, 0, None):
        if isinstance(step, Progress):
            yield step
        else:
            figures = step
    win, ends, cards = figures["win"], figures["ends"], len(game.call_order)
    assert isinstance(win, Exact) and isinstance(ends, Table)
    measures = [_wins(win.ratio)]
    if isinstance(law := figures.get("matches"), Table):  # a wide band's is too costly to count
        bins = _binned(_spans(law.ratios, cards), partial(_matches_words, cards))
        measures.append(Measure(MATCHES, "matches in a deal", bins))
    return [*measures, _ends(_spans(ends.ratios, cards), win.ratio)]


def _wins(chance: mpq) -> Measure:
    bins = [Bin("won", "wins", [1], chance), Bin("lost", "losses", [0], 1 - chance)]
    return Measure(WINS, "wins", bins)


def _ends(lost: Sequence[_Span], win: mpq) -> Measure:
    def words(first: int, last: int) -> tuple[str, str]:
        label = f"card {_span_label(first, last)}"
        return label, f"games lost at {label}"

    bins = [*_binned(lost, words), Bin("won", "wins", [WON], win)]
    return Measure(CARD, "the card at which games ended", bins)


def _matches_words(cards: int, first: int, last: int) -> tuple[str, str]:
    if first < last == cards:
        return f"{first} or more", f"deals with {first} or more matches"
    label = "1 match" if first == last == 1 else f"{_span_label(first, last)} matches"
    return label, f"deals with {label}"


def _span_label(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _layouts() -> Iterator[Measure]:
    for family, table in patterns.chances().items():
        names = {label: patterns.pattern_name(family, label) for label in table}
        bins = [Bin(name, f"layouts with {name}", [n], table[n]) for n, name in names.items()]
        yield Measure(family, FAMILIES[family].lower(), bins)


def _spans(rows: Mapping[str, mpq], cards: int) -> list[_Span]:
    """From a figure's rows: '17', '17-52' or '60+'."""
    ends = {label: label.replace("+", f"-{cards}").split("-") for label in rows if label != "win"}
    return [_Span(int(both[0]), int(both[-1]), rows[label]) for label, both in ends.items()]


def _binned(spans: Sequence[_Span], words: Callable[[int, int], tuple[str, str]]) -> list[Bin]:
    """Classes of one round width, but for the first and the last, which take in the tails."""
    low, high = _past_tail(spans).first, _past_tail(spans[::-1]).first
    width = next(width for width in _WIDTHS if high - low < width * _MOST_CLASSES)
    start = low - (low - 1) % width  # so that they run 1–5, 6–10…
    last_class = max((high + 1 - start) // width - 1, 0)
    bins = []
    for _, group in groupby(spans, lambda s: min(max((s.first - start) // width, 0), last_class)):
        firsts, lasts, chances = zip(*group, strict=True)
        first, last = firsts[0], lasts[-1]
        bins.append(Bin(*words(first, last), range(first, last + 1), sum(chances, mpq(0))))
    return bins


def _past_tail(spans: Sequence[_Span]) -> _Span:
    total, least = mpq(0), _LEAST_TAIL * sum(span.chance for span in spans)
    for span in spans:
        if (total := total + span.chance) >= least:
            break
    return span
