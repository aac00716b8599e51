"""The hint, what a move costs, and the review that adds the costs up."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from solitaires.core.figures import Estimate
from solitaires.core.jobs import final
from solitaires.core.parts import Cost, Luck, Reason
from solitaires.core.shuffle import Dealer
from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.estimates import Sampler
from solitaires.games.racko.game import Racko
from solitaires.play.analysis.changes import NOISE, Split
from solitaires.play.analysis.review import review
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from tests.games.racko_lockstep import Lockstep
from tests.games.test_racko_rules import ONE_AWAY, played, stacked

GAME = Racko(single=True)
ADVISER = GAME.adviser
HALF, NOISE = Estimate.of_share(50, 100), NOISE["chance"]
REVISIONS = [step / 1000 for step in range(-80, 81)]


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
                assert not cost.uncharged
                assert cost.better == hint[0]
            else:
                assert cost.better is None
                assert gap <= 1.1 * cost.margin
                assert max(cost.uncharged, 0) == pytest.approx(gap)
            blamed, excused = blamed + bool(cost.chance), excused + (gap > 0 and not cost.chance)
    assert blamed > 3 < excused


def test_passing_over_the_winning_card_is_blamed():
    view = GAME.view(GAME.start(stacked(GAME, ONE_AWAY, 20)), 0)
    cost = final(ADVISER.judge(view, "take-1", 300))
    assert cost.chance > 0.1
    assert (cost.better.moves, cost.better.reason) == (("take-7",), Reason("goes out"))
    assert final(ADVISER.judge(view, "take-7")) == Cost()


def table_after(seed, moves):
    table = Controller(Session(Deal(GAME, seed)))
    for move in moves.split():
        table.act(move)
        table.move_bots()
    return table


def hopes_of(view):
    return set(map(int, final(ADVISER.hopes(view))))


def luck_of(view, card):
    after = replace(view, holding=True, drawn=card, stock_size=view.stock_size - 1)
    return final(ADVISER.luck(view, "draw", after, 64)).chance


def test_hopes_can_be_drawn_and_are_the_lucky_cards():
    for view in own_views(1):
        hopes = hopes_of(view)
        if view.holding:
            assert not hopes
            assert final(ADVISER.luck(view, "discard", replace(view, drawn=None))) == Luck()
            continue
        assert hopes <= set(view.drawable)
        for card in view.drawable:
            luck = luck_of(view, card)
            splits = (Split(HALF, HALF, 0, luck, revision, NOISE) for revision in REVISIONS)
            assert (-1 if card in hopes else 1) not in {split.fortune for split in splits}


def test_luck_averages_zero_over_draws_that_are_not_equally_likely():
    late = [view for view in own_views(4) if view.cards_away == 1 and not view.holding]
    weighted, even = [], []
    for view in late:
        lucks = {card: luck_of(view, card) for card in view.drawable}
        fresh = Sampler(view, GAME.levels).play(range(5000, 6000))["next_card"]
        weighted.append(fmean(lucks[card] for card in fresh))
        even.append(fmean(lucks.values()))
    assert abs(fmean(weighted)) < 0.005
    assert max(map(abs, even)) > 0.01


def test_buried_cards_are_not_hoped_for():
    view = table_after("tq9", "take-3 take-7 take-10 take-8 take-1 take-6 take-2").session.view
    assert not hopes_of(view) & {16, 17}
    assert "Buried in the discards: 16–17." in GAME.describe(view)


def test_a_card_in_another_rack_can_come_only_from_an_opponent():
    view = table_after("4", "take-8").session.view
    assert 58 in {slot.card for slots in view.slots[1:] for slot in slots} - hopes_of(view)
    assert "Only from an opponent: 58." in GAME.describe(view)


@pytest.mark.parametrize(
    ("seed", "moves", "card", "is_lucky"), [("mdy5w8", "", 55, False), ("4", "take-8", 9, True)]
)
def test_a_draw_is_lucky_if_it_was_hoped_for(seed, moves, card, is_lucky):
    table = table_after(seed, moves)
    hopes = hopes_of(table.session.view)
    table.act("draw")
    table.start_analysis(None)
    assert table.session.view.drawn == card
    assert (card in hopes) == (table.snapshot.change.fortune == 1) == is_lucky


def test_luck_is_named_without_a_hidden_card():
    dealer = Dealer("5")
    moves = ("draw", "discard", "draw", "keep-1")
    views = [GAME.view(played(GAME, dealer, *moves[:count]), 0) for count in range(5)]
    assert GAME.adviser.luck_words(views[0], views[1]) == f"you drew the {views[1].drawn}"
    assert GAME.adviser.luck_words(views[1], views[2]) == ""
    assert GAME.adviser.luck_words(views[1], views[3]) == "Bot 1 drew a card"
    assert GAME.adviser.luck_words(views[1], views[4]) == "Bot 1 played"


def test_the_review_adds_up_the_splits_that_the_table_showed():
    table, changes = Controller(Session(Deal(GAME, "8"))), []
    table.start_analysis(128)
    while table.session.status == "playing":
        table.act(quick_move("novice", table.session.view))
        table.move_bots()
        table.start_analysis(128)
        changes.append(table.snapshot.change)
    again = Session(Deal(GAME, "8"))
    again.follow(table.session.moves)
    deal = final(review(again, 128))
    assert deal.chance.errors == pytest.approx(-sum(change.choice for change in changes))
    assert deal.chance.luck == pytest.approx(sum(change.luck for change in changes))
    assert deal.chance.errors > 0
