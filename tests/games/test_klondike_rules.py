from random import Random

import pytest

from solitaires.core.cards import FRENCH
from solitaires.core.errors import IllegalMove
from solitaires.core.jobs import final
from solitaires.games.klondike import assist, rules, words
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import after, apply, legal_moves
from solitaires.games.klondike.solver.verdicts import verdict
from solitaires.games.klondike.steps import Step, draws_to_reach, moves_for
from solitaires.games.klondike.table import UNSEEN, Column
from tests.games.klondike_tables import dealt, table

MIDDLE = table(
    "2H | 9C 8D 7S", "TH", "", "3S | AD", "KH", "4D | KS", "8H",
    stock="5H", waste="6D 3C", up=(2, 0, 1, 0),
)  # fmt: skip


def random_states(seed, draw, moves=120):
    state, choose = dealt(seed, draw), Random(seed).choice
    for _ in range(moves):
        yield state
        state = apply(state, choose(legal_moves(state)))


def test_the_deck_is_dealt_column_by_column():
    state = dealt(1)
    assert state.columns[:2] == (Column((), ("QS",)), Column(("6C",), ("JD",)))
    assert [len(down) for down, _ in state.columns] == list(range(7))
    assert state.up_cards == state.tops
    assert state.stock == state.deal[28:]


@pytest.mark.parametrize("draw", [1, 3])
def test_drawing_goes_round_without_changing_the_order(draw):
    start = dealt(1, draw)
    assert apply(start, "draw").waste == start.stock[:draw]
    again = after(start, ["draw"] * (24 // draw + 1))
    assert (again.stock, again.waste, again.redeals) == (start.stock, (), 1)


def test_runs_move_whole_or_in_part_and_cards_turn_by_themselves():
    whole = apply(MIDDLE, "9C-2")
    assert whole.columns[:2] == (Column((), ("2H",)), Column((), ("TH", "9C", "8D", "7S")))
    part = apply(MIDDLE, "7S-7")
    assert (part.columns[0].up, part.columns[6].up) == (("9C", "8D"), ("8H", "7S"))


def test_a_card_comes_back_from_its_foundation():
    state = apply(table("4D", "5D", up=(3, 0, 0, 0)), "3C-1")
    assert (state.columns[0].up, state.foundations) == (("4D", "3C"), (2, 0, 0, 0))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("9C-3", "only a king may fill an empty column, not 9♣"),
        ("8D-2", "8♦ does not go on 10♥, which takes a black nine"),
        ("9C-1", "9♣ is already in column 1"),
        ("3C-4", "nothing goes on A♦ in a column"),
        ("7S-F", "7♠ cannot go up yet: its foundation needs A♠"),
        ("2C-F", "2♣ is already on its foundation"),
        ("AC-1", "A♣ is under other cards on its foundation"),
        ("6D-1", "6♦ is under 3♣ in the waste"),
        ("2H-F", "2♥ is not face up"),
        ("5H-1", "5♥ is not face up"),
        ("9C-8", "'9C-8' is not a move"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        apply(MIDDLE, move)


def test_a_covered_card_and_an_empty_stock_say_why():
    with pytest.raises(IllegalMove, match="the stock and the waste are empty"):
        apply(table("KH"), "draw")
    with pytest.raises(IllegalMove, match="K♥ is covered by Q♠"):
        apply(table("KH QS", "KS"), "KH-F")


@pytest.mark.parametrize("draw", [1, 3])
def test_the_listed_moves_are_exactly_those_that_the_rules_take(draw):
    every = ["draw", *(rules.move_of(card, to) for card in FRENCH.cards for to in range(8))]
    for state in list(random_states(draw, draw))[::6]:
        taken = set()
        for move in every:
            try:
                moved = apply(state, move)
            except IllegalMove:
                continue
            taken.add(move)
            on_table = [card for down, up in moved.columns for card in down + up]
            cards = [*on_table, *moved.stock, *moved.waste, *moved.foundation_cards]
            assert sorted(cards) == sorted(FRENCH.cards)
        assert taken == set(legal_moves(state.view()))


@pytest.mark.parametrize(
    ("typed", "move"), [("10d-f", "TD-F"), (" 9♣ - 6", "9C-6"), ("DRAW", "draw"), ("x", "x")]
)
def test_typed_moves(typed, move):
    assert rules.read_move(typed) == move


def test_the_view_remembers_the_stock_once_it_has_been_shown():
    start = dealt(1)
    assert len(start.view().unseen) == 45
    assert len(apply(start, "draw").view().unseen) == 42
    assert apply(start, "draw").view().stock == (UNSEEN,) * 21
    again = after(start, ["draw"] * 9).view()
    assert (again.stock, len(again.unseen), again.deal.count(UNSEEN)) == (start.stock, 21, 21)


def test_filling_a_view_with_the_true_cards_gives_the_state():
    for state in random_states(3, 3):
        view = state.view()
        assert view.filled(tuple(c for c in state.deal if c in view.unseen)) == state


def test_drawing_reaches_the_cards_that_steps_expect():
    for state in list(random_states(5, 3))[::5]:
        reached, turned = {}, state
        for draws in range(20):
            if turned.waste:
                reached.setdefault(turned.waste[-1], draws)
            turned = apply(turned, "draw")
        assert draws_to_reach(state) == reached


def test_a_run_hops_to_the_twin_to_let_a_card_up():
    state = table("5H 4S", "5D", up=(0, 0, 4, 0))
    assert moves_for(state, Step("5H", up=True)) == ("4S-2", "5H-F")
    assert moves_for(table("5H 4S", up=(0, 0, 4, 0)), Step("5H", up=True)) == ()


def test_safe_auto_play():
    assert assist.safe_move(table("5H", up=(3, 2, 4, 3))) == "5H-F"
    assert assist.safe_move(table("5H", up=(3, 1, 4, 3))) is None
    assert assist.safe_move(table("5H", up=(3, 2, 4, 2))) is None
    assert assist.safe_move(table(waste="AH", draw=1)) == "AH-F"
    assert assist.safe_move(table(waste="AH", draw=3)) is None


def test_no_helper_takes_back_a_card_just_brought_down():
    state = table("KH", stock="KS")
    assert assist.finishing_move(state) == "KH-F"
    brought = after(state, ["QS-1", "draw"])
    assert assist.safe_move(brought) is None
    assert assist.finishing_move(brought) is None
    assert assist.safe_move(apply(brought, "KS-2")) == "QS-F"


def test_auto_finish_starts_only_when_it_will_finish():
    game = Klondike()
    assert game.obvious_move(table("KH | KS").view()) is None
    assert game.obvious_move(table(stock="JS QS KS").view()) is None
    for state in (table("KH QS", stock="KS JS TS"), table(stock="JS QS KS", draw=1, redeals=0)):
        while move := game.obvious_move(state.view()):
            state = apply(state, move)
        assert game.status(state.view()) == "won"


def test_stuck_looks_past_moves_that_lead_nowhere():
    assert not assist.is_stuck(table("2C | 9C", "TH", up=(1, 0, 0, 0)).view())
    assert assist.is_stuck(table("9C", "TH", "2C | 5S", up=(1, 0, 0, 0)).view())
    # The red five can move only once the black six has come down from its foundation.
    assert not assist.is_stuck(table("7D", "2S | 5H", up=(6, 0, 0, 0)).view())
    assert not assist.is_stuck(table("2C | 5S", stock="9D", up=(1, 0, 0, 0), redeals=0).view())


def test_a_stuck_game_is_lost():
    ends = [list(random_states(seed, 3, 200))[-1] for seed in range(12)]
    stuck = [state for state in ends if assist.is_stuck(state.view())]
    assert len(stuck) > 3
    for state in stuck:
        assert final(verdict(state)).verdict == "loss"
        assert Klondike().figures(state.view())["winnable"].ratio == 0


def test_the_natural_move():
    view = MIDDLE.view()
    natural = [assist.natural_move(view, card) for card in ("AD", "3C", "9C", "7S", "KS")]
    assert natural == ["AD-F", "3C-F", "9C-2", "7S-7", "KS-3"]
    with pytest.raises(IllegalMove, match="K♥ already has a column to itself"):
        assist.natural_move(view, "KH")
    with pytest.raises(IllegalMove, match="8♦ has nowhere to go"):
        assist.natural_move(view, "8D")


def test_words():
    def told(move):
        return words.narrate(MIDDLE.view(), move, apply(MIDDLE, move).view())

    assert told("9C-2") == "9♣ onto 10♥, turning 2♥"
    assert told("draw") == "drew 5♥"
    assert words.describe(MIDDLE.view())[1] == "Column 1: 1 face down, 9♣ 8♦ 7♠"
