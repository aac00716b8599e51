import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.text import Source
from solitaires.games.klondike.formats.programs import FORMATS, write_deal
from solitaires.games.klondike.formats.pysol import pysol_deck
from solitaires.games.klondike.formats.reading import found_deals, read_deal
from solitaires.games.klondike.table import Column
from tests.generated import mistyped

DECK = FRENCH.cards
LINE, PYSOL, SOLVITAIRE = (write_deal(DECK, name) for name in FORMATS)


def in_progress(**changes):
    """Four cards are left, two of them in column 2."""
    foundation = [card.replace("T", "10") for card in DECK if card not in ("QS", "KS", "KH", "KD")]
    piles = [[], ["Qs", "KH"], [], [], [], [], []]
    data = {"tableau piles": piles, "stock": ["KS"], "waste": ["KD"], "foundations": foundation}
    return json.dumps(data | changes).replace(', "stock', ',\n"stock').replace(', "f', ',\n"f')


def entries(text):
    return found_deals(text, Source("f"))


def position(text):
    return next(entries(text)).state(3)


def test_the_formats_as_their_programs_write_them():
    assert PYSOL.splitlines()[0].startswith("Talon: 3H 4H 5H")
    assert PYSOL.splitlines()[1:4] == ["AC", "<2C> 3C", "<4C> <5C> 6C"]
    data = json.loads(SOLVITAIRE)
    assert data["tableau piles"][3] == ["7c", "8c", "9c", "10C"]
    assert (data["stock"][-1], data["stock"][0], len(data)) == ("3H", "KS", 2)


@given(st.permutations(DECK), st.sampled_from(FORMATS))
def test_what_is_written_reads_back(deck, name):
    assert read_deal(write_deal(tuple(deck), name)) == tuple(deck)


@pytest.mark.parametrize("text", [LINE, PYSOL, SOLVITAIRE], ids=FORMATS)
@pytest.mark.parametrize(
    "saved",
    [
        str.lower,
        lambda text: text.replace("\n", "\r\n") + "\r\n",
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n\n" + text.replace("\n", "  \n\n"),
        lambda text: f"My deal of Monday\n\n{text}",
        lambda text: text.replace("TC", "10C").replace("TD", "10D"),
    ],
)
def test_a_deal_as_people_save_it(text, saved):
    assert read_deal(saved(text)) == DECK


def test_other_spellings():
    assert read_deal(PYSOL.replace(" ", ", ")) == DECK
    assert read_deal(PYSOL.replace("<", "").replace(">", "")) == DECK
    assert read_deal(SOLVITAIRE.replace('"Jc"', '"11c"').replace('"AC"', '"1C"')) == DECK
    assert read_deal(SOLVITAIRE[:-1] + ', "foundation": [[], [], [], []]}') == DECK
    assert read_deal("\n".join(DECK)) == DECK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINE.replace("QD", "QH"), "f line 1: QH appears twice, and QD is missing"),
        (PYSOL.replace("<2C>", "<AC>"), "f line 3: AC appears twice, and 2C is missing"),
        (PYSOL.replace("<5C> ", ""), "f line 4: 5C is missing"),
        (PYSOL.replace("6C", "6X"), "f line 4: '6X' is not a card"),
        (PYSOL.replace("<4C>", "4C"), "f line 4: 5C is face down on a face-up card"),
        (PYSOL.replace("AC\n", ""), "f line 1: 6 columns, where Klondike has 7"),
        (SOLVITAIRE.replace('"5c"', '"2c"'), "f line 4: 2C appears twice, and 5C is missing"),
        (SOLVITAIRE.replace('"2c"', '"2C"'), "f line 3: 3C cannot lie on face-up 2C in column 2"),
        (SOLVITAIRE.replace('"3C"', '"3c"'), "f line 3: 3C is face down on top of column 2"),
        (SOLVITAIRE.replace('"stock"', '"talon"'), "f line 9: unknown key 'talon'"),
        (SOLVITAIRE.replace('"2c"', "2"), 'f line 1: "tableau piles" must hold lists of cards'),
        (SOLVITAIRE.replace('"2c",', '"2c"'), "f line 3: not valid JSON"),
        ("{" + '"a":' + "[" * 50_000, "f line 1: not valid JSON"),
        ('{"a": [\n', "f line 1: not valid JSON"),
        ("Talon: " + "AC " * 50_000, "f line 1: longer than the limit"),
        (f"{LINE}\n{LINE}", "f line 2: a second deal"),
        (in_progress(), "f line 1: a game in progress"),
        ("", "no cards"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_deal_is_refused_with_its_card_and_line(text, message):
    with pytest.raises(InputError, match=message):
        read_deal(text, Source("f"))


def test_a_game_in_progress():
    state = position(in_progress())
    assert state.columns[1] == Column(("QS",), ("KH",))
    assert (state.stock, state.waste, state.foundations) == (("KS",), ("KD",), (13, 12, 12, 11))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (in_progress(**{"tableau piles": [["Qs", "KH"], *[[]] * 6]}), "line 1: QS is face down in"),
        (
            in_progress(stock=["5S"]).replace('"5S", "6S"', '"KS", "6S"'),
            "line 3: 6S is on its foundation without 5S",
        ),
        (SOLVITAIRE.replace('["AC"]', "[]").replace('["KS"', '["AC","KS"'), "line 9: AC makes 25"),
    ],
    ids=["face down", "foundation", "stock"],
)
def test_an_impossible_position_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        position(text)


def test_a_file_of_several_deals():
    assert [e.line for e in entries(f"Deals\n{LINE}\n\n# next\n{LINE}\n")] == [2, 5]
    assert [e.line for e in entries(f"{PYSOL}\n\n{PYSOL}")] == [1, 10]
    assert [e.line for e in entries(f"{SOLVITAIRE}\n{SOLVITAIRE}")] == [1, 10]


@given(mistyped(LINE, PYSOL, SOLVITAIRE))
def test_damaged_text_gives_a_whole_deck_or_a_message(text):
    try:
        deck = read_deal(text, Source("f"))
    except InputError as error:
        assert str(error).startswith("f") and str(error).isprintable()
    else:
        assert sorted(deck) == sorted(DECK)


def test_pysol_numbers():
    assert (pysol_deck(1)[0], pysol_deck(1)[28:32]) == ("QH", ("4H", "AC", "4D", "7S"))
    assert pysol_deck(123_456)[28:32] == ("6D", "QS", "6S", "4S")
    for number in (0, -1, 10**20 + 1):
        with pytest.raises(InputError, match="from 1 to"):
            pysol_deck(number)
