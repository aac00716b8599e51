import dataclasses
from random import Random

import pytest

import solitaires
from solitaires.games import GAMES, make_game


def leaves(value):
    if dataclasses.is_dataclass(value):
        value = tuple(vars(value).values())
    return (
        [leaf for part in value for leaf in leaves(part)] if isinstance(value, tuple) else [value]
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_view_is_frozen_data_that_unseen_cards_do_not_change(name):
    game, chance = solitaires.start(name, "a secret"), Random(1)
    for _ in range(5):
        if game.legal_moves:
            game.move(chance.choice(game.legal_moves))
    view, session = game.view, game._session
    assert view.legal_moves == game.legal_moves
    assert {type(leaf) for leaf in leaves(view)} <= {str, int, type(None)}
    assert "secret" not in repr(leaves(view))
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.legal_moves = ()

    unseen = make_game(name).unseen(session.view)
    swapped = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    other = solitaires.start(name, cards=[swapped.get(c, c) for c in session.deal.deck])._session
    for move in game.history:
        other.move(move)
    assert len(unseen) > 10
    assert solitaires.Game(other).view == view


def test_klondikes_view_follows_the_table():
    game = solitaires.start("klondike", "5", passes=2)
    for move in ("AC-F", "draw"):
        game.move(move)
    view = game.view
    assert view.foundations == (("AC",), (), (), ())
    assert (len(view.waste), view.stock, view.redeals_left) == (3, (None,) * 21, 1)
    assert sum(column.count(None) for column in view.columns) == 20
    for _ in range(8):
        game.move("draw")
    assert (game.view.stock[:3], game.view.redeals_left) == (view.waste, 0)


def test_rackos_view_is_that_of_the_person_to_move():
    game = solitaires.start("racko", cards=range(1, 41), players=2, people=2)
    assert (game.view.rack, game.view.face_up) == (tuple(range(19, 0, -2)), 21)
    game.move("draw")
    assert game.view.drawn == 22
    game.move("keep-10")
    view = game.view
    assert (view.seat, view.rack, view.drawn) == (1, tuple(range(20, 0, -2)), None)
    assert (view.turns, view.discards) == (((0, 21, "keep-10", 1),), (21, 1))
