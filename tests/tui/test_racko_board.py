import re
from dataclasses import replace

import pytest

from solitaires.core.figures import Estimate
from solitaires.core.jobs import final
from solitaires.core.parts import Choice
from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.rack import spans
from solitaires.games.racko.words import turn_words
from solitaires.tui.boards.racko.felt import DISCARDS, STOCK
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
            "next"
            if session.view.ending
            else session.game.multiplayer.quick_move(session.mover_view)
        )
    driver.screen.controller.go_to(session.ply)
    await driver.settle()


def slot_text(driver, slot):
    area = driver.screen.surface.canvas.area_of(slot)
    rows = driver.text.splitlines()[area.y : area.bottom]
    return "\n".join(row[area.x : area.right] for row in rows)


@pytest.mark.parametrize("size", SIZES)
async def test_the_rack_is_ten_cards_over_their_slots_numbers(size):
    async with table(size) as d:
        for slot, card in enumerate(DEALT):
            assert re.findall(r"\d+", slot_text(d, slot)) == [str(card), str(slot + 1)]
            assert "╭" in slot_text(d, slot)


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("4", ["take-4"]),
        ("0", ["take-10"]),
        ("d 1", ["draw", "keep-1"]),
        ("d d", ["draw", "discard"]),
        ("right enter", ["take-4"]),  # the cursor starts where the 23 belongs
        ("right left left enter", ["take-2"]),
        ("up enter up enter", ["draw", "discard"]),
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
        assert "Enter puts 23 in place of 55: 5 cards to change." in d.text
        assert re.search("(?s)23.*55", slot_text(d, 4))
        assert not d.session.moves


async def test_keepers_stand_up_on_request_and_the_gaps_say_what_they_need():
    def standing():
        return tuple(slot for slot in range(10) if slot_text(d, slot).startswith("╭"))

    async with table() as d:
        assert not standing()
        await d.press("k")
        assert standing() == d.session.view.keepers
        tops = d.text.splitlines()[d.screen.surface.canvas.area_of(0).y][:52]
        assert re.findall(r"[\d–]+", tops) == [spans(gap.cards) for gap in d.session.view.gaps]


async def test_every_figure_is_on_an_80_by_24_screen_until_hidden():
    def count(value):
        return Estimate(value, value, value, 900, unit="count")

    async with table() as d:
        win = Estimate(0.27, 0.25, 0.29, 900, assumes="you play well")
        slow = {"win": win, "match_win": replace(win, value=0.41), "turns_left": count(7.3)}
        d.screen.controller.analysis.hopes = ("20", "2", "1", "3")
        d.show_figures(**slow | {f"away_{seat}": count(seat + 0.5) for seat in (1, 2, 3)})
        await d.press("z")
        first = ["≈27%", "≈41%", "≈1.5 cards to change", "≈3.5 cards to change", "play well"]
        first += ["if you draw", "any of 1–3, 20"]
        assert [words for words in first if words not in d.text] == []
        await d.press("tab")
        second = ["≈7.3", "Go out this turn", "28 of 49", "4 cards in order", "900 trials"]
        assert [words for words in second if words not in d.text] == []
        await d.press("o", "right")
        assert [words for words in [*first, *second, "to change"] if words in d.text] == []


async def test_the_hint_is_previewed():
    async with table() as d:
        d.show_hint(Choice(("take-5",), "take 23"))
        await d.press("z")
        assert re.search("(?s)23.*55", slot_text(d, 4))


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
            assert f"Bot {turn.seat} {turn_words(turn)}" in d.text
        assert "You took 23 into slot 5, discarded 55" in d.text
        earlier = sorted(d.session.view.discards[:-1])
        assert re.search(" +".join(map(str, earlier)), d.text.partition("Earlier discards")[2])


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("size", SIZES[:4])
async def test_a_deal_ends_with_every_rack_shown(size, players):
    async with table(size, players=players) as d:
        await let_bots_play(d, lambda view: view.ending)
        view, text = d.session.view, d.text
        shown = set(map(int, re.findall(r"\d+", text)))
        assert {card for rack in view.ending.racks for card in rack} <= shown
        away = re.findall(r"(\d+) (?:cards? )?to change", text)
        assert size == SIZES[0] or sorted(map(int, away)) == sorted(view.all_away)[1:]
        for name, score in zip(view.names, view.scores, strict=False):
            assert re.search(rf"{name} +{score} +{score}\b", text)
        assert f"RACK-O! {view.names[view.ending.winner]} went out" in text
        await d.press("enter")
        assert d.session.view.deal == 1


async def test_a_deal_of_a_match_can_be_reviewed_and_help_lists_no_idle_key():
    async with table() as d:
        assert all("a" not in key.names.split() for key in d.screen.all_keys())
        await let_bots_play(d, lambda view: view.ending)
        assert all("a" not in key.names.split() for key in d.screen.all_keys())
        await d.press("v")
        assert "Review" in d.text.splitlines()[0]


async def test_a_match_ends_with_a_card_and_a_score_sheet_that_adds_up():
    async with table(players=2, target=700) as d:
        await let_bots_play(d, lambda view: view.deal == 2)
        await d.press("s")
        assert re.search(r"deal +1 +2 +Total", d.text)
        await let_bots_play(d, lambda view: view.game_over)
        view = d.session.view
        assert f"{view.names[view.leaders[0]]} won the match!" in d.text
        for name, score in zip(view.names, view.scores, strict=False):
            row = re.search(rf"{name}((?: +[\d★]+){{4,}})", d.text)[1]
            *points, total = map(int, re.findall(r"\d+", row))
            assert sum(points) == total == score


async def test_two_players_are_told_of_the_run_rule():
    async with table(players=2) as d:
        assert "needs a run of three" in d.text
    async with table(players=2, no_run_rule=True) as d:
        assert "run of three" not in d.text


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
    assert all(move == final(game.multiplayer.slow_move(view)) for view, move in turns)
    assert any(move != quick_move("strong", view) for view, move in turns)


async def test_the_table_says_when_an_expert_waits_for_the_compilation():
    async with table(bots="expert") as d:
        d.app.worker.compiling = True
        await d.press("d", "d", "space")
        await d.until("Bot 1 is waiting for its code to be compiled")
        assert d.session.ply == 2
