"""The easy techniques, at a speed that lets a generator throw most of its puzzles away."""

from array import array
from collections.abc import Sequence
from enum import IntEnum

from lafortuna.native._checks import CELLS, check_number
from lafortuna.native._sudoku import ffi, lib


class Depth(IntEnum):
    """How far `propagate` goes. Each includes those before it. The values are the C code's."""

    SINGLES = 0
    LOCKED = 1
    SUBSETS = 2  # pairs and triples


def propagate(candidates: Sequence[int], depth: Depth) -> list[int]:
    """What is left of 81 masks, each with bit 0 for the digit 1, when the techniques are stuck.

    A filled cell is one with a single candidate.
    """
    check_number("depth", depth, 0, max(Depth))
    refusal = f"candidates must be {CELLS} whole numbers from 0 to 511"
    try:
        masks = array("H", list(candidates))
    except (OverflowError, TypeError):
        raise ValueError(refusal) from None
    if len(masks) != CELLS or max(masks) > 511:
        raise ValueError(refusal)
    lib.sudoku_propagate(ffi.from_buffer("uint16_t[]", masks), depth)
    return masks.tolist()


def fill_hidden_singles(grid: bytes, *, in_lines: bool) -> bytes:
    """The grid after every Full House and every hidden single in a box, and perhaps in a line."""
    if len(grid) != CELLS or max(grid) > 9:
        raise ValueError(f"the grid must be {CELLS} digits from 0 to 9")
    filled = bytearray(grid)
    lib.sudoku_fill_hidden_singles(ffi.from_buffer(filled), in_lines)
    return bytes(filled)
