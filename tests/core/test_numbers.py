import pytest
from gmpy2 import fac, mpq
from hypothesis import given
from hypothesis import strategies as st

from solitaires.core.figures import Estimate, Exact
from solitaires.core.numbers import interval, number_text, one_in, percent


@pytest.mark.parametrize(
    ("chance", "text", "rarity"),
    [
        (mpq(0), "0%", "impossible"),
        (mpq(1), "100%", "certain"),
        (mpq(1, 13), "7.69%", "1 in 13"),
        (mpq(1, 270725), "0.00037%", "1 in 270,725"),
        (mpq(1, fac(48)), "8.06e-60%", "1 in 1.24e61"),
        (mpq(1, fac(900)), "1.48e-2268%", "1 in 6.75e2269"),
        (1 - mpq(1, fac(48)), ">99.99%", "nearly certain"),
    ],
)
def test_chances_read_properly(chance, text, rarity):
    assert (percent(chance), one_in(chance)) == (text, rarity)


@given(st.integers(1, 10**9), st.integers(1, 10**9), st.integers(0, 4))
def test_rounding_never_reaches_0_or_100(wins, losses, decimals):
    text = percent(mpq(wins, wins + losses), decimals)
    assert text[0] in "<>" or 0 < float(text[:-1]) < 100


@pytest.mark.parametrize(("hits", "text"), [(0, "<1%"), (130, "≈26%"), (500, ">99%")])
def test_an_estimate_never_passes_for_exact(hits, text):
    assert number_text(Estimate.of_share(hits, 500)) == text


def test_wilsons_interval_and_its_widening_by_undecided_samples():
    assert interval(Estimate.of_share(50, 100)) == "40.4–59.6%"
    assert interval(Estimate.of_share(50, 100, undecided=20)) == "40.4–78.1%"


def test_a_narrow_interval_does_not_look_like_a_point():
    assert interval(Estimate.of_share(0, 20_000)) == "0.00–0.02%"
    assert interval(Estimate.of_share(20_000, 20_000)) == "99.98–100.00%"


def test_a_mean_has_its_standard_error():
    estimate = Estimate.of_mean(1 + 2 + 3, 1 + 4 + 9, 3)
    assert (estimate.value, estimate.margin) == (2, pytest.approx(1.96 / 3**0.5, rel=1e-3))


def test_json_keeps_a_fraction_too_long_for_python_integers():
    assert Exact(mpq(1, fac(5000))).to_json()["fraction"] == f"1/{fac(5000)}"
