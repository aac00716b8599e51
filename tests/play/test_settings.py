from dataclasses import replace

import pytest

from solitaires.core.errors import InputError
from solitaires.play.settings import Settings, read_settings, write_settings


def test_two_copies_keep_each_others_changes():
    start = read_settings()
    write_settings(start, replace(start, theme="light", games={"klondike": {"draw": 1}}))
    write_settings(start, replace(start, ascii=True, games={"racko": {"players": 2}}))
    stored = read_settings()
    assert (stored.theme, stored.ascii) == ("light", True)
    assert (stored.game("klondike").draw, stored.game("racko").players) == (1, 2)


@pytest.mark.parametrize(
    "damage", [b"", b"{", b"\xff", b'{"theme": "plaid"}', b'{"ascii": 3}', b"[]"]
)
def test_damaged_settings_are_set_aside_and_never_overwritten(home, damage):
    home.mkdir()
    (home / "settings.json").write_bytes(damage)
    with pytest.raises(InputError):
        read_settings()
    write_settings(Settings(), Settings(theme="light"))
    assert read_settings().theme == "light"
    assert [path.read_bytes() for path in home.glob("settings-damaged-*")] == [damage]


def test_options_that_no_longer_work_give_the_standard_game():
    assert Settings(games={"racko": {"players": 9}}).game("racko").players == 4
