import re

import pytest

from tests.tui.driver import playing


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_all_28_patterns_show_their_chance_now_and_before(size):
    async with playing("klondike-deal", "1", size) as table:
        await table.press("space", "space", "space", "tab")
        assert len(re.findall(r"\d%", table.text)) == 2 * 28
        await table.press("o")
        assert "%" not in table.text


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_end_names_the_patterns_and_their_rarity(size):
    async with playing("klondike-deal", "1", size) as table:
        await table.press(*["space"] * 8)
        names = ("One pair", "3-rank straight", "6 of a colour", "4 of a suit")
        rarities = ("1 in 11.2", "6 or more of a colour", "1 in 10.1", "1 to 3 pairs")
        assert all(part in table.text for part in names + rarities)
        await table.press("enter")
        assert table.session.ply == 0
        assert table.session.deal.seed != "1"


async def test_each_patterns_cards_can_be_lit():
    async with playing("klondike-deal", "1") as table:
        for _ in range(7):
            await table.click("tableau")
        assert "In yellow: 6 of a colour" in table.text
        assert table.text.count("•") == 6
        await table.press("down")
        assert table.text.count("•") == 4
        await table.click("One pair")
        assert table.text.count("•") == 2


async def test_typing_in_another_programs_cards():
    async with playing("klondike-deal", "1") as table:
        await table.press("t")
        await table.type("2c 2d 2c")
        assert "2C appears twice" in table.text
        await table.press("escape", "t")
        await table.type("2c, 2♦, 2h, 2s, 9c, 9d, 9h")
        assert "1 in 214,398" in table.text
        assert "1 in 595" in table.text


async def test_the_inspected_deal_can_be_played():
    async with playing("klondike-deal", "1", worker=False) as table:
        await table.press(*["space"] * 7, "k")
        assert (table.session.game.name, table.session.deal.seed) == ("klondike", "1")
