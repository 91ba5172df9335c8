"""The solver's internal API: what the game uses beyond the public names. It may change."""

from lafortuna.native._cages import EVERY_COMBINATION, Layout, Rule, fit_total
from lafortuna.native._generator import Goal, generate_towards
from lafortuna.native._grader import Depth, fill_hidden_singles, propagate
from lafortuna.native._scanner import scan_lines

__all__ = [
    "EVERY_COMBINATION",
    "Depth",
    "Goal",
    "Layout",
    "Rule",
    "fill_hidden_singles",
    "fit_total",
    "generate_towards",
    "propagate",
    "scan_lines",
]
