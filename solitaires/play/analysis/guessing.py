"""Guess the odds: reading a guess, and scoring it."""

import re
from math import log10

from solitaires.core.errors import InputError
from solitaires.core.text import quoted

_NUMBER = r"(\d{1,12}(?:[.,]\d{1,12})?|[.,]\d{1,12})"
_RATIO = re.compile(rf"{_NUMBER}\s*(?:in|/|out of)\s*(\d{{1,3}}(?:,\d{{3}}){{1,9}}|{_NUMBER})")
_PERCENT = re.compile(rf"{_NUMBER}\s*%?")
_FARTHEST = 1e-9  # beyond this, nobody's sense of odds is worth scoring


def read_guess(text: str) -> float:
    """A chance typed as `25`, `25%`, `1 in 4` or `1/4`."""
    typed = text.strip().lower()
    chance = -1.0
    if ratio := _RATIO.fullmatch(typed):
        whole = _number(ratio[3]) if ratio[3] else float(ratio[2].replace(",", ""))
        chance = _number(ratio[1]) / whole if whole else chance
    elif points := _PERCENT.fullmatch(typed):
        chance = _number(points[1]) / 100
    if not 0 <= chance <= 1:
        raise InputError(f"{quoted(text)} is not a chance; try 25% or 1 in 4")
    return chance


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def score_guess(guess: float, truth: float) -> int:
    """100 when right, 0 when the odds are out by a factor of ten: as fair at 1% as at 50%."""
    return round(100 * max(0.0, 1 - abs(_log_odds(guess) - _log_odds(truth))))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _FARTHEST), 1 - _FARTHEST)
    return log10(chance / (1 - chance))
