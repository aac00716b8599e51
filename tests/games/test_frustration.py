from collections import Counter, defaultdict
from itertools import accumulate, permutations

import pytest
from gmpy2 import mpq

from solitaires.core.decks import read_deck
from solitaires.core.errors import IllegalMove, InputError
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from tests.games.playing import all_figures, views, why


def wins(game, seed):
    return [round(game.headline(view).value, 6) for view in views(game, seed)]


def test_seed_1_is_lost_on_the_sixth_card():
    chances = [0.016233, 0.017585, 0.019118, 0.020864, 0.022359, 0.024593, 0]
    assert wins(Frustration(), "1") == chances


def test_seed_5_is_won():
    game = Frustration()
    assert wins(game, "5")[13::13] == [0.045436, 0.127024, 0.360869, 1]
    assert game.status(views(game, "5")[-1]) == "won"


def test_the_median_game_ends_at_the_ninth_card():
    ended = accumulate(Frustration().odds()["ends"].ratios.values())
    assert next(card for card, chance in enumerate(ended, 1) if chance >= 0.5) == 9


def test_playing_on_counts_the_matches_and_stays_lost():
    game = Frustration(play_on=True)
    seen = views(game, "1")
    assert len(seen) == 53
    assert {game.status(view) for view in seen[6:]} == {"lost"}
    assert game.variant == ""
    exactly, or_more = game.match_rarity(1, game.odds())
    assert (round(float(exactly), 4), or_more) == (0.0689, 1 - game.odds()["win"].ratio)


def test_a_lost_game_refuses_another_card():
    game, dealer = Frustration(ranks=1), Dealer("1")
    lost = game.apply(game.start(dealer), "turn", dealer)
    with pytest.raises(IllegalMove, match="lost at card 1"):
        game.apply(lost, "turn", dealer)


@pytest.mark.parametrize(
    "options",
    [
        {"ranks": 2, "suits": 2},
        {"ranks": 5, "suits": 1},
        {"ranks": 2, "suits": 2, "jokers": 2},
        {"sizes": "3,0,2,1"},
        {"ranks": 3, "suits": 2, "calls": "A A 3"},
        {"ranks": 6, "suits": 1, "band": 1},
        {"ranks": 5, "suits": 1, "jokers": 1, "band": 1, "wrap": True},
    ],
)
def test_every_position_of_a_small_deck_matches_enumeration(options):
    game = Frustration(**options, play_on=True)
    endings = [views(game, deck)[-1] for deck in permutations(game.pack.cards)]
    for view in views(game, "1")[:-1] + views(game, "2")[:-1]:
        turned = len(view.turned)
        deals = [end.matches for end in endings if end.turned[:turned] == view.turned]

        def law(outcomes, total=len(deals)):  # noqa: B008
            return {str(key): mpq(n, total) for key, n in Counter(outcomes).items()}

        figures = all_figures(game, view)
        ends = law(matches[0] if matches else "win" for matches in deals)
        to_come = law(len(matches) - len(view.matches) for matches in deals)
        assert {k: p for k, p in figures["ends"].ratios.items() if p} == ends
        assert {k: p for k, p in figures["matches"].ratios.items() if p} == to_come
        assert figures["win"].ratio == ends.get("win", 0)
        assert figures["next_safe"].ratio == law(turned + 1 in m for m in deals).get("False", 0)
        by_rank = defaultdict(list)
        for end in endings:
            if end.turned[:turned] == view.turned:
                by_rank[game.pack.rank_of(end.turned[turned]).code].append(not end.matches)
        chances = {rank: mpq(len(won), len(deals)) for rank, won in by_rank.items()}
        assert figures["next_chance"].ratios == chances
        assert figures["next_win"].ratios == {r: mpq(sum(w), len(w)) for r, w in by_rank.items()}


def test_the_order_of_the_calls_does_not_matter():
    in_blocks = " ".join(rank for rank in "KQJT98765432A" for _ in range(4))
    assert Frustration(calls=in_blocks).odds()["win"] == Frustration().odds()["win"]


@pytest.mark.parametrize("calls", ["A,10,K", "ace; ten; king", "1 t 13", " a\n10\nk, "])
def test_calls_are_read_as_people_type_them(calls):
    assert make_game("frustration", {"calls": calls}).call_order[:4] == (0, 9, 12, 0)


def test_a_spanish_deck_calls_its_own_ranks():
    game = Frustration(deck="spanish40")
    assert [game.call(n).name for n in (1, 8, 10, 11)] == ["as", "sota", "rey", "as"]
    assert game.odds()["win"] == Frustration(ranks=10).odds()["win"]


@pytest.mark.parametrize("options", [{"ranks": 30, "suits": 9, "jokers": 12}, {"sizes": "1,5,2"}])
def test_any_deck_can_be_typed_back(options):
    pack = Frustration(**options).pack
    assert read_deck(" ".join(pack.cards).lower(), pack) == pack.cards
    assert len(set(map(pack.show, pack.cards))) == len(pack.cards)


@pytest.mark.parametrize(
    "options", [{"ranks": 200}, {"suits": 50}, {"band": 1}, {"ranks": 9, "band": 4}]
)
def test_slow_tables_still_account_for_every_deal(options):
    game = Frustration(**options)
    assert game.has_slow_figures(View())
    figures = all_figures(game, View())
    assert sum(figures["matches"].ratios.values()) == sum(figures["ends"].ratios.values()) == 1
    assert figures["matches"].ratios["0"] == figures["ends"].ratios["win"] == figures["win"].ratio
    assert min(figures["ends"].ratios.values()) >= 0
    chances, wins = figures["next_chance"].ratios, figures["next_win"].ratios
    assert sum(chances[row] * wins[row] for row in wins) == figures["win"].ratio


def test_ranks_that_do_the_same_share_a_row_in_a_very_wide_deck():
    game = Frustration(ranks=300, suits=2)
    view = View(("9C",))
    figures = all_figures(game, view)
    assert list(figures["next_win"].ratios) == ["A", "2", "3-8,T-300", "9"]
    assert figures["next_chance"].ratios["3-8,T-300"] == mpq(594, 599)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ranks": 2501}, "10,004 cards; the limit is 10,000"),
        ({"ranks": 0}, "--ranks runs from 1 to 10,000"),
        ({"ranks": 1000, "band": 1}, "the widest band that works is 0"),
        ({"ranks": 40, "band": 9}, "the widest band that works is 2"),
        ({"sizes": "4,x"}, "--sizes, number 2: 'x'"),
        ({"sizes": "0,0"}, "without a card"),
        ({"sizes": "4,4", "suits": 3}, "give it without them"),
        ({"ranks": 3, "calls": "A,K"}, "--calls, call 2: 'k' is not a rank"),
        ({"ranks": 1, "suits": 1, "calls": "A,A"}, "2 calls"),
        ({"deck": "spanish40", "ranks": 11}, "has 10 ranks"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        make_game("frustration", options)


def test_why_shows_this_positions_numbers():
    game = Frustration()
    text = why(game, View())
    assert all(part in text for part in ("20,904", "1,352,416", "1.6233%", "1.8316%"))
    assert "12.7024%" in why(game, views(game, "5")[26])


@pytest.mark.parametrize(
    "options",
    [{"ranks": 1}, {"sizes": "1,0", "jokers": 3}, {"band": 4}, {"ranks": 400}, {"band": 1}],
)
def test_why_copes_with_odd_decks(options):
    game = Frustration(**options, play_on=True)
    seen = views(game, "1")
    assert all("forbidden board" in why(game, view) for view in (seen[0], seen[1], seen[-2]))
    assert "No card is left" in why(game, seen[-1])
