"""Klondike's figures are true of the very game on the table, whoever has played it."""

from itertools import accumulate, pairwise

import pytest

from solitaires.core.jobs import final
from solitaires.core.parts import Luck
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.external import gap_advice
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.odds.chance import forecast
from solitaires.games.klondike.odds.judging import cost_of, luck_of
from solitaires.games.klondike.rules import DRAW, after, apply
from solitaires.games.klondike.table import UNSEEN, Column
from tests.games.klondike_following import following_tops, habit_moves
from tests.games.klondike_tables import dealt


def moves_of(text):
    """`x3` is three draws."""
    words = text.split()
    return [m for word in words for m in ([DRAW] * int(word[1:]) if word[0] == "x" else [word])]


def habit_game(state):
    moves = list(habit_moves(state))
    views = [each.view() for each in accumulate(moves, apply, initial=state)]
    return [
        (before, move, then) for move, (before, then) in zip(moves, pairwise(views), strict=True)
    ]


def test_a_position_that_is_almost_surely_lost_says_so():
    line = (
        "x16 QS-7 x9 7C-1 x9 AH-F TD-6 x7 9S-6 8H-6 KH-1 8S-3 AC-F JH-1 x8 2C-F x8 5S-4 x6 4H-4 "
        "6D-6 x7 6S-2 5H-2 AD-F 2H-F 9D-5"
    )
    view = after(dealt("acc 4"), moves_of(line)).view()
    figures = final(Klondike().slow_figures(view))
    assert forecast(view).win.value < 0.02
    assert figures["win"].value <= figures["winnable"].value < 0.02


@pytest.mark.parametrize("game", [Klondike(), Klondike(1), Klondike(scoring="vegas")], ids=repr)
def test_the_chance_never_stands_above_its_ceiling(game):
    for view, _, _ in habit_game(game.start(Dealer("uw7uqa")))[::9]:
        figures = game.figures(view) | final([{}, *game.slow_figures(view, 60)])
        assert figures["win"].value <= figures["winnable"].value


def test_a_move_that_shows_no_card_has_no_luck():
    steps = habit_game(dealt("uw7uqa"))
    blind = [step for step in steps if step[0].unseen == step[2].unseen]
    assert len(blind) > 10
    assert {luck_of(*step) for step in blind} == {Luck()}
    assert any(luck_of(*step).chance for step in steps[:5])


@pytest.mark.parametrize(("seed", "move"), [("dev-60", "9H-1"), ("dev-115", "7D-6")])
def test_luck_averages_nothing_over_the_cards_that_might_turn(seed, move):
    """In these games the stock is in a tangle, which only a long plan undoes."""
    before = next(view for view, made, _ in habit_game(dealt(seed)) if made == move)
    waiting, lucks = apply(before, move), []
    for card in waiting.unseen:
        columns = [Column(c.down, (card,)) if c.up == (UNSEEN,) else c for c in waiting.columns]
        lucks.append(luck_of(before, move, waiting.but(columns=tuple(columns), deal=())).chance)
    assert sum(lucks) / len(lucks) == pytest.approx(0, abs=0.03)


def test_a_vegas_draw_that_loses_money_is_charged_in_dollars():
    line = "x1 5D-5 x2 8D-2 x1 7S-2 x2 AH-F x1 KC-1 x1"
    cost = cost_of(after(dealt("bl207", 3, 3, True), moves_of(line)).view(), DRAW)
    assert cost.money == pytest.approx(24.8, abs=3)  # as paired play-outs measure it
    assert cost.better.moves[0] != DRAW


@pytest.mark.parametrize("rules", [{}, {"draw": 1, "scoring": "vegas"}], ids=str)
@pytest.mark.parametrize(
    "kind", [{"winnable": True}, {"difficulty": "easy"}, {"difficulty": "hard"}], ids=str
)
def test_the_menu_agrees_with_the_table_on_picked_deals(rules, kind):
    game = Klondike(**rules, **kind)
    deals = [game.start(Dealer(final(game.picker.seeds(seed)))) for seed in "abcdefgh"]
    chances = [next(game.slow_figures(deal.view()))["win"].value for deal in deals]
    assert sum(chances) / len(chances) == pytest.approx(game.odds()["win"].value, abs=0.1)


@pytest.mark.parametrize("rules", [(3,), (3, 3, True)], ids=str)
@pytest.mark.parametrize("draws", [0, 8])
def test_samples_set_the_effort_behind_the_chance(rules, draws):
    view = after(dealt(5, *rules), [DRAW] * draws).view()
    few, many = (forecast(view, samples=samples).win for samples in (20, 500))
    assert (few.samples, many.samples) == (20, 500)
    assert few.value != many.value


def test_an_interval_allows_for_the_networks_own_error():
    view = after(dealt(5), [DRAW] * 8).view()
    chance = forecast(view, samples=3_000).win
    assert 0.1 < chance.value < 0.9
    assert chance.margin > 0.04


def test_drawn_cards_that_were_not_named_lower_the_chance():
    views = [view for seed in "abc" for view in following_tops(dealt(seed))[0][:12:3]]
    said = sum(gap_advice.forecast(view).win.value for view in views)
    assert 0 < said < 0.97 * sum(gap_advice.as_if_known(view).win.value for view in views)
