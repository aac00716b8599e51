import pytest

from tests.tui.driver import playing


async def test_the_kings_table_is_whole_before_the_look_and_lit_after_it():
    async with playing("chance", "5") as table:
        for figure in ("19.70%", "71.87%", "21.24%", "15.26%", "8.06e-60%", "the pile, unseen"):
            assert figure in table.text
        await table.press("space")
        assert "1 king" in table.text
        assert "order makes no difference" in table.text
        x, y = table.place_of("25.56%")
        lit, unlit = (table.screen.get_style_at(x, row).bgcolor for row in (y, y + 1))
        assert lit != unlit


async def test_a_pile_card_by_its_number_and_its_chain_by_one_key():
    async with playing("chance", "1") as table:
        await table.press("space", "2")
        assert table.session.view.chains == (("AS", "3H"),)
        await table.press("1")
        assert "3H is in your hand" in table.text
        await table.press("f")
        assert table.session.view.chains[0][-1] == "KC"
        assert "10♥→9♦→K♣" in table.text


async def test_a_chain_runs_by_itself_and_stops_at_its_king():
    async with playing("chance", "1", settings={"animations": True}) as table:
        await table.press("space", "f")
        await table.until(lambda: not table.screen.pacer.running)
        assert [chain[-1] for chain in table.session.view.chains] == ["KH"]


async def test_the_mouse():
    async with playing("chance", "1") as table:
        await table.click(("pile", ""))
        await table.drag(("pile", "8S"), ("place", "9S"))
        assert "only in its own place" in table.text
        await table.drag(("pile", "8S"), ("place", "8S"))
        await table.click(("place", "7H"))
        await table.click(("hand", "TC"))
        assert table.session.view.chains == (("8S", "7H", "TC", "3C"),)


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_the_end_shows_the_cycles_that_lost(size):
    async with playing("chance", "1", size) as table:
        await table.press("space", *"fffff")
        assert table.session.status == "lost"
        assert "these 2 cycles have no kings" in table.text
        assert "A♣→Q♠→6♦→A♣" in table.text


async def test_a_win():
    async with playing("chance", "5") as table:
        await table.press("space", *"fffff")
        assert "YOU WON" in table.text


async def test_a_spanish_deck_has_its_own_kings():
    async with playing("chance", "5", deck="spanish40") as table:
        assert all(part in table.text for part in ("Reyes in the pile", "25.15%", "R†"))
