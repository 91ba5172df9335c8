"""The easy techniques, at a speed that lets a generator throw most of its puzzles away."""

from array import array
from collections.abc import Sequence

from lafortuna.native._checks import CELLS, check_number
from lafortuna.native._sudoku import ffi, lib


def propagate(candidates: Sequence[int], depth: int) -> list[int]:
    """What is left of 81 masks, each with bit 0 for the digit 1, when the techniques are stuck.

    Depth 0 is singles, 1 adds locked candidates, 2 adds pairs and triples, and 3 adds alternating
    chains of single candidates, where no more than 256 are open. A filled cell is one with a
    single candidate.
    """
    check_number("depth", depth, 0, 3)
    refusal = f"candidates must be {CELLS} whole numbers from 0 to 511"
    try:
        masks = array("H", list(candidates))
    except (OverflowError, TypeError):
        raise ValueError(refusal) from None
    if len(masks) != CELLS or max(masks) > 511:
        raise ValueError(refusal)
    lib.sudoku_propagate(ffi.from_buffer("uint16_t[]", masks), depth)
    return masks.tolist()
