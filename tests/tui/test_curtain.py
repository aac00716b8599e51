"""On every route between screens, a rack shows only to the person who lifted the curtain."""

import re
from random import Random

import pytest

from solitaires.tui.screens.page import PageScreen
from solitaires.tui.table.screen import TableScreen
from tests.tui.driver import playing

KEYS = [*"yyyyyyyppppeeedd15urwx?vn,", "right", "end", *["escape"] * 7]


def family(seed="1", **more):
    return playing("racko", seed, worker=False, players=2, people=2, names="Ann,Ben", **more)


class Onlooker:
    """Knows who holds the keyboard only from the curtains that it has seen, in every frame."""

    def __init__(self, driver):
        self.driver, self.holder = driver, None
        self.asked, self.seen, self.leaks = None, set(), []
        self._pages, self._lifting = {}, False
        display = driver.app._display
        driver.app._display = lambda *frame: (display(*frame), self.look())

    async def press(self, *keys):
        for key in keys:
            self.look()
            if key == "y" and self.asked:
                self.holder, self._lifting = self.asked, True
            await self.driver.press(key)
            self._lifting = False
            self.look()
            assert not self.leaks, self.leaks[0]

    def look(self):
        screen, text = self.driver.screen, self.driver.text
        asked = re.search(r"Pass the keyboard to (\w+)", text)
        self.asked = asked and asked[1]
        if asked and not self._lifting:
            self.holder = None
        owners = set(self._owners(text))
        if isinstance(screen, PageScreen) and "help" not in screen.heading()[0]:
            owners.add(self._pages.setdefault(screen, self.holder))
        self.seen |= {(type(screen).__name__, owner) for owner in owners}
        if owners - {self.holder, None}:
            self.leaks.append(f"{self.holder} holds the keyboard, and sees:\n{text}")

    def _owners(self, text):
        rows = {tuple(map(int, re.findall(r"\d+", line)))[:10] for line in text.splitlines()}
        for table in self.driver.app.screen_stack:
            if isinstance(table, TableScreen) and not table.controller.session.state.ending:
                racks = zip(
                    table.controller.session.seats,
                    table.controller.session.state.racks,
                    strict=True,
                )
                yield from (seat.name for seat, rack in racks if rack in rows)


@pytest.mark.parametrize("route", ["p e y", "p e", "p y p y escape", "p y v e y escape"])
async def test_a_table_is_covered_once_the_keyboard_has_left_it(route):
    async with family() as d:
        await Onlooker(d).press("y", "1", "y", *route.split(), "escape")
        assert ("Pass the keyboard to Ben" in d.text, "Replay" in d.text) == (True, False)


async def test_a_page_that_one_person_left_open_is_not_shown_to_the_next():
    async with family() as d:
        await d.press("y", "1", "y", "w")
        d.app.visit("library")  # as the command palette does
        await d.until("Saved games")
        await d.press("p", "y", "escape")
        assert "Pass the keyboard to Ben" in d.text


async def test_help_does_not_take_the_keyboard_away():
    async with family() as d:
        onlooker = Onlooker(d)
        await onlooker.press("y", "?", "escape")
        assert (onlooker.asked, onlooker.holder) == (None, "Ann")


@pytest.mark.parametrize("seed", range(3))
async def test_random_keys_never_show_a_rack_before_its_owner_lifts_the_curtain(seed):
    chance = Random(seed)
    async with family(str(seed)) as d:
        onlooker = Onlooker(d)
        await onlooker.press("y", "1")
        for _ in range(200):
            if isinstance(d.screen, TableScreen) and len(d.app.screen_stack) < 6:
                await onlooker.press("y" if onlooker.asked and chance.random() < 0.5 else "z")
                await onlooker.press(chance.choice(KEYS))
            elif "Enter deals a game" in d.text:
                d.app.writer.flush()
                await onlooker.press(*chance.choice(["r", "lp", "lv"]))
            else:
                await onlooker.press("escape")
    screens, owners = map(set, zip(*onlooker.seen, strict=True))
    assert {"PlayScreen", "ReplayScreen", "ReviewScreen", "Ann", "Ben"} <= screens | owners
