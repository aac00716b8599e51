from dataclasses import replace

import pytest

from solitaires.core.cards import FRENCH
from solitaires.tui.boards.klondike.selection import FOUNDATIONS, SPREAD, Selection
from tests.tui.driver import playing
from tests.tui.test_advise_screen import UP_CARDS, advising, enter
from tests.tui.test_klondike_board import TALLEST, position, table

THROUGH = ["draw"] * 8
TO_THE_ACE = ["draw"] * 7


def seed_five(size=(80, 24), hide_stock=False, **options):
    """Its stock is 6♥ 9♥ K♠, A♠ 2♥ J♣, … and the ace of diamonds ends the sixth triple."""
    settings = {"safe_moves": False, "hide_stock": hide_stock}
    return playing("klondike", "5", size, False, settings, **options)


def spread_of(driver):
    """Each card on the screen with the mark over it, read from the cells that take its clicks."""
    rows = [row.ljust(driver.app.size.width) for row in driver.text.splitlines()]
    marks = {}
    for card in FRENCH.cards:
        if area := driver.screen.surface.canvas.area_of(Selection(SPREAD, card)):
            mark, rank, suit = (row[area.x + 1 : area.right] for row in rows[area.y :][:3])
            assert rank.strip() == FRENCH.rank_of(card).sign
            assert suit.strip() == FRENCH.suit_of(card).sign
            marks[card] = mark.strip()
    return marks


def marked(driver, sign):
    return {card for card, mark in spread_of(driver).items() if mark == sign}


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_only_drawn_cards_show_and_holding_one_shows_its_effect(size):
    async with seed_five(size) as d:
        assert spread_of(d) == {}
        await d.press("d", "d")
        assert spread_of(d) == {"6H": "", "9H": "", "KS": "▾", "AS": "", "2H": "", "JC": "e"}
        await d.press("l", "j")
        assert d.session.moves == THROUGH
        assert len(spread_of(d)) == 24
        assert (marked(d, "•"), marked(d, "+")) == ({"AD"}, {"5C", "6C", "6D"})
        assert "A♦ is 7 draws away" in d.text
        await d.press("f")
        assert d.session.moves == [*THROUGH, *TO_THE_ACE, "AD-F"]
        await d.press("e")
        assert marked(d, "×") == {"6C", "6D"}
        await d.press("u")
        assert d.session.moves[: d.session.ply] == THROUGH
        assert d.session.assists == {"known-deal"}, "it is no assist"


async def test_keys_draw_to_any_card_within_reach_and_a_refused_move_draws_nothing():
    async with seed_five() as d:
        await d.press("l", "j", "1")
        assert "A♦ does not go on K♥" in d.text
        assert d.session.moves == THROUGH
        await d.press("j", "left", "enter")
        assert d.session.view.waste[-1] == "8H"
        assert "Holding 8♥" in d.text


async def test_the_mouse():
    async with seed_five() as d:
        await d.click("look through")
        await d.click(Selection(SPREAD, "AS"))
        assert "A♠ is out of reach" in d.text
        await d.drag(Selection(SPREAD, "AD"), Selection(FOUNDATIONS[1]))
        assert d.session.moves == [*THROUGH, *TO_THE_ACE, "AD-F"]
        await d.press("u")
        await d.click(Selection(SPREAD, "AD"), times=2)
        assert d.session.moves == [*THROUGH, *TO_THE_ACE, "AD-F"]
        await d.click(Selection(SPREAD, "KS"))
        assert d.session.view.waste == ("6H", "9H", "KS")


async def test_a_limited_pass_is_not_used_up_by_one_key():
    async with seed_five(passes=1) as d:
        await d.press("l")
        assert "That uses up the last pass" in d.text
        assert d.session.moves == []
        await d.press("l")
        assert {card for card, mark in spread_of(d).items() if mark} == {"JD"}


async def test_a_setting_hides_it_and_a_replay_shows_it():
    async with seed_five(hide_stock=True) as d:
        await d.press("l", "j")
        assert (spread_of(d), "draws away" in d.text) == ({}, False)
        d.app.change_until_quit(hide_stock=False)
        await d.press("p", "right")
        assert spread_of(d).keys() == {"6H", "9H", "KS"}
        assert "look through" not in d.text


async def test_in_a_game_from_elsewhere_drawing_stops_at_a_card_to_be_typed():
    async with advising(UP_CARDS) as d:
        await d.press("l")
        assert "look through" not in d.text, "while cards are typed, l is only a letter"
        await enter(d, "9s ? 10h")
        await d.press("d")
        await enter(d, "2s 3s 4s")
        assert spread_of(d) == {"9S": "", "TH": "▾", "2S": "", "3S": "", "4S": "e"}
        await d.click(Selection(SPREAD, "TH"))
        assert "Type the 3 new cards" in d.text
        assert d.session.moves.count("draw") == 3


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
async def test_it_fits_under_a_column_from_king_to_two(size):
    down, up = TALLEST.columns[6]
    state = position(
        ["KC", "KD", "QC", "QD", "JC", "JD", f"{' '.join(down)} / {' '.join(up[:-1])}"]
    )
    state = replace(state, stock=state.stock[:24], redeals=1)
    async with table(state, size) as d:
        assert [card for card in up[:-1] if FRENCH.show(card) not in d.text] == []
        areas = [d.screen.surface.canvas.area_of(Selection(SPREAD, card)) for card in state.stock]
        assert all(area.height == 2 and area.width >= 2 for area in areas)
        assert d.text.count("▾") == 8
