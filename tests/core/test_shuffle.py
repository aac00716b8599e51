import pytest

from solitaires.core.cards import FRENCH, PACKS, numbered
from solitaires.core.errors import InputError
from solitaires.core.shuffle import Dealer, clean_seed, random_seed, shuffled


@pytest.mark.parametrize(
    ("seed", "pack", "first"),
    [
        ("1", FRENCH, "QS 6C JD 3S 8H"),
        ("1", numbered(60), "51 6 24 55 42"),
        (" Año ", FRENCH, "QH 8S AH 8C"),
        ("AN\u0303O", FRENCH, "QH 8S AH 8C"),
    ],
)
def test_a_seed_keeps_its_deal(seed, pack, first):
    assert " ".join(shuffled(pack.cards, clean_seed(seed))).startswith(first)


def test_unshuffled_decks_run_suit_by_suit():
    assert FRENCH.cards[::13] == ("AC", "AD", "AH", "AS")
    assert PACKS["spanish40"].cards[6:11] == ("7O", "SO", "CO", "RO", "1C")
    assert PACKS["spanish48"].cards[::12] == ("1O", "1C", "1E", "1B")


def test_a_seed_past_the_limit_or_not_text_is_refused():
    assert clean_seed("x" * 200) == "x" * 200
    with pytest.raises(InputError, match="201 characters; the limit is 200"):
        clean_seed("x" * 201)
    with pytest.raises(InputError, match="not valid text"):
        clean_seed("\udcff")


def test_a_random_seed_is_already_clean():
    assert all(clean_seed(seed) == seed for seed in (random_seed() for _ in range(50)))


def test_a_typed_deck_seeds_its_later_shuffles_with_its_cards():
    deck = ("3", "1", "2")
    dealer = Dealer.stacked(deck)
    assert dealer.shuffle(numbered(3).cards) == deck
    assert dealer.shuffle(numbered(9).cards, "0.1") == shuffled(numbered(9).cards, "3 1 2", "0.1")


def test_a_kept_reshuffle_of_other_cards_is_made_anew():
    dealer = Dealer("1")
    dealer.shuffle(("1", "2", "3"), "0.1")
    assert sorted(dealer.shuffle(("1", "2", "4"), "0.1")) == ["1", "2", "4"]
