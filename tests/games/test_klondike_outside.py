"""A game from another program: reading what a player knows, and advice in spite of gaps."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from solitaires.core.errors import InputError
from solitaires.core.figures import Estimate, Exact
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.core.text import Source
from solitaires.games.klondike import rules
from solitaires.games.klondike.external.game import External, every_move
from solitaires.games.klondike.external.unknown_cards import (
    has_gaps,
    is_stuck_with_gaps,
    look_line,
    seeing,
    wanted,
)
from solitaires.games.klondike.formats.partial import read_view
from solitaires.games.klondike.formats.programs import FORMATS, write_deal
from solitaires.games.klondike.formats.reading import found_deals
from solitaires.games.klondike.table import UNSEEN
from tests.games.klondike_tables import as_json, dealt, table

STATE = dealt(1)
FRESH = STATE.view()
LINE = " ".join(FRESH.deal)
LATER = rules.after(STATE, ["JD-1", "draw", "draw"])


def read(text, draw=3, passes=0):
    source = Source("game.txt")
    return read_view(text, source, draw, passes), " ".join(source.choices)


def masked(text, cards):
    for card in cards:
        text = re.sub(card.replace("T", "(?:T|10)"), UNSEEN, text, flags=re.IGNORECASE)
    return text


def as_on_table():
    columns = [down + up for down, up in FRESH.columns]
    rows = [",".join(c[i] if i < len(c) else "" for c in columns) for i in range(7)]
    return "\n".join([*rows, "Stock," + " ".join(FRESH.stock)])


def digits(mark):
    columns = [down + up for down, up in FRESH.columns]
    cards = [*(c[i] for i in range(7) for c in columns[i:]), *FRESH.stock]
    code = lambda c: f"{'A23456789TJQK'.index(c[0]) + 1:02}{'CDHS'.index(c[1]) + 1}"  # noqa: E731
    return "".join(mark if card == UNSEEN else code(card) for card in cards)


@pytest.mark.parametrize(
    "text",
    [
        *(masked(write_deal(STATE.deal, form), FRESH.unseen) for form in FORMATS),
        "QS JD 6S 3C QC KC 4C",
        "q♠, j♦, 6♠, 3♣, q♣, k♣, 4♣",
        "Can I win this ?\nqs\njd\n6s\n3c\nqc\nkc\n4c\n",
        LINE.replace("??", "?"),
        LINE.replace(" ", ""),
        "Is 3D Solitaire rigged??\r\n# a remark ??\r\n" + LINE,
        re.sub(r"(\w)(\w)", r"\1 \2", LINE),
        " ".join(FRESH.deal[:28]),
        "\n".join(" ".join(down + up) for down, up in FRESH.columns),
        "\n".join(FRESH.deal),
        as_on_table(),
        digits("???"),
        digits("??"),
    ],
)
def test_a_fresh_deal_reads_alike_in_every_format(text):
    assert read(text)[0] == FRESH


@pytest.mark.parametrize("form", FORMATS)
def test_face_down_cards_are_left_out_and_a_stock_is_kept(form):
    view, said = read(write_deal(STATE.deal, form))
    assert (view.columns, view.stock) == (FRESH.columns, STATE.stock)
    assert set(view.deal) - {UNSEEN} == {*STATE.stock, *STATE.tops}
    assert "face-down cards were left out" in said


def test_under_a_limit_the_stock_is_known_only_after_the_first_pass():
    view, said = read(as_json(LATER), passes=3)
    assert set(view.stock) == {UNSEEN}
    assert "the stock was left out" in said
    view, _ = read(as_json(replace(LATER, redeals=2)), passes=3)
    assert (view.stock, view.redeals, view.last_pass) == (LATER.stock, 2, True)


def test_a_game_in_progress_is_the_players_view():
    view, said = read(as_json(LATER.view()))
    assert (view, said) == (replace(LATER.view(), deal=(), points=0), "")


def test_under_a_limit_missing_passes_are_told_of():
    data = json.loads(as_json(LATER.view()))
    del data["passes used"]
    assert "taken for the first pass" in read(json.dumps(data), passes=3)[1]


def test_whole_positions_keep_their_passes_too():
    for state in (LATER, STATE):
        [found] = found_deals(as_json(replace(state, redeals=2)), Source())
        assert found.state(3).redeals == 2


def test_the_manuals_position_is_read():
    page = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
    assert has_gaps(read(page.split("```json")[1].split("```")[0], passes=3)[0])


def changed(**piles):
    return as_json(LATER.view(), **{key.replace("_", " "): pile for key, pile in piles.items()})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "0 cards; give the seven face-up cards"),
        ("QS JD 6S 3C QC KC", "6 cards; give the seven"),
        ("QS JD 6S 3C QC KC 4X", "6 cards but not '4X'"),
        ("\n".join([*FRESH.deal, "??"]), "53 cards, counting each ??"),
        ("QS JD 6S 3C QC KC QS", "QS appears twice"),
        ("QS JD 6S ?? QC KC 4C", "?? is among the seven"),
        ("QS JD 6X 3C QC KC 4C", "'6X' is not a card"),
        ("Q? J? 6? 3? Q? K? 4?", "the suits were lost"),
        (LINE[:-3], "51 cards, counting each ??"),
        (LINE.replace("JD", "QS"), "QS appears twice"),
        (LINE.replace("JD", "JX"), "'JX' is not a card"),
        (LINE.replace("?? JD", "JD ??"), "?? is on top of column 2"),
        (" ".join(STATE.deal[:-1]), f"{STATE.deal[-1]} is missing"),
        (changed(stock=["??"] * 17), "51 cards, counting each ??, where a game has 52: 28 in"),
        (changed(stock=["??"] * 17 + ["QS"]), "QS appears twice"),
        (changed(waste=["??"] * 6), "?? is on top of the waste"),
        (changed(stock=["??"] * 17, foundations=["??"]), "?? is on a foundation"),
        (changed(foundations=["3H"]), "3H is on its foundation without 2H"),
        (changed(passes_used=3), '"passes used" is 3, but with 3 passes it can be 2 at most'),
        (changed(passes_used=-1), "a whole number from 0, not '-1'"),
        (changed(passes_used=True), "a whole number from 0"),
        (changed() + "\n" + changed(), "one game at a time"),
        ("??" * 200_000, "far too long"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_is_refused(text, reason):
    with pytest.raises(InputError, match=re.escape(reason)):
        read(text, passes=3)


def test_a_line_in_words_leaves_no_move_out():
    line = ("JD-1", *["draw"] * 11)
    words = "J♦ onto Q♠, then draw 8 times, then turn the waste over, then draw twice"
    assert every_move(STATE, line) == words


def forgetful(state, *places):
    """The view without the cards at these places of the waste and then the stock."""
    view = replace(state.view(), deal=())
    cards = tuple(UNSEEN if i in places else c for i, c in enumerate(view.waste + view.stock))
    return replace(view, waste=cards[: len(view.waste)], stock=cards[len(view.waste) :])


@pytest.mark.parametrize("passes", [0, 3])
@pytest.mark.parametrize("redeals", [0, 1, 2])
def test_with_gaps_the_chance_is_an_estimate(passes, redeals):
    state = replace(LATER, passes=passes, redeals=redeals)
    view, game = forgetful(state, 0, 3, 11), External(passes=passes)
    figures = final(game.slow_figures(view, 20))
    assert isinstance(figures["win"], Estimate)
    assert figures["win"].samples == 20
    assert figures["win"].low <= figures["winnable"].high
    hint = final(game.adviser.hints(view))
    assert hint
    for choice in hint:  # the real table takes them, whatever lies in the gaps
        assert rules.after(state, choice.moves) != state


def test_a_move_that_turns_a_card_is_rated_while_the_stock_is_unseen_and_out_of_step():
    view = rules.after(STATE, ["draw"] * 3 + ["5D-3"]).view()
    assert ("JD-1",) in [choice.moves for choice in final(External().adviser.hints(view))]


def test_a_card_in_a_gap_may_still_save_the_game():
    state = table("2H 5D | 7D", waste="AH 3H 9D")
    on_top_later = forgetful(replace(state, waste=state.waste[1:], stock=("AH",)), 2)
    assert look_line(on_top_later) == ("draw",)
    assert not is_stuck_with_gaps(on_top_later)
    under_the_top = forgetful(state, 0)
    assert is_stuck_with_gaps(under_the_top)
    assert External().figures(under_the_top)["win"] == Exact(0)
    assert not is_stuck_with_gaps(replace(under_the_top, draw=1))


def follow(state, game, tops_only):
    """Plays the hint on the real table, and tells the game what turns up there."""
    dealer = Dealer("")
    told = game.apply(game.start(dealer), seeing(state.tops), dealer)
    for _ in range(400):
        view = game.view(told, 0)
        hint = None if view.won else next(filter(_is_hint, game.adviser.hints(view)), None)
        if not hint:
            return state, view
        for move in hint[0].moves:
            before, told, state = told, game.apply(told, move, dealer), rules.apply(state, move)
        if count := wanted(told, before):
            turned = [
                r.up[0]
                for c, r in zip(told.columns, state.columns, strict=True)
                if c.up == (UNSEEN,)
            ]
            drawn = [r for c, r in zip(told.waste, state.waste, strict=True) if c == UNSEEN]
            drawn = [UNSEEN] * (count - 1) + drawn[-1:] if tops_only else drawn[-count:]
            told = game.apply(told, seeing(tuple(turned or drawn)), dealer)
    raise AssertionError("the hint goes round in a circle")


def _is_hint(step):
    return type(step) is tuple


@pytest.mark.parametrize(
    ("seed", "game", "tops_only"),
    [
        (2, External(1), False),
        (5, External(3), False),
        (3, External(3), True),
        (5, External(1, scoring="vegas"), False),
        (3, External(3, passes=2), True),
    ],
)
def test_a_game_can_be_followed_to_its_end(seed, game, tops_only):
    deal = replace(dealt(seed, game.draw), passes=game.limit, vegas=game.vegas)
    state, view = follow(deal, game, tops_only)
    assert (view.foundations, view.tops) == (state.foundations, state.tops)
    assert state.face_down < 21
