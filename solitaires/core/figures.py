"""The kinds of figure. Each says what it is: exact, a table of exact values, or an estimate."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any, Literal

from gmpy2 import mpq

Unit = Literal["chance", "count", "dollars"]
Z95 = 1.959964


def fraction_text(ratio: mpq) -> str:
    return f"{ratio.numerator}/{ratio.denominator}"


def _fraction(ratio: mpq) -> Fraction:
    return Fraction(int(ratio.numerator), int(ratio.denominator))


@dataclass(frozen=True)
class Exact:
    ratio: mpq
    unit: Unit = "chance"
    assumes: str = field(default="", compare=False)

    @property
    def value(self) -> float:
        return float(self.ratio)

    @property
    def fraction(self) -> Fraction:
        return _fraction(self.ratio)

    def to_json(self) -> dict[str, Any]:
        exact = {"kind": "exact", "value": self.value, "fraction": fraction_text(self.ratio)}
        return exact | ({"assumes": self.assumes} if self.assumes else {})


@dataclass(frozen=True)
class Table:
    """Exact chances, by label."""

    ratios: Mapping[str, mpq]

    @property
    def rows(self) -> dict[str, Fraction]:
        return {label: _fraction(ratio) for label, ratio in self.ratios.items()}

    def to_json(self) -> dict[str, Any]:
        rows = {label: fraction_text(ratio) for label, ratio in self.ratios.items()}
        return {"kind": "table", "rows": rows}


@dataclass(frozen=True)
class Estimate:
    """A sampled value with its 95% interval."""

    value: float
    low: float
    high: float
    samples: int
    undecided: int = 0
    assumes: str = ""  # a short phrase for the panel: "strong play in every seat"
    unit: Unit = "chance"
    provisional: bool = False  # a rough first figure: shown as such, never saved or used in a split

    @classmethod
    def of_share(cls, hits: int, samples: int, undecided: int = 0, assumes: str = "") -> "Estimate":
        """A share with Wilson's interval. Undecided samples widen it: each may go either way."""
        low, _ = wilson(hits, samples)
        _, high = wilson(hits + undecided, samples)
        value = (hits + undecided / 2) / samples if samples else 0.5
        return cls(value, low, high, samples, undecided, assumes)

    @classmethod
    def of_mean(
        cls, total: float, squares: float, samples: int, assumes: str = "", unit: Unit = "count"
    ) -> "Estimate":
        """A mean, from the sum of its samples and the sum of their squares."""
        mean = total / samples
        variance = max(squares - total * mean, 0.0) / max(samples - 1, 1)
        margin = Z95 * sqrt(variance / samples)
        return cls(mean, mean - margin, mean + margin, samples, 0, assumes, unit)

    @classmethod
    def of_counts(cls, counts: Mapping[int, int]) -> "Estimate":
        """The mean of values that are given with how often each came."""
        total, squares = (sum(n * value**power for value, n in counts.items()) for power in (1, 2))
        return cls.of_mean(total, squares, sum(counts.values()))

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": "estimate",
            "value": self.value,
            "low": self.low,
            "high": self.high,
            "samples": self.samples,
            "undecided": self.undecided,
            "assumes": self.assumes,
        }


def wilson(hits: int, samples: int) -> tuple[float, float]:
    """The 95% interval of a share; sound near 0 and 1 too."""
    if not samples:
        return 0.0, 1.0
    weight = samples + Z95**2
    centre = (hits + Z95**2 / 2) / weight
    margin = Z95 * sqrt(hits * (samples - hits) / samples + Z95**2 / 4) / weight
    return (centre - margin if hits else 0.0), (centre + margin if hits < samples else 1.0)


Number = Exact | Estimate
Figure = Exact | Table | Estimate
Figures = dict[str, Figure]


def is_provisional(figure: Figure | None) -> bool:
    return isinstance(figure, Estimate) and figure.provisional


@dataclass(frozen=True)
class Progress:
    """What a slow job yields when it has nothing better to show yet."""

    done: float
    total: float
    doing: str = ""
