"""However cards are written and saved, they are read as they were meant, or refused."""

import os
from functools import partial
from random import Random

import pytest

from solitaires.core.cards import FRENCH, PACKS, numbered
from solitaires.core.decks import read_deck
from solitaires.core.documents import read_document
from solitaires.core.errors import InputError
from solitaires.core.jobs import final
from solitaires.core.notation import read_cards
from solitaires.core.text import Source
from solitaires.games.klondike.formats.partial import read_view
from solitaires.games.klondike.formats.programs import write_deal
from solitaires.games.klondike.formats.reading import found_deals
from solitaires.games.racko.advice import read_typed_rack
from solitaires.games.racko.rack import Rules
from solitaires.lab.audit.layouts import read_log, unpack_all
from tests.writing import (
    FOREIGN_SPELLINGS,
    LISTS,
    PILES,
    SPELLINGS,
    TABLES,
    columns_of,
    digits_of,
    joined,
    workbook,
)

CASES = int(os.environ.get("WRITING_CASES", "300"))
CELL_GAPS = [",", ";", "\t", " | "]
GAPS = [*CELL_GAPS, " ", ", ", "-", "/", "  "]
TITLES = [
    "My deals",
    "Class 9C",
    "3D Solitaire",
    "As dealt",
    "Día 3",
    "2026-01-02",
    "Game 7",
    "纸牌",
]
NOTES = ["won", "ganó", "", "5s", "KS was stuck", "as usual", "9C", "12", "1/2/2026", "Pupil 3"]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "cp437", "shift_jis"]


def shuffled(rng, cards=FRENCH.cards):
    return tuple(rng.sample(cards, len(cards)))


def spelt(rows, spell):
    return [[cell and spell(cell) for cell in row] for row in rows]


def any_spelling(rng):
    return rng.choice([str, rng.choice([*SPELLINGS.values()])])


def spoilt(rng, rows):
    """Rows of cards as text, perhaps with other spellings, columns, titles and separators."""
    cut = rng.randrange(len(rows) + 1) if rng.random() < 0.3 else 0
    other = rng.choice([*SPELLINGS.values(), *FOREIGN_SPELLINGS.values()])
    spellings = rng.sample([other, any_spelling(rng)], 2) if cut else [any_spelling(rng)] * 2
    rows = spelt(rows[:cut], spellings[0]) + spelt(rows[cut:], spellings[1])
    width = max(map(len, rows))
    if rng.random() < 0.3:
        rows = [row + [""] * (width - len(row)) for row in rows]
    header = list(map(rng.choice(["Card {}", "c{}", "{}"]).format, range(1, width + 1)))
    if rng.random() < 0.15 and all(map(all, rows)):
        rows, header = [[" ".join(row)] for row in rows], ["Cards"]
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        cells = rng.choice(
            [
                [str(n) for n in range(1, len(rows) + 1)],
                [rng.choice(NOTES)] * len(rows),
                rng.choices(NOTES, k=len(rows)),
            ]
        )
        before = rng.random() < 0.5
        titled = zip(["Note", *cells], [header, *rows], strict=True)
        header, *rows = ([cell, *row] if before else [*row, cell] for cell, row in titled)
    if rng.random() < 0.4:
        rows = [header, *rows]
    rows = [[title] for title in rng.sample(TITLES, rng.choice([0, 0, 1, 2]))] + rows
    cut = rng.randrange(len(rows)) if rng.random() < 0.2 else 0
    return joined(rows[:cut], rng.choice(GAPS)) + joined(rows[cut:], rng.choice(GAPS))


def saved(rng, text):
    if rng.random() < 0.05:
        return workbook(Cards=[line.split("\t") for line in text.splitlines()])
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r", "\n\n"]))
    return text.encode(rng.choice(["utf-8", rng.choice(ENCODINGS)]), "replace")


def deals_in(text, source):
    return [deal.deck for deal in found_deals(text, source)]


def layouts_in(text, source):
    layouts = final(read_log(text, source)).layouts
    return unpack_all(layouts)


def some_deals(rng):
    decks = [shuffled(rng) for _ in range(rng.choice([1, 1, 2, 3]))]
    if rng.random() < 0.3:
        return decks, spoilt(rng, [list(deck) for deck in decks])
    shapes = [*LISTS.values(), *PILES.values(), *TABLES.values()]
    forms = [
        lambda deck: digits_of(deck) + "\n",
        lambda deck: write_deal(deck, "pysol") + "\n",
        lambda deck: write_deal(deck, "solvitaire") + "\n",
        *[lambda deck: spoilt(rng, rng.choice(shapes)(deck))] * 6,
    ]
    return decks, "".join(rng.choice(forms)(deck) for deck in decks)


def some_layouts(rng):
    layouts = [shuffled(rng)[:7] for _ in range(rng.choice([1, 3, 12]))]
    return layouts, spoilt(rng, [list(layout) for layout in layouts])


def a_deck(rng):
    deck = shuffled(rng)
    return deck, spoilt(rng, rng.choice([*LISTS.values()])(deck))


KINDS = {
    "deals": (some_deals, deals_in),
    "log": (some_layouts, layouts_in),
    "deck": (a_deck, lambda text, source: read_deck(text, FRENCH, source)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_spoilt_file_gives_its_own_cards_or_a_refusal(kind, tmp_path):
    write, read = KINDS[kind]
    path, accepted = tmp_path / "cards", 0
    for case in range(CASES):
        rng = Random(case)
        cards, text = write(rng)
        path.write_bytes(saved(rng, text))
        source = Source("cards")
        try:
            found = read(read_document(path, FRENCH, source), source)
        except InputError as error:
            assert str(error).startswith("cards"), text
        else:
            assert found == cards, f"case {case}:\n{text}"
            accepted += 1
    assert accepted > CASES / 4  # refusing everything would pass too


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_is_read_everywhere(spelling):
    rng, spell = Random(spelling), SPELLINGS[spelling]
    for gap in GAPS:
        deck = shuffled(rng)
        layouts = [deck[:7], deck[7:14]]
        assert layouts_in(joined(spelt(layouts, spell), gap), Source("f")) == layouts
        assert read_cards(gap.join(map(spell, deck[:3])), FRENCH) == deck[:3]
        for name, shape in (LISTS | PILES | (TABLES if gap in CELL_GAPS else {})).items():
            text = joined(spelt(shape(deck), spell), gap)
            assert deals_in(text, Source("f")) == [deck], text
            assert name not in LISTS or read_deck(text, FRENCH, Source("f")) == deck


@pytest.mark.parametrize("pack", [PACKS["spanish40"], numbered(40)], ids=["spanish", "numbers"])
def test_other_packs(pack):
    accepted = 0
    for case in range(CASES):
        rng = Random(case)
        deck = shuffled(rng, pack.cards)
        rows = spelt(rng.choice([*LISTS.values()])(deck), rng.choice([str, str.lower, pack.show]))
        assert read_deck(joined(rows, rng.choice(GAPS)), pack, Source("f")) == deck
        if rng.random() < 0.5:
            rows = [[str(n), *row] for n, row in enumerate(rows, 1)]
        if rng.random() < 0.3:
            rows = [[*row, rng.choice(NOTES)] for row in rows]
        text = joined([[rng.choice(TITLES)], *rows], rng.choice(GAPS))
        try:
            assert read_deck(text, pack, Source("f")) == deck, text
            accepted += 1
        except InputError as error:
            assert str(error).startswith("f")
    assert accepted > CASES / 4


def test_racks():
    frames = ["{}", "{}.", "({})", "[{}]", '"{}"', " {}\r\n", "{};"]
    spoilt_frames = ["Rack: {}", "Rack 2: {}", "1. {}", "{} (3 away)", "-{}", "{} 1/2/2026"]
    for case in range(CASES):
        rng = Random(case)
        rack = tuple(rng.sample(range(1, 61), 10))
        numbers = map(rng.choice(["{}", "{:02}", "'{}'"]).format, rack)
        frame = rng.choice(frames + spoilt_frames)
        text = frame.format(rng.choice([*GAPS, "\n", "–", " - "]).join(numbers))
        try:
            question = read_typed_rack(Rules(4), rack=text, discard="", drawn="", seen="")
        except InputError:
            assert frame in spoilt_frames, text
        else:
            assert question.view.rack == rack, text


MARKED = {
    "dash": lambda up, down: " ".join([up, "".join(f"-{card}" for card in down)]),
    "dashes": lambda up, down: " -".join([up, *down]),
    "star": lambda up, down: " ".join([f"*{up}", *down]),
    "brackets": lambda up, down: " ".join([up, *(f"({card})" for card in down)]),
    "bar": lambda up, down: f"{up} / {' '.join(down)}",
    "small letters": lambda up, down: " ".join([up, *map(str.lower, down)]),
}


@pytest.mark.parametrize("mark", MARKED)
@pytest.mark.parametrize("form", ["{columns}\n{stock}", "Talon: {stock}\n{columns}", "one line"])
def test_columns_with_their_marked_face_up_card_first_are_refused(mark, form):
    deck = shuffled(Random(6))
    columns = "\n".join(MARKED[mark](cards[-1], cards[-2::-1]) for cards in columns_of(deck))
    text = form.format(columns=columns, stock=" ".join(deck[28:]))
    if form == "one line":
        text = " ".join([*columns.split("\n"), *deck[28:]])
    for read in (deals_in, partial(read_view, draw=1)):
        with pytest.raises(InputError, match=r"^f line \d: the marks in .* face down"):
            read(text, Source("f"))


def test_a_mark_that_sets_apart_the_last_card_of_a_column_is_harmless():
    deck = shuffled(Random(6))
    for form in ("{} / {}", "[{}] {}", "{} *{}"):
        columns = [form.format(" ".join(cards[:-1]), cards[-1]) for cards in columns_of(deck)]
        assert deals_in("\n".join([*columns, " ".join(deck[28:])]), Source("f")) == [deck]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('<?xml version="1.0"?>\n<kpat-game game-type="klondike">\n<move pile="talon">', "KPat"),
        ("# a game\nnaloT: 4H AC 4D\nQH", "KSolve"),
    ],
)
def test_other_programs_files_are_refused_by_name(text, name):
    for read in (deals_in, partial(read_view, draw=1)):
        with pytest.raises(InputError, match=f"^f line 2: this is a {name}"):
            read(text, Source("f"))
