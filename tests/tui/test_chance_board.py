import pytest

from tests.tui.driver import playing


async def test_the_kings_table_is_whole_before_the_look_and_lit_after_it():
    async with playing("chance", "5") as table:
        for figure in ("19.70%", "71.87%", "21.24%", "5.66%", "your pile"):
            assert figure in table.text
        await table.press("space")
        assert "The pile has 1 king" in table.text
        assert "order makes no difference" in table.text
        assert "▸one" in table.text
        await table.press("tab")
        assert "15.26%" in table.text


async def test_a_pile_card_by_its_number_and_its_chain_by_one_key():
    async with playing("chance", "1") as table:
        await table.press("space", "2")
        assert table.session.view.chains == (("AS", "3H"),)
        await table.press("1")
        assert "3H is in your hand" in table.text
        await table.press("f")
        assert table.session.view.chains[0][-1] == "KC"
        assert "10♥ → 9♦ → K♣" in table.text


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
async def test_the_end_shows_the_cards_that_lost(size):
    async with playing("chance", "1", size) as table:
        await table.press("space", *"fffff")
        assert table.session.status == "lost"
        assert "Lost, with 11 cards out of place" in table.text
        assert table.text.count("×") == 11 + 1


async def test_a_win():
    async with playing("chance", "5") as table:
        await table.press("space", *"fffff")
        assert "You won!" in table.text
        assert table.screen.presenter.ending().facts == ("Every card is home.",), "it is not rare"


async def test_a_spanish_deck_names_its_suits_and_numbers_its_courts():
    async with playing("chance", "5", deck="spanish40") as table:
        assert all(part in table.text for part in ("◉  coins", "†  swords", "25.15%"))
        assert table.text.splitlines()[2].split()[7:10] == ["10", "11", "12"]
        await table.press("space")
        inks = {
            table.screen.get_style_at(*table.place_of(f"{sign}  {name}")).color
            for sign, name in zip("◉Ψ†♣", ("coins", "cups", "swords", "clubs"), strict=True)
        }
        assert len(inks) == 4
