from itertools import groupby
from math import exp, factorial, nan

import pytest
from gmpy2 import mpq
from rich.style import Style

from solitaires.core.report import (
    Bars,
    Column,
    Heading,
    Picture,
    Plot,
    Prose,
    Report,
    Rows,
    Series,
)
from solitaires.render.report import render_report

POISSON = [exp(-4) * 4**k / factorial(k) for k in range(12)]
KINDS = ("text", "count", "number", "percent", "one-in", "fraction")
SAMPLE = Report(
    "A title",
    [
        Prose("Words [b]stay[/b] words. " * 8 + "x" * 150 + " 漢字" * 40),
        Heading("A table"),
        Rows(
            [Column(f"A {kind} column", kind) for kind in KINDS],
            [
                ["a label that runs on for a good while", factorial(52), 1e-9, *[mpq(1, 6)] * 3],
                ["short", 1200, -2.5, mpq(1, factorial(48)), 0.5, mpq(1, factorial(5000))],
                ["gaps", None, "text", None, None, None],
            ],
            lit=frozenset({1}),
        ),
        Bars(
            ["one", "a long label " * 4],
            [Series("seen", [3, 0]), Series("expected", [2.5, 0.001], tone="dim")],
            title="Bars",
        ),
        Plot(
            range(12),
            [
                Series("law", POISSON[1:], "points"),
                Series("guess", [nan, *POISSON[:-1]], "points", "bad"),
                Series("curve", POISSON[::-1], "line", "good"),
            ],
            "matches",
            "chance",
            shows="percent",
        ),
        Plot([10, 100, 10**4], [Series("share", [0.3, -0.1, 0.2])], "deals", "share", log_x=True),
        Plot(range(200), [Series("a", [(-1) ** k * k for k in range(200)], "bars")], "k", "term"),
        Picture([[("ab", "good"), ("#" * 200, "dim")]]),
    ],
)


def text_of(*blocks, width=80):
    return "\n".join(line.plain for line in render_report(Report("", blocks), width))


@pytest.mark.parametrize("width", [40, 56, 57, 80, 140])
def test_no_line_is_too_wide_and_only_pictures_are_cut(width):
    lines = render_report(SAMPLE, width)
    assert max(line.cell_len for line in lines) <= width
    assert [line for line in lines if "…" in line.plain] == lines[-1:]
    assert not any("\x1b" in line.plain or "\n" in line.plain for line in lines)


@pytest.mark.parametrize("width", [56, 140])
def test_a_table_loses_no_column(width):
    text = text_of(SAMPLE.blocks[2], width=width)
    for value in ("1,200", "-2.50", "1.00e-9", "16.67%", "8.06e-60%", "1 in 6", "1/6", "▸ short"):
        assert value in text


def test_a_long_count_keeps_its_digits_while_they_fit():
    table = Rows([Column("ways", "count")], [[factorial(52)]])
    assert f"{factorial(52):,}" in text_of(table, width=100)
    assert "≈8.07e67" in text_of(table, width=56)


def test_text_is_never_markup_or_an_escape():
    assert text_of(Prose("[b]x[/b] \x1b[2J")) == "[b]x[/b] \ufffd[2J"


def test_bars_are_in_proportion_and_differ_by_fill():
    bars = Bars(["a"], [Series("seen", [10]), Series("expected", [5])])
    _, seen, expected = text_of(bars).splitlines()
    assert seen.count("█") == 2 * expected.count("░") > 0


def test_a_plot_names_its_axes_and_marks():
    text = text_of(SAMPLE.blocks[4])
    for words in ("↑ chance", "matches →", "20%", "● law", "× guess", "⠤⠤ curve"):
        assert words in text


def test_upright_bars_start_at_zero_and_are_in_proportion():
    series = [Series("law", [8, 4, -2], "bars"), Series("guess", [6, 0.01, 0], "bars")]
    head, *rows = text_of(Plot(range(3), series, "x", "y")).splitlines()
    assert "██ law (left)   ██ guess (right)" in head
    columns = ["".join(cells) for cells in zip(*(row.ljust(80) for row in rows[:-2]), strict=True)]
    bars = [cells for cells, _ in groupby(columns[7:]) if cells.strip(" ▔")]
    assert [bar.strip() for bar in bars] == ["████████▔", "██████▔", "████▔", "▁▔", "██"]
    zero = next(y for y, row in enumerate(rows) if " 0▔" in row)
    assert {bar.index("▔") for bar in bars[:-1]} == {bars[-1].index("█")} == {zero}


@pytest.mark.parametrize("values", [[], [nan], [0], [0.5], [1e-62, 0], [3, 3], [1e40, -1e30]])
@pytest.mark.parametrize("mark", ["line", "points", "bars"])
def test_odd_plots_are_drawn(values, mark):
    text = text_of(Plot(range(len(values)), [Series("s", values, mark)], "x", "y"))
    assert "x →" in text or text == "Nothing to plot yet."


def test_tones_are_the_callers():
    style = Style(color="#123456")
    lines = render_report(Report("", SAMPLE.blocks[4:5]), 80, {"bad": style})
    marks = {line.plain[s.start] for line in lines for s in line.spans if s.style == style}
    assert "×" in marks


def test_a_column_with_no_title_and_no_text_is_left_out():
    def drawn(columns, row):
        return [line.plain for line in render_report(Report("T", [Rows(columns, [row])]), 40)]

    assert drawn([Column("Game"), Column("")], ["Clock", ""]) == drawn([Column("Game")], ["Clock"])
