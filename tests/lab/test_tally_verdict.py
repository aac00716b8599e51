"""The tally's laws and outcomes against the rules themselves, and its verdicts."""

from collections import Counter
from itertools import permutations

import pytest
from gmpy2 import mpq

from solitaires.counting import patterns
from solitaires.games import make_game
from solitaires.lab.tally.measures import outcome_of
from solitaires.lab.tally.verdict import tally_report, verdict_sentence
from solitaires.play.deals import Deal
from solitaires.render.report import render_report
from tests.games.playing import views
from tests.lab.classes import LAWFUL, fixed, hiding, judged, looks, measures, until_a_win

SMALL = [
    ("frustration", {"ranks": 3, "suits": 2}),
    ("frustration", {"sizes": "2,1,2", "jokers": 1, "calls": "A A 3 2"}),
    ("frustration", {"ranks": 6, "suits": 1, "band": 1}),
    ("frustration", {"ranks": 1, "suits": 3}),
    ("chance", {"ranks": 3, "suits": 2}),
    ("chance", {"ranks": 2, "suits": 3}),
]
LARGE = [
    *((name, {}) for name in LAWFUL),
    ("frustration", {"band": 1}),
    ("frustration", {"ranks": 200}),
    ("frustration", {"suits": 24}),
]


@pytest.mark.parametrize(("name", "options"), SMALL)
def test_each_law_is_what_all_the_deals_of_a_small_deck_give(name, options):
    game = make_game(name, options)
    outcomes = [outcome_of(game, deck) for deck in permutations(game.pack.cards)]
    assert {measure.name for measure in measures(game)} == outcomes[0].keys()
    for measure in measures(game):
        for _, _, values, chance in measure.bins:
            assert mpq(sum(o[measure.name] in values for o in outcomes), len(outcomes)) == chance


@pytest.mark.parametrize(("name", "options"), LARGE)
def test_a_law_has_few_classes_and_every_game_is_in_one(name, options):
    game = make_game(name, options)
    for measure in measures(game):
        assert sum(found.chance for found in measure.bins) == 1
        assert len(measure.bins) <= 12
        for seed in range(20):
            value = outcome_of(game, Deal(game, str(seed)).deck)[measure.name]
            assert sum(value in found.values for found in measure.bins) == 1


def test_clocks_law_is_that_of_the_last_king():
    wins, ends = measures(make_game("clock"))
    assert wins.bins[0].chance == ends.bins[-1].chance == mpq(1, 13)
    assert (ends.bins[0].label, ends.bins[0].chance) == ("card 4–20", mpq(4845, 270725))


@pytest.mark.parametrize("seed", ["1", "2", "5", "21", "25"])
def test_an_outcome_is_what_playing_by_the_rules_gives(seed):
    games = [make_game("frustration", {"play_on": True}), *map(make_game, LAWFUL[1:])]
    frustration, chance, clock, layout = (views(game, seed)[-1] for game in games)
    assert [outcome_of(game, Deal(game, seed).deck) for game in games] == [
        {
            "wins": not frustration.matches,
            "matches": len(frustration.matches),
            "card": [*frustration.matches, "won"][0],
        },
        {
            "wins": games[1].status(chance) == "won",
            "kings": sum(card[0] == "K" for card in chance.dealt_pile),
        },
        {"wins": not clock.cards_left, "card": len(clock.turned) if clock.cards_left else "won"},
        patterns.classify(layout.up_cards),
    ]


def test_fair_classes_pass_however_they_stop():
    verdicts = Counter(judged(LAWFUL, 10, fixed(3), seed).verdict for seed in range(60))
    verdicts += Counter(judged(["clock"], 10, until_a_win, seed).verdict for seed in range(40))
    assert verdicts["consistent"] >= 99


def test_a_class_that_hides_its_losses_is_caught_and_that_chart_leads():
    found = judged(["chance"], 25, hiding(0.7, 20), 0)
    sentence = verdict_sentence(found)
    assert "suspicious: in Spanish chance solitaire, the count of wins is" in sentence
    shown = "\n".join(line.plain for line in render_report(tally_report(found), 200))
    assert shown.index("solitaire: wins") < shown.index("solitaire: kings in the pile")


def test_every_check_of_every_game_shares_the_one_in_a_hundred():
    found = judged(LAWFUL, 25, fixed(8), 3)
    assert len(found.ranked) == 3 + 2 + 2 + 4
    lone = judged(["chance"], 25, hiding(0.7, 20), 0)
    line, check = lone.ranked[0]
    assert lone.corrected(line, check) == pytest.approx(check.p * 2 / 0.8, rel=1e-9, abs=0)
    assert found.corrected(line, check) == pytest.approx(check.p * 2 * 4 * 3 / 0.2, rel=1e-9, abs=0)


def test_fair_classes_pass_at_every_look():
    found = (look for seed in range(10) for look in looks(["chance"], 10, fixed(10), seed))
    assert "suspicious" not in {look.verdict for look in found}
