"""What each Klondike cause claims, checked with nothing but the plain rules."""

import re
from itertools import accumulate, takewhile

from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.rules import DRAW, after, apply, fits_on, show
from solitaires.games.klondike.table import KING, RANK, RED, SUIT, UNSEEN


def drawing(table):
    """Each table that drawing leads to, until a card is new or the stock has come round twice."""
    for _ in range(52):
        if UNSEEN in table.waste:
            return
        yield table
        if not table.can_draw:
            return
        table = apply(table, DRAW)


def shows(table, card):
    return any(drawn.waste[-1:] == (card,) for drawn in drawing(table))


def without(table, cards):
    """After drawing to each card and taking it away."""
    for card in cards:
        table = next((drawn for drawn in drawing(table) if drawn.waste[-1:] == (card,)), None)
        if table is None:
            return None
        table = table.but(waste=table.waste[:-1])
    return table


def under(table, card):
    """What the card lies on: a face-up card, or "" at the foot of its run; None in no column."""
    up = next((column.up for column in table.columns if card in column.up), None)
    return up and ("", *up)[up.index(card)]


def moved(line):
    return [move[:2] for move in line if move != DRAW]


def check_lines(view, lesson):
    """Both are legal, and only their last moves may show a card."""
    for line in (lesson.better, lesson.played):
        tables = list(accumulate(line, apply, initial=view))
        assert not any(UNSEEN in table.tops + table.waste for table in tables[:-1])
    assert lesson.better[0] != lesson.played[0]


def check_cause(view, lesson):
    (harm, gain), better, played = lesson.cause.parts, lesson.better, lesson.played
    is_later = gain.kind in ("waits", "waits for a turn", "turn first", "unseen")
    _check_harm(view, harm, better, played[0], is_later)
    _check_gain(view, harm, gain, better, played)
    assert is_later or set(lesson.cause.cards).isdisjoint(view.unseen)


def check_words(view, lesson, words):
    """What a sentence adds to its cause."""
    card, wanted, *others = (*lesson.cause.parts[0].cards, None)
    better = lesson.better
    if "open up different stock cards" in words:
        assert view.draw == 3 and {card, wanted} & {*view.stock, *view.waste}
    if found := re.search(r"which (the unseen )?(\S+) could move onto", words):
        among = view.unseen if found[1] else [up[0] for down, up in view.columns if down]
        assert any(show(other) == found[2] and fits_on(other, wanted) for other in among)
    if "which has no place yet" in words:
        then = apply(view, lesson.played[0])
        assert then.waste[-1] == wanted and others[0] in then.stock + then.waste[:-1]
        assert not any(fits_on(wanted, top) for top in then.tops if top)
    if found := re.search(r"(\S+) brings (\S+) within reach(?! for later)", words):
        first, brought = (next(c for c in moved(better) if show(c) == s) for s in found.groups())
        at = next(at for at, move in enumerate(better) if move[:2] == first)
        assert not shows(after(view, better[:at]), brought)
        assert shows(after(view, better[: at + 1]), brought)


def _check_harm(view, harm, better, move, is_later):
    """It is true of the move, and false of the better line."""
    card, wanted, *others = (*harm.cards, None)[: max(len(harm.cards), 2)]
    then = apply(view, move)
    tables = list(accumulate(better, apply, initial=view))
    if not is_later:  # the better line makes the very move that is said to be lost
        goes_up = harm.kind == "covered"
        assert any(m[:2] == wanted and (m[-1] == "F" or not goes_up) for m in better)
        tables = tables[: max(i for i, m in enumerate(better) if m[:2] == wanted) + 1]
    assert move[:2] == card or harm.kind == "passed"
    match harm.kind:
        case "out of reach":
            assert shows(view, wanted) and not shows(then, wanted)
            first = next(
                (t for t in tables if len(t.stock + t.waste) < len(view.stock + view.waste)), view
            )
            assert shows(first, wanted) or wanted not in first.stock + first.waste
        case "not brought" | "not kept" | "too soon":
            assert not shows(without(then, others), wanted)
            orders = [
                others,
                *([*others[:i], card, *others[i:]] for i in range(1, len(others) + 1)),
            ]
            working = [o for o in orders if (t := without(view, o)) and shows(t, wanted)]
            assert working
            assert harm.kind != "not brought" or (others in working and not shows(view, wanted))
            assert harm.kind != "too soon" or ([*others, card] in working and others not in working)
        case "shifted unseen":
            assert card == view.waste[-1] and UNSEEN in view.stock and view.draw > 1
            assert set(better) == {DRAW}
        case "took place":
            assert under(then, card) == others[0] and fits_on(wanted, others[0]) and wanted != card
            assert under(tables[-1], card) != others[0]
        case "took column":
            assert RANK[card] == RANK[wanted] == KING and wanted != card
            assert not view.columns[int(move[-1]) - 1].up
            assert is_later or not all(column.up for column in tables[-1].columns)
        case "covered":
            assert under(then, card) == wanted != under(tables[-1], card)
        case "went up":
            assert then.on_foundation(card) and fits_on(wanted, card)
            assert not tables[-1].on_foundation(card)
        case "pinned":
            assert then.on_foundation(card) and view.on_foundation(wanted)
            assert SUIT[card] == SUIT[wanted] and not tables[-1].on_foundation(card)
        case "passed":
            assert move == DRAW and view.waste[-1] == card and then.waste[-1:] != (card,)
            assert is_later or card in moved(takewhile(lambda made: made != DRAW, better))
        case _:
            raise AssertionError(harm)
    if harm.numbers:
        assert harm.numbers == (wanted in view.unseen, view.on_foundation(wanted))
    assert harm.kind != "took place" or RED[card] == RED[wanted]


def _check_gain(view, harm, gain, better, played):
    """It is true of the better line, and false of the played one."""
    card, wanted = harm.cards[0], harm.cards[:2][-1]
    end, other_end = after(view, better), after(view, played)

    def is_only_in_better(other):
        return other in moved(better) and (
            other not in moved(played) or other not in view.stock + view.waste
        )

    match gain.kind:
        case "win":
            assert will_finish(end) and not will_finish(other_end)
        case "turn":
            assert UNSEEN in end.tops and better[-1][:2] == gain.cards[0] not in moved(played)
            turned = [
                view.columns[view.column_of(line[-1][:2])]
                for line in (better, played)[: len(gain.numbers)]
            ]
            assert tuple(len(column.down) for column in turned) == gain.numbers
        case "more" | "left":
            assert all(map(is_only_in_better, gain.cards))
        case "reach":
            assert is_only_in_better(wanted)
            assert shows(end, gain.cards[0]) and not shows(other_end, gain.cards[0])
        case "placed" | "both":
            assert is_only_in_better(wanted) or harm.kind == "passed"
            assert gain.kind != "both" or card in moved(better)
        case "detour":
            assert set(gain.cards) <= set(moved(played)[: moved(played).index(wanted)])
            assert set(gain.cards).isdisjoint(moved(better))
        case "waits for a turn" | "turn first":
            assert UNSEEN in end.tops and better[-1][:2] == gain.cards[0]
            assert gain.kind != "turn first" or DRAW not in better
        case "waits":
            assert better[0][:2] != card
        case "unseen":
            assert gain.numbers == (view.stock.count(UNSEEN),) and set(better) == {DRAW}
        case _:
            raise AssertionError(gain)
