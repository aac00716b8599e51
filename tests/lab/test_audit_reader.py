import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaires.core.errors import InputError
from solitaires.core.jobs import final
from solitaires.core.text import Source
from solitaires.lab.audit.layouts import (
    layout_in,
    pack_layouts,
    plain_layout_in,
    read_log,
    unpack_layout,
)

ONE = "KD 2H 9C AD TS 8D 3H"
TWO = "TC 4S QC 2D 6H 5H AS"
BOTH = pack_layouts(f"{ONE} {TWO}".split())


def read(text):
    return final(read_log(text, Source("log")))


def sheet(form, gap=" ", top=""):
    return top + "".join(form.format(line.replace(" ", gap)) + "\n" for line in (ONE, TWO))


def with_signs(text, after=""):
    for letter, sign in zip("CDHS", "♣♦♥♠", strict=True):
        text = text.replace(letter, sign + after)
    return text.replace("T", "10")


@pytest.mark.parametrize(
    "text",
    [
        *(sheet("{}", gap) for gap in [" ", ",", ";", "\t", "|", ", ", " - ", "/", "", ",,"]),
        sheet("{}").lower(),
        sheet("{}").replace("\n", "\r\n"),
        sheet("{}").replace("\n", "\r"),
        sheet("\n;;;\n{}", ";").rstrip(),
        with_signs(sheet("{}")),
        with_signs(sheet("{}", ""), "\ufe0f"),
        with_signs(sheet("{}", ",")).replace("♦", " ♦"),
        sheet('"{}"', '","'),
        sheet('"Ann\nLee",won,{}'),
        sheet("2026-01-02 10:15 {} won as usual"),
        sheet("{} as usual"),
        sheet("{} as usual").lower(),
        sheet("Game 1: {} (lost)", ", "),
        sheet("#12 {}"),
        sheet("#N/A,{}", ","),
        sheet("01.02.2026;{};KS was stuck, again"),
        sheet('7,{},"two\nlines, and the QH"', ","),
        sheet("1;{};5s", ";", "Layouts as dealt\n\nno;c1;c2;c3;c4;c5;c6;c7;time\n"),
        sheet("| {} |", " | ", "3D Solitaire\n|a|b|c|d|e|f|g|\n|---|---|\n"),
        sheet("# a remark\n{}"),
        sheet("date,cards\nMonday,{}"),
        f"{ONE}\n{TWO.replace(' ', ';')}\n",
    ],
)
def test_every_usual_form_gives_the_same_layouts(text):
    assert read(text).layouts == BOTH


def test_a_header_that_numbers_the_columns_orders_them():
    rows = ["c7 c6 c5 c4 c3 c2 c1", *(" ".join(line.split()[::-1]) for line in (ONE, TWO))]
    assert read("\n".join(rows).replace(" ", ",")).layouts == BOTH


def test_headings_are_reported():
    assert read(sheet("{}", top="My log\n\ncards\n")).choices == (
        "log: lines 1 and 3 taken for a title or header",
    )


@pytest.mark.parametrize("above", [0, 2])
@pytest.mark.parametrize("gap", [" ", ","])
@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("KD 2H 9C AD TS 8D KD", "KD appears twice"),
        ("KD 2H 9C AD TS 8D", "6 cards, not 7"),
        ("2026-01-02 KD 2H", "2 cards, not 7"),
        ("KD", "1 card, not 7"),
        ("KD 2H 9C AD TS 8D 3H 4H", "8 cards, not 7"),
        (f"{ONE} then {TWO}", "'then' is not a card"),
        ("KD 2H 9X AD TS 8D 3H", "'9X' is not a card"),
        ("KD 2H 9C 14S AD TS 8D 3H", "'14S' is not a card"),
        ("ZZ 2H 9C AD TS 8D 3H", "'ZZ' is not a card"),
        ("KD 2H 9C AD TS 8D ??", r"'\?\?' is not a card"),
    ],
)
def test_a_bad_line_is_named(line, fault, gap, above):
    text = "\n".join([*[TWO] * above, line, TWO]).replace(" ", gap)
    with pytest.raises(InputError, match=f"^log line {above + 1}: {fault}(; name .*)?$"):
        read(text)


@pytest.mark.parametrize(
    "line",
    [
        "KD 2H 9C AD TS 8D as usual",
        "KD,2H,9C,AD,TS,8D,,KS was stuck",
        "KD,2H,9C,AD,TS,8D,KS was stuck",
        "KD,2H,9C,AD,TS,,8D,KS was stuck",
        "2026-01-02,,,,,,,",
        "lost my place",
        f'{ONE},"unclosed\n{ONE}',
        "x" * 20_000,
    ],
)
def test_a_note_never_stands_in_for_a_card_or_hides_a_line(line):
    with pytest.raises(InputError, match=r"^log line 2: "):
        read(f"{TWO.replace(' ', ',')}\n{line}\n{TWO}\n")


def test_every_bad_line_is_named_up_to_a_limit():
    with pytest.raises(InputError, match=r"(?s)line 2: .*line 4: 1 card, not 7$"):
        read(f"{ONE}\nKD\n{TWO}\nKD\n")
    with pytest.raises(InputError, match="not read beyond line 150"):
        read("no cards here\n" * 100_000)


def test_a_file_of_words_is_refused_and_an_empty_one_is_empty():
    with pytest.raises(InputError, match="line 1: no layout here or below"):
        read("a shopping list\n")
    assert read("\n").layouts == b""


EXTRAS = ["", "as", "Ah", "KS", "ks", "5s", "won", "2026-01-02", "#", "K♠", "Ks stuck", "x", TWO]


@given(
    st.lists(st.sampled_from(EXTRAS), max_size=2),
    st.lists(st.sampled_from(EXTRAS), max_size=2),
    st.sampled_from([ONE, ONE.lower(), ONE[:-3], ONE[:-3] + " as"]),
    st.sampled_from(["cells", "one cell", "one line"]),
)
def test_the_short_cut_agrees_with_the_rule(before, after, cards, shape):
    cells = [*before, *(cards.split() if shape == "cells" else [cards]), *after]
    cells = [" ".join(cells)] if shape == "one line" else cells
    quick = plain_layout_in(cells)
    assert not quick or unpack_layout(quick) == layout_in(cells)
