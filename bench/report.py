"""Figures, and how they stand against their targets."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float | None = None
    at_least: bool = False
    # A ratio to another program, or simulated time, holds on any machine. Only that fails the run.
    binding: bool = False

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        return self.value < self.target if self.at_least else self.value > self.target

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.3g}"
        line = f"{self.name:<58} {value:>9} {self.unit:<8}"
        if self.target is None:
            return line.rstrip()
        bound = "at least" if self.at_least else "at most"
        words = ("met", "MISSED") if self.binding else ("within", "outside")
        kind = "target" if self.binding else "budget"
        return f"{line} {words[self.missed]:<7} ({kind}: {bound} {self.target:g})"


def percentile(values: Iterable[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    ordered = sorted(values)
    return ordered[max(0, math.ceil(len(ordered) * percent / 100) - 1)]
