import pytest

from tests.tui.driver import playing


async def test_only_the_lit_pile_can_be_turned():
    async with playing("clock", "5") as table:
        assert "7.69%" in table.text
        await table.click(2)
        assert "comes from the centre" in table.text
        await table.click(12)
        await table.click(table.session.view.next_pile)
        assert table.session.ply == 2


@pytest.mark.parametrize(("seed", "words"), [("5", "You won"), ("1", "came with 10 cards to go")])
async def test_a_held_space_plays_to_the_end(seed, words):
    async with playing("clock", seed) as table:
        table.burst(*["space"] * 60)
        await table.until(words)
        assert table.session.deal.seed == seed


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (100, 30), (80, 50), (140, 45), (200, 60)])
async def test_no_pile_covers_another(size):
    async with playing("clock", "5", size) as table:
        piles = [table.screen.surface.canvas.area_of(pile) for pile in range(13)]
        assert len({pile.size for pile in piles}) == 1
        assert not any(a.overlaps(b) for n, a in enumerate(piles) for b in piles[:n])
