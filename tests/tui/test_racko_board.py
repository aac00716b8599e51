import re
from dataclasses import replace

import pytest

from solitaires.core.figures import Estimate
from solitaires.core.jobs import final
from solitaires.core.parts import Choice
from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.rack import Rules, gaps
from solitaires.tui.boards.racko.piles import DISCARDS, STOCK
from solitaires.tui.boards.racko.rack import fitting
from tests.tui.driver import playing

SIZES = [(60, 20), (80, 24), (110, 32), (140, 45), (220, 70)]
DEALT = (28, 54, 12, 16, 55, 8, 42, 27, 17, 39)  # seed 5, with the 23 face up


def table(size=(80, 24), settings=None, **options):
    settings = {"bot_pace": "slow", **(settings or {})}
    return playing("racko", "5", size, worker=False, settings=settings, **options)


async def let_bots_play(driver, done):
    """Every seat, the player's too, without the wait."""
    session = driver.session
    while not done(session.view):
        session.move(
            "next" if session.view.ending else session.game.company.quick_move(session.mover_view)
        )
    driver.screen.controller.go_to(session.ply)
    await driver.settle()


def slot_text(driver, slot):
    area = driver.screen.surface.canvas.area_of(slot)
    rows = driver.text.splitlines()[area.y : area.bottom]
    return "\n".join(row[area.x + 4 : area.right] for row in rows)


@pytest.mark.parametrize("size", SIZES)
async def test_higher_numbers_stand_further_right(size):
    async with table(size) as d:
        places = {
            card: re.search(rf"(?<!\d){card}\b", slot_text(d, slot)).end()
            for slot, card in enumerate(DEALT)
        }
        by_number = [places[card] for card in sorted(DEALT)]
        assert by_number == sorted(by_number)
        assert by_number[-1] - by_number[0] > 20
        breaks = [slot for slot in range(10) if "◂" in slot_text(d, slot)]
        assert breaks == [2, 5, 7, 8]


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("4", ["take-4"]),
        ("0", ["take-10"]),
        ("d 1", ["draw", "keep-1"]),
        ("d d", ["draw", "discard"]),
        ("up enter", ["take-4"]),  # the cursor starts where the 23 belongs
        ("up down down enter", ["take-2"]),
        ("right enter right enter", ["draw", "discard"]),
        ("up escape enter space", []),  # keys left over from hurrying the bots play nothing
    ],
)
async def test_keys(keys, moves):
    async with table() as d:
        await d.press(*keys.split())
        assert d.session.moves == moves


async def test_clicks_and_drags():
    async with table() as d:
        await d.click(2)
        assert d.session.moves == ["take-3"]
        await d.press("u")
        await d.drag(DISCARDS, 4)
        assert d.session.moves == ["take-5"]
        await d.press("u")
        await d.drag(1, 2)
        assert "never move within the rack" in d.text
        await d.click(STOCK, times=2)
        assert d.session.moves == ["draw"]
        await d.drag(DISCARDS, 4)
        assert "23 is no longer on offer" in d.text
        await d.drag(STOCK, 6)
        assert d.session.moves == ["draw", "keep-7"]
        await d.press("u")
        await d.click(DISCARDS)
        assert d.session.moves == ["draw", "discard"]


async def test_a_preview_follows_the_mouse_and_plays_nothing():
    async with table() as d:
        await d.pilot.hover(offset=d.place_of(4))
        await d.settle()
        assert "take 23 into slot 5. Cards away: 6 → 5." in d.text
        assert re.search("23.*55", slot_text(d, 4))
        assert not d.session.moves


async def test_keepers_show_only_on_request():
    async with table() as d:
        assert "✓" not in d.text
        await d.press("k")
        kept = tuple(slot for slot in range(10) if "✓ keep" in slot_text(d, slot))
        assert kept == d.session.view.keepers
        assert d.text.count("needs") == 6


def test_what_fits_a_slot_leaves_room_for_its_neighbours():
    rack = (2, 10, 50, 51, 52, 53, 9, 26, 29, 31)
    assert fitting(gaps(rack, Rules())) == {s: range(48 + s, 52 + s) for s in range(6, 10)}


async def test_every_figure_is_on_an_80_by_24_screen_until_hidden():
    def count(value):
        return Estimate(value, value, value, 900, unit="count")

    async with table() as d:
        win = Estimate(0.27, 0.25, 0.29, 900, assumes="strong play by you, casual bots")
        slow = {"win": win, "match_win": replace(win, value=0.41), "turns_left": count(7.3)}
        d.show_figures(**slow | {f"away_{seat}": count(seat + 0.5) for seat in (1, 2, 3)})
        await d.press("z")
        shown = ["≈27%", "≈41%", "≈7.3", "≈1.5 away", "≈3.5 away", "6 away", "Assumes strong"]
        shown += ["57.1%", "28 outs within 1–11, 18–38", "Go out this turn", "1 in 1.19"]
        assert [words for words in shown if words not in d.text] == []
        await d.press("o", "up")
        assert [words for words in [*shown, "away"] if words in d.text] == []


async def test_the_hint_is_previewed():
    async with table() as d:
        d.show_hint(Choice(("take-5",), "take 23"))
        await d.press("z")
        assert re.search("23.*55", slot_text(d, 4))


@pytest.mark.parametrize("size", SIZES[:4])
async def test_hidden_cards_change_nothing_on_screen(size):
    async with table(size) as d:
        await let_bots_play(d, lambda view: len(view.turns) > 8 and view.mover and view.holding)
        session, before = d.session, d.text
        hidden = session.view.hidden
        swap = dict(zip(hidden, reversed(hidden), strict=True))
        state = session.state
        session.states[session.ply] = replace(
            state,
            racks=tuple(tuple(swap.get(card, card) for card in rack) for rack in state.racks),
            stock=tuple(swap[card] for card in state.stock),
            drawn=swap[state.drawn],
        )
        await d.press("z")
        assert d.text == before


async def test_bots_turns_are_told_and_can_be_hurried():
    async with table() as d:
        await d.press("5", "space")
        await d.until(lambda: d.session.view.my_turn)
        for turn in d.session.view.turns[1:]:
            assert re.search(rf"(for|discarded) {turn.discarded}\b", d.text)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("size", SIZES[:4])
async def test_a_deal_ends_with_every_rack_shown(size, players):
    async with table(size, players=players) as d:
        await let_bots_play(d, lambda view: view.ending)
        view, text = d.session.view, d.text
        shown = set(map(int, re.findall(r"\d+", text)))
        assert {card for rack in view.ending.racks for card in rack} <= shown
        assert sorted(map(int, re.findall(r"(\d+) away", text))) == sorted(view.all_away)[1:]
        assert all(f"{score} pts" in text for score in view.scores)
        await d.press("enter")
        assert d.session.view.deal == 1


async def test_a_replay_draws_and_takes_no_moves():
    async with table(single=True) as d:
        await let_bots_play(d, lambda view: view.ending)
        await d.press("p", "4", "d")
        await d.click(3)
        assert "move 0 of" in d.text
        await d.press("end")
        assert "RACK-O!" in d.text


async def test_expert_itself_moves_at_the_table_and_not_its_stand_in():
    async with playing("racko", "5", settings={"bot_pace": "quick"}, bots="expert") as d:
        game, session = d.session.game, d.session
        await d.press("d", "d")
        await d.until(lambda: not session.bot_to_move and not d.app.worker.busy)
        compiled_at = session.ply
        for _ in range(4):
            await d.press("d", "d", "space")
            await d.until(lambda: not session.bot_to_move)
        turns = [
            (game.view(state, state.mover), move)
            for state, move in list(zip(session.states, session.moves, strict=False))[compiled_at:]
            if state.mover
        ]
    assert all(move == final(game.company.slow_move(view)) for view, move in turns)
    assert any(move != quick_move("strong", view) for view, move in turns)


async def test_the_table_says_when_an_expert_waits_for_the_compilation():
    async with table(bots="expert") as d:
        d.app.worker.compiling = True
        await d.press("d", "d", "space")
        await d.until("Bot 1 is waiting for its code to be compiled")
        assert d.session.ply == 2
