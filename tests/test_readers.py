"""Short typed text, mistyped at random, is read or refused. Files have tests of their own."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaires.core.errors import InputError
from solitaires.games import GAMES, make_game
from solitaires.games.racko.advice import read_typed_rack
from solitaires.games.racko.rack import Rules
from solitaires.play.analysis.guessing import read_guess
from solitaires.play.deals import Deal, read_code
from solitaires.play.session import Session
from tests.generated import NOISE, mistyped

CODES = (
    "sol:klondike,draw=1:x7kq2m",
    "sol:racko,players=3,bots=novice%2Cstrong,bonus:5",
    "sol:frustration,ranks=5,suits=3,jokers=1,band=1,wrap:a%20b",
    "sol:frustration,sizes=2%2C1,calls=A%2C2%2CA:1",
    "sol:frustration,ranks=2,suits=1:=AC+2C",
    "sol:chance,deck=spanish40:7",
)
MOVES = ("turn", "look", "play-2S", "draw", "9C-6", "AC-F", "take-3", "keep-10", "next")


@given(mistyped(*CODES))
def test_share_codes(text):
    with suppress(InputError):
        if deal := read_code(text):
            assert read_code(deal.code).deck == deal.deck


@given(mistyped("2 10 50 51 52 53 9 26 29 31"), mistyped("12") | st.just(""), NOISE)
def test_racks(rack, discard, seen):
    with suppress(InputError):
        question = read_typed_rack(Rules(4), rack=rack, discard=discard, drawn="", seen=seen)
        assert 0 <= question.view.cards_away <= 10


@given(mistyped("25%", "1 in 4", "0.5", "1/62"))
def test_guesses(text):
    with suppress(InputError):
        assert 0 <= read_guess(text) <= 1


@pytest.mark.parametrize("game", GAMES)
@given(move=mistyped(*MOVES))
def test_moves(game, move):
    session = Session(Deal(make_game(game), "5"))
    legal = session.game.moves(session.view)
    with suppress(InputError):
        session.move(move)
    assert set(session.moves) <= set(legal)
