"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def command_examples():
    page = "".join(
        (ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "questions.md")
    )
    for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL):
        for example in block.split("$ solitaires ")[1:]:
            command, *shown = example.splitlines()
            yield pytest.param(command, shown, id=command)


@pytest.mark.parametrize(("command", "shown"), list(command_examples()))
def test_a_command_prints_what_the_manual_shows(run, command, shown):
    printed = run(*shlex.split(command)).stdout.splitlines()
    assert [line for line in shown if line != "…" and line not in printed] == []


@pytest.mark.parametrize("page", ["python.md", "commands.md", "questions.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
