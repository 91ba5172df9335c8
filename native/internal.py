"""The solver's internal API: what the game uses beyond the public names. It may change."""

from lafortuna.native._generator import generate_for_chains
from lafortuna.native._grader import Depth, propagate
from lafortuna.native._scanner import scan_lines

__all__ = ["Depth", "generate_for_chains", "propagate", "scan_lines"]
