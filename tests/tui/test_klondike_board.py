import random
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from gmpy2 import mpq

from solitaires.core.cards import FRENCH
from solitaires.core.figures import Estimate, Exact
from solitaires.core.parts import Choice
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike import rules
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.inspection import Inspection
from solitaires.games.klondike.table import Column, State
from solitaires.games.klondike.words import FORESIGHT
from solitaires.play.background.jobs import RunNow
from solitaires.present.change import scale_of, trail_of
from solitaires.present.panel import Row
from solitaires.tui.boards.klondike import selection
from solitaires.tui.boards.klondike.selection import FOUNDATIONS, STOCK, WASTE, Selection
from solitaires.tui.table import aids as spoilers
from tests.tui.clipping import clipped_words
from tests.tui.driver import playing

SIZES = [(60, 20), (79, 23), (60, 30), (80, 24), (100, 30), (140, 45), (220, 70)]


def position(columns, waste="", foundations=(0, 0, 0, 0)):
    """Columns as 'down cards / up cards'. The cards that are not named make the stock."""
    parts = [text.rpartition("/") for text in columns]
    laid = [Column(tuple(down.split()), tuple(up.split())) for down, _, up in parts]
    laid += [Column((), ())] * (7 - len(laid))
    state = State(3, tuple(laid), (), tuple(waste.split()), foundations)
    named = " ".join([*columns, waste]).replace("/", " ").split()
    stock = tuple(c for c in FRENCH.cards if c not in named and not state.on_foundation(c))
    seen = sum((column.up for column in laid), state.waste + state.foundation_cards)
    dealt, _ = Inspection().stacked(Inspection().start(Dealer.stacked(FRENCH.cards)), seen[:7])
    return replace(state, stock=stock, deal=dealt.deal)


MIDDLE = position(
    ["5S / TC 9D 8S", "6S / JH", "7S / 9H", "2H / 3C", "8H / KD", "JS / 3H"],
    "4D 5D TS",
    (2, 0, 0, 0),
)
TALLEST = position(
    [
        "KC",
        "KD",
        "QC",
        "QD",
        "JC",
        "JD",
        "2C 3C 4C 5C 6C 7C / KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS",
    ],
    "TD TC 9D",
)
ONE_TO_TURN = position(["KH", "JS / QS", "KS"], foundations=(13, 13, 12, 10))
STUCK = position(
    ["TS / JS", "TC / JC", "TH / JH", "TD / JD", "QH QD / KS", "QS QC KD / KC", "KH"],
    foundations=(9, 9, 9, 9),
)


@asynccontextmanager
async def table(state=MIDDLE, size=(80, 24), worker=False, **settings):
    async with playing("klondike", "5", size, worker, settings) as driver:
        driver.session.states[0] = state
        driver.screen.controller.analysis.is_cold = False  # no guess at a stock that no deal has
        driver.screen.changed(forward=False)
        await driver.settle()
        yield driver


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("d", "draw"),
        ("space", "draw"),
        ("1 2", "TC-2"),
        ("1 3", "8S-3"),  # as much of the run as fits
        ("1 1", "TC-2"),
        ("5 7", "KD-7"),
        ("e 2", "TS-2"),
        ("0 0", "TS-2"),
        ("f", "3C-F"),
        ("4 f", "3C-F"),
        ("4 4", "3C-F"),
        ("b 6", "2C-6"),  # and safe auto-play leaves it there
        ("1 escape 2", ""),
        ("right enter right enter", "TC-2"),
        ("right down down enter right right enter", "8S-3"),
        ("right up enter", "draw"),
        ("right up right enter down enter", "TS-2"),
    ],
)
async def test_keys(keys, moves):
    async with table(safe_moves=keys.startswith("b")) as d:
        await d.press(*keys.split())
        assert d.session.moves == moves.split()


def test_two_keys_reach_every_legal_move():
    game, chance = Klondike(), random.Random(1)
    for seed in "abcdef":
        state = game.start(Dealer(seed))
        for _ in range(80):
            view = state.view()
            runs = [selection.playable(view, pile) for pile in range(WASTE + 1)]
            reached = [
                selection.move_to(view, r, pile)
                for r in runs
                for pile in selection.targets(view, r)
            ]
            assert sorted([*reached, "draw"]) == sorted(game.moves(view))
            state = rules.apply(state, chance.choice(game.moves(view)))


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("3 2", "9♥ does not go on J♥, which takes a black ten"),
        ("2 7", "Only a king may fill an empty column"),
        ("3 f", "its foundation needs A♥"),
        ("7", "Column 7 is empty"),
        ("2 2", "J♥ has nowhere to go"),
        ("f f f", "No card can go to a foundation"),
    ],
)
async def test_an_illegal_move_says_why(keys, reason):
    async with table() as d:
        await d.press(*keys.split())
        assert reason in d.text


async def test_the_whole_run_and_its_places_are_marked():
    async with table() as d:
        await d.press("1")
        assert d.text.count("•") == 3
        assert [n for n in range(1, 8) if f"▾{n}▾" in d.text] == [2, 3]
        assert "Holding 10♣ to 8♠: press 2, 3" in d.text


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_the_mouse(size):
    async with table(size=size, safe_moves=False) as d:
        await d.click(Selection(0, "8S"))
        await d.click(Selection(2, "9H"))
        await d.click(Selection(3, "3C"), times=2)
        await d.drag(Selection(0, "TC"), Selection(1, "JH"))
        await d.drag(Selection(4, "KD"), Selection(6))
        await d.click(Selection(STOCK), times=2)
        assert d.session.moves == ["8S-3", "3C-F", "TC-2", "KD-7", "draw", "draw"]
        await d.drag(Selection(5, "3H"), Selection(FOUNDATIONS[2]))
        assert "3♥ cannot go up yet" in d.text


async def test_a_dragged_run_follows_the_mouse():
    async with table() as d:
        await d.pilot.mouse_down(offset=d.place_of(Selection(0, "9D")))
        await d.pilot.hover(offset=(30, 15))
        await d.settle()
        rows = d.text.splitlines()
        assert (rows[15][28:30], rows[16][28:30]) == ("9♦", "8♠")
        assert d.text.count("9♦") == 1


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("size", SIZES)
async def test_the_tallest_column_and_three_waste_cards_can_be_read(size, colour, monkeypatch):
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with table(TALLEST, size) as d:
        cards = TALLEST.columns[6].up + TALLEST.waste
        assert [card for card in cards if FRENCH.show(card) not in d.text] == []
        assert [card for card in TALLEST.columns[6].down if FRENCH.show(card) in d.text] == []


async def test_safe_auto_play_is_undone_with_its_move_and_can_be_switched_off():
    async with table(TALLEST) as d:
        await d.press("d")
        assert d.session.moves == ["draw", "AS-F"]
        await d.press("u")
        d.app.change_settings(safe_moves=False)
        await d.press("d")
        assert d.session.ply == 1
        await d.press("a")
        assert d.session.view.foundations == (0, 0, 0, 1)


async def test_the_game_finishes_by_itself_and_any_key_skips_the_animation(monkeypatch):
    monkeypatch.setattr("solitaires.tui.shell.screen.monotonic", lambda: 0)
    async with table(ONE_TO_TURN, animations=True) as d:
        await d.press("2", "1")
        await d.until(lambda: d.session.status == "won")
        assert d.screen.motion.fraction("win") < 1
        await d.press("z")
        assert d.screen.motion.fraction("win") == 1
        assert "You won!" in d.text
        assert d.text.count("0:00 · 5 moves") == 2
        await d.press("u")
        assert d.session.ply == 0


async def test_without_auto_play_the_finish_waits_for_its_key():
    async with table(ONE_TO_TURN, safe_moves=False) as d:
        await d.press("2", "1")
        assert "Press a to finish it" in d.text
        await d.press("a")
        await d.until("You won!")


async def test_the_stuck_notice():
    async with table(STUCK) as d:
        assert "You lost: no useful move is left" in d.text
    async with table() as d:
        assert "no useful move" not in d.text


async def test_the_ceiling_is_on_the_second_page_and_never_the_headline():
    async with table() as d:
        d.show_figures(win=Estimate.of_share(41, 100), winnable=Exact(mpq(1), assumes=FORESIGHT))
        await d.press("z")
        assert "≈41%" in d.text
        assert "saw every card" not in d.text
        await d.press("tab")
        assert "If you saw every card" in d.text
        assert "exact" not in d.text
        await d.press("o")
        assert "%" not in d.text


async def test_pattern_rarity_follows_the_column_tops():
    async with playing("klondike", "5", worker=False) as d:
        assert "of a suit" not in d.text, "patterns are on the second page"
        await d.press("d", "tab")  # two clubs go up
        *_, dealt, on_top = d.screen.presenter.second_page()
        assert Row("3 of a suit", "59%") in dealt.items
        assert on_top.items[0] == Row("at most 2 of a suit", "18%")
        assert on_top.items[0].label in d.text


async def test_a_ruinous_move_is_named_and_not_the_automatic_one_after_it():
    async with playing("klondike", "564") as d:
        for move in [*["draw"] * 8, "AS-F", "QC-6", *["draw"] * 8, "3D-1"]:
            d.screen.controller.act(move)
        await d.press("f")
        assert d.session.moves[-2:] == ["AH-F", "2H-F"]
        await d.until("You: A♥")
        assert d.screen.controller.snapshot.change.cost.better.moves[-1] == "9C-3"


@pytest.mark.parametrize("draw", [1, 3])
async def test_no_word_is_clipped_and_the_graph_holds_the_headline(draw):
    async with playing("klondike", "clip", draw=draw) as d:
        controller, chance = d.screen.controller, random.Random(draw)
        controller.jobs.runner = RunNow()
        for _ in range(30):
            controller.ask_hint()
            assert clipped_words(d.screen) == []
            if not controller.hint:
                break
            controller.act(*chance.choice(controller.hint[:2]).moves)
            for more_figures in (True, False):
                d.app.change_until_quit(more_figures=more_figures)
                assert clipped_words(d.screen) == []
            assert controller.snapshot.headline.value <= scale_of(trail_of(d.session))


async def test_the_hint_is_shown_on_the_table():
    async with table() as d:
        d.show_hint(Choice(("8S-3",), "8♠ onto 9♥"))
        await d.press("z")
        assert d.text.count("•") == 1
        assert "▾3▾" in d.text
        await d.press("enter")
        assert d.session.moves[0] == "8S-3"


async def test_spoilers_wait_to_be_asked_for():
    async with table() as d:
        await d.press("s")
        assert "These look at the hidden cards" in d.text
        await d.press("escape", "1")
        assert "Holding" in d.text
        assert "spoiler" not in d.session.assists


async def test_a_spoiler_shows_the_win(monkeypatch):
    monkeypatch.setattr(spoilers, "_WIN_PACE", 0.01)
    async with table(ONE_TO_TURN, worker=True, safe_moves=False) as d:
        await d.press("s", "1")
        await d.until("Spoiler: this position can be won")
        assert "spoiler" in d.session.assists
        await d.press("s", "2")
        await d.until("You won!")


async def test_a_spoiler_goes_back_to_before_the_losing_move():
    async with playing("klondike", "77") as d:
        d.screen.controller.act("AC-F")
        d.screen.controller.act("TH-5")
        await d.press("d", "s", "2")
        await d.until("Spoiler: this position cannot be won")
        await d.press("s", "3")
        await d.until("Spoiler: back")
        assert "“10♥ onto J♠” lost it" in d.text
        assert d.session.moves[d.session.ply] == "TH-5"


async def test_a_replay_draws_and_takes_no_moves():
    async with playing("klondike", "5", worker=False) as d:
        await d.press("d", "d", "p", "1", "d", "s")
        await d.click(Selection(STOCK))
        assert "move 0 of" in d.text
        await d.press("end")
        assert FRENCH.show(d.session.view.waste[-1]) in d.text


async def test_a_lost_games_card_leaves_the_cards_readable():
    moves = (
        "5D-5 draw draw TC-3 9D-3 draw 8S-3 draw 8H-2 7S-2 draw TD-7 9S-7 KC-1"
        f"{' draw' * 4} 8D-4 7C-4{' draw' * 9} AH-F{' draw' * 4} 6H-4 draw draw 4C-5"
    )
    async with playing("klondike", "bl207", worker=False, scoring="vegas", draw=1) as d:
        d.session.follow(moves.split())
        d.screen.controller.go_to(d.session.ply)
        await d.until("Balance")
        for words in ("No useful move is left", "new deal", "This deal −$47", "╭7♠", "╭4♣", "╭6♥"):
            assert words in d.text
        await d.resize(140, 45)
        assert "You got 1 of 52 cards" in d.text
