"""The tables of next cards."""

from collections import defaultdict
from itertools import pairwise, permutations

import pytest
from gmpy2 import mpq

from solitaires.core.shuffle import shuffled
from solitaires.games import make_game
from tests.games.playing import views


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
