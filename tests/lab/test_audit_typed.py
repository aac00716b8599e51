from concurrent.futures import ThreadPoolExecutor

import pytest

from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.lab.audit import typed

HANDS = [FRENCH.cards[i : i + 7] for i in range(40)]


def logged():
    return [entry.cards for entry in typed.entries()]


def test_add_replace_remove_and_restore():
    assert logged() == []
    for hand in HANDS[:3]:
        typed.add(hand)
    typed.replace(typed.entries()[0], HANDS[9])
    middle = typed.entries()[1]
    typed.remove(middle)
    assert logged() == [HANDS[9], HANDS[2]]
    typed.restore(middle)
    assert logged() == [HANDS[9], HANDS[1], HANDS[2]]


def test_lines_that_cannot_be_read_keep_their_bytes(home):
    home.mkdir()
    damaged = b"# mine\r\n\xff\xfe broken\r\n\nAC 2C"
    typed.log_path().write_bytes(damaged)
    typed.add(HANDS[0])
    typed.remove(typed.entries()[-1])
    assert typed.log_path().read_bytes() == damaged + b"\n"
    assert [entry.fault[:8] for entry in typed.entries()] == ["no cards", "2 cards,"]


def test_an_edit_follows_its_line_or_is_refused():
    for hand in HANDS[:3]:
        typed.add(hand)
    first, _, third = typed.entries()
    typed.remove(first)  # as if by another copy
    typed.replace(third, HANDS[9])
    with pytest.raises(InputError, match="another window"):
        typed.replace(first, HANDS[8])
    assert logged() == [HANDS[1], HANDS[9]]


def test_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(typed.add, HANDS))
    assert sorted(logged()) == sorted(HANDS)


def test_setting_aside_overwrites_no_earlier_log():
    kept = []
    for hand in HANDS[:2]:
        typed.add(hand)
        kept.append(typed.set_aside())
    assert [tuple(path.read_text().split()) for path in kept] == HANDS[:2]
    assert logged() == []


def test_a_folder_that_cannot_be_written_is_a_message(home):
    home.write_text("a file in the folder's place")
    with pytest.raises(InputError, match="not saved"):
        typed.add(HANDS[0])
