"""The hint, what a move costs, and the review that adds the costs up."""

from random import Random

import pytest

from solitaires.core.jobs import final
from solitaires.core.parts import Cost
from solitaires.core.shuffle import Dealer
from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import cards_away, placed
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.review import review
from solitaires.play.session import Session
from tests.games.racko_lockstep import Lockstep
from tests.games.test_racko_rules import ONE_AWAY, played, stacked

GAME = Racko(single=True)
ADVISER = GAME.adviser


def own_views(deals):
    lockstep = Lockstep(GAME.table_rules, GAME.levels)
    states = (state for n in range(deals) for state, move in lockstep.deal(n, "choices") if move)
    return [GAME.view(state, 0) for state in states if state.mover == 0]


@pytest.mark.parametrize("samples", [None, 150])
def test_the_table_the_hint_and_the_review_have_one_figure(samples):
    game = Racko(target=100)
    view = game.view(played(game, Dealer("2"), "draw"), 0)
    shown = final(game.slow_figures(view, samples))["win"]
    assert final(game.adviser.chance(view, samples)) == shown
    assert final(game.adviser.hints(view, samples))[0].chance == shown


def test_the_first_choice_shows_the_highest_chance_and_costs_nothing():
    for view in own_views(3):
        hint = final(ADVISER.hints(view, 96))
        chances = [choice.chance.value for choice in hint]
        assert chances == sorted(chances, reverse=True)
        assert all(choice.reason and 0 <= choice.behind.value <= 1 for choice in hint)
        assert final(ADVISER.judge(view, hint[0].moves[0], 96)).chance == 0


def test_a_cost_is_the_hints_gap_unless_that_is_only_noise():
    rng, blamed, excused = Random(1), 0, 0
    for view in own_views(2):
        hint, shown = final(ADVISER.hints(view, 128)), final(ADVISER.chance(view, 128))
        for choice in rng.sample(hint[:6], 2):
            cost = final(ADVISER.judge(view, choice.moves[0], 128))
            gap = shown.value - choice.chance.value
            if cost.chance:
                assert cost.chance == pytest.approx(gap)
                assert cost.chance > cost.margin
                assert cost.better == hint[0]
            else:
                assert cost.better is None
                assert gap <= 1.1 * cost.margin
            blamed, excused = blamed + bool(cost.chance), excused + (gap > 0 and not cost.chance)
    assert blamed > 3 < excused


def test_passing_over_the_winning_card_is_blamed():
    view = GAME.view(GAME.start(stacked(GAME, ONE_AWAY, 20)), 0)
    cost = final(ADVISER.judge(view, "take-1", 300))
    assert cost.chance > 0.1
    assert (cost.better.moves, cost.better.reason) == (("take-7",), "goes out")
    assert final(ADVISER.judge(view, "take-7")) == Cost()


def test_every_hope_is_a_draw_that_would_help():
    for view in own_views(2):
        hopes = list(map(int, final(ADVISER.hopes(view))))
        assert sorted(hopes) == [
            card
            for card in view.drawable
            if min(cards_away(placed(view.rack, s, card), view.rules) for s in range(10))
            < view.cards_away
        ]


def test_luck_is_named_without_a_hidden_card():
    dealer = Dealer("5")
    moves = ("draw", "discard", "draw", "keep-1")
    views = [GAME.view(played(GAME, dealer, *moves[:count]), 0) for count in range(5)]
    assert GAME.reason(views[0], views[1], {}) == f"you drew the {views[1].drawn}"
    assert GAME.reason(views[1], views[2], {}) == ""
    assert GAME.reason(views[1], views[3], {}) == "Bot 1 drew a card"
    assert GAME.reason(views[1], views[4], {}) == "Bot 1 played"


def test_the_review_adds_up_the_splits_that_the_table_showed():
    table, changes = Controller(Session(Deal(GAME, "8"))), []
    table.work_out(128)
    while table.session.status == "playing":
        table.act(quick_move("novice", table.session.view))
        table.move_bots()
        table.work_out(128)
        changes.append(table.snapshot.change)
    again = Session(Deal(GAME, "8"))
    again.follow(table.session.moves)
    deal = final(review(again, 128))
    assert deal.errors == pytest.approx(-sum(change.choice for change in changes))
    assert deal.luck == pytest.approx(sum(change.luck for change in changes))
    assert deal.errors > 0
