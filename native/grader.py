"""The inner loops of the classic techniques. Like `internal`, this API may change.

It is a module of its own so that a program that only solves puzzles never loads it.
"""

from lafortuna.native._basics import (
    Basic,
    Basics,
    Depth,
    PackedPosition,
    Pattern,
    basics_up_to,
    propagate,
)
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
from lafortuna.native._neighbours import neighbours

__all__ = [
    "LARGEST_SET",
    "Basic",
    "Basics",
    "Depth",
    "Links",
    "PackedPosition",
    "Pattern",
    "Trial",
    "after_chain",
    "basics_up_to",
    "find_blossom",
    "find_chain",
    "find_forcing_chain",
    "find_joined_sets",
    "find_wing",
    "neighbours",
    "propagate",
    "refutation",
    "refutation_size",
    "sets_in",
    "suppose_each",
]
