import random

import pytest

from solitaires.core.errors import IllegalMove
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike import stock
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import DRAW, after, apply, legal_moves
from tests.games.klondike_following import careless_moves


def positions(**options):
    for seed in range(4):
        state = Klondike(**options).start(Dealer(str(seed)))
        for move in careless_moves(state, random.Random(seed), 40):
            state = apply(state, move)
            yield state


def tops_by_drawing(state):
    """By the plain rules, with the first draw that shows each."""
    found = {}
    for draws in range(52):
        if state.waste:
            found.setdefault(state.waste[-1], draws)
        if not state.can_draw:
            break
        state = apply(state, DRAW)
    return found


@pytest.mark.parametrize("options", [{}, {"draw": 1}, {"passes": 2}, {"draw": 1, "passes": 1}])
def test_reach_and_what_a_play_does_to_it_follow_the_plain_rules(options):
    plays = 0
    for state in positions(**options):
        view = state.view()
        seen = set(view.waste + view.stock)
        reach = {card: draws for card, draws in tops_by_drawing(state).items() if card in seen}
        assert stock.within_reach(view) == reach
        for card in reach:
            drawn = after(state, stock.draws_to(view, card))
            moves = [move for move in legal_moves(drawn) if move.startswith(card)]
            assert stock.can_be_played(view, card) == bool(moves)
            for move in moves[:1]:
                then = seen & tops_by_drawing(apply(drawn, move)).keys()
                gained, lost = stock.shift_of(view, card)
                assert (set(gained), set(lost)) == (then - {*reach}, {*reach} - then - {card})
                plays += 1
    assert plays > 20


def test_a_refusal_does_not_say_where_an_unseen_card_is():
    state = apply(Klondike().start(Dealer("5")), DRAW)
    for card in (state.stock[2], state.columns[6].down[0]):
        with pytest.raises(IllegalMove, match="not among the cards that you have seen"):
            stock.draws_to(state.view(), card)


def test_the_stock_in_words():
    state = Klondike(passes=3).start(Dealer("5"))
    assert stock.stock_lines(state.view()) == []
    assert stock.stock_lines(after(state, [DRAW] * 2).view()) == [
        "Waste and stock in order: 6♥ 9♥ K♠, A♠ 2♥ J♣, then 18 unseen.",
        "Within reach: J♣ K♠. Playable: none.",
    ]
    assert stock.shift_words(after(state, [DRAW] * 8).view(), "AD") == (
        "A♦ is 7 draws away, in the next pass. Playing it would bring 5♣, 6♣ and 6♦ within reach."
    )
