import re
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest

from solitaires.core.errors import InputError
from solitaires.core.report import Bars, Column, Heading, Picture, Plot, Prose, Report, Rows, Series
from solitaires.render import page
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
    ("name", "reason"),
    [("a.docx", "end the name with"), ("no/a.png", "no such folder"), ("a.png", "has no plot")],
)
def test_out_is_refused_with_the_reason(run, tmp_path, name, reason):
    refused = run("lab", "four-cards", "--out", tmp_path / name)
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert reason in refused.stderr


def test_without_matplotlib_the_command_to_install_it_is_given(run, tmp_path, no_matplotlib):
    refused = run("lab", "matches", "--out", tmp_path / "a.png")
    assert (refused.exit_code, refused.stdout) == (2, "")
    done = run("lab", "matches", "--out", tmp_path / "a.html")
    assert all("-m pip install matplotlib" in result.stderr for result in (refused, done))
    assert "matches in a deal →" in (tmp_path / "a.html").read_text("utf-8")
