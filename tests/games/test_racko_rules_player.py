"""The example player does what each of its rules says, and stops when that rule is left out."""

from types import SimpleNamespace

import pytest

import solitaires
from examples.racko_rules import RULES, follow_rules


@pytest.mark.parametrize(
    ("rule", "top", "rack", "card", "move", "without"),
    [
        ("home", 60, (25, 1, 2, 3, 4, 5, 6, 7, 8, 9), 14, "keep-3", "keep-1"),
        ("fill", 60, (3, 9, 50, 22, 27, 33, 39, 1, 52, 57), 11, "keep-3", "discard"),
        ("room", 60, (3, 9, 50, 55, 20, 33, 39, 45, 52, 57), 18, "keep-4", "keep-3"),
        ("widen", 60, (3, 12, 32, 20, 27, 31, 39, 44, 54, 56), 4, "keep-2", "discard"),
        ("run", 40, (2, 6, 10, 14, 18, 22, 26, 30, 34, 38), 19, "keep-6", "discard"),
    ],
)
def test_a_rule_decides_a_move(rule, top, rack, card, move, without):
    view = SimpleNamespace(rack=rack, top=top, drawn=card, face_up=None)
    assert (follow_rules(view), follow_rules(view, set(RULES) - {rule})) == (move, without)


def test_it_finishes_deals_with_any_number_of_players():
    for opponents in 1, 2, 3:
        report = solitaires.arena(follow_rules, *["novice"] * opponents, deals=8, seed=1)
        assert report.seats[0].win_share.value > 0
