"""What is counted of a game without choices, and the exact distribution of each such *measure*.

A game's outcome comes from its cards, or from what a person reports of it. The bins of a
distribution depend on the rules alone, never on the games that were played.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeAlias

from gmpy2 import mpq

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Exact, Table
from solitaires.core.game import AnyGame
from solitaires.core.jobs import Slow, relay
from solitaires.counting import patterns
from solitaires.games.chance import table as chance
from solitaires.games.chance.game import Chance
from solitaires.games.clock.game import CENTRE, DEPTH, PILES, Clock
from solitaires.games.frustration import odds
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.games.klondike.inspection import FAMILIES, UP_CARDS, Inspection

# The measures. `wins` is 0 or 1, and `card` the one at which the game ended, or WON.
WINS, MATCHES, CARD, KINGS = "wins", "matches", "card", "kings"
WON = "won"
BY_KINGS = "by_kings"  # two measures crossed: its bins are kings, and its chances are of a win

Value: TypeAlias = int | str
Outcome = dict[str, Value]
Reported = dict[str, int]  # some of a game's measures, as they were typed


def is_judged(game: AnyGame) -> bool:
    """Whether its results have an exact distribution, which takes a game without choices."""
    return isinstance(game, Frustration | Chance | Clock | Inspection)


def outcome_of(game: AnyGame, deck: Deck) -> Outcome:
    """Worked out from the deck, so it does not matter how far the game was played."""
    match game:
        case Frustration():
            matched = [n for n, card in enumerate(deck, 1) if game.is_match(card, n)]
            return {WINS: not matched, MATCHES: len(matched), CARD: matched[0] if matched else WON}
        case Chance():
            end = chance.State(deck, game.unseen_table).played_out()
            return {WINS: not end.misplaced, KINGS: sum(map(end.is_king, end.dealt_pile))}
        case Clock():
            return complete_outcome(game, {CARD: _clock_length(game, deck)})
    return layout_outcome(tuple(deck[place] for place in UP_CARDS))


def layout_outcome(up_cards: Deck) -> Outcome:
    return dict(patterns.classify(up_cards))


def _clock_length(game: Clock, deck: Deck) -> int:
    faces, face_down, pile = game.pack.faces, [DEPTH] * PILES, CENTRE
    while face_down[pile]:
        face_down[pile] -= 1
        pile = faces[deck[pile + PILES * face_down[pile]]].rank
    return len(deck) - sum(face_down)


def numbers_of(game: AnyGame) -> dict[str, range]:
    """The measures that can be typed as a number, with the numbers that they can be."""
    cards = len(game.pack.cards)
    match game:
        case Frustration():
            return {MATCHES: range(cards + 1), CARD: range(1, cards + 1)}
        case Chance():
            return {KINGS: range(game.suits + 1)}
        case Clock():
            return {CARD: range(DEPTH, cards + 1)}
    return {}


def implied_results(game: AnyGame, reported: Reported) -> set[bool]:
    """What each reported measure says about a win. Both True and False is a contradiction."""
    results = {bool(reported[WINS])} if WINS in reported else set()
    if MATCHES in reported:
        results.add(not reported[MATCHES])
    if CARD in reported and reported[CARD] < len(game.pack.cards):
        results.add(False)
    elif CARD in reported and isinstance(game, Clock):
        results.add(True)
    return results


def complete_outcome(game: AnyGame, reported: Reported) -> Outcome:
    """What was reported, and all that follows from it."""
    numbers = numbers_of(game)
    for name in reported.keys() - {WINS}:
        if name not in numbers:
            raise InputError(f"in {game.title}, {name} is not counted")
        if reported[name] not in (span := numbers[name]):
            raise InputError(f"{name} can be {span[0]} to {span[-1]:,}, not {reported[name]:,}")
    results = implied_results(game, reported)
    if len(results) > 1:
        raise InputError("the results of one game disagree about whether it was won")
    if not results and CARD in reported:
        last = reported[CARD]
        raise InputError(f"{last} is the last card, so write won, or lost at {last}")
    outcome: Outcome = {**reported, WINS: results.pop()} if results else {**reported}
    if outcome.get(WINS):
        implied: Outcome = {MATCHES: 0, CARD: WON}
        outcome |= {name: value for name, value in implied.items() if name in numbers}
    return outcome


# The distributions

_LEAST_TAIL = mpq(1, 100)  # rarer numbers at either end join their neighbours
_MOST_BINS = 11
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


def measures_of(game: AnyGame) -> Slow[list[Measure]]:
    match game:
        case Frustration():
            return (yield from _frustration(game))
        case Chance():
            return _chance(game)
        case Clock():
            *lost, last = numbers_of(game)[CARD]
            reach = game.chance_to_reach
            ends = [_Span(n, n, reach(n) - reach(n + 1)) for n in lost]
            return [_wins(reach(last)), _ends(ends, reach(last))]
    return list(_layouts())


def _frustration(game: Frustration) -> Slow[list[Measure]]:
    figures = yield from relay(odds.all_figures(game.board(View()), game.call_order, 0, None))
    win, ends, cards = figures["win"], figures["ends"], len(game.call_order)
    assert isinstance(win, Exact) and isinstance(ends, Table)
    measures = [_wins(win.ratio)]
    if isinstance(matches := figures.get("matches"), Table):  # too costly with a wide band
        bins = _make_bins(_spans(matches.ratios, cards), partial(_matches_words, cards))
        measures.append(Measure(MATCHES, "matches in a deal", bins))
    return [*measures, _ends(_spans(ends.ratios, cards), win.ratio)]


def _chance(game: Chance) -> list[Measure]:
    table, piles, wins = game.unseen_table, [], []
    for n, pile, win in table.kings_table:
        kings = table.kings(n)
        piles.append(Bin(kings, f"piles with {kings}", [n], pile))
        wins.append(Bin(kings, f"wins with {kings} in the pile", [n], win))
    return [
        _wins(game.headline(table).ratio),
        Measure(BY_KINGS, "wins by kings in the pile", wins),
        Measure(KINGS, "kings in the pile", piles),
    ]


def _wins(chance: mpq) -> Measure:
    bins = [Bin("won", "wins", [1], chance), Bin("lost", "losses", [0], 1 - chance)]
    return Measure(WINS, "wins", bins)


def _ends(lost: Sequence[_Span], win: mpq) -> Measure:
    def words(first: int, last: int) -> tuple[str, str]:
        label = f"card {_span_label(first, last)}"
        return label, f"games lost at {label}"

    bins = [*_make_bins(lost, words), Bin("won", "wins", [WON], win)]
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


def _make_bins(spans: Sequence[_Span], words: Callable[[int, int], tuple[str, str]]) -> list[Bin]:
    """Bins of one round width, but for the first and the last, which take in the tails."""
    low, high = _past_tail(spans).first, _past_tail(spans[::-1]).first
    width = next(width for width in _WIDTHS if high - low < width * _MOST_BINS)
    start = low - (low - 1) % width  # so that they run 1–5, 6–10…
    last_bin = max((high + 1 - start) // width - 1, 0)
    bins = []
    for _, group in groupby(spans, lambda s: min(max((s.first - start) // width, 0), last_bin)):
        firsts, lasts, chances = zip(*group, strict=True)
        first, last = firsts[0], lasts[-1]
        bins.append(Bin(*words(first, last), range(first, last + 1), sum(chances, mpq(0))))
    return bins


def _past_tail(spans: Sequence[_Span]) -> _Span:
    """The first span at which the chances add up to more than a tail."""
    total, least = mpq(0), _LEAST_TAIL * sum(span.chance for span in spans)
    for span in spans:
        if (total := total + span.chance) >= least:
            break
    return span
