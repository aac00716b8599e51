from random import Random

import pytest

from solitaires.core.jobs import final
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import DRAW, apply, legal_moves
from tests.games.klondike_following import after_habits
from tests.games.klondike_tables import dealt, table

ADVISER = Klondike().adviser
COLUMNS = ("KC | 6H", "KD | 6D", "KH | 8D 7S", "KS | 8H")


@pytest.mark.parametrize(
    ("moves", "decided"),
    [
        ("draw", None),
        ("7S-4", None),
        ("draw 5S-1", "5S down"),
        ("7S-4 draw draw draw 5S-2", "5S down"),
        ("6H-3", "6H down"),
        ("draw 6D-3 draw", "6D down"),
    ],
)
def test_all_ways_to_do_one_thing_are_one_decision(moves, decided):
    view = table(*COLUMNS, stock="QC QD 5S", up=(0, 0, 0, 0)).view()
    assert ADVISER.decision(view, moves.split()) == decided


def test_seeing_new_cards_is_a_decision_and_so_is_spending_a_pass():
    assert ADVISER.decision(dealt(1).view(), [DRAW, DRAW]) == DRAW
    view = table(*COLUMNS, stock="QC QD 5S", up=(0, 0, 0, 0), passes=3).view()
    now, later = ([DRAW] * draws + ["5S-1"] for draws in (1, 3))
    assert ADVISER.decision(view, now) != ADVISER.decision(view, later)


@pytest.mark.parametrize("moves", [0, 5, 25, 40])
def test_whatever_a_player_decides_is_one_of_the_choices(moves):
    view, random = after_habits(dealt(4), moves).view(), Random(moves)
    choices = final(ADVISER.choices(view))
    listed = [ADVISER.decision(view, choice.moves) for choice in choices]
    assert len(set(listed)) == len(listed)
    assert choices[0] == next(ADVISER.hints(view))[0]
    for _ in range(30):
        reached, line = view, []
        while (decided := ADVISER.decision(view, line)) is None:
            reached = apply(reached, line[-1]) if line else view
            line.append(random.choice(legal_moves(reached)))
        assert decided in listed
