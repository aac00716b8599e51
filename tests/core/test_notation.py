from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaires.core.cards import FRENCH, PACKS, numbered
from solitaires.core.decks import read_deck
from solitaires.core.errors import InputError
from solitaires.core.notation import read_cards
from solitaires.core.text import Source, printable, read_bytes

DECK = FRENCH.cards


@pytest.mark.parametrize(
    "text",
    ["TD AS", "10d,as", " 10♦ ; A♠ ", "10♦\ufe0f\r\nA♠\ufe0f\r\n", '"TD"\t"AS"', "１０Ｄ\u00a0AS"],
)
def test_every_spelling_means_the_same(text):
    assert read_cards(text, FRENCH) == ("TD", "AS")


def test_spanish_courts_may_be_typed_by_number():
    assert read_cards("10o 11c 12e ab", PACKS["spanish40"]) == ("SO", "CC", "RE", "1B")


def test_a_title_and_empty_rows_are_passed_over():
    assert read_deck("My deal\n;;;\n\n" + "\n".join(DECK) + "\n\n", FRENCH) == DECK
    assert read_deck("Deal 3\n2 1 3", numbered(3)) == ("2", "1", "3")


def test_a_fault_names_its_cause_and_line():
    rows = [" ".join(DECK[start : start + 13]) for start in range(0, 52, 13)]
    with pytest.raises(
        InputError, match=r"^deals.txt line 3: QH appears twice, and QD is missing$"
    ):
        read_deck("\n".join(rows).replace("QD", "QH"), FRENCH, Source("deals.txt"))
    with pytest.raises(InputError, match=r"^deals.txt line 2: 'QX' is not a card"):
        read_deck("\n".join(rows).replace("QD", "QX"), FRENCH, Source("deals.txt"))
    with pytest.raises(InputError, match=r"^--cards: KS is missing \(51 cards, not 52\)$"):
        read_deck(" ".join(DECK[:-1]), FRENCH, Source("--cards"))


@pytest.mark.parametrize("count", [10_001, 1_000_000])
def test_too_many_cards_are_refused_by_the_limit(count):
    with pytest.raises(InputError, match="10,000 cards"):
        read_deck("AS " * count, FRENCH)


@given(st.text() | st.text("AT2109CDHS♠ ,\n\x1b"))
def test_any_text_is_read_or_refused_in_printable_words(text):
    try:
        assert set(read_cards(text, FRENCH)) <= set(DECK)
    except InputError as error:
        assert str(error).isprintable()
    with suppress(InputError):
        assert sorted(read_deck(text, numbered(2))) == ["1", "2"]


def test_escapes_and_line_ends_never_reach_the_terminal():
    assert printable("a\x1b[2Jb\nc\x9b\u202e") == "a\ufffd[2Jb c\ufffd\ufffd"


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    path = tmp_path / "deal.txt"
    with pytest.raises(InputError, match=r"deal\.txt: No such file"):
        read_bytes(path)
    path.write_bytes(b"AS\n\xff")
    with pytest.raises(InputError, match="larger than the limit"):
        read_bytes(path, limit=3)
