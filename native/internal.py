"""The solver's internal API: what the game uses beyond the public names. It may change."""

from lafortuna.native._generator import Goal, generate_towards
from lafortuna.native._grader import Depth, fill_hidden_singles, propagate
from lafortuna.native._scanner import scan_lines

__all__ = ["Depth", "Goal", "fill_hidden_singles", "generate_towards", "propagate", "scan_lines"]
