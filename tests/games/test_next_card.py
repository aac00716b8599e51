"""The tables of next cards, and the words that are read from them."""

import re
from collections import defaultdict
from itertools import pairwise, permutations
from textwrap import wrap

import pytest
from gmpy2 import mpq

from solitaires.core.shuffle import shuffled
from solitaires.games import make_game
from solitaires.games.frustration.table import View
from tests.games.playing import all_figures, views

SMALL = [
    {"ranks": 3, "suits": 2},
    {"sizes": "2,1,2", "jokers": 1, "calls": "A A 3 2"},
    {"ranks": 6, "suits": 1, "band": 1},
]
VARIANTS = [
    ("frustration", {}),
    ("frustration", {"deck": "spanish48", "play_on": True}),
    ("frustration", {"ranks": 20, "suits": 5, "jokers": 2}),
    *(("frustration", options) for options in SMALL),
    ("chance", {}),
    ("chance", {"deck": "spanish40"}),
    ("chance", {"ranks": 3, "suits": 2}),
    ("clock", {}),
    ("klondike-deal", {}),
]


def chance_outcome(before, after):
    if not before.dealt_pile:
        return str(sum(map(after.is_king, after.pile)))
    if after.found == before.found:
        return "none"
    if after.leftovers:
        return "home" if after.leftovers[-1] == before.face_down[0] else "other"
    return "other" if after.hand else "king"


def clock_outcome(before, after):
    return "king" if after.turned[-1].startswith("K") else "other"


@pytest.mark.parametrize(
    ("name", "outcome"), [("chance", chance_outcome), ("clock", clock_outcome)]
)
def test_the_last_five_cards_match_enumeration(name, outcome):
    game = make_game(name, {})
    deal = shuffled(game.pack.cards, "5")
    seen = views(game, deal)
    ply = next(n for n, view in enumerate(seen) if len(game.unseen(view)) == 5)
    unseen = game.unseen(seen[ply])
    results = defaultdict(lambda: defaultdict(list))
    for order in permutations(unseen):
        swap = dict(zip(unseen, order, strict=True))
        played = views(game, tuple(swap.get(card, card) for card in deal))
        for before, after in pairwise(played[ply:]):
            results[before][outcome(before, after)].append(game.status(played[-1]) == "won")
    for view, rows in results.items():
        figures, total = game.figures(view), sum(map(len, rows.values()))
        assert figures["next_chance"].ratios == {r: mpq(len(w), total) for r, w in rows.items()}
        assert figures["next_win"].ratios == {r: mpq(sum(w), len(w)) for r, w in rows.items()}


@pytest.mark.parametrize(
    ("name", "outcome"), [("chance", chance_outcome), ("clock", clock_outcome)]
)
def test_each_move_lands_on_its_row(name, outcome):
    game = make_game(name, {})
    for seed in "123456":
        for before, after in pairwise(views(game, seed)):
            row = game.figures(before)["next_win"].ratios[outcome(before, after)]
            assert row == game.headline(after).ratio


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_reasons_and_prospects_fit_the_panel(name, options):
    game = make_game(name, options)
    for seed in range(12):
        seen = views(game, str(seed))
        for before, after in pairwise(seen):
            figures = all_figures(game, before)
            for since, known in ((before, figures), (before, {}), (seen[0], {})):
                words = game.reason(since, after, known)
                assert words[-1] in ".!"
                assert len(wrap(words, 25)) <= 4, words
            rows = game.prospects(before, figures)
            assert len(rows) <= 3
            assert all(len(words + value) < 25 for words, value in rows), rows


@pytest.mark.parametrize("options", SMALL)
def test_frustrations_reasons_are_true_in_every_deal(options):
    game = make_game("frustration", options)
    steps = {step for deal in permutations(game.pack.cards) for step in pairwise(views(game, deal))}
    figures = {view: all_figures(game, view) for view in {view for s in steps for view in s}}
    for before, after in steps:
        words = game.reason(before, after, figures[before])
        was, now = (figures[view]["win"].ratio for view in (before, after))
        rows = figures[before]["next_win"].ratios
        later = range(len(after.turned) + 1, len(game.pack.cards) + 1)
        could_be_caught = any(game.is_match(after.turned[-1], number) for number in later)
        assert ("you lose" in words) == bool(after.matches)
        assert ("sure to win" in words or "through the deck" in words) == (now == 1)
        assert "but" in words or after.matches or now >= was
        assert "good card" not in words or now > min(filter(None, rows.values()))
        assert "No later call" not in words or not could_be_caught
        assert "to be called" not in words or could_be_caught
        for rank in game.pack.ranks:
            if f"any {rank.name} would" in words:
                assert rows[rank.code] > now
                assert ("won it" in words) == (rows[rank.code] == 1)
                assert any(game.is_match(rank.code + "C", number) for number in later)
        left = [game.pack.rank_of(card).sign for card in game.unseen(before)]
        named = [re.split(", | or | ", row) for row, _ in game.prospects(before, figures[before])]
        counts = [sum(map(left.count, rest)) if n == "any" else int(n) for n, *rest in named]
        assert sum(counts) == game.cards_left(before)


def test_a_safe_card_that_lowers_the_chance_says_why():
    game = make_game("frustration", {})
    before = View(tuple(card for card in game.pack.cards if card not in ("2C", "7C", "KC")))
    after = View((*before.turned, "2C"))
    assert (game.headline(before).ratio, game.headline(after).ratio) == (mpq(2, 3), mpq(1, 2))
    assert "but any king would have won it" in game.reason(before, after, game.figures(before))


def test_four_kings_in_the_pile():
    game = make_game("chance", {})
    seen = views(game, (*game.unseen_table.places, "KC", "KD", "KH", "KS"))
    assert "so you have none" in game.reason(seen[0], seen[1], {})
    assert game.prospects(seen[1], {})[1] == ("47 others", "you lose")
