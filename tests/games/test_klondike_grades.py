"""Easy, medium and hard deals."""

from dataclasses import replace
from itertools import product

import pytest

from solitaires.core.jobs import final
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.grading.picking import GRADES
from solitaires.games.klondike.grading.player import wins_of
from solitaires.games.klondike.solver.encoding import code_of
from solitaires.games.klondike.solver.verdicts import verdict
from solitaires.play.deals import Deal, read_code
from tests.games.klondike_tables import dealt

# Released: none of these may ever change. By draw and passes.
WINS_OF_100 = {
    (3, 0): [4, 3, 4, 0, 0, 85, 9, 0, 13, 5, 0, 11],
    (1, 0): [95, 36, 45, 0, 0, 97, 25, 74, 62, 61, 0, 37],
    (3, 3): [0, 0, 0, 0, 0, 14, 0, 0, 0, 0, 0, 1],
    (1, 1): [39, 0, 0, 0, 0, 0, 0, 71, 0, 0, 0, 0],
    (1, 2): [99, 0, 2, 0, 0, 99, 0, 94, 24, 56, 0, 0],
}
FOUND = {
    (3, 0): ["pin-64", "pin-11", "pin-5"],
    (1, 0): ["pin-3", "pin", "pin-22"],
    (3, 3): ["pin-141", "pin-3", "pin-2"],
    (1, 1): ["pin-125", "pin-6", "pin-2"],
}


@pytest.mark.parametrize("rules", WINS_OF_100)
def test_the_grading_player_is_frozen(rules):
    wins = [wins_of(code_of(dealt(seed, *rules)), 100, 0, 100) for seed in range(12)]
    assert wins == WINS_OF_100[rules]


@pytest.mark.parametrize("rules", FOUND)
def test_a_seed_keeps_its_deal_which_is_winnable_and_is_named_by_its_share_code(rules):
    for grade, seed in zip(GRADES[3], FOUND[rules], strict=True):
        game = Klondike(rules[0], passes=rules[1], difficulty=grade)
        deal = final(Deal(game, "pin").settled())
        assert deal.seed == seed
        assert final(verdict(game.start(deal.dealer()))).verdict == "win"
        assert final(read_code(deal.code).settled()).deck == deal.deck
        assert Deal(replace(game, difficulty=""), seed).deck == deal.deck


def test_the_grading_player_never_wins_a_lost_deal():
    states = [dealt(seed, *rules) for seed in range(30) for rules in ((3, 0), (3, 2), (1, 1))]
    lost = [state for state in states if final(verdict(state, 20_000)).verdict == "loss"]
    assert len(lost) > 20
    assert not any(wins_of(code_of(state), 100, 0, 100) for state in lost)


def test_stopping_early_changes_no_grade():
    for seed, (games, least, most) in product(range(25), GRADES[1].values()):
        code = code_of(dealt(seed, 1))
        early, whole = wins_of(code, games, least, most), wins_of(code, games, 0, games)
        assert (least <= early <= most) == (least <= whole <= most)


@pytest.mark.parametrize(("draw", "passes"), list(product((1, 3), range(4))))
def test_every_set_of_options_has_its_odds(draw, passes):
    picks = [{}, {"winnable": True}, *({"difficulty": grade} for grade in GRADES[draw])]
    for scoring in ("standard", "vegas"):
        found = [Klondike(draw, passes=passes, scoring=scoring, **pick).odds() for pick in picks]
        usual, winnable, easy, _, hard = (figures["win"].value for figures in found)
        assert usual < winnable
        assert hard < easy
        assert usual < found[0]["winnable"].value < 1 == found[2]["winnable"].value
        assert all(("money" in figures) == (scoring == "vegas") for figures in found)
