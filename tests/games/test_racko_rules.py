import random
from dataclasses import replace
from fractions import Fraction

import pytest

from solitaires.core.errors import IllegalMove, InputError
from solitaires.core.shuffle import Dealer, shuffled
from solitaires.games import make_game
from solitaires.games.racko.bots import casual_slot, novice_slot
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import Rules

ONE_AWAY = (2, 10, 12, 15, 16, 17, 40, 26, 29, 31)


def stacked(game, rack, face_up, *stock):
    """A dealer who gives the player this rack, and the bots racks that descend."""
    top, players = game.table_rules.top, game.players
    rest = [card for card in range(1, top + 1) if card not in (*rack, face_up, *stock)]
    deck = [rest.pop(0) if i % players else rack[9 - i // players] for i in range(10 * players)]
    return Dealer.stacked(tuple(map(str, (*deck, face_up, *stock, *rest))))


def played(game, dealer, *moves):
    state = game.start(dealer)
    for move in moves:
        state = game.apply(state, move, dealer)
    return state


def test_seed_1_is_dealt_singly_back_slot_first():
    state = Racko().start(Dealer("1"))
    assert [rack[-1] for rack in state.racks] == [51, 6, 24, 55]
    assert state.racks[0][-2] == 42
    deck = tuple(map(int, shuffled(Racko().pack.cards, "1")))
    assert (state.discards, state.stock) == ((deck[40],), deck[41:])


def test_going_out_scores_and_the_next_deal_starts_to_the_left():
    game = Racko()
    dealer = stacked(game, ONE_AWAY, 20)
    view = game.view(played(game, dealer, "take-7"), 0)
    assert (view.scores, view.ending.winner, view.all_away[0]) == ((75, 5, 5, 5), 0, 0)
    assert (game.status(view), game.obvious_move(view)) == ("playing", "next")
    assert game.headline(view).fraction == 1
    state = played(game, dealer, "take-7", "next")
    assert state.mover == 1
    assert state.racks[1][-1] == int(shuffled(game.pack.cards, dealer.seed, "1")[0])


@pytest.mark.parametrize(
    ("scores", "status"),
    [
        ((425, 0, 0, 0), "won"),
        ((424, 494, 0, 0), "playing"),
        ((0, 495, 0, 0), "lost"),
        ((425, 495, 0, 0), "won"),
        ((425, 499, 0, 0), "lost"),
    ],
)
def test_the_match_ends_at_500_and_equal_totals_share(scores, status):
    game = Racko()
    dealer = stacked(game, ONE_AWAY, 20)
    view = game.view(game.apply(replace(game.start(dealer), scores=scores), "take-7", dealer), 0)
    assert game.status(view) == status
    if status != "playing":
        assert game.figures(view)["match_win"].fraction == (status == "won")


def test_two_players_need_a_run_unless_it_is_switched_off():
    rack = (2, 6, 10, 14, 18, 22, 39, 30, 34, 38)
    for game, status in (
        (Racko(2, single=True), "playing"),
        (Racko(2, "casual", False, True, True), "won"),
    ):
        assert game.status(game.view(played(game, stacked(game, rack, 26), "take-7"), 0)) == status


def test_a_rack_dealt_in_order_goes_out_at_once():
    game = Racko(single=True)
    assert game.status(game.view(game.start(stacked(game, range(1, 11), 20)), 0)) == "won"


def test_the_reshuffle_is_the_documented_one_and_makes_the_pile_known():
    game, dealer = Racko(), Dealer("r")
    first = game.start(dealer)
    state = played(game, dealer, *["draw", "discard"] * 19)
    cards = sorted((*first.discards, *first.stock[:-1]))
    assert state.stock == tuple(map(int, shuffled(list(map(str, cards)), "r", "0.1")))
    assert state.discards == first.stock[-1:]
    view = game.view(state, 0)
    assert view.drawable == tuple(cards)
    assert view.turns[-1].reshuffled
    assert sorted(map(int, game.unseen(view))) == sorted(sum(state.racks[1:], ()))


def test_after_100_rounds_nobody_has_won():
    game = Racko(2, single=True)
    view = game.view(played(game, Dealer("1"), *["draw", "discard"] * 200), 0)
    assert (game.status(view), view.ending.winner, view.round) == ("done", None, 100)
    assert game.figures(view)["win"].fraction == 0


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["keep-3"], "no card has been drawn"),
        (["draw", "take-3"], "must first be kept or discarded"),
        (["take-11"], "'take-11' is not a RACK-O move"),
        (["next"], "not over yet"),
        (["take-7", "draw"], "next starts another"),
    ],
)
def test_illegal_moves_say_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(Racko(), stacked(Racko(), ONE_AWAY, 20), *moves)


def test_moves_and_bots_as_people_type_them():
    assert [Racko().read_move(m) for m in (" Take3", "KEEP-03", "keep_10")] == [
        *("take-3", "keep-3", "keep-10")
    ]
    game = make_game("racko", {"bots": "Novice, casual;EXPERT"})
    assert game.levels == ("strong", "novice", "casual", "expert")
    for bots, reason in (
        ("strong,novice", "3 opponents"),
        ("genius", "no bot 'genius'"),
        ("", "no bot"),
    ):
        with pytest.raises(InputError, match=reason):
            make_game("racko", {"bots": bots})


def test_exact_figures_count_what_has_been_seen():
    game = Racko()
    dealer = stacked(game, ONE_AWAY, 50, 51, 18, 52, 53)

    def figures(*moves):
        found = game.figures(game.view(played(game, dealer, *moves), 0))
        return tuple(found[name].fraction for name in ("cards_away", "improve", "go_out"))

    assert figures() == (1, Fraction(8, 49), Fraction(8, 49))
    assert figures("draw") == (1, Fraction(8, 48), 0)
    # Bot 1 discards an out, and bot 2 takes it face up.
    round_one = ("draw", "discard", "draw", "discard", "take-3", "draw", "discard")
    assert figures(*round_one)[1] == Fraction(7, 45)
    view = game.view(played(game, dealer, *round_one), 0)
    assert (view.outs, view.slots[2][2]) == (tuple(range(19, 26)), ("taken", 18))
    assert (
        game.figures(game.view(game.start(stacked(game, ONE_AWAY, 20)), 0))["go_out"].fraction == 1
    )


def test_only_the_drawer_sees_a_drawn_card():
    game, dealer = Racko(), Dealer("1")
    before = played(game, dealer, "draw", "discard", "draw")
    assert game.view(before, 0).drawn is None
    assert before.drawn == game.view(before, 1).drawn
    assert before.drawn in game.view(before, 0).drawable
    after = game.apply(before, "keep-1", dealer)
    words = game.narrate(game.view(before, 0), "keep-1", game.view(after, 0))
    assert words == f"Bot 1 kept a card in slot 1, discarded {before.racks[1][0]}"


def test_the_draw_pile_is_always_among_the_drawable_cards():
    game, dealer, rng = Racko(3, single=True), Dealer("pile"), random.Random(1)
    state = game.start(dealer)
    while len(state.recycled) < 4:
        view = game.view(state, 0)
        assert set(state.stock) <= set(view.drawable) <= set(view.hidden)
        move = rng.choice(game.moves(game.view(state, state.mover))[:3])
        state = game.apply(state, move, dealer)


def test_novice_fills_unsettled_homes():
    rack = (2, 10, 50, 51, 52, 53, 9, 26, 29, 31)
    assert [novice_slot(rack, card, Rules()) for card in (6, 12, 13, 60)] == [None, None, 2, 9]


def test_casual_takes_only_a_gain_but_keeps_a_better_fit():
    assert casual_slot(ONE_AWAY, 20, Rules(), face_up=True) == 6
    assert casual_slot(ONE_AWAY, 57, Rules(), face_up=True) is None
    assert casual_slot(ONE_AWAY, 57, Rules(), face_up=False) == 9


def test_odds_before_the_deal_belong_to_no_seed():
    odds = Racko(bots="expert").odds()
    assert odds["win"].low < 0.322 < odds["win"].high
    assert odds["cards_away"].value == pytest.approx(5.930, abs=0.025)
    assert odds["in_order"].rows["9"] == Fraction(81, 3628800)
    assert list(Racko().slow_odds()) == []
