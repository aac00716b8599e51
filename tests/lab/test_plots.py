"""The lab's plots on an 80×24 screen, which shows 20 lines of a report at a width of 76."""

import pytest

from solitaires.core.jobs import final
from solitaires.core.report import Plot, Prose, Report
from solitaires.lab.experiments import EXPERIMENTS
from solitaires.render.report import render_report

RUNS = [
    *((name, {}) for name in ("matches", "sum", "laguerre", "calls", "limit", "bands")),
    ("matches", {"suits": 24}),
    ("sum", {"suits": 24}),
    ("calls", {"calls": "A,A,K"}),
    ("simulate", {"deals": 5000}),
    ("simulate", {"game": "chance", "deals": 25}),
]


def blocks_of(name, **options):
    return final(EXPERIMENTS[name](**options).run()).blocks


@pytest.mark.parametrize(("name", "options"), RUNS)
def test_the_first_plot_is_whole_on_the_first_screen(name, options):
    lines = render_report(Report("", blocks_of(name, **options)), 76)
    assert any(line.plain.endswith(" →") for line in lines[:20])
    assert not any(line.plain.endswith("…") and "│" in line.plain for line in lines)


@pytest.mark.parametrize("name", ["matches", "sum"])
def test_a_discrete_law_is_bars(name):
    plots = [block for block in blocks_of(name) if isinstance(block, Plot)]
    assert {series.mark for plot in plots for series in plot.series} == {"bars"}


@pytest.mark.parametrize(("deals", "banded"), [(25, False), (2000, True)])
def test_a_band_is_drawn_only_where_the_words_allow_one(deals, banded):
    blocks = blocks_of("simulate", game="chance", deals=deals)
    (plot,) = (block for block in blocks if isinstance(block, Plot))
    words = " ".join(block.text for block in blocks if isinstance(block, Prose))
    assert ("95% band" in words) == ("95% band" in [s.name for s in plot.series]) == banded


def test_one_suit_is_not_said_to_narrow_the_law():
    words = " ".join(b.text for b in blocks_of("matches", suits=1) if isinstance(b, Prose))
    assert "the two are equal" in words
