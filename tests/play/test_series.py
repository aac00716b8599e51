"""After a typed seed, a new deal is the next of that seed's series."""

import re

import pytest

from solitaires.core.jobs import final
from solitaires.core.shuffle import SEED_LIMIT, clean_seed
from solitaires.games import make_game
from solitaires.play.controller import Controller
from solitaires.play.deals import (
    daily_deal,
    deal_after,
    fresh_deal,
    name_deal,
    read_code,
    seed_after,
)
from solitaires.play.session import Session
from solitaires.play.stored.library import read_shelf
from tests.tui.driver import playing

CLOCK = make_game("clock")


def seeds_in(printed):
    return re.findall(r"· seed (.*)", printed)


def test_plain_play_follows_the_series_and_goes_on_after_a_resume(run):
    first = run("play", "clock", "--seed", " Ana", "--plain", stdin="\nnew\nnew\n\n")
    assert seeds_in(first.stdout) == ["ana", "ana+1", "ana+2"]
    (last,) = (entry for entry in read_shelf("own") if entry.header.seed == "ana+2")
    again = run("play", "--resume", last.id, "--plain", stdin="new\n")
    assert seeds_in(again.stdout) == ["ana+2", "ana+3"]


async def test_the_table_follows_the_series_past_a_restart():
    async with playing("clock", "ana", worker=False) as d:
        await d.press("n", "space", "R", "y", "n")
        assert "seed ana+2" in d.text
        assert d.session.deal.deck == name_deal("clock", {}, "ana+2").deck
        assert d.session.assists == {"known-deal"}, "whoever knows ana can know ana+2"


@pytest.mark.parametrize("deal", [fresh_deal(CLOCK), daily_deal(CLOCK)], ids=["random", "daily"])
def test_a_deal_that_was_not_typed_starts_no_series_even_if_restarted(deal):
    restarted = Session(deal).branch(0).deal
    assert deal_after(restarted, CLOCK).seed != deal_after(restarted, CLOCK).seed


def test_the_series_goes_on_after_dealing_until_a_win():
    controller = Controller(Session(name_deal("clock", {}, "1")))
    while not controller.play_a_deal():
        pass
    assert controller.session.run
    assert controller.next_deal().seed == "1+1"


@pytest.mark.parametrize("seed", ["ana", "", "a+0", "a+09", "1+1", "ß" * 200, "x" * 198 + "+7"])
def test_every_seed_of_a_series_can_be_typed_and_shared(seed):
    deal, seen = name_deal("clock", {}, seed), set()
    for _ in range(12):
        deal = deal_after(deal, CLOCK)
        assert clean_seed(deal.seed, SEED_LIMIT) == deal.seed
        assert read_code(deal.code).next_seed == deal.next_seed == seed_after(deal.seed)
        seen.add(deal.seed)
    assert len(seen) == 12


@pytest.mark.parametrize("seed", ["ana", "x" * SEED_LIMIT])
def test_a_series_of_picked_deals_repeats_none(seed):
    deal, played = name_deal("klondike", {"winnable": True}, seed), []
    for _ in range(14):
        deal = final(deal.settled())
        played.append(deal)
        deal = deal_after(deal, deal.game)
    assert any("-" in deal.seed for deal in played)
    assert len({deal.deck for deal in played}) == len(played)
