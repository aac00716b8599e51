import json
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from gmpy2 import mpq

import solitaires
from solitaires.games import GAMES


@pytest.mark.parametrize("name", GAMES)
def test_every_figure_prints_plainly_and_shows_in_a_notebook(name):
    figures = solitaires.odds(name)
    assert "mpq" not in repr(figures)
    assert pickle.loads(pickle.dumps(figures)) == figures
    for label, figure in figures.items():
        assert label in figures._repr_html_()
        assert ("estimate" in repr(figure)) == isinstance(figure, solitaires.Estimate)
        if isinstance(figure, solitaires.Table):
            assert "<table>" in figure._repr_html_()
            assert len(figure.to_pandas()) == len(figure.rows)
        else:
            assert figures.to_pandas().loc[label, "value"] == float(figure)


def test_a_table_is_read_by_number_or_label():
    table = solitaires.odds("frustration", ranks=np.int64(2), suits=2)["matches"]
    assert table.rows[0] == table.rows["0"] == table.rows.get(0) == Fraction(1, 6)
    assert (0 in table.rows, 9 in table.rows, next(iter(table.rows))) == (True, False, "0")
    assert table.to_pandas()[2] == pytest.approx(2 / 3)
    assert "<img" in table._repr_html_()


def test_money_prints_as_money():
    assert repr(solitaires.Exact(mpq(-52), "dollars", "best play")) == "−$52 (assumes best play)"


def test_an_experiment_is_what_its_command_prints(run, tmp_path):
    report = solitaires.experiment("simulate", game="clock", deals=1000, seed=3)
    flags = ["lab", "simulate", "--game", "clock", "--deals", 1000, "--seed", 3]
    assert report.to_json() == json.loads(run(*flags, "--json").stdout)
    assert str(report).split() == run(*flags).stdout.split()
    assert report.to_pandas()["exact"].tolist()[-1] == 1 / 13
    report.save(tmp_path / "clock.svg")
    assert "95% band" in (tmp_path / "clock.svg").read_text("utf-8")
    with pytest.raises(solitaires.InputError, match="has 1 table"):
        report.to_pandas(1)


def test_an_audit_takes_lists_text_tables_and_files(tmp_path):
    deals = (solitaires.start("klondike", seed).view for seed in range(1, 41))
    layouts = [[column[-1] for column in view.columns] for view in deals]
    lines = [" ".join(layout) for layout in layouts]
    (path := tmp_path / "log.txt").write_text("\n".join(lines))
    frame = pd.DataFrame(layouts)
    forms = [layouts, lines, "\n".join(lines), path, str(path), frame, frame.to_numpy()]
    first, *others = map(solitaires.audit, forms)
    assert (first.verdict, first.to_json()["layouts"]) == ("consistent", 40)
    assert all(other.to_json() == first.to_json() for other in others)
    assert solitaires.audit(lines[:1] * 40).verdict == "suspicious"
    with pytest.raises(solitaires.InputError, match="layouts line 2"):
        solitaires.audit([lines[0], layouts[1][:6]])
