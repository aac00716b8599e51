import re
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest

import solitaires
from solitaires.core.errors import InputError
from solitaires.core.report import Bars, Column, Heading, Picture, Plot, Prose, Report, Rows, Series
from solitaires.render import page
from solitaires.render.choose import slides_of
from solitaires.render.export import write_report

TEXT = '_<b x="1">$\\frac$ & 山'
SERIES = [Series(TEXT, [1, 2]), Series("other", [2, float("nan")], "points", "dim")]
CHARTS = [Plot([1, 2], SERIES, TEXT, TEXT, TEXT), Bars([TEXT, "b"], SERIES[:1], title=TEXT)]


def texts_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.fixture
def no_matplotlib(monkeypatch):
    monkeypatch.setattr(page, "find_spec", lambda name: None if name == "matplotlib" else name)


def test_a_page_keeps_text_as_text_and_needs_no_other_file(tmp_path):
    table = Rows([Column(TEXT)], [[TEXT]], title=TEXT)
    blocks = [Heading(TEXT), Prose(TEXT), table, Picture([[(TEXT, "good")]]), *CHARTS]
    write_report(Report(TEXT, blocks), tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "<b " not in page
    assert unescape(page).count(TEXT) == 10
    assert "://" not in page
    plot, bars = (texts_in(b64decode(data)) for data in re.findall(r'base64,(.*?)"', page))
    assert (plot.count(TEXT), bars.count(TEXT)) == (4, 2)


def test_a_slide_has_the_title_and_the_opening_words(tmp_path):
    report = Report(TEXT, [Prose("aside", "dim"), Prose("Of 9 deals.\x1b"), *CHARTS])
    write_report(report, tmp_path / "a.svg")
    texts = texts_in((tmp_path / "a.svg").read_bytes())
    assert texts.count(TEXT) == 5
    assert "Of 9 deals.\ufffd" in texts


def test_a_file_that_came_meanwhile_is_not_replaced(tmp_path):
    (path := tmp_path / "a.html").write_text("mine")
    with pytest.raises(InputError, match="there already"):
        write_report(Report("a", []), path, replace=False)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("command", "name", "holds"),
    [
        ("lab matches --json", "a.png", b"\x89PNG"),
        ("lab layouts", "a.SVG", b"two pairs"),
        ("lab simulate --deals 1", "a.pdf", b"%PDF"),
        ("lab four-cards", "a.html", b"a chance of 1/6"),
        ("audit --own 40", "a.svg", b"consistent with a fair shuffle"),
        ("review frustration-win --json", "a.html", b"Your chance began at"),
    ],
)
def test_out_writes_a_file_and_prints_as_before(run, tmp_path, command, name, holds):
    done = run(*command.split(), "--out", tmp_path / name)
    assert done.stdout == run(*command.split()).stdout
    assert holds in (tmp_path / name).read_bytes()


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--out a.docx", "end the name with"),
        ("--out no/a.png", "no such folder"),
        ("--slide 1", "goes with --out"),
        ("--out a.html --slide 1", "a page holds the whole report"),
        ("--out a.png --slide 0", " 4  table  Kings, given the result"),
        ("--out a.png --slide queens", "'queens' is not a slide"),
        ("--out a.png --slide result", "fits several slides"),
    ],
)
def test_out_is_refused_with_the_reason(run, tmp_path, monkeypatch, flags, reason):
    monkeypatch.chdir(tmp_path)
    refused = run("lab", "kings", *flags.split())
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert reason in refused.stderr


def test_any_plot_or_table_is_the_slide_under_its_own_caption(run, tmp_path):
    assert " 2  plot   Win chance\n" in run("lab", "kings", "--slide", "list").stderr
    done = run("lab", "kings", "--slide", "Given the result", "--out", tmp_path / "a.svg")
    assert "slide 4 of 4: Kings, given the result" in done.stderr
    texts = " ".join(texts_in((tmp_path / "a.svg").read_bytes()))
    assert "77.4668%" in texts and "77.47% had no king" in texts and "Before you look" not in texts
    report = solitaires.experiment("kings")
    report.save(tmp_path / "b.svg", slide=4)
    assert (tmp_path / "b.svg").read_bytes() == (tmp_path / "a.svg").read_bytes()
    assert report.slides[4] == "table: Kings, given the result"


def test_a_slide_without_a_caption_takes_only_the_prose_that_leads_to_it():
    table = Rows([Column("a")], [["b"]])
    blocks = [Prose("one"), table, table, Prose("two"), Heading("Next"), Prose("three"), table]
    found = [(slide.name, slide.block.caption) for slide in slides_of(Report("", blocks))]
    assert found == [("A", "one"), ("A", ""), ("Next", "three")]


@pytest.mark.parametrize("count", [0, 30, 300])
def test_a_table_slide_keeps_text_as_text_and_says_what_it_leaves_out(tmp_path, count):
    table = Rows([Column("name"), Column("n", "count")], [[TEXT, n] for n in range(count)])
    write_report(Report("", [table]), tmp_path / "a.svg")
    texts = texts_in((tmp_path / "a.svg").read_bytes())
    left_out = sum(map(int, re.findall(r"And (\d+) more rows", " ".join(texts))))
    assert (texts.count(TEXT) + left_out, left_out > 0) == (count, count == 300)


def test_a_report_of_words_alone_is_no_slide(tmp_path):
    with pytest.raises(InputError, match="no plot or table"):
        write_report(Report("a", [Prose("b")]), tmp_path / "a.svg")


def test_without_matplotlib_the_command_to_install_it_is_given(run, tmp_path, no_matplotlib):
    refused = run("lab", "matches", "--out", tmp_path / "a.png")
    assert (refused.exit_code, refused.stdout) == (2, "")
    done = run("lab", "matches", "--out", tmp_path / "a.html")
    assert all("-m pip install matplotlib" in result.stderr for result in (refused, done))
    assert "matches in a deal →" in (tmp_path / "a.html").read_text("utf-8")
