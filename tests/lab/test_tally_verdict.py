"""The tally's laws and outcomes against the rules themselves, and its verdicts."""

from collections import Counter
from itertools import permutations
from math import exp, fsum

import pytest
from gmpy2 import mpq

from solitaires.core.report import Bars, Rows
from solitaires.counting import patterns
from solitaires.games import make_game
from solitaires.lab.tally.measures import BY_KINGS, outcome_of
from solitaires.lab.tally.pools import Pool, Pools
from solitaires.lab.tally.report import tally_report
from solitaires.lab.tally.verdict import Comparison, TallyResult, verdict_sentence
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


def result_of(game, outcomes):
    pool = Pool(game)
    for outcome in outcomes:
        pool.add(outcome, pupil="Ana")
    return TallyResult(Pools({game.key: pool}), [Comparison(pool, measures(game))])


def by_kings(*rows):
    """Games of the chance solitaire, from the wins and losses with 0, 1, … kings."""
    return [
        {"kings": kings, "wins": won}
        for kings, (wins, losses) in enumerate(rows)
        for won in [1] * wins + [0] * losses
    ]


@pytest.mark.parametrize(("name", "options"), SMALL)
def test_each_law_is_what_all_the_deals_of_a_small_deck_give(name, options):
    game = make_game(name, options)
    outcomes = [outcome_of(game, deck) for deck in permutations(game.pack.cards)]
    (variant,) = result_of(game, outcomes).variants
    assert variant.shares.keys() - {BY_KINGS} == outcomes[0].keys()
    for share in (share for shares in variant.shares.values() for share in shares):
        assert mpq(share.hits, share.games) == share.exact


@pytest.mark.parametrize(("name", "options"), LARGE)
def test_a_law_has_few_classes_and_every_game_is_in_one(name, options):
    game = make_game(name, options)
    for measure in (measure for measure in measures(game) if measure.name != BY_KINGS):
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


def test_wins_that_go_with_the_wrong_kings_fail_that_check_alone():
    found = result_of(make_game("chance"), by_kings((10, 206), (44, 33), (5, 2)))
    assert [check.name for line, check in found.ranked if found.fails(line, check)] == [BY_KINGS]
    wins, crossed, verdict, chart, *_ = tally_report(found).blocks
    assert wins.rows[0][1:4] == [300, 59, 59 / 300]
    assert crossed.rows[1][:4] == ["1 king", 77, 44, 44 / 77]
    assert crossed.rows[1][4:] == pytest.approx([0.4601, 0.6760, 0.16274], abs=1e-4)
    assert "suspicious" in verdict.text and "wins with 1 king in the pile is 44" in verdict.text
    assert chart.labels[1] == "1 king (44 of 77)" and "counts are suspicious" in chart.caption


def test_one_more_fair_game_leaves_the_mean_evidence_by_kings_as_it_was():
    """That is what lets a class look after every game."""
    game, so_far = make_game("chance"), by_kings((9, 5), (1, 6), (2, 0))

    def e_value(*more):
        (variant,) = result_of(game, [*so_far, *more]).variants
        return exp(next(check for check in variant.checks if check.name == BY_KINGS).together)

    mean = fsum(
        float(pile * (win if won else 1 - win)) * e_value({"kings": kings, "wins": won})
        for kings, pile, win in game.unseen_table.kings_table
        for won in (0, 1)
    )
    assert mean == pytest.approx(e_value())


@pytest.mark.parametrize("games", [[], by_kings((40, 2), (0, 9))])
def test_a_report_can_keep_the_exact_figures_back(games):
    found = result_of(make_game("chance"), games)
    shown, hidden = (tally_report(found, exact).blocks for exact in (True, False))
    for blocks, tells in ((shown, True), (hidden, False)):
        tables = [block for block in blocks if isinstance(block, Rows)]
        assert {table.columns[-1].title == "exact" for table in tables} == {tells}
        assert all(len(block.series) == 1 + tells for block in blocks if isinstance(block, Bars))
        assert (verdict_sentence(found) in repr(blocks)) == tells
    assert "suspicious" not in repr(hidden) and "mpq" not in repr(hidden)


def test_every_check_of_every_game_shares_the_one_in_a_hundred():
    found = judged(LAWFUL, 25, fixed(8), 3)
    assert len(found.ranked) == 3 + 3 + 2 + 4
    lone = judged(["chance"], 25, hiding(0.7, 20), 0)
    line, check = lone.ranked[0]
    assert lone.corrected(line, check) == pytest.approx(check.p * 3 / 0.8, rel=1e-9, abs=0)
    assert found.corrected(line, check) == pytest.approx(check.p * 3 * 4 * 3 / 0.2, rel=1e-9, abs=0)


def test_fair_classes_pass_at_every_look():
    found = (look for seed in range(10) for look in looks(["chance"], 10, fixed(10), seed))
    assert "suspicious" not in {look.verdict for look in found}
