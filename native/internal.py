"""The solver's internal API: what the game uses beyond the public names. It may change."""

from lafortuna.native._basics import (
    Basic,
    Basics,
    Depth,
    PackedPosition,
    Pattern,
    basics_up_to,
    propagate,
)
from lafortuna.native._cages import EVERY_COMBINATION, Layout, Rule, fit_total
from lafortuna.native._chains import (
    LARGEST_SET,
    Links,
    Trial,
    after_chain,
    find_blossom,
    find_chain,
    find_forcing_chain,
    find_joined_sets,
    find_wing,
    refutation,
    refutation_size,
    sets_in,
    suppose_each,
)
from lafortuna.native._generator import neighbours
from lafortuna.native._scanner import scan_lines

__all__ = [
    "EVERY_COMBINATION",
    "LARGEST_SET",
    "Basic",
    "Basics",
    "Depth",
    "Layout",
    "Links",
    "PackedPosition",
    "Pattern",
    "Rule",
    "Trial",
    "after_chain",
    "basics_up_to",
    "find_blossom",
    "find_chain",
    "find_forcing_chain",
    "find_joined_sets",
    "find_wing",
    "fit_total",
    "neighbours",
    "propagate",
    "refutation",
    "refutation_size",
    "scan_lines",
    "sets_in",
    "suppose_each",
]
