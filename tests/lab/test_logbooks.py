from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.games import make_game
from solitaires.lab.logbooks import RESULT_FORMS, layout_logbook, read_layout
from tests.lab.classes import tally_of

FRUSTRATION = RESULT_FORMS["Frustration"]


@pytest.fixture
def book(home):
    return layout_logbook()


def logged(book):
    return [entry.text for entry in book.entries()]


def test_add_replace_remove_and_restore(book):
    assert logged(book) == []
    book.add("abc")
    book.replace(book.entries()[0], "z")
    middle = book.entries()[1]
    book.remove(middle)
    assert logged(book) == ["z", "c"]
    book.restore(middle)
    assert logged(book) == ["z", "b", "c"]


def test_lines_that_cannot_be_read_keep_their_bytes(book, home):
    home.mkdir()
    damaged = b"# mine\r\n\xff\xfe broken\r\n\nAC 2C"
    book.path.write_bytes(damaged)
    book.add(["a"])
    book.remove(book.entries()[-1])
    assert book.path.read_bytes() == damaged + b"\n"
    assert [read_layout(text).fault[:8] for text in logged(book)] == ["no cards", "2 cards,"]


def test_an_edit_follows_its_line_or_is_refused(book):
    book.add("abc")
    first, _, third = book.entries()
    book.remove(first)  # as if by another copy
    book.replace(third, "z")
    with pytest.raises(InputError, match="another window"):
        book.replace(first, "y")
    assert logged(book) == ["b", "z"]


def test_writers_at_once_lose_nothing(book):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(book.add, ([str(n)] for n in range(40))))
    assert sorted(map(int, logged(book))) == list(range(40))


def test_setting_aside_overwrites_no_earlier_log(book):
    kept = []
    for text in "ab":
        book.add([text])
        kept.append(storage.set_aside(book.path))
    assert [path.read_text() for path in kept] == ["a\n", "b\n"]
    assert logged(book) == []


def test_a_folder_that_cannot_be_written_is_a_message(book, home):
    home.write_text("a file in the folder's place")
    with pytest.raises(InputError, match="not saved"):
        book.add(["a"])


@pytest.mark.parametrize(
    ("form", "options", "words"),
    [
        ("Frustration", {}, ""),
        (
            "Frustration",
            {"deck": "spanish40", "suits": 1, "jokers": 2},
            "spanish40, 1 suit, 2 jokers",
        ),
        ("Frustration", {"ranks": 10, "band": 1, "wrap": True}, "10 ranks, band 1, wrap"),
        ("Frustration", {"sizes": "4,4,3", "calls": "a,2"}, "sizes 4,4,3, calls A 2"),
        ("Frustration", {"suits": 1_000, "ranks": 2}, "2 ranks, 1,000 suits"),
        ("Chance", {"deck": "spanish40", "ranks": 5, "suits": 3}, "spanish40, 5 ranks, 3 suits"),
    ],
)
def test_a_stored_list_that_is_named_by_words_goes_on(home, monkeypatch, form, options, words):
    form = RESULT_FORMS[form]
    game = make_game(form.game, options)
    monkeypatch.setattr(type(game), "variant", "reworded")
    tag = words and "-" + sha256(words.encode()).hexdigest()[:6]
    stored = home / "results" / f"{game.name}-{form.measure}{tag}.txt"
    stored.parent.mkdir(parents=True)
    stored.write_text(f"# {game.title} {words}\nlost\n")
    form.logbook(game).add(["won"])
    assert stored.read_text().endswith("lost\nwon\n")


def test_a_new_list_is_named_by_its_options_and_counts_for_them_alone(home, monkeypatch):
    games = [make_game("frustration", {"ranks": ranks}) for ranks in (13, 5)]
    for size, game in enumerate(games, 1):
        FRUSTRATION.logbook(game).add(["lost, card 3"] * size)
    monkeypatch.setattr(type(games[1]), "variant", "reworded")
    assert FRUSTRATION.logbook(games[1]).path.exists()
    assert [tally_of(home, game=game).games for game in [*games, make_game("clock")]] == [1, 2, 0]
