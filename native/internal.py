"""The solver's internal API: what the game uses beyond the public names. It may change."""

from lafortuna.native._cages import EVERY_COMBINATION, Layout, Rule, fit_total
from lafortuna.native._scanner import scan_lines

__all__ = [
    "EVERY_COMBINATION",
    "Layout",
    "Rule",
    "fit_total",
    "scan_lines",
]
