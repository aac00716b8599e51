"""Playing many deals at once, card by card. A deck is a row of places in the unshuffled pack."""

import numpy as np
from numpy.typing import NDArray

from solitaires.core.game import AnyGame
from solitaires.core.shuffle import sampling_seed
from solitaires.counting.patterns import PATTERNS
from solitaires.games.chance.game import Chance
from solitaires.games.clock.game import CENTRE, DEPTH, PILES, Clock
from solitaires.games.frustration.game import Frustration
from solitaires.games.klondike.inspection import UP_CARDS
from solitaires.lab.audit.checks import pattern_numbers

Decks = NDArray[np.intp]
Wins = NDArray[np.bool_]


def shuffled_decks(cards: int, deals: int, seed: str, batch: int) -> Decks:
    decks = np.tile(np.arange(cards), (deals, 1))
    return np.random.default_rng(sampling_seed(seed, batch)).permuted(decks, axis=1, out=decks)


def wins(game: AnyGame, pattern: tuple[str, str], decks: Decks) -> Wins:
    """Which deals are won; for deal inspection, which show the pattern."""
    match game:
        case Frustration():
            return _frustration(game, decks)
        case Chance():
            return _chance(game, decks)
        case Clock():
            return _clock(decks)
    family, label = pattern
    found = pattern_numbers(decks[:, UP_CARDS].T.astype(np.uint8))[family]
    return np.asarray(found == PATTERNS[family].index(label))


def _frustration(game: Frustration, decks: Decks) -> Wins:
    ranks = np.array([face.rank for face in game.pack.faces.values()], np.int16)[decks]
    gaps = np.abs(ranks - np.array(game.call_order, np.int16))
    if game.wrap:
        gaps = np.minimum(gaps, len(game.rank_sizes) - gaps)
    return np.asarray((gaps > game.band).all(axis=1))


def _chance(game: Chance, decks: Decks) -> Wins:
    places = game.unseen_table.places
    home = np.array([places.index(card) if card in places else -1 for card in game.pack.cards])
    lying = home[decks]  # each card as its own place; a king is -1
    in_place = lying[:, : len(places)] == np.arange(len(places))
    for pile_card in range(len(places), len(home)):
        deals, hand = np.arange(len(decks)), lying[:, pile_card]
        while len(deals):
            deals, hand = deals[hand >= 0], hand[hand >= 0]
            in_place[deals, hand] = True
            hand = lying[deals, hand]
    return np.asarray(in_place.all(axis=1))


def _clock(decks: Decks) -> Wins:
    face_down = np.full((len(decks), PILES), DEPTH)
    deals, pile = np.arange(len(decks)), np.full(len(decks), CENTRE)
    while len(deals):
        face_down[deals, pile] -= 1
        pile = decks[deals, pile + PILES * face_down[deals, pile]] % PILES
        goes_on = face_down[deals, pile] > 0  # only the fourth king finds its pile empty
        deals, pile = deals[goes_on], pile[goes_on]
    return np.asarray(~face_down.any(axis=1))
