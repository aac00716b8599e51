import pytest
from textual import events

from solitaires.lab.audit.layouts import unpack_all
from solitaires.lab.logbooks import layout_logbook, read_layout
from solitaires.tui.screens.audit import AuditScreen
from tests.lab.dealers import fewer_pairs, log_of, type_in
from tests.tui.driver import running

ONE = ("JD", "QH", "TC", "AS", "2S", "3S", "4S")
TWO = ("KD", "2H", "9C", "AD", "TS", "8D", "3H")


def auditing(size=(80, 24), worker=False):
    return running(lambda app: app.open(AuditScreen()), size, worker)


def logged():
    return [read_layout(entry.text).cards for entry in layout_logbook().entries()]


@pytest.mark.parametrize("keys", ["jdqh10cas2s3s4s", "JD QH TC AS, 2S 3♠ 4s "])
async def test_a_typed_layout_is_kept_between_runs(keys):
    async with auditing() as d:
        d.burst(*keys, "enter")
        await d.until("1 layout")
        assert logged() == [ONE]
    async with auditing() as d:
        assert "1  J♦  Q♥ 10♣  A♠  2♠  3♠  4♠" in d.text


async def test_slips_show_at_once_and_stay_until_mended():
    async with auditing() as d:
        await d.press(*"jdjd")
        assert "J♦ appears twice, in columns 1 and 2" in d.text
        await d.press(*"9xas2s3s4s", "enter")
        assert "appears twice" in d.text
        await d.press(*["left"] * 6, *"qh")
        assert "'9X' in column 3 is not a card" in d.text
        await d.press("backspace", "enter")
        assert "6 cards, not 7" in d.text
        assert logged() == []
        await d.press(*"tc", "enter")
        assert logged() == [ONE]


async def test_a_pasted_row_is_as_if_typed():
    async with auditing() as d:
        await d.type("01.02.2026;" + ";".join(TWO) + ";won")
        assert logged() == [TWO]


async def test_editing_deleting_and_undoing():
    type_in(ONE, TWO)
    async with auditing() as d:
        await d.press(*"kc", "down", "down", *"5h", "enter")
        assert logged() == [("5H", *ONE[1:]), TWO]
        await d.press("down", "delete")
        assert len(logged()) == 1
        await d.press("u", *"qhtcas2s3s4s", "enter")
        assert logged()[1:] == [TWO, ("KC", *ONE[1:])]


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_the_mouse_alone_will_do(size):
    async with auditing(size) as d:
        for card in ("K♦", "2♥", "9♣", "A♦", "10♠", "8♦", "3♥"):
            await d.click(card)
        await d.click("enter add")
        assert logged() == [TWO]
        await d.click("1  K♦")
        await d.click("del delete")
        assert logged() == []


async def test_an_unreadable_line_is_shown_and_survives(home):
    home.mkdir()
    layout_logbook().path.write_bytes(b"[/b] \xff\x1b[2J KD\n")
    async with auditing() as d:
        await d.press(*"".join(ONE), "enter")
        assert "1 layout, 1 unread" in d.text
        await d.press("down", "down", *"".join(TWO), "enter")
        assert logged() == [TWO, ONE]
        assert b"[/b] \xff\x1b[2J KD\n" in layout_logbook().path.read_bytes()


async def test_another_copys_changes_are_not_lost():
    type_in(ONE)
    async with auditing() as d:
        await d.press("down", *"5h")
        layout_logbook().replace(layout_logbook().entries()[0], " ".join(TWO))
        await d.press("enter")
        assert "changed in another window" in d.text
        type_in(TWO)
        await d.press(*"".join(ONE), "enter")
        assert logged() == [TWO, TWO, ONE]


async def test_a_layout_waits_for_a_full_disk(disk):
    async with auditing() as d:
        await d.press(*"".join(ONE), "enter")
        assert "will not take this yet" in " ".join(d.text.split())
        disk.full = False
        await d.until("1 layout")
        assert logged() == [ONE]


async def test_pasting_a_log_reading_its_report_and_starting_anew(home, tmp_path):
    log = log_of(fewer_pairs, 300)
    text = "\n".join(map(" ".join, unpack_all(log)))
    async with auditing(worker=True) as d:
        d.app.post_message(events.Paste(text))
        await d.until("These 300 layouts are suspicious")
        await d.press("tab", "end")
        assert "could have missed" in d.text
        await d.press("escape", "n", "y")
        await d.until("Too few layouts")
        (kept,) = home.glob("layouts-*.txt")
        await d.press("o")
        await d.type(str(kept))
        await d.until("Observed beside expected")
        await d.press("escape", "o")
        await d.type(str(tmp_path / "missing"))
        await d.until(lambda: "No such file" in " ".join(d.text.split()))
