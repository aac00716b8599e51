"""Pupils play over HTTP: what they are sent, what is saved, and what the tally counts."""

import asyncio
import json
import re
from dataclasses import replace

import msgspec
import pytest

from solitaires.core.numbers import percent
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.stored.saves import load
from solitaires.present.games.felts import FELTS
from solitaires.present.pupil import table_of
from solitaires.present.table import Presenter
from tests.classroom.serving import Phone, command, deal_seeds, joined, served

VARIANTS = [
    *((name, {}) for name in FELTS),
    ("chance", {"deck": "spanish40", "suits": 3}),
    ("frustration", {"ranks": 3, "suits": 5, "jokers": 1, "play_on": True}),
]
A_CHANCE = re.compile(r"%|\d in \d|deals? in \d|risk|best|better|sure to|billion")


def tables(game, seed, hidden=False, deck=None):
    """Each position's view, and what a page is told of it."""
    controller = Controller(Session(Deal(game, seed), deck and Dealer(seed, {"0": deck})))
    while True:
        presenter = Presenter(controller, odds_hidden=lambda: hidden)
        yield controller.snapshot.view, table_of(controller, presenter)
        if not controller.step():
            return


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_unseen_cards_change_nothing_on_a_page(name, options):
    game = make_game(name, options)
    deck = Deal(game, "3").deck
    for ply, (view, table) in list(enumerate(tables(game, "3")))[::6]:
        unseen = game.unseen(view)
        swapped = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
        others = tables(game, "other", deck=tuple(swapped.get(card, card) for card in deck))
        assert next(other for at, other in enumerate(others) if at == ply) == (view, table)


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_no_word_tells_a_chance_while_they_are_hidden(name, options):
    def told(hidden):
        shown = (table for seed in "123" for _, table in tables(game, seed, hidden))
        return [A_CHANCE.findall(msgspec.json.encode(table).decode()) for table in shown]

    game = make_game(name, options)
    assert not any(told(hidden=True))
    assert all(told(hidden=False))


async def test_a_page_has_the_panels_answers_and_the_save_has_its_moves(folder, home):
    async with served(folder) as site:
        phone = await joined(site.url)
        for _ in range(3):
            await phone.press()
    (path,) = folder.glob("*.json")
    session = load(path)
    panel = Presenter(Controller(session)).panel()
    answers = json.loads(msgspec.json.encode([panel.headline, panel.news, panel.hopes]))
    assert phone.page["table"]["answers"] == answers
    assert (len(session.moves), session.labels.pupil, session.assists) == (3, "Ana", set())
    assert len(session.deal.seed) == 32
    assert session.deal.seed not in phone.text
    assert not home.exists()


async def test_a_move_that_is_sent_twice_is_made_once(folder):
    async with served(folder, "klondike-deal") as site:
        phone, twin = await joined(site.url), Phone(site.url)
        twin.secret = phone.secret
        assert await twin.join("Ana") == 200
        for action, turn in (("next", "1.1"), ("finish", "1.7"), ("next", "2.0")):
            await asyncio.gather(phone.press(action), twin.press(action))
            assert (phone.page["turn"], twin.page["turn"]) == (turn, turn)
        assert (len(site.classroom.pupils), site.classroom.tally.pool.games) == (1, 1)


async def test_a_move_that_cannot_be_saved_is_not_shown(folder, disk):
    disk.full = False
    async with served(folder) as site:
        phone = await joined(site.url)
        before, disk.full = phone.page, True
        assert await phone.press("finish") == 503
        assert str(folder) not in phone.text
        assert "No space left" in site.classroom.trouble
        assert (await phone.ask("/table"), phone.page) == (200, before)
        assert await (late := Phone(site.url)).join("Bo") == 503
        assert site.classroom.tally.pool.games == 0
        disk.full = False
        assert (await phone.press(), phone.page["turn"], site.classroom.trouble) == (200, "1.1", "")
        assert await late.join("Bo") == 200


async def test_the_tally_leaves_out_open_games_until_their_pupil_is_removed(folder):
    async with served(folder, "frustration", ranks=2, suits=8, play_on=True) as site:
        room, ana, bo = site.classroom, await joined(site.url), await joined(site.url, "Bo")
        await ana.press("finish")
        for _ in range(15):
            await bo.press()
        assert room.tally.pool.games == 1
        assert (bo.page["results"], ana.page["results"]["summary"][-6:]) == (None, "1 game")
    async with served(folder, "frustration", ranks=2, suits=8, play_on=True) as site:
        room, bo.url = site.classroom, site.url
        assert room.tally.pool.games == 1
        await room.remove(room.find(bo.secret))
        assert (await bo.press(), room.tally.pool.games) == (401, 2)
    async with served(folder, "frustration", ranks=2, suits=8) as site:
        assert (len(site.classroom.pupils), site.classroom.tally.pool.games) == (1, 2)


async def test_hidden_results_do_not_depend_on_the_exact_figures(folder):
    async with served(folder) as site:
        phone, tally = await joined(site.url), site.classroom.tally
        site.classroom.folder.switch(hidden=True)
        await phone.press("finish")
        lines = [line for table in phone.page["results"]["tables"] for line in table["lines"]]
        assert {(line["exact"], line["tick"]) for line in lines} == {("", 0)}
        before, tally._results = tally.results(hidden=True), {}
        (compared,) = tally.found.variants
        odd = [m._replace(bins=[b._replace(chance=1) for b in m.bins]) for m in compared.measures]
        tally.found = replace(tally.found, variants=[replace(compared, measures=odd)])
        assert tally.results(hidden=True) == before


async def test_a_slow_figure_comes_later(folder, monkeypatch):
    deal_seeds(monkeypatch, "1")
    async with served(folder, "frustration", ranks=6, band=1) as site:
        phone = await joined(site.url)
        assert phone.page["busy"]
        while phone.page["busy"]:
            await asyncio.sleep(0.1)
            await phone.ask("/table")
        assert phone.page["table"]["answers"][0]["figure"] == percent(
            site.classroom.tally.lead.exact
        )


async def test_a_damaged_save_is_named_and_kept_and_its_pupil_goes_on(folder):
    async with served(folder) as site:
        phone = await joined(site.url)
        await phone.press()
    (path,) = folder.glob("*.json")
    path.write_text("{")
    async with served(folder) as site:
        phone.url = site.url
        await phone.ask("/table")
        assert (await phone.press(), phone.page["turn"]) == (200, "2.1")
        assert list(site.classroom.tally.found.pools.faults) == [path.name]
    assert path.read_text() == "{"


async def test_after_a_kill_the_tally_is_that_of_the_saves_and_everyone_goes_on(folder, run):
    async def play(phone, games, moves):
        for action in ["finish", "next"] * games + ["next"] * moves:
            assert await phone.press(action) == 200

    with command(folder, "chance") as (process, url):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\d{6}", url)
        phones = [await joined(url, f"Pupil {n}") for n in range(6)]
        await asyncio.gather(*(play(phone, 2, moves) for moves, phone in enumerate(phones)))
        cut_off = asyncio.gather(phones[5].press(), return_exceptions=True)
        await phones[4].press()
        process.kill()
        await cut_off
    async with served(folder) as site:
        assert site.url[-6:] == url[-6:]
        assert site.classroom.tally.pool.games == 12
        for phone in phones:
            phone.url, before = site.url, phone.page
            await phone.ask("/table")
            assert phone.page == before or (phone is phones[5] and phone.page["turn"] == "3.6")
            await phone.press("finish")
        (saved,) = map(json.loads, run("tally", folder, "--json").stdout.splitlines())
        wins, by_kings, _ = phone.page["results"]["tables"]
        assert wins["lines"][0]["count"] == f"{saved['wins']} of 18"
        counts = [f"{row['wins']} of {row['games']}" for row in saved["by_kings"].values()]
        assert [line["count"] for line in by_kings["lines"]] == counts
        assert [row["games"] for row in saved["pupils"]] == [3] * 6
