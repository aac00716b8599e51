"""The words of a change never disagree with its figures."""

import re
from collections import Counter
from random import Random

import pytest

from solitaires.cli.plain import PlainGame
from solitaires.core.figures import Estimate
from solitaires.core.jobs import final
from solitaires.core.parts import Cost
from solitaires.play.analysis.changes import NOISE, Change, Split
from solitaires.play.analysis.review import review
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller
from solitaires.present.change import GRADE_WORDS, parts_of, trend_of
from solitaires.present.review import review_report
from solitaires.render.report import render_report
from tests.play.reviewed_games import number_in, racko_deal
from tests.play.saved_games import started

MISTAKES = ("inaccuracy", "mistake", "blunder")


def shown_gain(step):
    """Of '58% → 37%', '−21 points' or '+$4'. '<1%' is below '1%'."""
    start, arrow, end = step.partition(" → ")
    return number_in(end) - number_in(start) if arrow else number_in(step)


def parts_in(session, change):
    views = map(session.view_at, (change.since, change.ply))
    return parts_of(change, session.game.adviser.luck_words(*views))


def assert_agrees(change, parts):
    """Gives the kinds of trend and of outcome that it met."""
    split, trend = change.lead, trend_of(change).kind
    rise, outcomes = split.after.value - split.before.value, [part.outcome for part in parts]
    blamed = any(outcome in MISTAKES for outcome in outcomes)
    if trend == "up":
        assert rise > 0 and "lucky" in outcomes
    elif trend == "down":
        assert rise < 0 and (blamed or "unlucky" in outcomes)
    elif trend == "revised":
        assert rise * split.revision > 0
    elif trend in ("none", "little"):
        assert abs(rise) <= split.noise
    for part in parts:
        outcome, step, tone = part.outcome, part.step, part.tone
        assert ("$" in step) == bool(step and change.money)
        if outcome in ("best", "close", *MISTAKES):
            assert (outcome == "best") == (split.choice == 0)
            assert (tone == "bad") == bool(step) == blamed
            assert not step or shown_gain(step) < 0
        elif outcome in ("lucky", "unlucky"):
            sign = 1 if outcome == "lucky" else -1
            assert sign * split.luck > 0 and sign * shown_gain(step) > 0
            assert tone == ("good" if sign > 0 else "bad")
        else:
            assert tone == "dim"
            assert outcome == "unclear" or abs(split.luck) <= 2 * split.noise
            assert not step or abs(shown_gain(step)) <= 1 + (4 if change.money else 3)
    return [trend, *outcomes]


def invented(rng, unit):
    """Any sizes at all, with noughts and near-noughts among them."""
    low, high = (-52, 208) if unit == "dollars" else (0, 1)

    def size():
        return rng.choice([0, 0.005, 0.03, 0.06, 0.4]) * rng.uniform(-1, 1) * (high - low)

    def within(value):
        return min(max(value, low), high)

    before = rng.choice([low, high, *(rng.uniform(low, high) for _ in range(6))])
    between = within(before - abs(size()))
    lucky = within(between + size())
    after = within(lucky + size())
    ends = (Estimate(value, value, value, 9, unit=unit) for value in (before, after))
    return Split(*ends, between - before, lucky - between, after - lucky, NOISE[unit])


@pytest.mark.parametrize("in_dollars", [False, True])
def test_whatever_the_figures(in_dollars):
    rng, met = Random(1), Counter()
    for _ in range(5000):
        chance, money = invented(rng, "chance"), invented(rng, "dollars") if in_dollars else None
        change = Change(**vars(chance), since=0, ply=1, money=money, played="draw", cost=Cost())
        met.update(assert_agrees(change, parts_of(change, "you drew 5♦" * bool(change.lead.luck))))
    common = ["up", "down", "revised", "lucky", "unlucky", "best", *MISTAKES]
    assert min(met[words] for words in common) > 50


@pytest.mark.parametrize("options", [{}, {"scoring": "vegas", "draw": 1}])
def test_klondike_says_the_same_at_the_table_in_plain_and_in_the_review(options, capsys):
    session, rng, told = started("uw7uqa", "klondike", moves=0, **options), Random(2), set()
    controller, writer = Controller(session), Writer()
    plain = PlainGame(controller, writer, 8)
    while session.ply < 20 and (moves := session.game.moves(before := session.view)):
        plain.obey(rng.choice(moves))
        printed, now = capsys.readouterr().out, controller.snapshot
        parts = parts_in(session, now.change)
        met = assert_agrees(now.change, parts)
        assert all(f", {part.verdict}" in printed for part in parts)
        if before.unseen == session.view.unseen:
            assert {"lucky", "unlucky", "up"}.isdisjoint(met)
        told |= {(session.ply, part.verdict) for part in parts}
    writer.close()
    report = review_report([final(review(session, 8, spoilers=False))], session, every_choice=True)
    page = "\n".join(line.plain for line in render_report(report, 200))
    verdicts = "|".join(["unlucky", "lucky", "a sound move", *GRADE_WORDS.values()])
    listed = re.findall(rf"^ *(\d+) .*?\b({verdicts})\.", page, re.MULTILINE)
    assert len(listed) > 10
    assert {(int(ply), verdict) for ply, verdict in listed} <= told


def test_racko_with_its_opponents():
    session, met = racko_deal("novice", "2"), Counter()
    for change in final(review(session, 40)).changes[1:]:
        met.update(assert_agrees(change, parts_in(session, change)))
    assert met["lucky"] + met["unlucky"] > 0
