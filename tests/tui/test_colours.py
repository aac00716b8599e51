"""What a terminal with few colours is sent."""

import sys

import pytest
from rich.color import Color, ColorSystem

from solitaires.tui.drawing.palette import chosen_for, role_colours
from tests.terminal import PROGRAM, Terminal

THEMES = ("dark", "light", "contrast")
SYSTEMS = {"256": ColorSystem.EIGHT_BIT, "16": ColorSystem.STANDARD}
every_palette = pytest.mark.parametrize(
    ("theme", "colours"), [(t, c) for t in THEMES for c in SYSTEMS]
)


def brightness(colour):
    shares = [part / 255 for part in Color.parse(colour).triplet]
    linear = [s / 12.92 if s < 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def contrast(one, other):
    low, high = sorted(map(brightness, (one, other)))
    return high / low


@every_palette
def test_every_role_is_chosen_and_reaches_the_terminal_unrounded(theme, colours):
    chosen = chosen_for(theme, colours)
    assert set(chosen) == set(role_colours(theme, "all"))
    sent = {c: Color.parse(c).downgrade(SYSTEMS[colours]).number for c in chosen.values()}
    assert len(set(sent.values())) == len(sent)
    if colours == "256":
        for colour, number in sent.items():
            shown, meant = Color.from_ansi(number).get_truecolor(), Color.parse(colour).triplet
            assert max(abs(a - b) for a, b in zip(shown, meant, strict=True)) < 10


@every_palette
def test_words_can_be_read_and_cards_stand_out(theme, colours):
    colour = role_colours(theme, colours)
    pairs = [
        (ink, ground) for ink in ("text", "dim", "accent") for ground in ("panel", "felt", "bar")
    ]
    pairs += [("good", "panel"), ("bad", "panel"), ("on_accent", "accent")]
    pairs += [(suit, "paper") for suit in ("black", "red", "blue", "green")]
    assert [pair for pair in pairs if contrast(*(colour[role] for role in pair)) < 3] == []
    assert len({colour[role] for role in ("felt", "back", "paper")}) == 3
    assert theme == "contrast" or colour["felt"] != colour["shade"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("term", "felt"), [("xterm-256color", b"48;5;22m"), ("xterm", b";40m")])
def test_the_program_picks_the_table_for_its_terminal(term, felt, monkeypatch):
    with Terminal() as terminal:
        plain = terminal.environment | {"TERM": term, "COLORTERM": ""}
        monkeypatch.setattr(Terminal, "environment", plain)
        terminal.run([*PROGRAM, "play", "clock"]).expect("7.69%")
    assert felt in terminal.output
    assert b"38;2;" not in terminal.output
